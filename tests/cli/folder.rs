//! A folder is never stale, and loses nothing.

use crate::sandbox::{Ran, Sandbox, assert_has, column, example, packaged, signal, wait_until};

/// Writes a plan with a program that solves its two boards, after it has run `body`.
fn write_solver(here: &Sandbox, body: &str, keys: &str) {
    here.write("boards", "012\n112\n221\n\n012\n112\n222\n");
    here.write("solver.sh", format!("{body}\necho moves: 121; echo expanded: 5"));
    let solver = format!("[[solvers]]\nname = 'theirs'\ncommand = ['sh', 'solver.sh', 'log']\n{keys}");
    here.write("plan.toml", format!("variants = 'theirs'\n[[sets]]\ninput = 'boards'\n{solver}"));
}

const SOLVER_SWEEP: &str = "sweep plan.toml --run-solvers --threads 1 --out r";

/// Runs a command until `is_ready`, and then sends it a signal.
fn stop(here: &Sandbox, arguments: &str, name: &str, is_ready: impl Fn() -> bool) {
    let child = here.start(arguments);
    wait_until(is_ready);
    signal(&child, name);
    assert_ne!(Ran::of(child).status, Some(0), "it ended before it was stopped");
}

fn variants(here: &Sandbox) -> String {
    column(&here.rows("r/runs.csv"), "variant")
}

#[test]
fn an_edit_costs_no_flag_and_keeps_the_old_rows_only_if_they_differ() {
    let here = Sandbox::new();
    write_solver(&here, "", "");
    here.run(SOLVER_SWEEP);
    assert_has(&here.expect(0, SOLVER_SWEEP).err, "2 runs done, 0 left");
    write_solver(&here, "# a comment", "");
    assert_has(
        &here.expect(0, SOLVER_SWEEP).err,
        "theirs runs afresh, since its file `solver.sh` has changed",
    );
    assert_eq!(variants(&here), "theirs theirs");
    write_solver(&here, "echo generated: 9", "");
    assert_has(&here.expect(0, SOLVER_SWEEP).err, "differ, and stay as theirs@1");
    assert_eq!(column(&here.rows("r/runs.csv"), "generated"), "9  9 ");
}

#[test]
fn keep_vouches_for_rows_even_after_their_replacement_has_begun() {
    let here = Sandbox::new();
    write_solver(&here, "", "");
    here.run(SOLVER_SWEEP);
    let before = here.rows("r/runs.csv");
    write_solver(&here, "touch begun; sleep 100", "");
    stop(&here, SOLVER_SWEEP, "INT", || here.path("begun").exists() && variants(&here).contains('@'));
    assert_has(&here.expect(0, &format!("{SOLVER_SWEEP} --keep theirs")).err, "2 runs done, 0 left");
    assert_eq!(here.rows("r/runs.csv"), before);
    here.refuses(&format!("{SOLVER_SWEEP} --keep theirs --redo theirs"), &["both"]);
}

#[test]
fn a_stated_version_alone_decides_and_what_cannot_be_checked_has_changed() {
    let here = Sandbox::new();
    for (body, keys, note) in [
        ("", "version = '1'", "2 boards"),
        ("echo generated: 9", "version = '1'", "2 runs done, 0 left"),
        ("echo generated: 9", "version = '2'", "the version of `theirs` was 1, and is now 2"),
        ("", "repeatable = false", "is now not stated"),
        ("", "repeatable = false", "none of its stored runs can be repeated"),
    ] {
        write_solver(&here, body, keys);
        assert_has(&here.expect(0, SOLVER_SWEEP).err, note);
    }
}

#[test]
fn a_log_that_the_command_names_is_no_edit() {
    let here = Sandbox::new();
    here.write("log", "from an earlier try\n");
    write_solver(&here, "echo ran >> $1", "");
    here.run(SOLVER_SWEEP);
    for flags in ["", "--redo theirs", "", ""] {
        let notes = here.expect(0, &format!("{SOLVER_SWEEP} {flags}")).err;
        assert_eq!(notes.contains("2 runs done, 0 left"), flags.is_empty(), "{notes}");
    }
}

#[test]
fn the_command_that_made_a_folder_outlasts_a_raised_search_version() {
    let here = Sandbox::new();
    here.write(
        "plan.toml",
        "name = 'frogs'\ndomain = 'frogs'\nvariants = 'distance+table'\n[[frogs]]\nleft = 2",
    );
    here.run("sweep plan.toml");
    let (path, before) = ("reports/frogs/manifest.toml", here.results("reports/frogs"));
    here.write(path, here.read(path).replace("search_version = 2", "search_version = 1"));
    assert_has(&here.expect(0, "sweep --domain frogs").err, "its search version was 1, and is now 2");
    assert_eq!(here.results("reports/frogs"), before);
}

#[test]
fn flags_change_the_plan_of_a_folder_that_exists() {
    let here = Sandbox::new();
    here.run("sweep --domain pancakes --size 5,6 --boards 3 --variants zero,gap --node-limit 99 --out r");
    here.run("sweep --variants zero,gap,gap-1 --out r");
    here.run(
        "sweep --domain pancakes --size 5,6 --boards 3 --variants zero,gap,gap-1 --node-limit 99 --out fresh",
    );
    assert_eq!(
        (here.results("r"), here.read("r/plan.toml")),
        (here.results("fresh"), here.read("fresh/plan.toml"))
    );

    here.run("sweep --boards 2 --out r");
    assert_eq!((here.rows("r/runs.csv").len(), &*here.rows("r/summary.csv")[0]["runs"]), (18, "2"));
    assert_has(&here.expect(0, "sweep --boards 3 --out r").err, "18 runs done, 0 left");
    assert_eq!(here.results("r"), here.results("fresh"));
}

#[test]
fn a_row_stays_until_its_replacement_is_on_disk() {
    for (flags, name) in [("--repeat 3", "INT"), ("--repeat 3", "KILL"), ("--node-limit 9", "INT")] {
        let here = Sandbox::new();
        write_solver(&here, "if [ -e slow ]; then touch begun; sleep 20; fi", "version = '1'");
        let first = format!("{SOLVER_SWEEP} {}", if flags.contains("limit") { "--node-limit 2" } else { "" });
        here.run(&first);
        let before = here.rows("r/runs.csv");
        here.write("slow", "");
        stop(&here, &format!("{SOLVER_SWEEP} {flags}"), name, || here.path("begun").exists());
        assert_eq!(here.rows("r/runs.csv"), before);
        assert_has(&here.expect(0, &first).err, "2 runs done, 0 left");
    }
}

#[test]
fn a_lower_limit_drops_no_row_and_the_report_compares_at_it() {
    let (here, sweep) = (Sandbox::new(), "sweep --size 7 --boards 9 --metric expanded");
    here.run(&format!("{sweep} --variants distance --node-limit 1e6 --out r"));
    let before = here.rows("r/runs.csv");
    let [text, _] = ["r", "fresh"]
        .map(|out| here.run(&format!("{sweep} --variants distance,colors --node-limit 20000 --out {out}")));
    assert!(before.iter().all(|row| here.rows("r/runs.csv").contains(row)));
    assert_eq!(column(&here.rows("r/runs.csv")[..2], "node_limit"), "1000000 20000");
    let solved = |folder: &str| column(&here.rows(&format!("{folder}/summary.csv")), "solved");
    assert_eq!(solved("r"), solved("fresh"));
    assert_has(&text, "Each set is compared at its least");
}

#[test]
fn a_redo_whose_report_has_failed_is_not_done_twice() {
    let (here, sweep) = (Sandbox::new(), "sweep --size 4 --boards 1 --variants max --out r");
    here.run(sweep);
    for _ in 0..2 {
        here.refuses(&format!("{sweep} --redo max --label nothing:here"), &["--label"]);
    }
    here.run(&format!("{sweep} --redo max"));
    assert_eq!(variants(&here), "max max@1");
}

#[test]
fn a_run_is_stored_before_its_long_check() {
    let here = Sandbox::new();
    let board = here.run("generate --size 100");
    here.write("board", &board);
    here.write("moves", here.expect(3, "solve board --node-limit 1 --output moves").out);
    let solver =
        "[[solvers]]\nname = 'theirs'\ncommand = ['sh', '-c', 'echo moves: $(cat moves)']\nexact = true";
    here.write("plan.toml", format!("variants = 'theirs'\n[[sets]]\ninput = 'board'\n{solver}"));
    let has_row =
        || std::fs::read_to_string(here.path("r/runs.csv")).is_ok_and(|runs| runs.lines().count() == 2);
    stop(&here, SOLVER_SWEEP, "KILL", has_row);
    assert_eq!(column(&here.rows("r/runs.csv"), "status"), "solved");
}

#[test]
fn a_false_claim_fails_every_sweep_and_every_report_that_could_show_it() {
    let (here, program) = (Sandbox::new(), example("faulty_heuristic"));
    let run = |arguments: &str| Ran::of(here.shell(&format!("{} {arguments}", program.display())));
    for arguments in ["sweep --size 10 --variants layers,padded --out r", "sweep --out r", "report r"] {
        let ran = run(arguments);
        assert!(ran.status == Some(1) && ran.err.contains("overestimates"), "{ran:?}");
    }
}

#[test]
fn the_paper_follows_the_rows_and_a_stopped_sweep_leaves_no_old_figure() {
    let (here, sweep) = (Sandbox::new(), "sweep --size 14 --boards 1 --out r --variants");
    here.run(&format!("{sweep} best --paper"));
    stop(&here, &format!("{sweep} best,zero"), "KILL", || here.read("r/plan.toml").contains("zero"));
    assert!(!here.path("r/report.html").exists() && !here.path("r/paper/main.tex").exists());
    here.run(&format!("{sweep} best,layers+table"));
    assert_has(&here.read("r/paper/main.tex"), "table");
    assert_has(&here.read("r/paper/cactus.tex"), "layers+forced+table");
}

#[test]
fn a_report_keeps_what_someone_has_changed_and_shows_todays_figure() {
    let (here, sweep) = (Sandbox::new(), "sweep --size 5 --boards 3 --paper --out r --variants");
    here.run(&format!("{sweep} colors,max"));
    here.write("r/plots/cactus-final.svg", here.read("r/plots/cactus.svg"));
    let edited =
        ["plots/cactus.svg", "plots/scatter-max.svg", "paper/cactus.tex", "summary.csv", "report.html"];
    edited
        .iter()
        .map(|name| format!("r/{name}"))
        .for_each(|path| here.write(&path, here.read(&path) + "mine"));
    let notes = here.expect(0, &format!("{sweep} colors,layers")).err;
    for name in edited {
        assert!(here.read(&format!("r/{name}")).ends_with("mine"), "{name}");
        assert_has(&notes, name);
    }
    assert!(here.path("r/plots/cactus-final.svg").exists());
    assert_has(&here.read("r/paper/main.tex"), "\\input{cactus.new.tex}");
    for name in ["plots/cactus.new.svg", "paper/cactus.new.tex", "summary.new.csv", "report.new.html"] {
        assert_has(&here.read(&format!("r/{name}")), "layers");
    }
    std::fs::remove_file(here.path("r/summary.csv")).unwrap();
    here.run("report r");
    assert!(here.path("r/summary.csv").exists() && !here.path("r/summary.new.csv").exists());
}

#[test]
fn a_report_without_hashes_is_set_aside_and_not_lost() {
    let here = Sandbox::new();
    here.copy(&packaged("tests/fixtures/format-3/sweep"), "r");
    let edited = here.read("r/summary.csv") + "mine";
    here.write("r/summary.csv", &edited);
    assert_has(&here.expect(0, "report r").err, "earlier-report/");
    assert_eq!(here.read("r/earlier-report/summary.csv"), edited);
}

#[test]
fn a_commit_that_was_cut_off_between_two_files_is_finished() {
    let (here, sweep) = (Sandbox::new(), "sweep --size 5 --boards 3 --variants max");
    here.run(&format!("{sweep} --out r"));
    here.copy(&here.path("r"), "next");
    here.run(&format!("{sweep} --out next --redo max"));
    here.write("r/iterations.csv", here.read("next/iterations.csv"));
    for name in ["runs.csv", "manifest.toml"] {
        here.write(&format!("r/.{name}.idalab-draft"), here.read(&format!("next/{name}")));
    }
    here.write("r/.idalab-commit", "");
    here.run("report r --variants max,max@1");
    assert_eq!(here.results("r"), here.results("next"));
}
