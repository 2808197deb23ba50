//! Budgeted and bidirectional search on Korf's instances, and what it costs an algorithm to live in another crate.

// The built-in best-first searches, compiled here as they would be in a user's crate.
#[path = "../../src/search/algorithms/astar.rs"]
mod astar;
#[path = "../../src/search/algorithms/bae.rs"]
mod bae;
#[path = "../../src/search/algorithms/best_first.rs"]
mod best_first;
#[path = "../../src/search/algorithms/greedy.rs"]
mod greedy;
#[path = "../../src/search/algorithms/lists.rs"]
mod lists;

use std::fs;

use idalab::Registry;
use idalab::experiment::{Plan, Rows, Settings, sweep};
use idalab::search::{About, Algorithm, Choices, Found, Keyed, Run, Space};

use crate::measure::{Targets, column, cost_and_output_of, median};

const KORF: &str = include_str!("../../data/korf100.txt");
/// Ten of the easiest, and what HOG2 gives for them under Manhattan distance.
const NUMBERS: [&str; 10] = ["12", "79", "55", "42", "73", "94", "85", "48", "31", "19"];
const UNIT_COSTS: [f64; 10] = [45.0, 42.0, 41.0, 42.0, 49.0, 53.0, 44.0, 49.0, 50.0, 46.0];
const FRACTION_COSTS: [f64; 10] =
    [52.3153, 48.4643, 47.8147, 49.5131, 57.4948, 62.0593, 50.6973, 58.1655, 58.0007, 53.0243];
const HOG2_BUDGETED_EXPANSIONS: f64 = 14_903_818.0;
const HOG2_BIDIRECTIONAL_EXPANSIONS: f64 = 644_538.0;
const FRACTION_UNIT: f64 = 720_720.0;

fn write_instances() {
    let line_of = |number| KORF.lines().find(|line| line.split_whitespace().next() == Some(number)).unwrap();
    fs::write("ten", NUMBERS.map(line_of).join("\n")).unwrap();
}

pub fn against_hog2() -> Targets {
    write_instances();
    let check = |variant, cost, unit: f64, costs: [f64; 10], theirs: f64| {
        let command = format!(
            "solve ten --domain tiles --option cost={cost} --variant {variant} --threads 1 --output csv"
        );
        let (_, answers) = cost_and_output_of(&command, 0);
        let [expanded, seconds]: [f64; 2] =
            ["expanded", "seconds"].map(|name| column(&answers, name).iter().sum());
        println!("`{variant}`, {cost} costs: {expanded} expansions in {seconds:.3} s");
        let are_equal = column(&answers, "cost")
            .iter()
            .zip(costs)
            .all(|(ours, known)| (ours / unit - known).abs() < 1e-4);
        [
            ("the known costs", are_equal),
            ("at most 1.5 times the expansions of HOG2", expanded <= 1.5 * theirs),
        ]
    };
    [
        check("manhattan+bts", "fraction", FRACTION_UNIT, FRACTION_COSTS, HOG2_BUDGETED_EXPANSIONS),
        check("manhattan+bae", "unit", 1.0, UNIT_COSTS, HOG2_BIDIRECTIONAL_EXPANSIONS),
    ]
    .concat()
}

/// An algorithm under another name, without its options.
#[derive(Clone)]
struct Copied<A>(&'static str, A);

impl<A: Algorithm> Algorithm for Copied<A> {
    const SEARCHES_BACKWARD: bool = A::SEARCHES_BACKWARD;

    fn about(&self) -> About {
        About::new(self.0, "A copy")
    }

    fn run<D: Keyed>(&self, space: &Space<D>, options: &Choices, run: &mut Run) -> Found<D::Move> {
        self.1.run(space, options, run)
    }
}

pub fn copies() -> Targets {
    write_instances();
    let (mut registry, mut settings) = (Registry::default(), Settings::default());
    registry.add_algorithm(Copied("my-astar", astar::AStar)).unwrap();
    registry.add_algorithm(Copied("my-bae", bae::Bae)).unwrap();
    registry.add_algorithm(Copied("my-greedy", greedy::Greedy)).unwrap();
    settings.threads = 1;
    let targets = ["astar", "bae", "greedy"].map(|name| {
        let plan = format!(
            "domain = 'tiles'\nvariants = 'manhattan+my-{name}, manhattan+{name}'\nrepeat = 7\nsets = [{{ input = 'ten' }}]"
        );
        sweep(&Plan::parse(&plan, &registry).unwrap(), name, &settings).unwrap();
        let runs = Rows::read(name).unwrap().runs;
        let ratio = median(runs.chunks(2).map(|pair| pair[0].seconds / pair[1].seconds).collect());
        println!("a copy of +{name} against the built-in one: ratio {ratio:.2}");
        let are_equal = runs.chunks(2).all(|pair| pair[0].expanded == pair[1].expanded);
        [("the same counts", are_equal), ("at most 1.2 times as long", ratio <= 1.2)]
    });
    targets.concat()
}
