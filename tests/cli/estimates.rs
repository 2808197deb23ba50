//! `sweep --estimate` and `sweep --dry-run`.

use crate::sandbox::{Row, Sandbox, assert_has, column, packaged, rows};

const COLUMNS: [&str; 3] = ["estimated_low", "estimated_nodes", "estimated_high"];

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

fn estimates(rows: &[Row]) -> [String; 3] {
    COLUMNS.map(|name| column(rows, name))
}

#[test]
fn a_small_tree_is_counted_exactly_under_every_option() {
    let here = Sandbox::new();
    for (flags, out) in [
        ("--size 6 --variants colors,colors+forced,colors+sleep,max+sleep+order", "flood"),
        ("--domain tiles --size 3 --variants conflicts,manhattan+order", "tiles"),
        ("--domain pancakes --size 8 --variants gap-1", "pancakes"),
    ] {
        here.run(&format!("sweep {flags} --boards 6 --estimate --out {out}"));
        let runs = here.rows(&format!("{out}/runs.csv"));
        assert!(runs.iter().any(|run| number(run, "expanded_before_last") > 100.0));
        assert_eq!(estimates(&runs), COLUMNS.map(|_| column(&runs, "expanded_before_last")), "{flags}");
    }
}

#[test]
fn stopped_runs_of_korfs_instances_get_estimates_near_the_known_counts() {
    let here = Sandbox::new();
    let known = std::fs::read_to_string(packaged("tests/fixtures/expected/korf100.csv")).unwrap();
    let mut known = rows(&known);
    known.retain(|row| (5e5..2e6).contains(&number(row, "expanded_before_last")));
    here.write("korf", String::from_iter(known.iter().map(|row| format!("{}\n", row["instance"]))));
    here.run("sweep --domain tiles --input korf --variants manhattan --node-limit 10 --estimate --out a");
    let runs = here.rows("a/runs.csv");
    assert!(runs.len() >= 5 && runs.iter().all(|run| run["status"] == "node_limit"));
    let ratios = runs.iter().zip(&known).map(|(run, known)| {
        assert!(number(run, "estimated_low") < number(run, "estimated_high"));
        number(run, "estimated_nodes") / number(known, "expanded_before_last")
    });
    let mean = ratios.sum::<f64>() / runs.len() as f64;
    assert!((0.85..1.15).contains(&mean), "{mean}");
}

#[test]
fn estimates_repeat_on_any_threads_and_are_added_without_a_rerun() {
    let here = Sandbox::new();
    let sweep = "sweep --size 11 --boards 3 --variants distance,max+table,max+weight=2 --node-limit 500";
    here.run(&format!("{sweep} --out a"));
    let before = here.rows("a/runs.csv");
    let ran = here.expect(0, &format!("{sweep} --out a --estimate --threads 1"));
    assert_has(&ran.err, "so not max+forced+table, max+weight=2");
    assert_has(&here.read("a/plan.toml"), "estimate = true");
    let after = here.rows("a/runs.csv");
    assert_eq!(column(&after, "seconds"), column(&before, "seconds"));
    assert!(after.iter().all(|run| run["estimated_nodes"].is_empty() != (run["variant"] == "distance")));

    here.run("sweep a/plan.toml --out b --threads 3");
    (0..2).for_each(|shard| drop(here.run(&format!("sweep a/plan.toml --out c --shard {shard}/2"))));
    here.run("merge c");
    for other in ["b/runs.csv", "c/runs.csv"] {
        assert_eq!(estimates(&here.rows(other)), estimates(&after));
    }
}

#[test]
fn an_unknown_optimum_is_said_and_not_guessed() {
    let here = Sandbox::new();
    let ran =
        here.expect(0, "sweep --size 40 --boards 1 --variants colors --time-limit 1ms --estimate --out a");
    assert_has(&ran.err, "no estimate for 1 board: the optimum is unknown");
    assert_eq!(estimates(&here.rows("a/runs.csv")), ["", "", ""]);
}

#[test]
fn a_dry_run_predicts_the_nodes_and_neither_writes_nor_starts_anything() {
    let here = Sandbox::new();
    let plan = "node_limit = 50_000\n[[sets]]\nsize = 8\nboards = 36\n";
    let solver = "[[solvers]]\nname = 'theirs'\ncommand = ['touch', 'started', '{file}']\nexact = false\n";
    here.write("plan.toml", format!("variants = ['zero', 'theirs']\n{plan}{solver}"));
    let out = here.run("sweep plan.toml --dry-run --run-solvers");
    assert_has(&out, "Other programs were not started");
    // Every run of `zero` meets the limit.
    let line = out.lines().find(|line| line.contains("zero")).unwrap();
    assert_eq!(Vec::from_iter(line.split_whitespace().take(5)), ["8x8c6", "zero", "36", "36", "~1.8e6"]);
    assert_eq!(here.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_tree_is_not_estimated_below_one_that_it_contains() {
    let here = Sandbox::new();
    here.write("puzzle", "7 7 --gaps 2");
    here.run(
        "sweep --domain frogs --input puzzle --variants zero,distance --node-limit 1e3 --estimate --out a",
    );
    let runs = here.rows("a/runs.csv");
    assert!(number(&runs[0], "estimated_nodes") >= number(&runs[1], "estimated_nodes"), "{runs:?}");
}

#[test]
fn intervals_hold_the_true_counts_in_every_domain_and_cost() {
    for flags in [
        "--size 9 --boards 24 --variants colors,untouched+forced",
        "--domain tiles --size 3 --boards 24 --variants misplaced",
        "--domain tiles --size 3 --boards 24 --option cost=heavy --variants manhattan",
        "--domain tiles --size 3 --boards 24 --option cost=fraction --variants manhattan",
        "--domain pancakes --size 11 --boards 24 --variants gap-2",
        "--domain frogs --size 6..10 --variants zero,distance",
    ] {
        let here = Sandbox::new();
        here.run(&format!("sweep {flags} --node-limit 3e6 --estimate --out a"));
        let mut runs = here.rows("a/runs.csv");
        runs.retain(|run| run["status"] == "optimal" && number(run, "expanded_before_last") > 1000.0);
        let holds = |run: &&Row| {
            (number(run, "estimated_low")..=number(run, "estimated_high"))
                .contains(&number(run, "expanded_before_last"))
        };
        let held = runs.iter().filter(holds).count();
        assert!(runs.len() >= 4 && 100 * held >= 85 * runs.len(), "{flags}: {held} of {}", runs.len());
    }
}
