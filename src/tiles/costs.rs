//! What a move costs.

use super::places::PLACES;
use crate::lab::Options;
use crate::{Error, Result};

/// The values of the option `cost`, the default first.
pub(super) const COSTS: [&str; 3] = ["unit", "heavy", "fraction"];
/// The least multiple of 2 to 16, so that 1 + 1/(1 + tile) is a whole number of its parts.
const FRACTION_UNIT: u32 = 720_720;
const MOST_FRACTION_CELLS: usize = 16;

/// By tile, the cost of sliding it one cell.
pub(super) type Costs = [u32; PLACES];

pub(super) const UNIT_COSTS: Costs = [1; PLACES];

pub(super) fn chosen(options: &Options, cells: usize) -> Result<Costs> {
    match options.get("cost").unwrap_or(COSTS[0]) {
        "fraction" if cells > MOST_FRACTION_CELLS => Err(Error::Input(format!(
            "the cost `fraction` is for up to {MOST_FRACTION_CELLS} cells, not {cells}"
        ))),
        name => Ok(named(name)),
    }
}

pub(super) fn named(name: &str) -> Costs {
    match name {
        "heavy" => std::array::from_fn(|tile| tile as u32),
        "fraction" => std::array::from_fn(|tile| FRACTION_UNIT + FRACTION_UNIT / (1 + tile as u32)),
        _ => UNIT_COSTS,
    }
}
