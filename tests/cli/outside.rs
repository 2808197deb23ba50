//! Other programs as variants, good and bad.

use crate::sandbox::{Row, Sandbox, assert_has, column, example};

/// Sweeps one board, whose optimum is `1 2 1`, with a shell script as the solver.
fn run_script(here: &Sandbox, script: &str, limits: &str) -> Row {
    here.write("study/board", "012\n112\n221\n");
    here.write("study/solver.sh", script);
    let solver = "[[solvers]]\nname = 'theirs'\ncommand = ['sh', 'solver.sh', '{file}']\nformat = 'compact'\nexact = true";
    here.write(
        "study/plan.toml",
        format!("variants = ['theirs', 'best']\n[[sets]]\ninput = 'board'\n{solver}"),
    );
    here.run(&format!("sweep study/plan.toml --run-solvers {limits} --out results"));
    here.rows("results/runs.csv").remove(0)
}

#[test]
fn the_example_solver_stands_in_the_table_but_only_with_consent() {
    let here = Sandbox::new();
    here.write("words", "red,blue\ngreen,red\n");
    let solver = format!(
        "[[solvers]]\nname = 'greedy'\ncommand = [{:?}, '{{file}}']\nformat = 'compact'",
        example("greedy_solver")
    );
    here.write("plan.toml", format!("variants = ['best', 'greedy']\n[[sets]]\nsize = 6\ncolors = 12\nboards = 3\n[[sets]]\ninput = 'words'\n{solver}"));
    here.refuses("sweep plan.toml --out results", &["--run-solvers", "greedy_solver"]);
    here.refuses("slurm plan.toml --shards 2", &["--run-solvers"]);
    here.refuses("sweep plan.toml --run-solvers --size 3x4 --out results", &["square"]);
    assert!(!here.path("results").exists());
    assert_has(&here.run("sweep plan.toml --run-solvers --out results"), "greedy");
    let runs = here.rows("results/runs.csv");
    assert_eq!(column(&runs, "status"), ["optimal solved"; 4].join(" "));
    assert!(
        runs[7]["moves"].contains("green")
            && runs[7]["expanded"] == runs[7]["length"]
            && runs[7]["expanded_before_last"].is_empty()
    );
    assert_has(&here.expect(0, "sweep results/plan.toml --run-solvers --out results").err, "0 left");
}

#[test]
fn a_program_that_crashes_floods_or_lies_costs_only_its_own_run() {
    for (script, limits, status, note) in [
        ("test \"$(cat \"$1\")\" = 012112221 && echo 'Moves: 1 2 1'", "", "optimal", ""),
        ("echo 'moves: 121'; echo '=out of cheese' >&2; kill -SEGV $$", "", "failed", "out of cheese"),
        ("echo hello", "", "failed", "no line that starts `moves:`"),
        (
            "yes 'thinking about the next move, and about the one after it, at great length'",
            "",
            "failed",
            "more than 64 MiB",
        ),
        ("echo 'moves: 12'", "", "invalid", "1 cell not flooded"),
        ("echo 'moves: 2121'", "", "invalid", "claims that 4 is optimal"),
        ("sleep 600", "--time-limit 200ms", "time_limit", ""),
        ("held=$(head -c 60000000 /dev/zero | tr '\\0' x); sleep 600", "--memory 20MiB", "memory_limit", ""),
    ] {
        let run = run_script(&Sandbox::new(), script, limits);
        assert!(run["status"] == status && run["note"].contains(note), "{script}: {run:?}");
        assert_eq!(run["length"].is_empty(), status != "optimal");
    }
}

#[test]
fn whatever_a_program_started_ends_with_it() {
    let here = Sandbox::new();
    let script = "sleep 600 & echo $! > children\nsetsid sh -c 'echo $$ > escaped; exec sleep 600' &\nwhile [ ! -s escaped ]; do sleep 0.01; done\necho 'moves: 121'";
    assert_eq!(run_script(&here, script, "")["status"], "optimal");
    for file in ["study/children", "study/escaped"] {
        let state =
            std::fs::read_to_string(format!("/proc/{}/stat", here.read(file).trim())).unwrap_or_default();
        assert!(state.is_empty() || state.contains(") Z "), "{state}");
    }
}

#[test]
fn a_plans_text_reaches_no_shell() {
    let here = Sandbox::new();
    let plan = "domain = 'pancakes'\nvariants = 'theirs'\n[[sets]]\nsize = 1\nboards = 1\n[[solvers]]\nname = 'theirs'\ncommand = ['echo', 'moves: $(touch x); touch y']";
    here.write("plan.toml", plan);
    here.run("sweep plan.toml --run-solvers --out results");
    assert_has(&here.rows("results/runs.csv")[0]["note"], "$(touch x); touch y");
    assert!(!here.path("x").exists() && !here.path("y").exists());
    here.write("plan.toml", plan.replace("'echo'", "'no-such-program'"));
    here.refuses("sweep plan.toml --run-solvers --out other", &["no-such-program", "cannot be started"]);
}
