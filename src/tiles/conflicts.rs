//! Linear conflicts (Hansson, Mayer and Yung, 1992).
//!
//! Admissible, since tiles cannot pass each other within a line. One that leaves its own line and
//! comes back takes two steps that `manhattan` does not count. The tiles that stay must be in
//! the order of their homes, so the cheapest choice of those to leave is a bound.

use std::array::from_fn;

use super::costs::Costs;
use super::manhattan::Manhattan;
use super::puzzle::{PLACES, State, Tiles};
use super::slides::LONGEST_SIDE;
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
    homes: [u8; PLACES],
    /// Absent where every move costs 1.
    costs: Option<Costs>,
}

impl Lines {
    fn new(tiles: &Tiles, count: usize, line_of: impl Fn(usize) -> usize) -> Self {
        let cells_of = |line| (0..tiles.cells()).filter(|&cell| line_of(cell) == line).collect();
        Self {
            cells: (0..count).map(cells_of).collect(),
            line_of_cell: from_fn(&line_of),
            line_of_tile: from_fn(|tile| if tile == 0 { usize::MAX } else { line_of(tiles.home(tile)) }),
            homes: from_fn(|tile| tiles.home(tile) as u8),
            costs: (!tiles.has_unit_costs()).then(|| from_fn(|tile| tiles.cost(tile))),
        }
    }

    /// The least cost of a line's own tiles that must leave it, for the rest to ascend.
    #[inline(always)]
    fn must_leave(&self, line: usize, state: &State) -> u32 {
        if let Some(costs) = &self.costs {
            return self.cheapest_to_leave(line, state, costs);
        }
        // Patience sorting: one bit for the least last home of an ascending run of each length.
        let (mut run_ends, mut leaving) = (0u32, 0);
        for &cell in &self.cells[line] {
            let tile = state.tile(cell);
            let own_bit = u32::from(self.line_of_tile[tile] == line) << (self.homes[tile] % PLACES as u8);
            let higher = run_ends & own_bit.wrapping_neg();
            leaving += u32::from(higher != 0);
            run_ends ^= higher & higher.wrapping_neg() | own_bit;
        }
        leaving
    }

    fn cheapest_to_leave(&self, line: usize, state: &State, costs: &Costs) -> u32 {
        let own = self.cells[line]
            .iter()
            .map(|&cell| state.tile(cell))
            .filter(|&tile| self.line_of_tile[tile] == line);
        // For each tile so far, its home and the dearest ascending run that ends with it.
        let (mut runs, mut all) = ([(0, 0); LONGEST_SIDE], 0);
        for (place, tile) in own.enumerate() {
            let before =
                runs[..place].iter().filter(|(home, _)| *home < self.homes[tile]).map(|(_, cost)| *cost);
            runs[place] = (self.homes[tile], before.max().unwrap_or(0) + costs[tile]);
            all += costs[tile];
        }
        all - runs.iter().map(|(_, cost)| *cost).max().unwrap_or(0)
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
