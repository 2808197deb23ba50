//! Looks for a position where a heuristic overestimates.

use std::collections::HashMap;
use std::fmt;

use super::graph::{Flood, Graph};
use super::heuristics::{Compiled, Estimator};
use super::regions::Regions;
use super::{Board, Color, Variant, solve};
use crate::bits::{Bits, Cpu, ones};
use crate::lab::Bench;
use crate::random::Random;
use crate::search::{Limits, Threads};

/// Smallest first, so that a counterexample is easy to read.
const SMALL_SHAPES: [(usize, usize); 10] =
    [(1, 2), (1, 3), (2, 2), (1, 6), (2, 3), (3, 3), (2, 6), (4, 4), (3, 7), (5, 5)];
const SMALL_BOARDS_PER_KIND: u64 = 20;
/// On these, `best` gives a true distance in about a millisecond.
const LARGE_SHAPES: [(usize, usize); 6] = [(7, 7), (8, 8), (10, 10), (4, 25), (12, 12), (14, 14)];
const LARGE_BOARDS_PER_KIND: u64 = 2;
/// Enough for a region in every cell of the largest shape.
const LARGE_WORDS: usize = 4;
/// In a random game, where each test takes a search.
const MOVES_BETWEEN_TESTS: usize = 4;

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

/// Tests a variant's heuristic on random boards. Finding nothing is evidence that it is admissible,
/// and not a proof.
///
/// It tries every unsolved position of 1,000 boards from 1×2 to 5×5, with 2 to 6 colours. Then it
/// tries 48 boards from 7×7 to 14×14, along a shortest solution and along a random game, with true
/// distances from `best`.
pub fn find_overestimate(variant: &Variant) -> Option<Overestimate> {
    let bench =
        Bench { limits: &Limits::default(), threads: &Threads::new(1), cpu: Cpu::Portable, watcher: &() };
    // A heuristic need not serve every size of board.
    let with_heuristic = |board| Some((Compiled::make(&variant.recipe, &board, bench).ok()?, board));
    let best = "best".parse().expect("`best` is built in");
    boards(&SMALL_SHAPES, 2, SMALL_BOARDS_PER_KIND)
        .filter_map(with_heuristic)
        .find_map(|(heuristic, board)| among_all_positions(board, &heuristic.estimator()))
        .or_else(|| {
            boards(&LARGE_SHAPES, 3, LARGE_BOARDS_PER_KIND)
                .filter_map(with_heuristic)
                .find_map(|(heuristic, board)| along_games(board, &heuristic.estimator(), &best))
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

fn along_games(board: Board, estimator: &Estimator<LARGE_WORDS>, best: &Variant) -> Option<Overestimate> {
    let regions = Regions::new(&board);
    let graph = Graph::new(&regions, board.symbols().len(), Cpu::Portable);
    let play = |flood, &color: &Color| graph.play(&flood, color.into()).unwrap_or(flood);
    let test = |moves: &[Color], optimum: usize| {
        let (estimate, optimum) =
            (estimator.estimate(&graph, &moves.iter().fold(graph.start, play)), optimum as u32);
        (estimate > optimum).then(|| Overestimate {
            board: board.clone(),
            moves: moves.into(),
            estimate,
            optimum,
        })
    };
    let shortest = |board: &Board| {
        let answer = solve(board, best, &Limits::default(), &Threads::new(1));
        answer.ok().and_then(|answer| answer.outcome.moves).expect("`best` solves any board without limits")
    };

    let solution = shortest(&board);
    if let Some(found) =
        (0..solution.len()).find_map(|played| test(&solution[..played], solution.len() - played))
    {
        return Some(found);
    }
    let (mut random, mut flood, mut game) =
        (Random::new([regions.len() as u64, 0, 0, 0]), graph.start, Vec::new());
    while flood.colors != 0 {
        let moves = Vec::from_iter(ones(graph.colors_in(&flood.border, flood.colors)));
        let color = moves[random.below(moves.len())] as Color;
        flood = play(flood, &color);
        game.push(color);
    }
    let mut stops = (1..game.len()).step_by(MOVES_BETWEEN_TESTS).map(|played| &game[..played]);
    stops.find_map(|moves| {
        test(moves, shortest(&board.after(moves).expect("moves keep a board's shape")).len())
    })
}

fn among_all_positions(board: Board, estimator: &Estimator<1>) -> Option<Overestimate> {
    let regions = Regions::new(&board);
    let graph = Graph::new(&regions, board.symbols().len(), Cpu::Portable);
    let mut walk = Walk { graph: &graph, estimator, optima: HashMap::new(), moves: Vec::new() };
    let (estimate, optimum) = walk.optimum(&graph.start).err()?;
    Some(Overestimate { board, moves: walk.moves, estimate, optimum })
}

struct Walk<'a> {
    graph: &'a Graph<'a, 1>,
    estimator: &'a Estimator<1>,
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
        let estimate = self.estimator.estimate(self.graph, flood);
        if estimate > optimum { Err((estimate, optimum)) } else { Ok(optimum) }
    }
}
