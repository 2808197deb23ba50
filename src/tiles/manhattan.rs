//! Admissible, since a move takes one tile one step, at that tile's cost.

use super::puzzle::{State, Tiles};
use super::slides::LastMove;
use crate::search::Heuristic;

pub(super) const DESCRIPTION: &str = "The steps from each tile to its home, each at its cost, added up";

pub(super) struct Manhattan {
    /// By tile, and then by the cell that it is on. The blank counts nothing.
    steps: Vec<Vec<u32>>,
    /// What each kind of move adds: its tile's cost, or minus that.
    changes: Box<[i32; LastMove::KINDS]>,
}

impl Manhattan {
    pub fn new(tiles: &Tiles) -> Self {
        let steps_from = |tile, cell| {
            if tile == 0 { 0 } else { tiles.distance(cell, tiles.home(tile)) as u32 * tiles.cost(tile) }
        };
        let steps = Vec::from_iter(
            (0..tiles.cells())
                .map(|tile| Vec::from_iter((0..tiles.cells()).map(|cell| steps_from(tile, cell)))),
        );
        let mut changes: Box<[i32; LastMove::KINDS]> =
            vec![0; LastMove::KINDS].try_into().expect("it has that length");
        for (from, beside) in tiles.neighbors().into_iter().enumerate() {
            for to in (0..tiles.cells()).filter(|to| beside >> to & 1 == 1) {
                for (tile, steps) in steps.iter().enumerate() {
                    changes[LastMove::new(tile, from, to).kind()] = steps[to] as i32 - steps[from] as i32;
                }
            }
        }
        Self { steps, changes }
    }
}

impl Heuristic<State> for Manhattan {
    fn estimate(&self, state: &State) -> u32 {
        (0..self.steps.len()).map(|cell| self.steps[state.tile(cell)][cell]).sum()
    }

    #[inline(always)]
    fn estimate_after(&self, _: &State, before: u32, child: &State) -> u32 {
        before.wrapping_add_signed(self.changes[child.last_move().kind()])
    }
}
