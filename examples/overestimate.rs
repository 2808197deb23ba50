//! A heuristic that overestimates on purpose, as a learned one does, swept beside an admissible one.
//!
//! `cargo run --release --example overestimate`, or with arguments for any `idalab` command.

use std::process::ExitCode;

use idalab::experiment::{Plan, Settings, sweep};
use idalab::lab::Definition;
use idalab::tiles::{State, Tiles};
use idalab::{Registry, Result, report::report};

const PLAN: &str = r#"
domain = "tiles"
variants = ["manhattan", "squares", "manhattan+astar", "squares+astar", "manhattan+beam=20", "squares+beam=20"]
sets = [{ size = 3, boards = 50 }]
"#;

/// The squares of the tiles' distances from home, so that far tiles count more than they cost.
fn squares(tiles: &Tiles, state: &State) -> u32 {
    let cells = (0..tiles.cells()).filter(|&cell| cell != state.blank());
    cells.map(|cell| tiles.distance(cell, tiles.home(state.tile(cell))).pow(2) as u32).sum()
}

fn main() -> Result<ExitCode> {
    let mut registry = Registry::default();
    let definition = Definition::new("squares", "The squared distances of the tiles", |tiles: &Tiles, _| {
        let tiles = tiles.clone();
        Ok(move |state: &State| squares(&tiles, state))
    });
    registry.define(definition.inadmissible())?;
    if std::env::args().len() > 1 {
        return Ok(idalab::cli::main(&registry));
    }
    let folder = "reports/overestimate";
    sweep(&Plan::parse(PLAN, &registry)?, folder, &Settings::default())?;
    print!("{}", report(folder, None)?);
    Ok(ExitCode::SUCCESS)
}
