//! Linear conflicts (Hansson, Mayer and Yung, 1992).
//!
//! Admissible, since tiles cannot pass each other within a line. One that leaves its own line and
//! comes back takes two steps that `manhattan` does not count.

use std::array::from_fn;

use super::manhattan::Manhattan;
use super::puzzle::{PLACES, State, Tiles};
use crate::search::Heuristic;

pub(super) const DESCRIPTION: &str =
    "`manhattan`, and two moves for each tile that must leave its own row or column to let others by";

/// The rows of a board, or its columns.
struct Lines {
    /// The cells of each line, in order.
    cells: Vec<Vec<usize>>,
    line_of_cell: [usize; PLACES],
    /// The blank belongs in none.
    line_of_tile: [usize; PLACES],
}

impl Lines {
    fn new(tiles: &Tiles, count: usize, line_of: impl Fn(usize) -> usize) -> Self {
        let cells_of = |line| (0..tiles.cells()).filter(|&cell| line_of(cell) == line).collect();
        Self {
            cells: (0..count).map(cells_of).collect(),
            line_of_cell: from_fn(&line_of),
            line_of_tile: from_fn(|tile| if tile == 0 { usize::MAX } else { line_of(tiles.home(tile)) }),
        }
    }

    /// How many of a line's own tiles must leave it for the rest to ascend.
    #[inline(always)]
    fn must_leave(&self, line: usize, state: &State) -> u32 {
        // Patience sorting: one bit for the least last tile of an ascending run of each length.
        let (mut run_ends, mut leaving) = (0u32, 0);
        for &cell in &self.cells[line] {
            let tile = state.tile(cell);
            let own_bit = u32::from(self.line_of_tile[tile] == line) << tile;
            let higher = run_ends & own_bit.wrapping_neg();
            leaving += u32::from(higher != 0);
            run_ends ^= higher & higher.wrapping_neg() | own_bit;
        }
        leaving
    }
}

pub(super) struct Conflicts {
    manhattan: Manhattan,
    rows: Lines,
    cols: Lines,
}

impl Conflicts {
    pub fn new(tiles: &Tiles) -> Self {
        Self {
            manhattan: Manhattan::new(tiles),
            rows: Lines::new(tiles, tiles.rows(), |cell| cell / tiles.cols()),
            cols: Lines::new(tiles, tiles.cols(), |cell| cell % tiles.cols()),
        }
    }
}

impl Heuristic<State> for Conflicts {
    fn estimate(&self, state: &State) -> u32 {
        let leaving =
            |lines: &Lines| (0..lines.cells.len()).map(|line| lines.must_leave(line, state)).sum::<u32>();
        self.manhattan.estimate(state) + 2 * (leaving(&self.rows) + leaving(&self.cols))
    }

    /// Conflicts change only in the moved tile's own line, and only if it enters or leaves that line.
    #[inline(always)]
    fn estimate_after(&self, parent: &State, before: u32, child: &State) -> u32 {
        let last = child.last_move();
        let (tile, from, to) = (last.tile(), last.from(), last.to());
        let crossed = if from.abs_diff(to) == 1 { &self.cols } else { &self.rows };
        let (own, estimate) =
            (crossed.line_of_tile[tile], self.manhattan.estimate_after(parent, before, child));
        if own != crossed.line_of_cell[from] && own != crossed.line_of_cell[to] {
            return estimate;
        }
        estimate + 2 * crossed.must_leave(own, child) - 2 * crossed.must_leave(own, parent)
    }
}
