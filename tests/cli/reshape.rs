//! Changing a sweep's plan, and losing nothing.

use crate::resume::start_endless_sweep;
use crate::sandbox::{Ran, Sandbox, assert_has, column};

const SWEEP: &str = "sweep --size 5..6 --boards 12 --variants zero,colors+table,layers";

#[test]
fn a_raised_limit_reruns_only_the_runs_that_met_it() {
    let here = Sandbox::new();
    here.run(&format!("{SWEEP} --node-limit 9000 --out plain"));
    here.run(&format!("{SWEEP} --node-limit 20 --out raised"));
    let (finished, stopped): (Vec<_>, Vec<_>) =
        here.rows("raised/runs.csv").into_iter().partition(|row| row["status"] == "optimal");
    let notes = here.expect(0, &format!("{SWEEP} --node-limit 9000 --out raised")).err;
    assert_has(&notes, &format!("{} runs done, {} left", finished.len(), stopped.len()));
    assert_eq!(here.results("raised"), here.results("plain"));
    let after = here.rows("raised/runs.csv");
    assert!(stopped.len() > 20 && finished.iter().all(|row| after.contains(row)), "even the times are kept");
}

#[test]
fn more_memory_and_more_time_give_the_rows_of_a_plain_sweep() {
    let (here, sweep) = (Sandbox::new(), "sweep --size 8 --boards 4 --variants colors+table,layers");
    here.run(&format!("{sweep} --out plain"));
    for (limit, folder) in [("--memory 1KiB", "memory"), ("--time-limit 1ns", "time")] {
        here.run(&format!("{sweep} {limit} --out {folder}"));
        assert_ne!(here.results(folder), here.results("plain"));
        here.run(&format!("{sweep} --memory 256MiB --time-limit none --out {folder}"));
        assert_eq!(here.results(folder), here.results("plain"));
    }
    assert_has(&here.expect(0, &format!("{sweep} --memory 1GiB --out plain")).err, "8 runs done, 0 left");
    here.run(&format!("{sweep} --memory 1KiB --out hidden"));
    here.run("sweep --variants layers --memory 256MiB --out hidden");
    here.run(&format!("{sweep} --out hidden"));
    assert_eq!(here.results("hidden"), here.results("plain"));
}

#[test]
fn raising_survives_kills_and_works_with_shards() {
    let (here, sweep) = (Sandbox::new(), SWEEP.replace("boards 12", "boards 150"));
    here.run(&format!("{sweep} --node-limit 3000 --out plain"));
    (0..2)
        .for_each(|shard| drop(here.run(&format!("{sweep} --node-limit 20 --out parts --shard {shard}/2"))));
    here.run("merge parts");
    here.copy(&here.path("parts"), "killed");
    for milliseconds in [3, 10, 20, 40, 80] {
        let mut child = here.start(&format!("{sweep} --node-limit 3000 --out killed"));
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    here.run(&format!("{sweep} --node-limit 3000 --out killed"));
    here.run(&format!("{sweep} --node-limit 3000 --out parts --shard 0/2"));
    assert_has(&here.expect(1, "merge parts").err, "shards: 1/2");
    here.run(&format!("{sweep} --node-limit 3000 --out parts --shard 1/2"));
    here.run("merge parts");
    assert!(
        here.results("killed") == here.results("plain") && here.results("parts") == here.results("plain")
    );
}

#[test]
fn what_is_left_out_keeps_its_rows_and_leaves_the_report() {
    let here = Sandbox::new();
    here.run(&format!("{SWEEP} --node-limit 20 --out results"));
    let before = here.read("results/runs.csv");
    here.run("sweep --size 6 --boards 12 --variants layers,colors+table --node-limit 20 --out results");
    assert_eq!(here.rows("results/runs.csv").len(), 72);
    assert_eq!(column(&here.rows("results/summary.csv"), "variant"), "layers colors+forced+table");
    assert_has(
        &here.expect(0, &format!("{SWEEP} --node-limit 20 --out results")).err,
        "72 runs done, 0 left",
    );
    assert_eq!(here.read("results/runs.csv"), before);

    // A limit that rose while they were left out reaches them when they return.
    here.run("sweep --size 6 --boards 12 --variants layers --node-limit 500 --out results");
    ["results", "plain"]
        .iter()
        .for_each(|folder| drop(here.run(&format!("{SWEEP} --node-limit 500 --out {folder}"))));
    assert_eq!(here.results("results"), here.results("plain"));
}

#[test]
fn thread_counts_are_variants_and_repeats_give_a_spread() {
    let here = Sandbox::new();
    let sweep =
        "sweep --size 8 --boards 3 --variants colors+threads=1,colors+threads=2 --repeat 3 --out results";
    here.run(&format!("{sweep} --threads 1"));
    for pair in here.rows("results/runs.csv").chunks(2) {
        assert_eq!([column(pair, "threads"), column(pair, "repeats")], ["1 2", "3 3"]);
        let number = |run: usize, name: &str| pair[run][name].parse::<f64>().unwrap();
        assert!(number(0, "work") >= number(0, "expanded") && number(1, "work") >= number(0, "expanded"));
        assert!(["seconds_min", "seconds", "seconds_max"].map(|name| number(1, name)).is_sorted());
        assert!(number(1, "cpu_seconds") > 0.0 && number(1, "peak_bytes") > 0.0);
    }
    assert_has(&here.expect(0, &format!("{sweep} --threads 2")).err, "keep their times, taken on 1 thread");
}

#[test]
fn a_sweep_whose_folder_or_rows_are_replaced_stops_and_touches_nothing() {
    let replacements = [
        "rm -r results; idalab sweep --size 3 --boards 2 --variants max --out results",
        "rm results/runs.csv",
        "echo mine > results/runs.csv",
    ];
    let started = replacements.map(|replacement| {
        let here = Sandbox::new();
        let child = start_endless_sweep(&here);
        assert_eq!(Ran::of(here.shell(replacement)).status, Some(0));
        (Ran::of(here.shell("cat results/*")).out, here, child)
    });
    for (files, here, child) in started {
        let ran = Ran::of(child);
        assert!(ran.status == Some(1) && ran.err.contains("removed or replaced"), "{ran:?}");
        assert_eq!(Ran::of(here.shell("cat results/*")).out, files);
    }
}

#[test]
fn a_sweep_may_write_beside_its_input() {
    let here = Sandbox::new();
    here.write("boards/a.txt", "012\n112\n221\n");
    here.run("sweep --input boards --variants colors,max --out boards");
    assert_has(&here.expect(0, "sweep --input boards --variants colors,max --out boards").err, "2 runs done");
}

#[test]
fn sizes_and_colours_take_ranges() {
    let here = Sandbox::new();
    here.run("sweep --size 3..4,6 --colors 2..3 --boards 1 --variants max --out results");
    assert_eq!(column(&here.rows("results/runs.csv"), "set"), "3x3c2 3x3c3 4x4c2 4x4c3 6x6c2 6x6c3");
    ["--size 6..4", "--colors 3..99", "--size 1..1e15"]
        .iter()
        .for_each(|flag| here.refuses(&format!("sweep {flag}"), &[&flag[..6]]));
}

#[test]
fn plans_past_a_limit_are_refused_before_anything_is_written() {
    let here = Sandbox::new();
    for (plan, cause) in [
        (
            "variants = 'max'\n[[sets]]\nsize = '1..100'\ncolors = '1..60'\n".to_owned()
                + &"[[sets]]\nsize = 2\n".repeat(3)
                + "[[frogs]]\nleft = 5\ngaps = 2\npaths = 1000000000000",
            "lower `paths`",
        ),
        (
            format!(
                "variants = {:?}\n[[sets]]\nsize = 3",
                Vec::from_iter((2..1100).map(|width| format!("max+weight=1.{width:04}")))
            ),
            "1,000 variants",
        ),
        (
            format!("variants = 'max'\n[[sets]]\nsize = {:?}\ncolors = '1..64'", vec!["1..100"; 20]),
            "100,000 sets",
        ),
    ] {
        here.write("plan.toml", plan);
        here.refuses("sweep plan.toml --out results", &[cause]);
    }
    assert!(!here.path("results").exists());
}
