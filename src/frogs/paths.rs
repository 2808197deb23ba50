//! The graph of the positions that lie on a solution, with the solutions counted from each.

use std::collections::{BTreeSet, VecDeque};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::layers::{Budget, CHUNK, Layers, stride};
use super::notation::{Move, name_moves};
use super::puzzle::{Leap, Position, Puzzle};
use crate::Result;
use crate::random::Random;
use crate::search::{Clock, Limits, Threads};

/// A node with its count's heap block and a few edges, in vectors that may be half empty.
const BYTES_PER_NODE: u64 = 200;

/// The goal is node 0, and the start is the last.
pub(super) const GOAL: u32 = 0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub leap: Leap,
    /// Whether it is its node's last edge.
    pub is_last: bool,
    pub target: u32,
}

#[derive(Debug)]
struct Node {
    solutions: BigUint,
    moves_left: u32,
}

/// A puzzle's solutions in depth-first order, leftmost piece first, ready to be picked by
/// number. With backward moves, its shortest solutions.
#[derive(Debug)]
pub struct Paths {
    pub(super) puzzle: Puzzle,
    nodes: Vec<Node>,
    /// Where each node's edges start.
    pub(super) first_edge: Vec<u32>,
    pub(super) edges: Vec<Edge>,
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
        let mut paths =
            Self { puzzle: *puzzle, nodes: Vec::new(), first_edge: Vec::new(), edges: Vec::new() };
        let Some(mut layers) = threads.pool()?.install(|| layers_before_goal(puzzle, &budget))? else {
            return Ok(paths);
        };
        paths.nodes.push(Node { solutions: 1u8.into(), moves_left: 0 });
        paths.first_edge.push(0);
        // The nodes of the layers after the one in hand, nearest first.
        let mut later = VecDeque::from([FxHashMap::from_iter([(puzzle.goal(), GOAL)])]);
        while let Some(layer) = layers.pop() {
            let mut nodes = FxHashMap::default();
            for chunk in layer.chunks(CHUNK) {
                let before = nodes.len();
                nodes.extend(
                    chunk.iter().filter_map(|&position| Some((position, paths.add(position, &later)?))),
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
    fn add(&mut self, position: Position, later: &VecDeque<FxHashMap<Position, u32>>) -> Option<u32> {
        let first = self.edges.len();
        self.puzzle.moves(position, |leap, child| {
            let target = later.get(stride(&self.puzzle, leap) - 1).and_then(|nodes| nodes.get(&child));
            self.edges.extend(target.map(|&target| Edge { leap, is_last: false, target }));
        });
        self.edges[first..].last_mut()?.is_last = true;
        let targets = self.edges[first..].iter().map(|edge| &self.nodes[edge.target as usize]);
        let moves_left = 1 + targets.clone().map(|node| node.moves_left).min()?;
        self.nodes.push(Node { solutions: targets.map(|node| &node.solutions).sum(), moves_left });
        self.first_edge.push(first as u32);
        Some(self.nodes.len() as u32 - 1)
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.nodes.len() as u64 * BYTES_PER_NODE
    }

    /// How many there are.
    pub fn total(&self) -> BigUint {
        self.nodes.last().map_or(BigUint::ZERO, |start| start.solutions.clone())
    }

    /// The solution at `index`, counted from 0.
    pub fn get(&self, index: &BigUint) -> Option<Vec<Move>> {
        Some(self.moves(&self.route(index)?))
    }

    /// The first of the shortest solutions.
    pub fn shortest(&self) -> Option<Vec<Move>> {
        Some(self.moves(&self.follow(|from, to| to.moves_left < from.moves_left)?))
    }

    /// The indices of `count` distinct solutions, or of all if there are fewer, in ascending
    /// order. Every choice is equally likely, and a seed always gives the same one.
    pub fn sample(&self, count: u64, seed: u64) -> Vec<BigUint> {
        let total = self.total();
        let mut random = Random::new([seed, 0, 0, 0]);
        let mut chosen = BTreeSet::new();
        // Floyd's algorithm.
        let mut last = &total - total.clone().min(count.into());
        while last < total {
            if !chosen.insert(uniform_up_to(&last, &mut random)) {
                chosen.insert(last.clone());
            }
            last += 1u8;
        }
        chosen.into_iter().collect()
    }

    /// The edges of the solution at `index`.
    pub(super) fn route(&self, index: &BigUint) -> Option<Vec<u32>> {
        let mut skipped = Some(index.clone()).filter(|index| *index < self.total())?;
        self.follow(|_, to| {
            let is_inside = skipped < to.solutions;
            if !is_inside {
                skipped -= &to.solutions;
            }
            is_inside
        })
    }

    /// From the start to the goal, by the first edge of each node that `take` accepts.
    fn follow(&self, mut take: impl FnMut(&Node, &Node) -> bool) -> Option<Vec<u32>> {
        let (mut node, mut route) = (self.nodes.len().checked_sub(1)?, Vec::new());
        while node != GOAL as usize {
            let target = |edge: u32| self.edges[edge as usize].target as usize;
            let edge =
                (self.first_edge[node]..).find(|&edge| take(&self.nodes[node], &self.nodes[target(edge)]))?;
            route.push(edge);
            node = target(edge);
        }
        Some(route)
    }

    fn moves(&self, route: &[u32]) -> Vec<Move> {
        name_moves(
            self.puzzle.start(),
            &route.iter().map(|&edge| self.edges[edge as usize].leap).collect::<Vec<_>>(),
        )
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

fn uniform_up_to(last: &BigUint, random: &mut Random) -> BigUint {
    let words = last.bits().div_ceil(32);
    loop {
        let drawn = BigUint::new((0..words).map(|_| random.word()).collect()) >> (32 * words - last.bits());
        if drawn <= *last {
            return drawn;
        }
    }
}
