//! Reports on several folders, on part of one, and into another folder.

use crate::rows::{fields, nodes, run, runs};
use crate::sandbox::{Sandbox, assert_says, column};

#[test]
fn two_sweeps_join_into_the_report_of_one() {
    let here = Sandbox::new();
    for (variants, folder) in [("colors", "a"), ("layers", "b"), ("colors,layers", "whole")] {
        here.run(&format!("sweep --size 5,6 --boards 12 --variants {variants} --out {folder}"));
    }
    let before = here.read("a/summary.csv");
    let out = here.run("report a b");
    assert_says(&out, "layers won");
    assert!(!out.contains("different"), "{out}");
    for (file, name) in
        [("comparison", "node_ratio"), ("comparison", "ratio_low"), ("summary", "bound_growth")]
    {
        let [joined, whole] =
            ["reports/a+b", "whole"].map(|folder| here.rows(&format!("{folder}/{file}.csv")));
        assert_eq!(column(&joined, name), column(&whole, name));
    }
    assert_eq!(here.read("a/summary.csv"), before);

    here.write("b/manifest.toml", here.read("b/manifest.toml").replace("cpu = \"", "cpu = \"Another "));
    let out = here.run("report a b --out both");
    assert_says(&out[..out.find("layers won").unwrap()], "different machines");
}

#[test]
fn sets_that_share_only_a_name_stay_apart() {
    let here = Sandbox::new();
    here.run("sweep --size 5 --boards 3 --variants colors --out a");
    here.run("sweep --size 5 --boards 3 --variants layers --seed 2 --out b");
    here.run("report a b --out both");
    let pairs = here.rows("both/comparison.csv");
    assert_eq!([column(&pairs, "set"), column(&pairs, "boards")], ["5x5c6 5x5c6 (b)", "0 0"]);
}

#[test]
fn a_margin_whose_interval_holds_one_is_no_margin() {
    let here = Sandbox::new();
    let verdict = |odd_nodes| {
        let pair = |board| {
            [run("x", board, &nodes([49, odd_nodes][board as usize % 2])), run("y", board, &nodes(99))]
        };
        here.write_runs("a", &Vec::from_iter((1..=10).flat_map(pair)));
        here.run("report a")
    };
    assert_says(&verdict(149), "No clear winner: x was ahead of y on 5 instances and behind on 5");
    assert_says(&verdict(49), "x won: it expanded 2 times fewer nodes");
}

#[test]
fn a_margin_that_rounds_to_one_is_given_in_instances() {
    let here = Sandbox::new();
    let pair = |board| [run("x", board, &nodes(9_998)), run("y", board, &nodes(9_999))];
    here.write_runs("a", &Vec::from_iter((1..=10).flat_map(pair)));
    assert_says(&here.run("report a"), "x won: it was ahead of y on 10 instances and behind on 0");
}

#[test]
fn a_lone_variant_opens_with_its_growth() {
    let here = Sandbox::new();
    let out = here.run("sweep --size 6..12:3 --colors 4,6 --boards 20 --variants layers --out r");
    let lines = here.rows("r/growth.csv");
    let [few, many] = [2, 3].map(|row| 1.0 / lines[row]["slope"].parse::<f64>().unwrap());
    assert_says(
        &out,
        &format!("the side grows by {few:.1} with 4 colours, and by {many:.1} with 6 colours."),
    );
    let drawn = column(&here.rows("r/plots/nodes-by-size.csv"), "series");
    assert_eq!(drawn, "4 colours 4 colours 4 colours 6 colours 6 colours 6 colours");
}

#[test]
fn runs_pair_by_instance_and_the_one_that_got_further_is_kept() {
    let here = Sandbox::new();
    here.write_runs("a", &[run("x", 1, &(nodes(2) + " status=node_limit length=")), run("x", 2, &nodes(9))]);
    here.write_runs("b", &[run("x", 1, &nodes(19)), run("x", 2, &nodes(9))]);
    here.write_runs("c", &[run("y", 5, &format!("set=renamed instance={:016x} {}", 2, nodes(0)))]);
    assert_says(&here.run("report a b c --out all"), "expanded 10 times fewer nodes than x on 1 instance");
    assert_eq!(fields(&here.rows("all/summary.csv")[0], "runs solved nodes_median"), "2 2 14.0");

    here.write_runs("b", &[runs("x", 2, "length=11")]);
    assert_says(&here.expect(1, "report a b --out all").err, "DISAGREE");
    here.write_runs("b", &[runs("x", 2, "domain=pancakes")]);
    here.refuses("report a b --out all", &["one domain", "tiles", "pancakes"]);
}

#[test]
fn a_filter_takes_any_spelling_and_leaves_the_measurements_alone() {
    let here = Sandbox::new();
    here.run("sweep --size 4,5,6 --boards 3 --variants zero,colors+forced+order,best --out r");
    let before = [here.read("r/runs.csv"), here.read("r/iterations.csv")];
    let out = here.run("report r --variants best,Colors+order+forced --sets 6x6c6,4x4c6");
    assert_says(&out, "leaves out the variant zero, and the set 5x5c6");
    let pairs = here.rows("r/comparison.csv");
    assert_eq!(column(&pairs, "set"), "6x6c6 4x4c6");
    assert_eq!(pairs[0]["variant"], "colors+forced+order");
    assert_eq!([here.read("r/runs.csv"), here.read("r/iterations.csv")], before);
    here.refuses("report r --sets 5x5", &["unknown set", "`5x5c6`"]);
    here.refuses("report r --variants zero --baseline best", &["baseline"]);

    idalab::report::report(here.path("r"), Some("best")).unwrap();
    assert!(here.rows("r/comparison.csv")[0]["against"].starts_with("layers"));
    idalab::report::report(here.path("r"), Some("colors+order+forced")).unwrap();
    assert_eq!(here.rows("r/comparison.csv")[0]["against"], "colors+forced+order");
}

#[test]
fn the_report_covers_the_plan_as_it_now_is() {
    let here = Sandbox::new();
    here.run("sweep --size 4,5 --boards 3 --variants zero,colors,layers --out r");
    let out = here.run("sweep --size 5 --boards 3 --variants colors,layers --out r");
    assert_says(&out, "leaves out the variant zero, and the set 4x4c6");
    assert_eq!(column(&here.rows("r/summary.csv"), "variant"), "colors layers");
    assert_eq!(here.rows("r/runs.csv").len(), 18);
}

#[test]
fn a_comma_in_a_name_does_not_split_it() {
    let here = Sandbox::new();
    here.write_runs("r", &["max(a,b)", "a", "b"].map(|name| run(name, 1, &(nodes(1) + " set=x,y"))));
    here.run("report r --variants 'max(a,b),b' --sets x,y");
    assert_eq!(column(&here.rows("r/summary.csv"), "variant"), "max(a,b) b");
}

#[test]
fn a_variant_without_rows_is_not_ranked() {
    let here = Sandbox::new();
    here.run("sweep --size 5 --boards 9 --variants layers,zero,colors --out r");
    let all = here.read("r/runs.csv");
    here.write(
        "r/runs.csv",
        String::from_iter(all.split_inclusive('\n').filter(|row| !row.contains(",layers,"))),
    );
    let out = here.run("report r");
    assert_says(&out, "colors won");
    assert_says(&out, "There are no rows of layers.");
}

#[test]
fn a_folder_with_nothing_to_rank_still_has_a_report() {
    let here = Sandbox::new();
    here.write("plan.toml", "[[frogs]]\nleft = [2, 3]\n");
    assert_says(&here.run("sweep plan.toml --out frogs"), "3+3, gaps 1");
    here.write_runs("empty", &[]);
    here.write_runs("failed", &["a", "b"].map(|name| runs(name, 2, "status=failed length=")));
    here.write_runs(
        "stopped",
        &["a", "b"].map(|name| runs(name, 2, &(nodes(3) + " status=time_limit length="))),
    );
    for folder in ["frogs", "empty", "failed", "stopped"] {
        let out = here.run(&format!("report {folder} --paper"));
        assert_eq!(out.contains("No variant won"), ["failed", "stopped"].contains(&folder), "{out}");
        assert!(!here.read(&format!("{folder}/report.html")).replace("isNaN", "").contains("NaN"));
    }
}

#[test]
fn a_report_replaces_no_other_work() {
    let here = Sandbox::new();
    ["a", "b"].into_iter().for_each(|folder| here.write_runs(folder, &[runs("x", 2, &nodes(1))]));
    here.refuses("report a --out b", &["another sweep"]);
    for file in ["mine/summary.csv", "thesis/paper/main.tex"] {
        here.write(file, "precious");
        let (folder, name) = file.split_once('/').unwrap();
        assert_says(&here.expect(0, &format!("report a --paper --out {folder}")).err, name);
        assert_eq!(here.read(file), "precious");
    }
    here.run("report a --paper --out new");
    here.run("report a --paper --out new");
}

#[test]
fn no_sentence_claims_boards_that_were_not_run() {
    let here = Sandbox::new();
    here.run("sweep --size 7 --boards 50 --variants deadlines,max --out many");
    here.run("sweep --size 7 --boards 8 --variants deadlines+order --out few");
    let out = here.run("report many few --out both");
    assert_says(&out, "were equal in nodes before the last iteration on the 8 boards that both finished");
    assert_says(&out, "deadlines+order § 8/8");

    here.run("sweep --size 7 --boards 8 --seed 2 --variants layers --out other");
    assert_says(&here.run("report few other --out apart"), "ran on no board in common");
}

#[test]
fn a_figure_over_joined_folders_says_which_limit_stopped_which_variant() {
    let here = Sandbox::new();
    here.run("sweep --size 7 --boards 3 --variants zero,layers --node-limit 500 --out a");
    here.run("sweep --size 9 --boards 3 --variants colors,layers --node-limit 900 --out b");
    here.run("report a b --out both");
    assert_says(
        &here.read("both/report.html"),
        "The node limit of 500 stopped zero. The node limit of 900 stopped colors",
    );
}
