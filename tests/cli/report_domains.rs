//! The statistics and the verdict, on rows of any domain and algorithm.

use crate::rows::{fields, nodes, run, runs};
use crate::sandbox::{Sandbox, assert_says, column};

fn reported(rows: &[String], options: &str) -> (Sandbox, String) {
    let here = Sandbox::new();
    here.write_runs("r", rows);
    let out = here.run(&format!("report r {options}"));
    (here, out)
}

#[test]
fn the_verdict_says_when_the_winner_on_nodes_loses_on_time() {
    let rows = [runs("quick", 12, &nodes(99)), runs("clever", 12, &(nodes(9) + " seconds=4"))];
    let (here, out) = reported(&rows, "");
    assert_says(&out, "clever won: it expanded 10 times fewer nodes than quick");
    assert_says(&out, "But quick was 4 times faster");
    let pair = &here.rows("r/comparison.csv")[0];
    assert_eq!(
        fields(pair, "node_ratio time_ratio time_low time_wins time_losses time_p_value"),
        "0.1 4.0 4.0 0 12 0.00048828125"
    );
    assert_says(&here.run("report r --metric seconds"), "quick won: it was 4 times faster than clever");
    assert_eq!(
        fields(&here.rows("r/comparison.csv")[0], "node_ratio metric metric_ratio"),
        "0.1 seconds 4.0"
    );
}

#[test]
fn times_on_different_thread_counts_are_not_compared() {
    let rows = [
        runs("a", 3, &nodes(5)),
        runs("b", 2, &nodes(5)),
        run("b", 3, &(nodes(5) + " threads=8 seconds=0.1")),
    ];
    let (here, _) = reported(&rows, "");
    assert_eq!(fields(&here.rows("r/comparison.csv")[0], "compared time_compared time_ratio"), "3 2 1.0");
}

#[test]
fn no_variant_is_ranked_on_a_count_that_it_lacks() {
    let mut rows = vec![
        runs("weak", 8, &nodes(500)),
        runs("strong", 8, &nodes(50)),
        runs("h+beam=9", 8, "status=solved length=12 expanded=3"),
    ];
    let (here, out) = reported(&rows, "");
    assert_says(
        &out,
        "strong won among those ranked: it expanded 9.91 times fewer nodes than weak on 8 instances.",
    );
    assert_says(&out, "h+beam=9 (not exact) ‡ 8/8 3 0.0396 8 1 1.200");
    let beam = &here.rows("r/comparison.csv")[1];
    assert_eq!(fields(beam, "node_ratio wins undecided p_value metric metric_wins"), "- - - - expanded 8");
    assert_eq!(column(&here.rows("r/summary.csv"), "nodes_median"), "500.0 50.0 ");

    rows.push(runs("theirs", 8, "seconds=9"));
    let (here, out) = reported(&rows, "");
    assert_says(&out, "weak and strong were equal in time");
    assert_says(&here.run("report r --metric nodes"), "strong won");
    here.refuses("report r --metric memory", &["no run", "`memory`"]);
}

#[test]
fn a_failure_bounds_nothing_and_a_proof_of_no_solution_is_an_answer() {
    let ours = ["failed", "invalid", "dead_end", "memory_limit", "unsolvable"].into_iter().zip(1..);
    let mut rows = vec![runs("a", 4, &nodes(5)), run("a", 5, &(nodes(5) + " status=unsolvable length="))];
    rows.extend(
        ours.map(|(status, board)| run("b", board, &format!("{} status={status} length=", nodes(11)))),
    );
    let (here, out) = reported(&rows, "");
    assert_eq!(
        fields(&here.rows("r/comparison.csv")[0], "solved compared node_ratio losses undecided"),
        "0 1 2.0 2 3"
    );
    assert_eq!(
        fields(&here.rows("r/summary.csv")[1], "runs solved unsolvable stopped nodes_median"),
        "5 0 1 1 11.0"
    );
    assert_says(&out, "a finished 5 of 5 instances, against 1 for b");
    assert_says(&here.run("report r --variants a"), "a solved 4 of 5 instances and proved 1 unsolvable");
}

#[test]
fn variants_agree_and_compare_by_cost() {
    let exact = run("exact", 1, &(nodes(5) + " length=9 cost=100000 root_h=50000"));
    let (here, _) =
        reported(&[exact.clone(), run("greedy", 1, &(nodes(1) + " status=solved length=3 cost=150000"))], "");
    assert_eq!(fields(&here.rows("r/comparison.csv")[0], "length_ratio longer"), "1.5 1");
    assert_eq!(
        fields(&here.rows("r/summary.csv")[0], "total_length total_cost root_h_ratio"),
        "9 100000 0.5"
    );

    for wrong in ["status=solved length=9 cost=99999", "status=unsolvable length="] {
        here.write_runs(
            "r",
            &[exact.clone(), run("wrong", 7, &format!("set=other instance={:016x} {wrong}", 1))],
        );
        assert_says(&here.expect(1, "report r").err, "DISAGREE on instance");
    }
}

#[test]
fn an_instance_counts_once_within_a_set_and_across_sets() {
    let mut rows = Vec::new();
    for (set, board) in ["s", "t"].into_iter().flat_map(|set| (1..=8).map(move |board| (set, board))) {
        let place = format!("set={set} instance={:016x}", board % 4 + 1);
        rows.extend(
            [("a", 9), ("b", 1)].map(|(name, count)| run(name, board, &format!("{place} {}", nodes(count)))),
        );
    }
    let (here, out) = reported(&rows, "");
    assert_says(&out, "No clear winner: b expanded 5 times fewer nodes than a on 4 instances");
    assert_says(&out, "leave out 12 repeats");
    assert_eq!(fields(&here.rows("r/comparison.csv")[0], "boards wins p_value"), "4 4 0.125");
}

#[test]
fn a_ratio_that_lacks_stopped_runs_is_marked() {
    let stopped = format!("status=node_limit length= {}", nodes(90));
    let rows = [runs("a", 2, &nodes(9)), run("a", 3, &stopped), runs("b", 3, &nodes(1))];
    let (_, out) = reported(&rows, "");
    assert_says(&out, "a 2/3 9 *?5 2 *6.33 *1 * Only over the instances that both solved");
}

#[test]
fn only_a_long_name_is_shortened_to_best() {
    let here = Sandbox::new();
    assert_says(&here.run("sweep --size 4 --boards 2 --variants best"), "best solved 2 of 2");
    let short = here.run("sweep --domain pancakes --size 5 --boards 1 --variants best");
    assert!(short.contains("gap") && !short.contains("best"), "{short}");
}

#[test]
fn estimates_are_marked_and_stay_out_of_measurements_and_tests() {
    let stopped =
        nodes(5) + " status=node_limit length= estimated_nodes=4e30 estimated_low=1e30 estimated_high=9e30";
    let rows = ["3x3", "4x4"].into_iter().zip(1..).flat_map(|(size, board)| {
        [("strong", nodes(9)), ("weak", stopped.clone())]
            .map(|(name, fields)| run(name, board, &format!("set={size} size={size} {fields}")))
    });
    let (here, out) = reported(&Vec::from_iter(rows), "");
    assert_says(&out, "~4e30");
    assert_says(&out, "~ With sampled estimates");
    assert_says(&out, "weak 0/2 ~4e29 2");
    assert_eq!(
        fields(&here.rows("r/summary.csv")[1], "nodes_geomean estimated estimated_nodes_geomean"),
        "- 1 4e30"
    );
    assert_eq!(
        fields(&here.rows("r/comparison.csv")[0], "node_ratio losses p_value estimated_node_ratio"),
        "- 0 - 4e29"
    );
    let plot = here.read("r/plots/nodes-by-size.svg");
    assert_says(&plot, "weak: size 16, ~4e30; solved 0 of 1 (estimated)");
    assert_says(&plot, ">estimate</text>");
}

#[test]
fn threads_give_speedup_efficiency_and_overhead() {
    let here = Sandbox::new();
    here.write_runs(
        "r",
        &[
            runs("h+threads=1", 2, &(nodes(5) + " work=99 seconds=6")),
            runs("h+threads=4", 2, &(nodes(5) + " work=149 seconds=2 threads=4")),
        ],
    );
    here.write(
        "r/iterations.csv",
        "set,board,variant,bound,completed,expanded,generated,seconds\n\
         s,1,h+threads=1,6,true,20,,1\ns,1,h+threads=1,8,true,3000,,4\ns,1,h+threads=1,10,false,3000,,9\n\
         s,1,h+threads=4,8,true,3750,,1\ns,1,h+threads=4,6,true,20,,2\ns,1,h+threads=4,10,false,3000,,1\n",
    );
    assert_says(&here.run("report r"), "h 4 2 3 3 75% 50% On 4 threads, h had a speed-up of 3.");
    assert_eq!(
        fields(&here.rows("r/threads.csv")[1], "threads speedup efficiency search_overhead"),
        "4 3.0 0.75 0.5"
    );
    let sizes = &here.rows("r/threads_by_iteration.csv")[2..];
    assert_eq!([column(sizes, "nodes_from"), column(sizes, "speedup")], ["10 1000", "0.5 4.0"]);
    assert_eq!(column(&here.rows("r/summary.csv"), "bound_growth"), "150.0 187.5");
    assert_eq!(column(sizes, "search_overhead"), "0.0 0.25");
    let manual = std::fs::read_to_string(crate::sandbox::packaged("docs/reports.md")).unwrap();
    for file in ["r/threads.csv", "r/threads_by_iteration.csv"] {
        here.rows(file)[0].keys().for_each(|column| assert_says(&manual, &format!("`{column}`")));
    }
    assert!(here.path("r/plots/threads-by-iteration.svg").exists());

    assert_says(&here.run("report r --variants h+threads=4"), "add h+threads=1");
    assert!(!here.path("r/threads.csv").exists() && !here.path("r/plots/threads-speedup.svg").exists());
}

#[test]
fn very_many_variants_are_compared_with_the_baseline_only() {
    let rows = Vec::from_iter((0..200).map(|variant| runs(&format!("v{variant}"), 2, &nodes(500 - variant))));
    let (here, out) = reported(&rows, "--baseline v7");
    let pairs = here.rows("r/comparison.csv");
    assert!(pairs.len() == 199 && pairs.iter().all(|pair| pair["against"] == "v7"));
    assert_says(&out, "only the baseline's");
    assert_says(&out, "No clear winner: v199");
}

#[test]
fn a_damaged_new_column_is_named() {
    let here = Sandbox::new();
    for (field, words) in
        [("instance=1.2E+15", "16 hex digits"), ("status=done", "dead_end"), ("cost=-1", "`cost`")]
    {
        here.write_runs("r", &[run("a", 1, field)]);
        here.refuses("report r", &["line 2", words]);
    }
}
