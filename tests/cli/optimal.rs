//! Counting, listing and sampling optimal solutions, and drawing IDA*'s trees.

use std::collections::{BTreeMap, BTreeSet};

use idalab::flood::Board;

use crate::sandbox::{Ran, Sandbox, assert_has, column, example, packaged, rows};

fn counts(here: &Sandbox, arguments: &str) -> String {
    column(&rows(&here.run(&format!("solve {arguments} --count --output csv"))), "optimal_solutions")
}

#[test]
fn the_counts_are_those_of_the_oracle() {
    let here = Sandbox::new();
    let all = rows(&std::fs::read_to_string(packaged("tests/fixtures/expected/cheapest.csv")).unwrap());
    for kind in all.chunk_by(|a, b| ["domain", "size", "costs"].iter().all(|&name| a[name] == b[name])) {
        let (domain, size, costs) = (&*kind[0]["domain"], &kind[0]["size"], &kind[0]["costs"]);
        let (heading, flags) = match domain {
            "flood" => (format!("{} 9\n", size.replace('x', " ")), "--format sized".into()),
            "tiles" => (
                format!("{size}: "),
                format!("--goal blank-first --option cost={costs} --variant conflicts+astar"),
            ),
            _ => (String::new(), String::new()),
        };
        here.write("in", String::from_iter(kind.iter().map(|row| format!("{heading}{}\n", row["instance"]))));
        assert_eq!(
            counts(&here, &format!("in --domain {domain} {flags}")),
            column(kind, "optimal_solutions"),
            "{domain} {size}"
        );
    }
}

#[test]
fn the_counts_of_larger_instances_are_the_known_ones() {
    let here = Sandbox::new();
    for (size, known) in [(14, "2228 44 72 6 68 24 130 20"), (24, "180 336 83404 4246 48 34864 28198 52")] {
        here.run(&format!("generate --size {size} --boards 8 --seed 777 > boards"));
        assert_eq!(counts(&here, "boards"), known);
    }
    here.write("hardest", "8 6 7 2 5 4 3 0 1\n6 4 7 8 5 0 3 2 1\n1 2 3 4 5 6 7 8 0");
    assert_eq!(counts(&here, "hardest --domain tiles --goal blank-last"), "40 40 1");
    here.write("frogs", "3 3\n2 2 --steps 1");
    assert_eq!(counts(&here, "frogs --domain frogs"), "2 0");
    let bridge = format!("echo 1 2 5 10 | {} solve --domain bridge --count", example("own_puzzle").display());
    assert_has(&Ran::of(here.shell(&bridge)).out, "in 2 ways");
}

/// Every list of so many moves, out of `choices`.
fn all_lists(choices: std::ops::Range<u8>, length: usize) -> Vec<Vec<u8>> {
    let longer = |lists: Vec<Vec<u8>>, _| {
        lists.iter().flat_map(|list| choices.clone().map(|last| [&list[..], &[last]].concat())).collect()
    };
    (0..length).fold(vec![Vec::new()], longer)
}

fn listed(text: &str) -> Vec<Vec<u8>> {
    text.lines().map(|line| line.chars().filter_map(|c| Some(c.to_digit(10)? as u8)).collect()).collect()
}

#[test]
fn the_lists_are_those_of_brute_force() {
    let here = Sandbox::new();
    for number in 1..=25 {
        let board = Board::random(3 + number % 2, 4, 4, 5, number as u64).unwrap();
        here.write("board", board.to_string());
        let found = listed(&here.run("solve board --format grid --all"));
        let symbol = |color: &u8| board.symbols()[usize::from(*color)].parse::<u8>().unwrap();
        let solutions = all_lists(0..board.symbols().len() as u8, found[0].len())
            .into_iter()
            .filter(|moves| board.is_solved_by(moves));
        assert_eq!(
            found,
            Vec::from_iter(solutions.map(|moves| Vec::from_iter(moves.iter().map(symbol)))),
            "{board}"
        );

        let stack = here.run(&format!("generate --domain pancakes --size 6 --board {number}"));
        here.write("stack", &stack);
        let found = listed(&here.run("solve stack --domain pancakes --all --variant gap-2"));
        let sorts = |flips: &Vec<u8>| {
            let mut stack = listed(&stack).remove(0);
            flips.iter().for_each(|&flip| stack[..flip.into()].reverse());
            stack.is_sorted()
        };
        assert_eq!(
            found,
            Vec::from_iter(all_lists(2..7, found[0].len()).into_iter().filter(sorts)),
            "{stack}"
        );
    }
}

#[test]
fn samples_are_distinct_uniform_and_replay() {
    let here = Sandbox::new();
    here.run("generate --size 14 --board 4 --seed 777 > board");
    let (all, mut drawn) = (here.run("solve board --all"), BTreeMap::<String, f64>::new());
    assert!(all.starts_with(&here.run("solve board --first 2")));
    for seed in 0..150 {
        let sample = here.run(&format!("solve board --sample 2 --seed {seed}"));
        assert_eq!(BTreeSet::from_iter(sample.lines()).len(), 2);
        sample.lines().for_each(|line| *drawn.entry(line.into()).or_default() += 1.0);
    }
    assert_eq!(Vec::from_iter(drawn.keys()), Vec::from_iter(all.lines()));
    // With 5 degrees of freedom, chance passes 20.5 once in a thousand.
    assert!(drawn.values().map(|count| (count - 50.0).powi(2) / 50.0).sum::<f64>() < 20.5, "{drawn:?}");
    for solution in all.lines() {
        here.write("solution", solution);
        here.run("verify board --solutions solution");
    }
}

#[test]
fn a_count_that_a_limit_stops_gives_no_number() {
    let here = Sandbox::new();
    here.run("generate --size 14 --seed 777 > board");
    let needed = column(&rows(&here.run("solve board --output csv")), "expanded");
    let ran = here.expect(3, &format!("solve board --count --output csv --node-limit {needed}"));
    let row = &rows(&ran.out)[0];
    assert_eq!((&*row["status"], &*row["optimal_solutions"]), ("optimal", ""));
    assert_has(&ran.err, "ended with node_limit");
    here.refuses("solve board --count --variant layers+beam=5", &["exact"]);
}

#[test]
fn a_sweep_adds_the_counts_to_its_folder() {
    let (here, sweep) =
        (Sandbox::new(), "sweep --size 14 --boards 4 --seed 777 --variants best,layers+beam=3 --out r");
    here.run(sweep);
    let before = here.rows("r/runs.csv");
    here.run(&format!("{sweep} --count"));
    let runs = here.rows("r/runs.csv");
    assert_eq!(column(&runs, "optimal_solutions"), "2228 2228 44 44 72 72 6 6");
    assert_eq!(column(&runs, "seconds"), column(&before, "seconds"));
    assert_has(&here.read("r/plan.toml"), "count = true");
}

#[test]
fn a_tree_has_the_nodes_of_the_search() {
    let here = Sandbox::new();
    for (instance, variants) in [
        ("--size 5 --colors 4", &["colors", "deadlines+order+sleep"][..]),
        ("--domain tiles --size 2x3", &["manhattan"]),
        ("--domain pancakes --size 5", &["gap-1+order"]),
        ("--domain frogs --size 2", &["distance"]),
    ] {
        here.run(&format!("generate {instance} > one"));
        let domain = instance.split("--size").next().unwrap();
        for variant in variants {
            let solve =
                |output| here.run(&format!("solve one {domain} --variant {variant} --output {output}"));
            let (row, dot, svg) = (rows(&solve("csv")).remove(0), solve("dot"), solve("tree"));
            assert_eq!(dot.matches(" -> ").count().to_string(), row["generated"], "{variant}");
            let expanded = svg
                .split("Bound ")
                .skip(1)
                .map(|rest| rest.split(' ').nth(1).unwrap().parse::<u64>().unwrap());
            assert_eq!(expanded.sum::<u64>().to_string(), row["expanded"], "{variant}");
            assert_has(&svg, &format!("g={0} h=0 f={0}", row["cost"]));
        }
    }
    here.run("generate --size 14 > one");
    here.refuses("solve one --output tree", &["more than 400 nodes"]);
    here.refuses("solve one --output dot --variant layers+astar", &["IDA*"]);
}
