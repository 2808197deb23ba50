//! Boards whose cells fit one word, under the bare heuristics that only count colours.
//!
//! All children are made at once, with few branches, so a tree that is too small for lanes takes a third of the
//! time that it takes on regions. The tree is the same.

use std::array::from_fn;

use super::Color;
use super::heuristics::{Colors, Untouched, UntouchedMinusOne, Zero};
use super::lanes::{HIGHEST_BOUND, LaneSearch, Pruning};
use super::regions::Regions;
use super::solver::Solver;
use crate::bits::{Cpu, ones};
use crate::search::{self, Bulk, Domain, Forest};

const MOST_COLORS: usize = 8;
/// A tree of up to this many expansions is quicker to walk here than to count on lanes.
const SMALL_TREE: u64 = 100_000;

/// A set of cells for each colour.
type ByColor = [u64; MOST_COLORS];

#[derive(Clone, Copy)]
pub(super) struct State {
    flooded: u64,
    pub estimate: u32,
}

/// The cells whose colours a heuristic counts.
#[derive(Clone, Copy, PartialEq)]
enum Counted {
    None,
    Outside,
    Untouched,
}

pub(super) struct SmallBoard<'a> {
    regions: &'a Regions,
    lanes: LaneSearch<'a>,
    small_tree: u64,
    by_color: ByColor,
    cells: u64,
    origin: usize,
    /// The shift from a row to the next, or 0 if there is only one.
    stride: u32,
    not_first_col: u64,
    not_last_col: u64,
    counted: Counted,
    /// Taken off the count.
    discount: u32,
    cpu: Cpu,
}

impl<'a> SmallBoard<'a> {
    /// Nothing, unless the board is small and the variant is such a heuristic.
    pub fn new(&Solver { board, regions, variant, heuristic, cpu, method, .. }: &Solver<'a>) -> Option<Self> {
        let (counted, discount) = match heuristic {
            heuristic if heuristic.is::<Zero>() => (Counted::None, 0),
            heuristic if heuristic.is::<Colors>() => (Counted::Outside, 0),
            heuristic if heuristic.is::<Untouched>() => (Counted::Untouched, 0),
            heuristic if heuristic.is::<UntouchedMinusOne>() => (Counted::Untouched, 1),
            _ => return None,
        };
        let (cells, cols, (row, col)) = (board.cells(), board.cols(), board.origin());
        let those = |keep: &dyn Fn(usize) -> bool| {
            (0..cells.len()).fold(0, |set, cell| set | u64::from(keep(cell)) << cell)
        };
        (variant.is_ida_star
            && variant.options.chosen().count() == 1
            && cells.len() <= 64
            && board.symbols().len() <= MOST_COLORS)
            .then(|| heuristic.on_lanes())?
            .map(|heuristic| Self {
                regions,
                lanes: LaneSearch::new(regions, board.symbols().len(), cpu, heuristic),
                small_tree: method.small_tree.unwrap_or(SMALL_TREE),
                by_color: from_fn(|color| those(&|cell| usize::from(cells[cell]) == color)),
                cells: those(&|_| true),
                origin: row * cols + col,
                stride: (cols % cells.len()) as u32,
                not_first_col: those(&|cell| cell % cols != 0),
                not_last_col: those(&|cell| cell % cols != cols - 1),
                counted,
                discount,
                cpu,
            })
    }

    /// These cells and those beside them, and perhaps bits past the last cell.
    #[inline(always)]
    fn touched(&self, cells: u64) -> u64 {
        let sideways = cells << 1 & self.not_first_col | cells >> 1 & self.not_last_col;
        cells | sideways | cells << self.stride | cells >> self.stride
    }

    /// Plays every colour from its cells in `seeds`. Returns for each the new flood and the count
    /// of colours there, and then a mask of the colours that have a seed.
    #[inline(always)]
    fn play_all(&self, flooded: u64, seeds: u64) -> (ByColor, ByColor, u64) {
        let open: ByColor = from_fn(|color| self.by_color[color] & !flooded);
        let mut taken: ByColor = from_fn(|color| open[color] & seeds);
        loop {
            let mut growth = 0;
            for color in 0..MOST_COLORS {
                // Two steps cover most regions, so the loop seldom repeats.
                let grown = self.touched(self.touched(taken[color]) & open[color]) & open[color];
                growth |= self.touched(grown) & open[color] & !grown;
                taken[color] = grown;
            }
            if growth == 0 {
                break;
            }
        }
        let floods: ByColor = from_fn(|color| flooded | taken[color]);
        let (mut played, mut left) = (0, 0);
        for (color, &outside) in open.iter().enumerate() {
            played |= u64::from(self.by_color[color] & seeds != 0) << color;
            left += u64::from(outside != 0);
        }
        let counts = match self.counted {
            Counted::None => [0; MOST_COLORS],
            // A move that takes all of its colour leaves one fewer.
            Counted::Outside => from_fn(|color| left.wrapping_sub(u64::from(taken[color] == open[color]))),
            Counted::Untouched => {
                let untouched: ByColor = from_fn(|color| !self.touched(floods[color]));
                let mut counts = [0; MOST_COLORS];
                for cells in &self.by_color {
                    for played in 0..MOST_COLORS {
                        counts[played] += u64::from(untouched[played] & cells != 0);
                    }
                }
                counts
            }
        };
        (floods, counts, played)
    }

    #[inline(always)]
    fn for_each_played(&self, flooded: u64, seeds: u64, mut visit: impl FnMut(Color, State)) {
        let (floods, counts, played) = self.play_all(flooded, seeds);
        for color in ones(played) {
            let estimate = (counts[color] as u32).saturating_sub(self.discount);
            visit(color as Color, State { flooded: floods[color], estimate });
        }
    }
}

impl Bulk<State> for SmallBoard<'_> {
    fn highest_bound(&self) -> u32 {
        HIGHEST_BOUND
    }

    fn small_tree(&self) -> u64 {
        self.small_tree
    }

    fn count<'s>(
        &self,
        root: &dyn Fn(usize) -> (&'s State, u32),
        forest: &Forest,
        recruit: &mut dyn FnMut(),
    ) -> search::Counted
    where
        State: 's,
    {
        let roots = |place, regions: &mut [u64], _: &mut [u64]| {
            let (State { flooded, .. }, cost) = root(place);
            regions[0] =
                self.regions.first_cells().iter().rfold(0, |set, cell| set << 1 | flooded >> cell & 1);
            cost
        };
        self.lanes.count(&roots, Pruning::default(), forest, recruit)
    }
}

impl Domain for SmallBoard<'_> {
    type State = State;
    type Move = Color;

    fn start(&self) -> State {
        let mut start = State { flooded: 0, estimate: 0 };
        self.for_each_played(0, 1 << self.origin, |_, state| start = state);
        start
    }

    #[inline(always)]
    fn is_goal(&self, state: &State) -> bool {
        state.flooded == self.cells
    }

    #[inline(always)]
    fn children(&self, &State { flooded, .. }: &State, mut child: impl FnMut(Color, State, u32)) {
        self.cpu.run(
            #[inline(always)]
            move || {
                self.for_each_played(
                    flooded,
                    self.touched(flooded) & !flooded,
                    #[inline(always)]
                    |color, state| child(color, state, 1),
                )
            },
        );
    }
}
