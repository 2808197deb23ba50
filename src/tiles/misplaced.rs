//! Admissible, since each tile that is not at home must move.

use super::puzzle::{State, Tiles};
use crate::search::Heuristic;

pub(super) const DESCRIPTION: &str = "Tiles that are not at home, each at its cost";

pub(super) struct Misplaced(pub Tiles);

impl Heuristic<State> for Misplaced {
    fn estimate(&self, state: &State) -> u32 {
        let is_misplaced = |&cell: &usize| cell != state.blank() && self.0.home(state.tile(cell)) != cell;
        (0..self.0.cells()).filter(is_misplaced).map(|cell| self.0.cost(state.tile(cell))).sum()
    }

    #[inline(always)]
    fn estimate_after(&self, _: &State, before: u32, child: &State) -> u32 {
        let last = child.last_move();
        let (tile, from, to) = (last.tile(), last.from(), last.to());
        let (home, cost) = (self.0.home(tile), self.0.cost(tile));
        before + cost * u32::from(from == home) - cost * u32::from(to == home)
    }
}
