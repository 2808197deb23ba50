//! A heuristic that is right on small boards and wrong on large ones, for `diagnose` to catch:
//! `cargo run --release --example faulty_heuristic -- diagnose --size 10 --boards 20 --variants layers,padded`

use std::process::ExitCode;

use idalab::Registry;
use idalab::flood::Position;

/// The built-in `layers`, written plainly: finish colours where possible, else flood the whole border.
fn layers(position: &Position) -> u32 {
    let mut is_unseen = vec![false; position.region_count()];
    position.unseen().for_each(|region| is_unseen[region] = true);
    let (mut border, mut blind_steps) = (Vec::from_iter(position.border()), 0);
    while !border.is_empty() {
        let unseen = position.unseen().filter(|&region| is_unseen[region]);
        let unseen_colors = unseen.fold(0u64, |colors, region| colors | 1 << position.color(region));
        let can_finish = |region: &usize| unseen_colors >> position.color(*region) & 1 == 0;
        let mut taken: Vec<usize>;
        (taken, border) = border.into_iter().partition(can_finish);
        if taken.is_empty() {
            taken = std::mem::take(&mut border);
            blind_steps += 1;
        }
        let beside = taken.into_iter().flat_map(|region| position.neighbors(region));
        border.extend(beside.filter(|&region| std::mem::take(&mut is_unseen[region])));
    }
    position.colors_left() + blind_steps
}

fn main() -> idalab::Result<ExitCode> {
    let mut registry = Registry::default();
    registry.add("padded", "`layers`, and one more for every 20 unseen regions", |position: &Position| {
        layers(position) + position.unseen().count() as u32 / 20
    })?;
    Ok(idalab::cli::main(&registry))
}
