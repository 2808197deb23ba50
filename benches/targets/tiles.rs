//! Korf's hundred: every count under `manhattan`, and what the largest pattern databases gain.

use std::fs;

use crate::measure::{Targets, column, cost_and_output_of, cost_of};

const INSTANCES: &str = include_str!("../../data/korf100.txt");
const EXPECTED: &str = include_str!("../../tests/fixtures/expected/korf100.csv");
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
