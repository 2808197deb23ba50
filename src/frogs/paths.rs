//! A puzzle's solutions as a graph, which is built layer by layer from the goal.

use std::collections::VecDeque;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Position;
use super::layers::{Budget, CHUNK, Layers, stride};
use super::notation::{Move, name_moves};
use super::puzzle::{Leap, Puzzle};
use crate::Result;
use crate::search::ways::{BYTES_PER_NODE, GOAL, Ways, sample_below};
use crate::search::{Clock, Limits, Threads};

/// A puzzle's solutions in depth-first order, leftmost piece first, ready to be picked by
/// number. With backward moves, its shortest solutions.
#[derive(Debug)]
pub struct Paths {
    pub(super) puzzle: Puzzle,
    pub(super) ways: Ways<Leap>,
}

impl Paths {
    /// Maps a puzzle. Unlike [`count`](super::count), this holds all its positions at once.
    ///
    /// # Errors
    /// If it needs more memory or time than `limits` give, or is cancelled.
    pub fn new(puzzle: &Puzzle, limits: &Limits, threads: &Threads) -> Result<Self> {
        Self::on(puzzle, Clock::start(limits), threads)
    }

    pub(crate) fn on(puzzle: &Puzzle, clock: Clock, threads: &Threads) -> Result<Self> {
        let budget = Budget::new(clock);
        let mut paths = Self { puzzle: *puzzle, ways: Ways::none() };
        let Some(mut layers) = threads.pool()?.install(|| layers_before_goal(puzzle, &budget))? else {
            return Ok(paths);
        };
        paths.ways = Ways::of_goal();
        let mut moves = Vec::new();
        // The nodes of the layers after the one in hand, nearest first.
        let mut later = VecDeque::from([FxHashMap::from_iter([(puzzle.goal(), GOAL)])]);
        while let Some(layer) = layers.pop() {
            let mut nodes = FxHashMap::default();
            for chunk in layer.chunks(CHUNK) {
                let before = nodes.len();
                nodes.extend(
                    chunk
                        .iter()
                        .filter_map(|&position| Some((position, paths.add(position, &later, &mut moves)?))),
                );
                budget.take((nodes.len() - before) as u64 * BYTES_PER_NODE)?;
            }
            budget.release(size_of_val(layer.as_slice()) as u64);
            later.push_front(nodes);
            later.truncate(puzzle.longest_step());
        }
        Ok(paths)
    }

    /// Makes a node of a position, if the goal can be reached from it.
    fn add(
        &mut self,
        position: Position,
        later: &VecDeque<FxHashMap<Position, u32>>,
        moves: &mut Vec<(Leap, u32)>,
    ) -> Option<u32> {
        self.puzzle.moves(position, |leap, child| {
            let target = later.get(stride(&self.puzzle, leap) - 1).and_then(|nodes| nodes.get(&child));
            moves.extend(target.map(|&target| (leap, target)));
        });
        self.ways.add(moves.drain(..))
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.ways.bytes()
    }

    /// How many there are.
    pub fn total(&self) -> BigUint {
        self.ways.total()
    }

    /// The solution at `index`, counted from 0.
    pub fn get(&self, index: &BigUint) -> Option<Vec<Move>> {
        Some(self.moves(&self.ways.route(index)?))
    }

    /// The first of the shortest solutions.
    pub fn shortest(&self) -> Option<Vec<Move>> {
        Some(self.moves(&self.ways.shortest_route()?))
    }

    /// The indices of `count` distinct solutions, or of all if there are fewer, in ascending
    /// order. Every choice is equally likely, and a seed always gives the same one.
    pub fn sample(&self, count: u64, seed: u64) -> Vec<BigUint> {
        sample_below(&self.total(), count, seed)
    }

    fn moves(&self, route: &[u32]) -> Vec<Move> {
        name_moves(&self.puzzle, &self.ways.moves(route))
    }
}

/// The layers before the goal's, or nothing if the goal cannot be reached.
fn layers_before_goal(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Vec<Vec<Position>>>> {
    let (mut layers, mut before) = (Layers::new(puzzle, budget)?, Vec::new());
    while let Some(mut layer) = layers.advance()? {
        if layers.note(0, puzzle.goal()).is_some() {
            return Ok(Some(before));
        }
        layer.shrink_to_fit();
        budget.take(size_of_val(layer.as_slice()) as u64)?;
        before.push(layer);
    }
    Ok(None)
}
