//! Looks for a position where a heuristic overestimates.

use std::fmt;

use super::formats::read_solution;
use super::instance::BoardInstance;
use super::{Board, Color, lab};
use crate::bits::Cpu;
use crate::diagnose::Examiner;
use crate::lab::{Bench, Variant};
use crate::search::{Limits, Threads};

/// Smallest first, so that a counterexample is easy to read.
const SMALL_SHAPES: [(usize, usize); 10] =
    [(1, 2), (1, 3), (2, 2), (1, 6), (2, 3), (3, 3), (2, 6), (4, 4), (3, 7), (5, 5)];
const SMALL_BOARDS_PER_KIND: u64 = 20;
/// On these, `best` gives a true distance in about a millisecond.
const LARGE_SHAPES: [(usize, usize); 6] = [(7, 7), (8, 8), (10, 10), (4, 25), (12, 12), (14, 14)];
const LARGE_BOARDS_PER_KIND: u64 = 2;
/// From the tree of a blind search, which has every position that a shortest solution could pass.
const POSITIONS_PER_SMALL_BOARD: usize = 48;
const POSITIONS_PER_LARGE_BOARD: usize = 12;

/// A position where a heuristic claims more moves than it takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Overestimate {
    /// The board.
    pub board: Board,
    /// The moves that lead to the position.
    pub moves: Vec<Color>,
    /// What the heuristic said there.
    pub estimate: u32,
    /// The true number of moves left.
    pub optimum: u32,
}

impl fmt::Display for Overestimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, moves, estimate, optimum } = self;
        let (row, col) = board.origin();
        let when = if moves.is_empty() {
            "at the start".into()
        } else {
            format!("after {}", board.spell(moves, " "))
        };
        write!(f, "estimate {estimate}, but {optimum} will do, {when} from origin {row},{col} of\n{board}")
    }
}

/// Diagnoses a variant's heuristic on 1,000 random boards from 1×2 to 5×5 and 48 from 7×7 to 14×14, with 2 to 6
/// colours. Finding nothing is evidence that it is admissible, and not a proof.
pub fn find_overestimate(variant: &Variant) -> Option<Overestimate> {
    let bench =
        Bench { limits: &Limits::default(), threads: &Threads::new(1), cpu: Cpu::detect(), watcher: &() };
    let lab = &lab();
    let heuristics = &[lab.parts.bare(variant).ok()?, lab.variant("zero").ok()?];
    let small =
        boards(&SMALL_SHAPES, 2, SMALL_BOARDS_PER_KIND).map(|board| (board, POSITIONS_PER_SMALL_BOARD));
    let large =
        boards(&LARGE_SHAPES, 3, LARGE_BOARDS_PER_KIND).map(|board| (board, POSITIONS_PER_LARGE_BOARD));
    small.chain(large).find_map(|(board, per_tree)| {
        let examiner = Examiner { heuristics, lab, per_tree, is_timed: false, bench };
        // A heuristic need not serve every size of board.
        let sample = examiner.sample(&*BoardInstance::of(board.clone())).ok()?;
        let (position, _) =
            sample.positions.into_iter().find(|(position, _)| position.is_overestimated(0))?;
        let moves = read_solution(&board, &position.sampled.moves).unwrap_or_default();
        Some(Overestimate { board, moves, estimate: position.estimate(0), optimum: position.distance? })
    })
}

/// Every other one is flooded from its corner.
fn boards(shapes: &[(usize, usize)], fewest_colors: usize, per_kind: u64) -> impl Iterator<Item = Board> {
    let kinds = shapes.iter().flat_map(move |&shape| (fewest_colors..=6).map(move |colors| (shape, colors)));
    kinds.flat_map(move |((rows, cols), colors)| {
        (1..=per_kind).filter_map(move |number| {
            let origin = if number % 2 == 1 { 0 } else { number as usize % (rows * cols) };
            Board::random(rows, cols, colors, 0, number).ok()?.with_origin(origin / cols, origin % cols).ok()
        })
    })
}
