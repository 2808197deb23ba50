//! Korf's 15-puzzles and Korf and Felner's 24-puzzles: every count, and the speed of pattern databases.

use std::fs;

use crate::measure::{Targets, column, cost_and_output_of, cost_of};

const INSTANCES: &str = include_str!("../../data/korf100.txt");
const EXPECTED: &str = include_str!("../../tests/fixtures/expected/korf100.csv");
const EXPECTED_24: &str = include_str!("../../tests/fixtures/expected/korf24.csv");
const COUNTS: [&str; 5] = ["root_h", "length", "expanded_before_last", "generated_before_last", "expanded"];

pub fn korfs_hundred() -> Targets {
    fs::write("korf100", INSTANCES).unwrap();
    let command =
        |variant| format!("solve korf100 --domain tiles --variant {variant} --memory 1GiB --output csv");
    let solve = |variant| {
        let (cost, answers) = cost_and_output_of(&format!("{} --threads 1", command(variant)), 0);
        let expanded: f64 = column(&answers, "expanded").iter().sum();
        println!(
            "`{variant}`: {expanded} expansions in {:.2} s, peak {:.0} MB",
            cost.seconds, cost.megabytes
        );
        (cost.seconds, answers)
    };
    let (manhattan_seconds, answers) = solve("manhattan");
    let mut targets = vec![(
        "the known counts",
        COUNTS.iter().all(|name| column(&answers, name) == column(EXPECTED, name)),
    )];
    let [_, largest_seconds] = ["pdb663", "pdb78"].map(|variant| {
        let first = cost_of(&command(variant), 0);
        println!(
            "`{variant}` with an empty cache, on all CPUs: {:.1} s, peak {:.0} MB",
            first.seconds, first.megabytes
        );
        let (seconds, answers) = solve(variant);
        targets.push(("the known optima", column(&answers, "length") == column(EXPECTED, "length")));
        seconds
    });
    targets
        .push(("`pdb78` takes under a hundredth of the time", largest_seconds < manhattan_seconds / 100.0));
    targets
}

fn nanoseconds_per_node(label: &str, answers: &str) -> f64 {
    let [seconds, expanded]: [f64; 2] =
        ["seconds", "expanded"].map(|name| column(answers, name).iter().sum());
    println!("{label}: {expanded} expansions in {seconds:.2} s, {:.0} ns each", 1e9 * seconds / expanded);
    1e9 * seconds / expanded
}

pub fn pattern_nodes() -> Targets {
    let command = |file, variant, threads| {
        format!(
            "solve {file} --domain tiles --goal blank-first --variant {variant} --memory 3GiB --threads {threads} --output csv"
        )
    };
    fs::write("korf100", INSTANCES).unwrap();
    let lines = EXPECTED_24.lines().skip(1).map(|row| row.split(',').nth(1).unwrap());
    fs::write("korf24", Vec::from_iter(lines).join("\n")).unwrap();
    fs::write("solved24", Vec::from_iter((0..25).map(|tile| tile.to_string())).join(" ")).unwrap();
    let building = cost_of(&command("solved24", "pdb6666", 2), 0);
    println!("`pdb6666` builds in {:.1} s, peak {:.0} MB", building.seconds, building.megabytes);
    let (_, answers) = cost_and_output_of(&command("korf24", "pdb6666", 1), 0);
    nanoseconds_per_node("`pdb6666`", &answers);
    nanoseconds_per_node("`pdb663`", &cost_and_output_of(&command("korf100", "pdb663", 1), 0).1);
    let counts = ["root_h", "length", "expanded_before_last", "expanded", "generated"];
    vec![
        ("the known counts", counts.iter().all(|name| column(&answers, name) == column(EXPECTED_24, name))),
        ("built in five minutes and 3 GiB", building.seconds < 300.0 && building.megabytes < 3221.0),
    ]
}
