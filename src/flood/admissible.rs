//! Looks for a position where a heuristic overestimates.

use std::collections::HashMap;
use std::fmt;

use super::graph::{Flood, Graph};
use super::heuristics::Heuristic;
use super::regions::Regions;
use super::{Board, Color, Variant};
use crate::bits::{Bits, Cpu, ones};

/// Smallest first, so that a counterexample is easy to read.
const SHAPES: [(usize, usize); 10] =
    [(1, 2), (1, 3), (2, 2), (1, 6), (2, 3), (3, 3), (2, 6), (4, 4), (3, 7), (5, 5)];
const BOARDS_PER_KIND: u64 = 20;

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

/// Tests a variant's heuristic on every unsolved position of 1,000 random boards, from 1×2 to
/// 5×5 with 2 to 6 colours. Finding nothing is evidence that it is admissible, and not a proof.
pub fn find_overestimate(variant: &Variant) -> Option<Overestimate> {
    let kinds = SHAPES.into_iter().flat_map(|shape| (2..=6).map(move |colors| (shape, colors)));
    let mut boards = kinds.flat_map(|((rows, cols), colors)| {
        (1..=BOARDS_PER_KIND).filter_map(move |number| {
            let origin = if number % 2 == 1 { 0 } else { number as usize % (rows * cols) };
            Board::random(rows, cols, colors, 0, number).ok()?.with_origin(origin / cols, origin % cols).ok()
        })
    });
    boards.find_map(|board| {
        let regions = Regions::new(&board);
        let graph = Graph::new(&regions, board.symbols().len(), Cpu::Portable);
        let mut walk =
            Walk { graph: &graph, heuristic: &variant.heuristic, optima: HashMap::new(), moves: Vec::new() };
        let (estimate, optimum) = walk.optimum(&graph.start).err()?;
        Some(Overestimate { board, moves: walk.moves, estimate, optimum })
    })
}

struct Walk<'a> {
    graph: &'a Graph<'a, 1>,
    heuristic: &'a Heuristic,
    optima: HashMap<Bits<1>, u32>,
    moves: Vec<Color>,
}

impl Walk<'_> {
    /// The moves left, or the first estimate from here on that exceeds its optimum, with it.
    fn optimum(&mut self, flood: &Flood<1>) -> Result<u32, (u32, u32)> {
        let outside = flood.unseen | flood.border;
        if outside.is_empty() {
            return Ok(0);
        }
        if let Some(&known) = self.optima.get(&outside) {
            return Ok(known);
        }
        let mut optimum = u32::MAX;
        for color in ones(flood.colors) {
            if let Some(child) = self.graph.play(flood, color) {
                self.moves.push(color as Color);
                optimum = optimum.min(1 + self.optimum(&child)?);
                self.moves.pop();
            }
        }
        self.optima.insert(outside, optimum);
        let estimate = self.heuristic.estimate_cold(self.graph, flood);
        if estimate > optimum { Err((estimate, optimum)) } else { Ok(optimum) }
    }
}
