//! Other programs as variants, good and bad.

use crate::sandbox::{Ran, Row, Sandbox, assert_has, column, example, signal, wait_until};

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

fn has_ended(here: &Sandbox, pid_file: &str) -> bool {
    let state =
        std::fs::read_to_string(format!("/proc/{}/stat", here.read(pid_file).trim())).unwrap_or_default();
    state.is_empty() || state.contains(") Z ")
}

#[test]
fn whatever_a_program_started_ends_with_it() {
    let here = Sandbox::new();
    let script = "sleep 600 & echo $! > children
        setsid sh -c 'echo $$ > escaped; exec sleep 600' &
        sleep 0.3
        (setsid env -i /bin/sh -c 'echo $$ > disowned; exec /bin/sleep 600' >/dev/null 2>&1 &)
        while [ ! -s escaped ] || [ ! -s disowned ]; do sleep 0.01; done
        echo 'moves: 121'";
    assert_eq!(run_script(&here, script, "")["status"], "optimal");
    for file in ["study/children", "study/escaped", "study/disowned"] {
        assert!(has_ended(&here, file), "{file}");
    }
}

#[test]
fn a_program_ends_with_a_hang_up_unless_that_is_ignored() {
    for (start, is_ignored) in [("env --default-signal=HUP", false), ("nohup", true)] {
        let here = Sandbox::new();
        run_script(&here, "echo 'moves: 121'", "");
        here.write(
            "study/solver.sh",
            "echo $$ > new; mv new pid; while [ ! -e go ]; do sleep 0.01; done; echo 'moves: 121'",
        );
        let child =
            here.shell(&format!("exec {start} idalab sweep study/plan.toml --run-solvers --out other"));
        wait_until(|| here.path("study/pid").exists());
        signal(&child, "HUP");
        if is_ignored {
            here.write("study/go", "");
        }
        assert_eq!(Ran::of(child).status, is_ignored.then_some(0));
        assert!(has_ended(&here, "study/pid"));
    }
}

#[test]
fn shared_pages_count_once() {
    let forks = "held=$(head -c 30000000 /dev/zero | tr '\\0' x); for n in 1 2 3 4 5 6 7 8; do (sleep 0.5; :) & done; wait";
    let run = run_script(&Sandbox::new(), &format!("{forks}; echo 'moves: 121'"), "--memory 160MiB");
    assert!(run["status"] == "optimal" && run["peak_bytes"].parse::<u64>().unwrap() > 25_000_000, "{run:?}");
}

#[test]
fn cpu_time_covers_short_runs_and_children_that_nobody_waits_for() {
    let short = run_script(&Sandbox::new(), "echo 'moves: 121'", "");
    assert!(
        short["cpu_seconds"].parse::<f64>().unwrap() > 0.0 && short["iterations"].is_empty(),
        "{short:?}"
    );
    // The child spins until the kernel has charged it half a second, however busy the machine is.
    let spin = "until read -r _ _ _ _ _ _ _ _ _ _ _ _ _ user system _ < /proc/$$/stat; [ $((user + system)) -ge 50 ]; do :; done";
    for ending in ["exec sleep 600", "sleep 0.2"] {
        let script = format!(
            "(sh -c '{spin}; : > spun; {ending}' &)\nuntil [ -e spun ]; do sleep 0.1; done; sleep 0.5; echo 'moves: 121'"
        );
        let seconds: f64 = run_script(&Sandbox::new(), &script, "")["cpu_seconds"].parse().unwrap();
        assert!((0.5..0.95).contains(&seconds), "{ending}: {seconds}");
    }
}

#[test]
fn a_program_does_not_win_by_going_past_the_node_limit() {
    let (here, script) = (Sandbox::new(), "echo 'moves: 121'; echo 'expanded: 900'");
    let run = run_script(&here, script, "--node-limit 100");
    assert_eq!([&run["status"], &run["expanded"], &run["moves"]], ["node_limit", "100", ""]);
    // Format 2 stored such a run as it was answered.
    let stored = here.read("results/runs.csv").replace("node_limit,,,,,100,", "optimal,3,3,,0,900,");
    here.write("old/runs.csv", stored);
    here.write("old/manifest.toml", here.read("results/manifest.toml"));
    here.run("report old");
    assert_eq!(column(&here.rows("old/summary.csv"), "solved"), "0 1");
    assert_eq!(run_script(&here, script, "--node-limit 900")["status"], "optimal");
}

#[test]
fn a_program_that_was_killed_runs_again_with_more_memory() {
    let (here, script) = (Sandbox::new(), "[ -e roomy ] || kill -KILL $$; echo 'moves: 121'");
    assert_eq!(run_script(&here, script, "")["status"], "failed");
    assert_eq!(run_script(&here, script, "")["status"], "failed");
    here.write("study/roomy", "");
    assert_eq!(run_script(&here, script, "--memory 1GiB")["status"], "optimal");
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

#[test]
fn a_pause_of_the_sweep_is_no_time_limit() {
    let here = Sandbox::new();
    run_script(&here, "echo 'moves: 121'", "");
    here.write(
        "study/solver.sh",
        ": > started; until [ -e go ]; do sleep 0.01; done; sleep 0.1; echo 'moves: 121'",
    );
    let child = here.start("sweep study/plan.toml --run-solvers --time-limit 2s --out other");
    wait_until(|| here.path("study/started").exists());
    signal(&child, "STOP");
    std::thread::sleep(std::time::Duration::from_millis(2200));
    here.write("study/go", "");
    signal(&child, "CONT");
    assert_eq!(Ran::of(child).status, Some(0));
    assert_eq!(column(&here.rows("other/runs.csv"), "status"), "optimal optimal");
}

#[test]
fn a_program_is_waited_for_under_a_parent_that_ignores_its_children() {
    let here = Sandbox::new();
    run_script(&here, "echo 'moves: 121'", "");
    let sweep = "exec env --ignore-signal=CHLD idalab sweep study/plan.toml --run-solvers --out other";
    assert_eq!(Ran::of(here.shell(sweep)).status, Some(0));
    assert_eq!(column(&here.rows("other/runs.csv"), "status"), "optimal optimal");
}

#[test]
fn memory_does_not_depend_on_how_many_copies_run() {
    let here = Sandbox::new();
    let solver = "[[solvers]]\nname = 'theirs'\ncommand = ['sh', '-c', 'sleep 0.4']";
    here.write("plan.toml", format!("variants = 'theirs'\n[[sets]]\nsize = 3\nboards = 8\n{solver}"));
    let [alone, together] = ["--boards 1", "--threads 8"].map(|flags| {
        here.run(&format!("sweep plan.toml --run-solvers {flags} --out '{flags}'").replace("'--", "'"));
        here.rows(&format!("{}/runs.csv", &flags[2..]))[0]["peak_bytes"].parse::<f64>().unwrap()
    });
    assert!((0.8..1.25).contains(&(alone / together)), "{alone} and {together}");
}
