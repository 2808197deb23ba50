use crate::sandbox::{Sandbox, column, packaged};

const PLAN: &str = "name = \"trial\"\nvariants = [\"colors\", \"best\"]\nnode_limit = 5000\n\n[[sets]]\nsize = [4, \"3x5\"]\nboards = 2\n";

#[test]
fn the_shipped_plans_run() {
    let here = Sandbox::new();
    here.copy(&packaged("data/plans"), ".");
    for name in [
        "default",
        "off-by-one",
        "ablation",
        "ablation-hard",
        "growth",
        "reference",
        "tiles",
        "pancakes",
        "threads",
    ] {
        here.run(&format!("sweep {name}.toml --boards 1 --node-limit 200"));
        assert!(!here.rows(&format!("reports/{name}/summary.csv")).is_empty());
    }
}

#[test]
fn flags_override_the_plan_and_the_resolved_plan_repeats_it() {
    let here = Sandbox::new();
    here.write("plan.toml", PLAN);
    here.run("sweep plan.toml --colors 3 --boards 1 --variants max");
    let runs = here.rows("reports/trial/runs.csv");
    assert_eq!([column(&runs, "set"), column(&runs, "variant")], ["4x4c3 3x5c3", "max max"]);
    here.run("sweep reports/trial/plan.toml --out again");
    assert_eq!(here.results("again"), here.results("reports/trial"));
}

#[test]
fn board_files_are_relative_to_the_plan() {
    let here = Sandbox::new();
    here.write("study/plan.toml", "variants = 'best'\n[[sets]]\ninput = 'my, boards.txt'\norigin = '0,2'\n");
    here.write("study/my, boards.txt", "# format: grid\n01210\n");
    here.run("sweep study/plan.toml --out results");
    assert_eq!(column(&here.rows("results/runs.csv"), "length"), "2");
    here.refuses("sweep study/plan.toml --boards 3", &["--boards"]);
}

#[test]
fn mistakes_are_refused_with_the_line_and_the_nearest_name() {
    let here = Sandbox::new();
    for (right, wrong, words) in [
        ("node_limit", "node_limt", ["line 3", "`node_limit`"]),
        ("\"colors\"", "\"colours\"", ["line 2", "`colors`"]),
        ("boards", "bords", ["line 7", "`boards`"]),
        ("node_limit = 5000", "baseline = 'max'", ["line 3", "not one of the variants"]),
        ("3x5", "300x500", ["line 6", "16384"]),
        ("boards = 2", "memory = 2", ["line 7", "at the top"]),
        ("name =", "My plan\nname =", ["line 1", "not valid TOML"]),
    ] {
        here.write("plan.toml", PLAN.replace(right, wrong));
        here.refuses("sweep plan.toml", &["plan.toml", words[0], words[1]]);
    }
    assert!(!here.path("reports").exists());
}

#[test]
fn a_plan_saved_on_windows_or_typed_loosely_is_the_same_plan() {
    let here = Sandbox::new();
    here.write("plan.toml", PLAN);
    here.run("sweep plan.toml --out clean");
    let windows = format!("\u{feff}{}", PLAN.replace('\n', "\r\n"));
    let loose = PLAN
        .replace("node_limit = 5000", "Node-Limit = 5e3")
        .replace("[\"colors\", \"best\"]", "'Colors, BEST'");
    for (saved, folder) in
        [windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), windows.into_bytes(), loose.into()]
            .iter()
            .zip(0..)
    {
        here.write("plan.toml", saved);
        here.run(&format!("sweep plan.toml --out {folder}"));
        assert_eq!(here.read(&format!("{folder}/plan.toml")), here.read("clean/plan.toml"));
    }
}
