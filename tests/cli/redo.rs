//! Rows that would be stale or unfair: `--redo`, edited programs, joined folders, `--repeat` and `+table`.

use crate::sandbox::{Ran, Row, Sandbox, assert_has, column, example, packaged, signal};

const SWEEP: &str = "sweep --size 6 --boards 150 --variants colors+table,layers";

fn rows_of(here: &Sandbox, file: &str, variant: &str) -> Vec<Row> {
    let rows = here.rows(file).into_iter().filter(|row| row["variant"] == variant);
    rows.map(|row| row.into_iter().filter(|(name, _)| name != "variant").collect()).collect()
}

fn all_rows_of(here: &Sandbox, folder: &str, variant: &str) -> [Vec<Row>; 3] {
    ["runs", "iterations", "counters"].map(|file| rows_of(here, &format!("{folder}/{file}.csv"), variant))
}

/// Whether the manifest still notes a redo, or has yet to.
fn is_unfinished(here: &Sandbox, folder: &str) -> bool {
    let manifest = here.read(&format!("{folder}/manifest.toml"));
    !manifest.contains("@1") || manifest.contains("[redo")
}

#[test]
fn a_redo_that_is_killed_at_any_moment_loses_no_row_and_the_same_command_finishes_it() {
    let here = Sandbox::new();
    here.run(&format!("{SWEEP} --out first"));
    let (old, others) =
        (all_rows_of(&here, "first", "colors+forced+table"), all_rows_of(&here, "first", "layers"));
    for round in 0..4 {
        let (folder, mut delay) = (&format!("copy{round}"), 1 + round);
        here.copy(&here.path("first"), folder);
        let redo = format!("{SWEEP} --out {folder} --redo colors+table");
        while is_unfinished(&here, folder) {
            let child = here.start(&redo);
            std::thread::sleep(std::time::Duration::from_millis(delay));
            signal(&child, "KILL");
            assert!([None, Some(0)].contains(&Ran::of(child).status));
            delay += 1 + delay / 4;
        }
        assert_eq!(all_rows_of(&here, folder, "colors+forced+table@1"), old);
        assert_eq!(all_rows_of(&here, folder, "layers"), others);
        let [runs, _, counters] = all_rows_of(&here, folder, "colors+forced+table");
        assert_eq!((column(&runs, "expanded"), counters), (column(&old[0], "expanded"), old[2].clone()));
        assert_eq!(here.rows(&format!("{folder}/runs.csv")).len(), 450);
    }
}

#[test]
fn a_renaming_that_format_3_left_between_two_files_is_finished() {
    let here = Sandbox::new();
    here.copy(&packaged("tests/fixtures/format-3"), ".");
    let old = column(&rows_of(&here, "redone/runs.csv", "gap@1"), "seconds");
    let without_new = |file: &str| {
        let text = here.read(file);
        String::from_iter(text.split_inclusive('\n').filter(|line| !line.contains(",gap,")))
    };
    here.write("redone/iterations.csv", without_new("redone/iterations.csv"));
    here.write("redone/runs.csv", without_new("redone/runs.csv").replace("gap@1", "gap"));
    let manifest = here
        .read("redone/manifest.toml")
        .replacen("\"gap\", ", "", 1)
        .replace("finished = true", "finished = false");
    here.write("redone/manifest.toml", manifest + "[redo]\nunrenamed = ['gap']\nbegun = { gap = 'gap@1' }\n");
    here.run("report redone --variants gap@1");
    here.run("sweep pancakes.toml --out redone --redo gap");
    assert_eq!(column(&rows_of(&here, "redone/runs.csv", "gap@1"), "seconds"), old);
    assert!(!here.read("redone/runs.csv").contains("gap@2"));
}

#[test]
fn shards_redo_once_between_them_and_the_report_compares_old_and_new() {
    let here = Sandbox::new();
    for redo in ["", "--redo layers"] {
        for shard in ["0/2", "1/2"] {
            here.run(&format!("{SWEEP} --out parts --shard {shard} {redo}"));
        }
    }
    here.run("merge parts");
    assert_eq!(here.rows("parts/runs.csv").len(), 450);
    assert!(!here.run("report parts").contains("layers@1  "));
    here.run("report parts --variants layers,LAYERS@1");
    assert_eq!(column(&here.rows("parts/comparison.csv")[..1], "ties"), "150");
    here.refuses(&format!("{SWEEP} --out parts --redo max"), &["--redo", "`max`"]);
}

fn write_program(here: &Sandbox, expanded: u32) {
    here.write("board", "012\n112\n221\n");
    here.write("nodes", expanded.to_string());
    here.write("solver.sh", "echo moves: 121; echo expanded: $(cat nodes)");
    let solver = "[[solvers]]\nname = 'theirs'\ncommand = ['sh', 'solver.sh']";
    here.write("plan.toml", format!("variants = ['theirs', 'best']\n[[sets]]\ninput = 'board'\n{solver}"));
}

#[test]
fn a_program_whose_data_has_changed_is_caught_by_its_answers() {
    let (here, sweep) = (Sandbox::new(), "sweep plan.toml --run-solvers --out results");
    write_program(&here, 5);
    here.run(sweep);
    here.write("nodes", "6");
    assert_has(&here.expect(0, sweep).err, "in set `board` it gives other node counts");
    here.run(&format!("{sweep} --redo theirs"));
    let runs = here.rows("results/runs.csv");
    assert_eq!(
        column(&runs[2..], "variant") + " " + &column(&runs[2..], "expanded"),
        "theirs@1 theirs@2 5 6"
    );
}

#[test]
fn a_program_on_the_search_path_is_known_by_its_file() {
    let here = Sandbox::new();
    write_program(&here, 5);
    here.write("plan.toml", here.read("plan.toml").replace("'sh', 'solver.sh'", "'theirs'"));
    let sweep_with = |comment: &str| {
        here.write("bin/theirs", format!("#!/bin/sh\n# {comment}\necho moves: 121"));
        let sweep = "idalab sweep plan.toml --run-solvers --out results";
        Ran::of(here.shell(&format!("chmod +x bin/theirs; PATH=$PWD/bin:$PATH {sweep}")))
    };
    assert_eq!(sweep_with("first").status, Some(0));
    assert_has(&sweep_with("second").err, "its file `theirs` has changed");
}

#[test]
fn a_program_that_is_mended_is_not_called_unchanged() {
    let (here, sweep) = (Sandbox::new(), "sweep plan.toml --run-solvers --out results");
    write_program(&here, 5);
    here.write("solver.sh", ". ./body");
    here.write("body", "exit 1");
    Ran::of(here.start(sweep));
    here.write("body", "echo moves: 121");
    here.run(sweep);
    assert_eq!(column(&here.rows("results/runs.csv"), "status"), "solved optimal failed");
}

#[test]
fn a_report_keeps_two_versions_from_two_folders_apart() {
    let here = Sandbox::new();
    for (folder, expanded) in [("one", 5), ("two", 6), ("three", 6)] {
        write_program(&here, expanded);
        here.run(&format!("sweep plan.toml --run-solvers --out {folder}"));
    }
    let text = here.run("report one two three --metric expanded --out all");
    assert_has(&text, "two holds another version of theirs");
    assert_has(&text, "three repeats 2 runs");
    let summary = here.rows("all/summary.csv");
    assert_eq!((summary.len(), &*summary[2]["variant"]), (3, "theirs (two)"));
}

#[test]
fn a_higher_repeat_times_runs_again_and_a_lower_one_does_not() {
    let (here, sweep) =
        (Sandbox::new(), "sweep --size 7 --boards 4 --variants zero,layers --node-limit 3000 --out r");
    here.run(sweep);
    let stopped = rows_of(&here, "r/runs.csv", "zero");
    for repeat in [2, 5] {
        here.run(&format!("{sweep} --repeat {repeat}"));
        assert_eq!(
            column(&rows_of(&here, "r/runs.csv", "layers"), "repeats"),
            [repeat; 4].map(|n| n.to_string()).join(" ")
        );
    }
    assert_eq!(rows_of(&here, "r/runs.csv", "zero"), stopped);
    assert_has(&here.expect(0, &format!("{sweep} --repeat 3")).err, "8 runs done, 0 left");
}

#[test]
fn a_declared_overestimate_is_compared_by_cost_and_effort() {
    let (here, program) = (Sandbox::new(), example("overestimate"));
    let ran = Ran::of(here.shell(&program.to_string_lossy()));
    assert_eq!(ran.status, Some(0), "{ran:?}");
    for variant in ["squares", "squares+astar", "squares+beam=20"] {
        let runs = rows_of(&here, "reports/overestimate/runs.csv", variant);
        assert!(
            runs.len() == 50
                && runs.iter().all(|run| run["status"] == "solved" && run["lower_bound"].is_empty())
        );
        assert_has(&ran.out, &format!("{variant} (not exact) ‡"));
        assert_has(&ran.out, "cost ratio");
    }
    let diagnose = format!(
        "{} diagnose --domain tiles --size 3 --variants manhattan,squares --out why",
        program.display()
    );
    assert_eq!(Ran::of(here.shell(&diagnose)).status, Some(0));
    assert_ne!(here.rows("why/accuracy.csv")[1]["overestimates"], "0");
}

#[test]
fn the_table_runs_the_bounds_of_plain_ida_star_with_fewer_nodes() {
    let here = Sandbox::new();
    for (domain, size, heuristic) in
        [("tiles", 3, "manhattan"), ("pancakes", 9, "gap-1"), ("frogs", 4, "passes")]
    {
        here.run(&format!("sweep --domain {domain} --size {size} --boards 100 --variants {heuristic},{heuristic}+table --out {domain}"));
        let [plain, table] = ["", "+table"].map(|option| {
            rows_of(&here, &format!("{domain}/iterations.csv"), &format!("{heuristic}{option}"))
        });
        assert_eq!(column(&plain, "bound"), column(&table, "bound"), "{domain}");
        let nodes = |pass: &Row| pass["expanded"].parse::<u64>().unwrap();
        assert!(plain.iter().zip(&table).all(|(plain, table)| nodes(table) <= nodes(plain)), "{domain}");
    }
}
