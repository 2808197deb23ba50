//! Files that are replaced, and limits that the system sets.

use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use crate::sandbox::{Ran, Sandbox, assert_has, rows, signal, wait_until};

#[test]
fn a_proof_outlives_a_kill_or_an_interrupt_and_has_one_writer() {
    let here = Sandbox::new();
    here.write("easy", "0111\n");
    here.run("generate --size 70 --colors 12 > hard");
    here.run("solve easy --proof proof");
    let before = here.read("proof");
    for name in ["INT", "KILL"] {
        let child = here.start("solve hard --threads 1 --proof proof");
        wait_until(|| here.path(".proof.idalab-draft").exists());
        std::thread::sleep(std::time::Duration::from_millis(300));
        here.refuses("solve easy --proof proof", &["in use"]);
        signal(&child, name);
        assert_ne!(Ran::of(child).status, Some(0));
        assert_eq!(here.read("proof"), before);
    }
    here.run("solve easy --proof proof");
    assert!(here.read("proof") == before && !here.path(".proof.idalab-draft").exists());
}

#[test]
fn a_linked_output_stays_linked_and_keeps_its_mode_and_old_drafts_go() {
    let (here, sweep) = (Sandbox::new(), "sweep --size 3 --boards 2 --variants max --out results");
    here.run(sweep);
    here.write("elsewhere.csv", here.read("results/summary.csv"));
    std::fs::set_permissions(here.path("elsewhere.csv"), PermissionsExt::from_mode(0o640)).unwrap();
    std::fs::remove_file(here.path("results/summary.csv")).unwrap();
    symlink("../elsewhere.csv", here.path("results/summary.csv")).unwrap();
    let drafts = ["results/.runs.csv.idalab-draft", "results/plots/.gone.svg.idalab-draft"];
    drafts.iter().for_each(|draft| here.write(draft, "half"));
    here.run(&sweep.replace("max", "colors"));
    assert!(here.path("results/summary.csv").is_symlink() && here.read("elsewhere.csv").contains("colors"));
    assert_eq!(here.path("elsewhere.csv").metadata().unwrap().mode() & 0o777, 0o640);
    assert!(drafts.iter().all(|draft| !here.path(draft).exists()));
}

#[test]
fn a_limit_of_the_system_is_an_error_that_names_it() {
    let here = Sandbox::new();
    here.write("board", "0112\n");
    for (line, cause) in [
        ("ulimit -f 4; exec idalab sweep --size 5 --boards 99 --variants max", "File too large"),
        (
            "ulimit -v 100000; exec idalab sweep --size 4 --boards 3 --variants max --threads 128",
            "128 threads",
        ),
        ("ulimit -v 100000; exec idalab solve board --threads 128 --parallel depth", "128 threads"),
        ("ulimit -v 100000; exec idalab frogs --count --threads 128", "128 threads"),
    ] {
        let ran = Ran::of(here.shell(line));
        assert!(ran.status == Some(1) && ran.err.contains(cause), "{line}: {ran:?}");
    }
}

#[test]
fn slurm_cannot_give_more_threads_than_the_process_may_use() {
    let here = Sandbox::new();
    assert_eq!(
        Ran::of(here.shell("SLURM_CPUS_PER_TASK=999 idalab sweep --size 3 --boards 1 --out results")).status,
        Some(0)
    );
    assert_has(
        &here.read("results/manifest.toml"),
        &format!("threads = {}\n", std::thread::available_parallelism().unwrap()),
    );
}

#[test]
fn frogs_keep_their_memory_and_their_node_limit() {
    let here = Sandbox::new();
    assert_has(
        &here.expect(3, "frogs 5 5 --gaps 2 --sample 1000000 --memory 32MiB").err,
        "this sample needs",
    );
    assert_has(&here.run("frogs 8 8 --gaps 2 --shortest --node-limit 300000"), "shortest: ");
    assert_has(&here.run("frogs 4 4 --gaps 2 --shortest --memory 8KiB"), "shortest: 28 moves");
}

#[test]
fn a_file_of_any_name_leaves_a_folder_that_opens_again() {
    for name in ["\"$(printf 'caf\\351')\"", "\"$(printf 'two\\nlines')\"", "' '"] {
        let here = Sandbox::new();
        let sweep = format!("idalab sweep --input {name} --variants colors --out r");
        let line = format!(
            "echo 0112 > {name} && {sweep} && idalab report r && {sweep} && idalab sweep r/plan.toml --out r"
        );
        let ran = Ran::of(here.shell(&line));
        assert!(
            ran.status == Some(0) && ran.err.matches("1 run done, 0 left").count() == 2,
            "{name}: {ran:#?}"
        );
    }
}

#[test]
fn a_board_that_cannot_be_sampled_is_refused_before_any_search() {
    let here = Sandbox::new();
    // Without a limit, a search of such a board would never end.
    for command in ["diagnose", "sweep --estimate"] {
        here.refuses(
            &format!("{command} --size 5,80 --boards 1 --variants colors --out never"),
            &["80x80", "sampled"],
        );
    }
    assert!(!here.path("never").exists());
}

#[test]
fn a_dry_run_samples_no_further_than_the_limits_reach() {
    let line = "ulimit -t 2; idalab sweep --dry-run --domain pancakes --size 128 --boards 1 --variants zero --time-limit 50ms";
    let ran = Ran::of(Sandbox::new().shell(line));
    assert!(ran.status == Some(0) && ran.out.contains("would take about"), "{ran:?}");
}

#[test]
fn memory_that_the_system_refuses_is_a_limit_and_no_crash() {
    let here = Sandbox::new();
    here.write("far", "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3");
    for (variant, words) in [("pdb78", "the system refuses"), ("zero+astar", "outgrew its memory")] {
        let line = format!(
            "ulimit -v 300000; exec idalab solve far --domain tiles --variant {variant} --memory 4GiB --threads 1"
        );
        let ran = Ran::of(here.shell(&line));
        assert!(ran.status == Some(3) && (ran.out.clone() + &ran.err).contains(words), "{ran:?}");
    }
}

#[test]
fn the_path_of_a_search_counts_towards_its_memory() {
    let here = Sandbox::new();
    here.run("generate --size 128 --colors 64 > board");
    let run =
        &rows(&here.expect(3, "solve board --memory 16MiB --threads 1 --node-limit 3000 --output csv").out)
            [0];
    assert!(
        run["status"] == "memory_limit" && run["peak_bytes"].parse::<u64>().unwrap() < 21 << 20,
        "{run:?}"
    );
    assert!(!run["length"].is_empty());
}

#[test]
fn a_proof_never_replaces_the_answers() {
    let here = Sandbox::new();
    here.write("board", "0112\n");
    for proof in ["/dev/stdout", "out"] {
        here.refuses(&format!("solve board --proof {proof} > out"), &["--proof", "standard output"]);
    }
    let piped = here.run("solve board --proof /dev/stdout");
    assert!(piped.contains("2 moves, optimal") && piped.contains("idalab-proof"), "{piped}");
}
