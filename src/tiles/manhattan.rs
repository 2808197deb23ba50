//! Admissible, since a move takes one tile one step.

use std::array::from_fn;

use super::puzzle::{PLACES, Slide, State, Tiles};
use crate::search::Heuristic;

pub(super) const DESCRIPTION: &str = "The steps from each tile to its home, added up";

pub(super) struct Manhattan {
    cells: usize,
    /// By tile, and then by the cell that it is on. The blank counts nothing.
    steps: [[u8; PLACES]; PLACES],
}

impl Manhattan {
    pub fn new(tiles: &Tiles) -> Self {
        let steps = |tile, cell| if tile == 0 { 0 } else { tiles.distance(cell, tiles.home(tile)) as u8 };
        Self { cells: tiles.cells(), steps: from_fn(|tile| from_fn(|cell| steps(tile, cell))) }
    }
}

impl Heuristic<State> for Manhattan {
    fn estimate(&self, state: &State) -> u32 {
        (0..self.cells).map(|cell| u32::from(self.steps[state.tile(cell)][cell])).sum()
    }

    #[inline(always)]
    fn estimate_after(&self, _: &State, before: u32, child: &State) -> u32 {
        let Slide { tile, from, to } = child.last_slide();
        before + u32::from(self.steps[tile][to]) - u32::from(self.steps[tile][from])
    }
}
