//! Grids of variants, sets with their own, and the tables and figures that answer a study's question.

use std::collections::BTreeMap;

use crate::rows::{fields, run};
use crate::sandbox::{Ran, Row, Sandbox, assert_has, assert_says, column, example};

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn effects_average_the_pairs_within_each_instance() {
    let here = Sandbox::new();
    // Without quotes, a shell that knows braces makes several words of them.
    let out = here.run(
        "sweep --size 8 --boards 12 --variants 'layers{,+order}' layers+table layers+order+table --out r",
    );
    assert_says(&out, "+table with +forced");
    let (runs, effects) = (here.rows("r/runs.csv"), here.rows("r/effects.csv"));
    // A board's rows are in the order of the plan.
    let logs =
        runs.chunks(4).map(|board| Vec::from_iter(board.iter().map(|run| number(run, "expanded").ln_1p())));
    let logs = Vec::from_iter(logs.map(|it| (it[1] - it[0] + it[3] - it[2]) / 2.0));
    let mean = logs.iter().sum::<f64>() / 12.0;
    let reach = 2.200_985 * (logs.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 11.0 / 12.0).sqrt();
    assert_eq!(fields(&effects[1], "factor level against count pairs boards"), "order on off expanded 2 12");
    for (name, expected) in [("ratio", mean), ("low", mean - reach), ("high", mean + reach)] {
        assert!((number(&effects[1], name).ln() - expected).abs() < 1e-5, "{name}");
    }
    assert_eq!(fields(&effects[3], "factor pairs with"), "table 2 forced");
    let drawn = here.rows("r/plots/effects.csv");
    let order = drawn.iter().find(|point| point["series"] == "'+order").unwrap();
    assert_eq!(fields(order, "x low high"), fields(&effects[1], "ratio low high"));
}

#[test]
fn gap_is_the_first_of_its_family() {
    let here = Sandbox::new();
    let out = here.run("sweep --domain pancakes --size 8 --boards 10 --variants 'gap-{0..2}' --out r");
    assert_says(&out, "N=2 against 0");
    assert_eq!(column(&here.rows("r/plots/nodes-by-n.csv"), "x"), "0.0 1.0 2.0");
}

#[test]
fn a_ratio_over_some_of_the_instances_has_a_mark() {
    let here = Sandbox::new();
    let sets = "[{size = 5, variants = 'colors'}, {size = '5,7'}]";
    here.write("plan.toml", format!("variants = 'best,layers'\nsets = {sets}"));
    let out = here.run("sweep plan.toml --out r");
    assert!(out.contains("colors §") && !out.contains("layers §"), "{out}");
    here.run("sweep --size 7 --variants layers,zero --node-limit 50000 --paper --out stopped");
    let table = here.read("stopped/paper/table-results.tex");
    assert_eq!(table.lines().find(|row| row.contains("zero")).unwrap().matches('*').count(), 1, "{table}");
}

#[test]
fn the_interval_of_an_effect_covers_the_truth_19_times_in_20() {
    const SETS: u64 = 600;
    let mut state = 32u64;
    let mut noise = || {
        let mut uniform = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 11) as f64 / (1u64 << 53) as f64 - 0.5
        };
        (0..12).map(|_| uniform()).sum::<f64>()
    };
    let (here, mut rows) = (Sandbox::new(), Vec::new());
    for (set, board) in (0..SETS).flat_map(|set| (1..=12).map(move |board| (set, board))) {
        // The option halves the nodes, but each instance has a gain of its own, which all its pairs share.
        let (size, gain) = (16.0 + noise(), 0.5f64.ln() + 0.5 * noise());
        for (variant, log) in [("h", 0.0), ("h+a", gain), ("h+b", 0.0), ("h+a+b", gain)] {
            let nodes = (size + log + 0.1 * noise()).exp() as u64;
            rows.push(run(
                variant,
                board,
                &format!("set=s{set} instance={:016x} expanded={nodes}", 100 * set + board),
            ));
        }
    }
    here.write_runs("r", &rows);
    here.run("report r");
    let mut effects = here.rows("r/effects.csv");
    effects.retain(|row| fields(row, "factor count") == "a expanded");
    let covering =
        effects.iter().filter(|row| (number(row, "low")..number(row, "high")).contains(&0.5)).count();
    assert!(effects.len() as u64 == SETS && (555..=585).contains(&covering), "{covering}");
}

#[test]
fn a_parameter_is_swept_by_braces_and_gets_its_plot() {
    let here = Sandbox::new();
    let bridge = |arguments: &str| {
        Ran::of(here.shell(&format!("{} {arguments} --domain bridge", example("own_puzzle").display())))
    };
    let ran = bridge("sweep --boards 6 --variants 'slowest(k={1..5:2}),slowest,SLOWEST(5)' --out r");
    assert_has(&ran.err, "is named more than once, and runs once");
    let summary = here.rows("r/summary.csv");
    assert_eq!(column(&summary, "variant"), "slowest(k=1) slowest(k=3) slowest(k=5)");
    let points = here.rows("r/plots/nodes-by-k.csv");
    assert_eq!(
        [column(&points, "x"), column(&points, "y")],
        ["1.0 3.0 5.0".into(), column(&summary, "nodes_median")]
    );
    assert_eq!(fields(&here.rows("r/effects.csv")[0], "factor level against"), "k 3 1");
    for (variant, cause) in [
        ("slowest(n=2)", "unknown parameter `n`; the nearest is `k`"),
        ("slowest(k=two)", "`k` cannot be `two`"),
        ("slowest(k=1,k=2)", "given twice"),
        ("slowest(k=1", "closing bracket"),
        ("pairs(k=1)", "`pairs` has no parameters"),
        ("slowest(k={0..99999999999})", "limit of 1,000 variants"),
    ] {
        let ran = bridge(&format!("sweep --variants '{variant}' --out refused"));
        assert!(
            ran.status == Some(2) && ran.err.contains(cause) && !here.path("refused").exists(),
            "{ran:?}"
        );
    }
}

#[test]
fn a_set_has_its_own_variants_and_limits_in_every_way_of_running_it() {
    let here = Sandbox::new();
    let plan = |limit| {
        format!(
            "variants = 'layers'\nnode_limit = 1e5\n[[sets]]\nsize = '5..9:2'\nboards = 3\n\
             [[sets]]\nsize = 5\nboards = 3\nvariants = 'zero,best'\n\
             [[sets]]\nsize = 8\nboards = 3\nvariants = 'colors'\nnode_limit = {limit}"
        )
    };
    here.write("plan.toml", plan(9));
    assert!(!here.run("sweep plan.toml --out r").contains("missing"));
    let runs = here.rows("r/runs.csv");
    let mut counts = BTreeMap::<_, u32>::new();
    runs.iter().for_each(|run| *counts.entry(fields(run, "set node_limit")).or_default() += 1);
    assert_eq!(
        format!("{counts:?}"),
        r#"{"5x5c6 100000": 9, "7x7c6 100000": 3, "8x8c6 9": 3, "9x9c6 100000": 3}"#
    );
    assert!(!here.path("r/frogs.csv").exists() && !here.path("r/frog_paths.csv").exists());
    assert_has(&here.expect(0, "sweep --out r").err, "18 runs done, 0 left");
    assert_says(&here.run("sweep plan.toml --dry-run"), "all 18");
    (0..2).for_each(|shard| drop(here.run(&format!("sweep r/plan.toml --shard {shard}/2 --out shards"))));
    here.run("merge shards");
    assert_eq!(here.results("shards"), here.results("r"));

    here.write("plan.toml", plan(1_000_000));
    assert_has(&here.expect(0, "sweep plan.toml --out r").err, "15 runs done, 3 left");
    assert_has(&here.expect(0, "sweep plan.toml --variants layers --out r").err, "9 runs done, 3 left");
}

#[test]
fn tables_and_figures_share_one_average_which_agrees_with_the_rows() {
    let here = Sandbox::new();
    here.run("sweep --size 5,6 --boards 5 --variants colors,layers --out r");
    let runs = here.rows("r/runs.csv");
    let own = runs.iter().filter(|run| fields(run, "set variant") == "6x6c6 colors");
    let mut nodes = Vec::from_iter(own.map(|run| number(run, "nodes")));
    nodes.sort_by(f64::total_cmp);
    let geomean = (nodes.iter().map(|it| it.ln_1p()).sum::<f64>() / 5.0).exp_m1();
    for (statistic, expected) in
        [("median", nodes[2]), ("mean", nodes.iter().sum::<f64>() / 5.0), ("geomean", geomean)]
    {
        let out = here.run(&format!("report r --statistic {statistic} --only by-size,nodes-by-size"));
        let point = &here.rows("r/plots/nodes-by-size-6-colors.csv")[1];
        assert_eq!(fields(point, "series x mark"), "colors 6.0 measured");
        assert!((number(point, "y") / expected - 1.0).abs() < 1e-8, "{statistic}");
        let shown =
            out.lines().find_map(|line| line.strip_prefix("6x6c6")?.split_whitespace().next()).unwrap();
        assert!((shown.replace(',', "").parse::<f64>().unwrap() / expected - 1.0).abs() < 0.01, "{out}");
        assert_has(&here.read("r/paper/table-by-size.tex"), &format!("6x6c6 & {shown} &"));
        assert_has(&here.read("r/plots/nodes-by-size-6-colors.svg"), &format!("colors: side 6, {shown};"));
    }
    assert_eq!(here.path("r/paper").read_dir().unwrap().count(), 3);
    here.refuses("report r --only cactos", &["--only", "`cactus`"]);
    here.refuses("report r --statistic mode", &["--statistic", "geomean"]);

    // Every marker of every figure is a row of its CSV.
    for file in here.path("r/plots").read_dir().unwrap().map(|entry| entry.unwrap().file_name()) {
        let Some(name) = file.to_str().unwrap().strip_suffix(".svg") else { continue };
        let (svg, points) =
            (here.read(&format!("r/plots/{name}.svg")), here.rows(&format!("r/plots/{name}.csv")));
        for title in svg.split("<title>").skip(1).map(|rest| rest.split_once("</title>").unwrap().0) {
            assert!(
                points.iter().any(|it| title.ends_with(&format!("{} ({})", it["point"], it["mark"]))),
                "{title}"
            );
        }
    }
}

#[test]
fn a_stopped_run_has_no_nodes_and_counters_can_be_columns() {
    let here = Sandbox::new();
    here.run("sweep --size 8 --boards 3 --variants zero,layers+table --node-limit 2000 --count --out r");
    for run in here.rows("r/runs.csv") {
        assert_eq!(run["nodes"], if run["variant"] == "zero" { "" } else { &run["expanded_before_last"] });
    }
    let median = |file: &str, name: &str| {
        let mut values = Vec::from_iter(
            here.rows(file).iter().filter(|it| it["variant"] != "zero").map(|it| number(it, name)),
        );
        values.sort_by(f64::total_cmp);
        values[1]
    };
    let out = here.run("report r --columns table_hits,optimal_solutions");
    assert_says(&out, "table_hits optimal_solutions");
    assert_says(
        &out.replace(',', ""),
        &format!("{} {}", median("r/counters.csv", "value"), median("r/runs.csv", "optimal_solutions")),
    );
    here.refuses("report r --columns hits", &["--columns", "table_hits"]);
}

#[test]
fn the_page_has_the_whole_plan_and_sets_backticks_as_code() {
    let here = Sandbox::new();
    here.run("sweep --size 4 --boards 1 --variants 'layers+beam={1..60}' --out r");
    let page = here.read("r/report.html").replace("&quot;", "\"");
    assert_has(&page, &here.read("r/plan.toml"));
    assert!(!page[..page.find("<script>").unwrap()].contains('`'));
}

#[test]
fn a_tree_is_drawn_for_one_bound() {
    let here = Sandbox::new();
    here.run("generate --size 7 > board");
    here.refuses("solve board --variant colors --output tree", &["--bound"]);
    let tree = here.run("solve board --variant colors --output tree --bound 7");
    assert!(tree.contains("Bound 7") && tree.matches("Bound ").count() == 1, "{tree}");
    here.refuses("solve board --variant colors --output tree --bound 40", &["the bounds 6, 7"]);
}
