//! `idalab diagnose`.

use crate::sandbox::{Ran, Row, Sandbox, assert_has, column, example};

fn number(row: &Row, column: &str) -> u32 {
    row[column].parse().unwrap()
}

fn run_example(here: &Sandbox, name: &str, arguments: &str) -> Ran {
    Ran::of(here.shell(&format!("'{}' {arguments}", example(name).display())))
}

#[test]
fn no_built_in_heuristic_overestimates_in_any_domain() {
    let here = Sandbox::new();
    for flags in [
        "--size 7 --boards 4",
        "--domain tiles --size 3 --boards 3",
        "--domain pancakes --size 8 --boards 3",
        "--domain frogs --size 3",
    ] {
        assert_has(&here.run(&format!("diagnose {flags} --out a")), "No overestimate was found");
        let positions = here.rows("a/positions.csv");
        assert!(
            ["solution", "tree"].iter().all(|source| positions.iter().any(|row| row["source"] == *source))
        );
        let mut solvable = positions.iter().filter(|row| row["status"] != "unsolvable");
        assert!(solvable.all(|row| number(row, "h") <= number(row, "distance")), "{flags}");
    }
}

#[test]
fn the_winner_is_explained_and_the_positions_repeat_on_any_threads() {
    let here = Sandbox::new();
    let diagnose = "diagnose --size 8 --boards 5 --variants colors,best,layers";
    let out = here.run(&format!("{diagnose} --out a --threads 1"));
    assert_has(&out, "layers wins: it is higher than colors on 65.6% of the positions");
    assert_has(
        &here.read("a/plots/greatest-difference.svg"),
        "layers says 13, colors says 6, and the true distance is 14.",
    );
    assert_has(&out, "layers dominates colors");
    assert_eq!(column(&here.rows("a/accuracy.csv"), "variant"), "colors layers");
    assert_eq!(here.rows("a/dominance.csv")[0]["higher"], "0");
    assert_has(&here.read("a/report.html"), "plots/h-in-tree.svg");
    here.run(&format!("{diagnose} --out b --threads 3"));
    assert_eq!(here.read("a/positions.csv"), here.read("b/positions.csv"));
}

#[test]
fn distances_and_estimates_are_those_of_a_board_solved_by_eye() {
    let here = Sandbox::new();
    here.write("line", "# format: grid\n0 1 0 1 2\n");
    here.run("diagnose --input line --variants colors --out a");
    let mut positions = here.rows("a/positions.csv");
    assert!(positions.iter().all(|row| number(row, "depth") + number(row, "distance") == 4));
    positions.retain(|row| row["source"] == "solution");
    assert_eq!([column(&positions, "distance"), column(&positions, "h")], ["4 3 2 1", "3 3 2 1"]);
}

#[test]
fn a_fault_that_small_boards_hide_is_caught_and_made_small() {
    let here = Sandbox::new();
    let ran = run_example(
        &here,
        "faulty_heuristic",
        "diagnose --size 10 --boards 10 --variants layers,padded --out a",
    );
    assert_eq!(ran.status, Some(1), "{ran:#?}");
    assert_has(&ran.out, "not ranked by nodes: padded.");
    assert_ne!(here.rows("a/accuracy.csv")[1]["inconsistencies"], "0");
    here.write("small", ran.out.split_once("at the start of this instance:\n").unwrap().1);
    let ran = run_example(&here, "faulty_heuristic", "diagnose --input small --variants padded --out b");
    let start = &here.rows("b/positions.csv")[0];
    assert!(ran.status == Some(1) && number(start, "h") > number(start, "distance"));
    let solved = &crate::sandbox::rows(&here.run("solve small --output csv"))[0];
    assert!(number(solved, "rows") * number(solved, "cols") <= 36 && solved["length"] == start["distance"]);
}

#[test]
fn a_puzzle_of_another_crate_is_diagnosed_with_its_unequal_costs() {
    let here = Sandbox::new();
    here.write("people", "1 2 5 10\n");
    let ran = run_example(&here, "own_puzzle", "diagnose --domain bridge --input people --out a");
    assert_eq!(ran.status, Some(0), "{ran:#?}");
    let start = &here.rows("a/positions.csv")[1];
    assert_eq!([&start["variant"], &start["h"], &start["distance"]], ["pairs", "12", "17"]);
}

#[test]
fn a_distance_that_a_limit_hides_is_counted() {
    let here = Sandbox::new();
    let out =
        here.run("diagnose --domain tiles --size 4 --boards 1 --variants manhattan --node-limit 5 --out a");
    assert_has(&out, "A limit left the distance of");
    let positions = here.rows("a/positions.csv");
    assert!(positions.iter().all(|row| row["distance"].is_empty() && row["status"] == "node_limit"));
    assert_eq!(here.rows("a/accuracy.csv")[0]["unknown"], positions.len().to_string());
}

#[test]
fn files_of_others_are_never_replaced() {
    let (here, flags) = (Sandbox::new(), "--size 4 --boards 2 --variants colors");
    here.run(&format!("sweep {flags} --out a"));
    here.refuses(&format!("diagnose {flags} --out a"), &["holds a sweep"]);
    for (name, folder) in ["accuracy.csv", "report.html", "plots/h-in-tree.svg"].iter().zip(1..) {
        here.write(&format!("{folder}/{name}"), "mine");
        assert_has(&here.expect(0, &format!("diagnose {flags} --out {folder}")).err, name);
        assert_eq!(here.read(&format!("{folder}/{name}")), "mine");
    }
}
