//! What someone gets who gives no unusual option.

use crate::sandbox::{Ran, Sandbox, assert_has, column, rows};

const KORF_12: &str = "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15";

#[test]
fn best_for_tiles_follows_the_size_the_cost_and_the_memory() {
    let here = Sandbox::new();
    here.write("large", KORF_12);
    here.write("small", "# goal: blank-first\n1 4 2 3 0 5 6 7 8");
    for (arguments, variant) in [
        ("small", "conflicts"),
        ("large --memory 6MiB", "pdb555"),
        ("large --memory 1MiB", "conflicts"),
        ("large --option cost=fraction", "conflicts+bts"),
    ] {
        let found = rows(&here.run(&format!("solve {arguments} --domain tiles --output csv")));
        assert_eq!([&found[0]["variant"], &found[0]["status"]], [variant, "optimal"]);
    }
}

#[test]
fn the_databases_of_best_fit_the_memory_that_chose_them() {
    let here = Sandbox::new();
    for (size, memory) in [("3x5", "5MiB"), ("4x5", "20MiB")] {
        here.run(&format!("generate --domain tiles --size {size} > in"));
        let ran =
            here.expect(3, &format!("solve in --domain tiles --memory {memory} --node-limit 1 --output csv"));
        assert_has(&rows(&ran.out)[0]["variant"], "pdb(");
    }
}

#[test]
fn a_folder_keeps_its_meaning_of_best() {
    let here = Sandbox::new();
    here.write("large", KORF_12);
    here.run("sweep --domain tiles --input large --variants best --memory 1MiB --out a");
    let ran = here.expect(0, "sweep --variants best --memory 256MiB --out a");
    assert_has(&ran.err, "`best` stays conflicts");
    assert_eq!(column(&here.rows("a/runs.csv"), "variant"), "conflicts");
}

#[test]
fn the_referee_takes_an_optimum_that_the_folder_has() {
    let here = Sandbox::new();
    here.write("in", "# goal: blank-first\n8 0 6 5 4 7 2 3 1");
    let [trusted, best] = ["conflicts+astar", "best"].map(|variant| {
        rows(&here.run(&format!("solve in --domain tiles --variant {variant} --output csv"))).remove(0)
    });
    let [enough, for_best] = [&trusted, &best].map(|row| row["expanded"].parse::<u64>().unwrap());
    assert!(enough < for_best);
    let solver =
        format!("[[solvers]]\nname = 'theirs'\nexact = true\ncommand = ['echo', 'moves: {}']", best["moves"]);
    here.write(
        "plan.toml",
        format!("variants = 'theirs, conflicts+astar'\nsets = [{{ input = 'in' }}]\n{solver}"),
    );
    here.run(&format!("sweep plan.toml --domain tiles --run-solvers --node-limit {enough} --out a"));
    assert_eq!(column(&here.rows("a/runs.csv"), "status"), "optimal optimal");
}

#[test]
fn a_built_in_plan_runs_under_every_option_of_its_domain() {
    let here = Sandbox::new();
    for flags in [
        "--domain tiles --option cost=fraction",
        "--domain tiles --option cost=heavy",
        "--domain tiles --goal snail",
        "--domain tiles --goal '1 2 3 8 0 4 7 6 5'",
        "--domain tiles --moves blank",
        "--origin center",
    ] {
        here.run(&format!("sweep {flags} --boards 1 --node-limit 100 --memory 6MiB"));
    }
}

#[test]
fn the_depth_of_a_search_counts_against_its_memory() {
    let here = Sandbox::new();
    here.write("in", KORF_12);
    let solve =
        "idalab solve in --domain tiles --option cost=fraction --variant manhattan+weight=200 --output csv";
    let ran = Ran::of(here.shell(&format!("ulimit -v 2000000; {solve}")));
    assert_eq!((ran.status, column(&rows(&ran.out), "status")), (Some(3), "memory_limit".into()), "{ran:#?}");
}

#[test]
fn moves_in_csv_stay_text_and_verify_reads_them() {
    let here = Sandbox::new();
    here.write("puzzle", "3 3");
    here.run("frogs 3 3 --first 1 --output csv > paths.csv");
    here.run("sweep --domain frogs --input puzzle --variants best --out a");
    for file in ["paths.csv", "a/runs.csv"] {
        let moves = &here.rows(file)[0]["moves"];
        assert!(moves.starts_with(if file == "paths.csv" { "'-1 " } else { "1 " }), "{moves}");
        here.write("copied", moves);
        here.run("verify puzzle --domain frogs --solutions copied");
        here.run(&format!("verify puzzle --domain frogs --solutions {file}"));
    }
}

#[test]
fn the_last_iteration_counts_where_algorithms_differ() {
    let here = Sandbox::new();
    for (variants, metric) in [("colors,layers+order", "nodes"), ("layers,layers+astar", "expanded")] {
        here.run(&format!("sweep --size 5,6 --boards 3 --variants {variants} --out {metric}"));
        assert_eq!(here.rows(&format!("{metric}/comparison.csv"))[0]["metric"], metric);
    }
}
