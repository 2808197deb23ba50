//! How near `--estimate` and `--dry-run` come to the truth, and what they cost.

use std::collections::HashMap;
use std::fs;

use crate::measure::{Targets, cost_and_output_of, cost_of, median, output_of};

const KORF_COUNTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/expected/korf100.csv");
/// Smaller trees are mostly counted exactly, and would flatter the figures.
const SMALLEST_TREE: f64 = 1e4;
/// Random instances whose runs finish, under a seed that the sampler was not tuned on.
const SWEEPS: [(&str, &str); 4] = [
    ("Flood-It, weak", "--size 10 --boards 40 --variants untouched-minus-one,colors,distance"),
    ("Flood-It, strong", "--size 16 --boards 40 --variants layers,layers+order+sleep"),
    ("tiles", "--domain tiles --size 3x4 --boards 100 --variants manhattan"),
    ("pancakes", "--domain pancakes --size 12 --boards 60 --variants gap-2"),
];

type Row = HashMap<String, String>;

fn rows(path: &str) -> Vec<Row> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// Prints how the estimates of some rows compare with the counts of others, and returns whether they pass.
fn judge(label: &str, estimated: &[Row], counted: &[Row]) -> bool {
    let (mut trees, mut errors, mut covered) = (Vec::new(), Vec::new(), 0);
    for (estimate, count) in estimated.iter().zip(counted) {
        let truth = number(count, "expanded_before_last");
        if truth >= SMALLEST_TREE {
            trees.push(truth);
            errors.push((number(estimate, "estimated_nodes") / truth - 1.0).abs());
            let interval = number(estimate, "estimated_low")..=number(estimate, "estimated_high");
            covered += usize::from(interval.contains(&truth));
        }
    }
    let [largest, worst] = [&trees, &errors].map(|values| values.iter().copied().fold(0.0, f64::max));
    let error = median(errors);
    println!(
        "{label}: {} trees up to {largest:.0e}, median error {:.1}%, worst {:.0}%, {covered} within their intervals",
        trees.len(),
        100.0 * error,
        100.0 * worst
    );
    error <= 0.1 && covered * 10 >= trees.len() * 9
}

pub fn estimates() -> Targets {
    let mut targets = Targets::new();
    for (label, flags) in SWEEPS {
        cost_of(&format!("sweep {flags} --seed 77 --estimate --out results"), 0);
        let runs = rows("results/runs.csv");
        targets.push((label, judge(label, &runs, &runs)));
    }

    // `pdb663` gives the optima, so that adding the estimates later times nothing else.
    let known = rows(KORF_COUNTS);
    fs::write("korf", String::from_iter(known.iter().map(|row| format!("{}\n", row["instance"])))).unwrap();
    let sweep = "sweep --domain tiles --input korf --node-limit 2e7 --out korf-results --variants";
    output_of(&format!("{sweep} pdb663,manhattan"));
    let cost = cost_of(&format!("{sweep} manhattan --estimate --threads 1"), 0);
    let mut runs = rows("korf-results/runs.csv");
    runs.retain(|run| run["variant"] == "manhattan");
    targets.push(("Korf's hundred", judge("Korf's hundred", &runs, &known)));
    let total = |column| runs.iter().map(|run| number(run, column)).sum::<f64>();
    let (each, search) = (cost.seconds / runs.len() as f64, 1e8 * total("cpu_seconds") / total("expanded"));
    println!("one estimate takes {each:.4} s, and a search of 1e8 nodes {search:.2} s");
    targets.push(("under a hundredth of a search of 1e8 nodes", each * 100.0 < search));
    targets
}

pub fn dry_runs() -> Targets {
    let meets_target = |domain| {
        let real = cost_of(&format!("sweep --domain {domain} --out results"), 0).seconds;
        let (cost, output) = cost_and_output_of(&format!("sweep --domain {domain} --dry-run"), 0);
        let words = Vec::from_iter(output.lines().last().unwrap().split(' '));
        let place = words.iter().position(|&word| word == "on").unwrap();
        let unit =
            [("ms", 1e-3), ("s", 1.0), ("minutes", 60.0)].into_iter().find(|unit| unit.0 == words[place - 1]);
        let predicted = words[place - 2].parse::<f64>().unwrap() * unit.unwrap().1;
        println!("{domain}: {real:.2} s, predicted as {predicted:.2} s in {:.2} s", cost.seconds);
        (0.5..=2.0).contains(&(predicted / real)) && cost.seconds * 5.0 < real
    };
    // A dry run leaves out estimates, which take half the time of the built-in plan for Flood-It.
    ["flood --size 14 --boards 200 --variants layers,deadlines", "tiles", "pancakes"]
        .map(|domain| (domain, meets_target(domain)))
        .into()
}
