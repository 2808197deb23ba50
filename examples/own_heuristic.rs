//! Define a Flood-It heuristic, check it for admissibility, and sweep it against built-in ones.
//!
//! `cargo run --release --example own_heuristic`

use idalab::experiment::{Plan, Settings, sweep};
use idalab::flood::{Position, Registry, find_overestimate};
use idalab::report::report;

const PLAN: &str = r#"
variants = ["colors", "untouched", "patient"]

[[sets]]
size = [6, 8]
boards = 50
"#;

/// Every colour needs a last move. If each still has an unseen region, the next move is none of those.
fn patient(position: &Position) -> u32 {
    let unseen_colors = position.unseen().fold(0u64, |colors, region| colors | 1 << position.color(region));
    position.colors_left() + u32::from(unseen_colors.count_ones() == position.colors_left())
}

/// A tempting mistake: one move may flood several regions.
fn hasty(position: &Position) -> u32 {
    position.border().count() as u32
}

fn main() -> idalab::Result<()> {
    let mut registry = Registry::default();
    registry.add("patient", "Colours left, and one more if no move can finish one", patient)?;
    registry.add("hasty", "Regions beside the flood", hasty)?;

    for name in ["patient", "hasty"] {
        match find_overestimate(&registry.variant(name)?) {
            Some(counterexample) => println!("{name} is not admissible: {counterexample}"),
            None => println!("{name} never overestimated"),
        }
    }

    // `idalab::cli::main(&registry)` would offer every command instead, with these heuristics.
    let folder = "reports/own-heuristic";
    sweep(&Plan::parse(PLAN, &registry)?, folder, &Settings::default())?;
    print!("{}", report(folder, None)?);
    Ok(())
}

#[test]
fn the_check_passes_one_heuristic_and_refutes_the_other() -> idalab::Result<()> {
    let mut registry = Registry::default();
    registry.add("patient", "", patient)?;
    registry.add("hasty", "", hasty)?;
    assert!(find_overestimate(&registry.variant("patient")?).is_none());
    assert!(
        find_overestimate(&registry.variant("hasty")?).is_some_and(|found| found.estimate > found.optimum)
    );

    let folder = tempfile::tempdir().unwrap();
    sweep(&Plan::parse(PLAN, &registry)?, &folder, &Settings::default())?;
    assert!(report(&folder, None)?.to_string().contains("patient won"));
    Ok(())
}
