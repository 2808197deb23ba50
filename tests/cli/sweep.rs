use crate::sandbox::{Ran, Sandbox, assert_has, column, packaged};

#[test]
fn rows_are_the_same_on_any_threads_and_in_any_mode() {
    let here = Sandbox::new();
    let sweep = "sweep --size 5,6x7 --colors 4,6 --boards 4 --variants untouched,max+sleep+order,layers+weight=2 --node-limit 700";
    here.run(&format!("{sweep} --threads 1 --out one"));
    assert!(
        ["optimal", "solved", "node_limit"].iter().all(|status| here.read("one/runs.csv").contains(status))
    );
    for (mode, threads) in [("auto", 8), ("boards", 2), ("depth", 2), ("depth", 8)] {
        here.run(&format!("{sweep} --parallel {mode} --threads {threads} --out {mode}{threads}"));
        assert_eq!(here.results("one"), here.results(&format!("{mode}{threads}")));
    }
    for row in here.rows("one/runs.csv").iter().filter(|row| row["status"] == "node_limit") {
        assert_eq!(
            ["expanded", "generated", "length", "moves"].map(|column| &*row[column]),
            ["700", "", "", ""]
        );
    }
}

#[test]
fn auto_never_splits_a_run_with_memory() {
    let here = Sandbox::new();
    for threads in [1, 8] {
        here.run(&format!(
            "sweep --size 12 --boards 2 --variants max+table,best --threads {threads} --out {threads}"
        ));
    }
    assert_eq!(here.results("1"), here.results("8"));
    assert_eq!(column(&here.rows("8/runs.csv"), "threads"), "1 1 1 1");
}

#[test]
fn bare_heuristics_give_the_expected_counts() {
    let here = Sandbox::new();
    here.copy(&packaged("tests/fixtures/expected"), ".");
    let variants = "zero,untouched-minus-one,untouched,colors,distance,max,deadlines,layers";
    here.run(&format!(
        "sweep --input node-count-boards.txt --format grid --variants {variants} --node-limit 1e5 --out results"
    ));
    let counts = |file| {
        let rows = here.rows(file).into_iter().filter(|row| !row["bound"].is_empty());
        Vec::from_iter(rows.map(|row| {
            ["board", "variant", "bound", "expanded", "generated"].map(|column| row[column].clone())
        }))
    };
    let (found, expected) = (counts("results/iterations.csv"), counts("node-counts.csv"));
    let small = Vec::from_iter(expected.iter().filter(|row| row[3].len() < 5));
    assert!(small.len() > 100 && small.iter().all(|row| found.contains(row)));
}

#[test]
fn a_sweep_of_generated_boards_equals_a_sweep_of_their_file() {
    let here = Sandbox::new();
    here.run("generate --size 6x8 --colors 5 --boards 5 --seed 9 > boards");
    here.run("sweep --input boards --variants colors --origin center --out file");
    here.run("sweep --size 6x8 --colors 5 --boards 5 --seed 9 --variants colors --origin center --out seed");
    let moves = |folder| column(&here.rows(&format!("{folder}/runs.csv")), "moves");
    assert_eq!(moves("file"), moves("seed"));
}

#[test]
fn the_built_in_plan_has_every_heuristic_and_frogs() {
    let here = Sandbox::new();
    here.run("sweep --boards 1 --node-limit 1000 --out results");
    let variants = column(&here.rows("results/runs.csv"), "variant");
    let (explained, manual) =
        (here.run("heuristics"), std::fs::read_to_string(packaged("docs/search.md")).unwrap());
    let names =
        Vec::from_iter(explained.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()));
    assert!(names.len() >= 15);
    for name in names {
        assert_has(&manual, &format!("`{name}`"));
        assert!(name.contains(['+', '(']) || variants.split(' ').any(|variant| variant == name), "{name}");
    }
    assert_eq!(here.rows("results/frogs.csv").len(), 12);
}

#[test]
fn every_column_is_in_the_manual() {
    let here = Sandbox::new();
    here.write("plan.toml", "variants = 'best'\nsets = [{size = 3, boards = 1}]\nfrogs = [{left = 1}]\n");
    here.run("sweep plan.toml --out results");
    let manual = ["docs/experiments.md", "docs/reports.md", "docs/frogs.md"]
        .map(|page| std::fs::read_to_string(packaged(page)).unwrap())
        .concat();
    for file in ["runs", "iterations", "summary", "comparison", "frogs", "frog_paths"] {
        for column in here.read(&format!("results/{file}.csv")).lines().next().unwrap().split(',') {
            assert_has(&manual, &format!("`{column}`"));
        }
    }
}

#[test]
fn different_sweeps_get_different_folders() {
    let here = Sandbox::new();
    for seed in [1, 2, 1] {
        here.run(&format!("sweep --size 3 --boards 2 --seed {seed}"));
    }
    assert_eq!(here.path("reports").read_dir().unwrap().count(), 2);
    here.write("mine/runs.csv", "precious");
    here.refuses("sweep --size 3 --out mine", &["no manifest"]);
    assert_eq!(here.read("mine/runs.csv"), "precious");
}

#[test]
fn a_puzzle_past_its_limit_costs_no_other_result() {
    let here = Sandbox::new();
    here.write("plan.toml", "memory = '100KiB'\n[[frogs]]\nleft = [12, 2]\ngaps = 2\npaths = 5\n");
    assert_has(&here.expect(0, "sweep plan.toml --out results").err, "--memory");
    let frogs = here.rows("results/frogs.csv");
    assert_eq!([column(&frogs, "status"), column(&frogs, "solutions")], ["memory_limit counted", " 2984"]);
    assert_eq!(column(&here.rows("results/frog_paths.csv"), "index"), "1 2 3 4 5");
}

#[test]
fn threads_follow_the_slurm_allocation() {
    let here = Sandbox::new();
    let ran = Ran::of(here.shell("SLURM_CPUS_PER_TASK=1 idalab sweep --size 3 --boards 1 --out results"));
    assert_eq!(ran.status, Some(0));
    assert_has(&here.read("results/manifest.toml"), "threads = 1");
}

#[test]
fn an_overestimating_heuristic_is_a_loud_failure() {
    use idalab::experiment::{Plan, Settings, sweep};
    let mut registry = idalab::Registry::default();
    registry.add("bold", "", |position| position.unseen().count() as u32 / 2).unwrap();
    let plan = Plan::parse("variants = ['colors', 'bold']\n[[sets]]\nsize = 6", &registry).unwrap();
    let error = sweep(&plan, Sandbox::new().path("results"), &Settings::default()).unwrap_err();
    assert!(matches!(&error, idalab::Error::Check(message) if message.contains("overestimates")), "{error}");
}
