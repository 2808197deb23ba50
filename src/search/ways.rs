//! The graph of the positions that lie on solutions, with the number of ways from each. It counts
//! solutions, and picks any by its number, without walking the others.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use crate::random::Random;

/// The goal is node 0, and the start is the last.
pub(crate) const GOAL: u32 = 0;
/// A node with its count's heap block and a few edges, in vectors that may be half empty.
pub(crate) const BYTES_PER_NODE: u64 = 200;

/// A sample is held in memory.
pub(crate) const LARGEST_SAMPLE: u64 = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge<M> {
    pub step: M,
    /// Whether it is its node's last edge.
    pub is_last: bool,
    pub target: u32,
}

#[derive(Debug)]
struct Node {
    solutions: BigUint,
    moves_left: u32,
}

/// Solutions are numbered from 0, in the order of each node's edges.
#[derive(Debug)]
pub(crate) struct Ways<M> {
    nodes: Vec<Node>,
    /// Where each node's edges start.
    pub first_edge: Vec<u32>,
    pub edges: Vec<Edge<M>>,
}

impl<M: Copy> Ways<M> {
    pub fn none() -> Self {
        Self { nodes: Vec::new(), first_edge: Vec::new(), edges: Vec::new() }
    }

    pub fn of_goal() -> Self {
        Self {
            nodes: vec![Node { solutions: 1u8.into(), moves_left: 0 }],
            first_edge: vec![0],
            edges: Vec::new(),
        }
    }

    /// Makes a node from its moves to earlier nodes, if it has any.
    pub fn add(&mut self, moves: impl IntoIterator<Item = (M, u32)>) -> Option<u32> {
        let first = self.edges.len();
        self.edges.extend(moves.into_iter().map(|(step, target)| Edge { step, is_last: false, target }));
        self.edges[first..].last_mut()?.is_last = true;
        let targets = self.edges[first..].iter().map(|edge| &self.nodes[edge.target as usize]);
        let moves_left = 1 + targets.clone().map(|node| node.moves_left).min()?;
        self.nodes.push(Node { solutions: targets.map(|node| &node.solutions).sum(), moves_left });
        self.first_edge.push(first as u32);
        Some(self.nodes.len() as u32 - 1)
    }

    pub fn bytes(&self) -> u64 {
        self.nodes.len() as u64 * BYTES_PER_NODE
    }

    pub fn total(&self) -> BigUint {
        self.nodes.last().map_or(BigUint::ZERO, |start| start.solutions.clone())
    }

    /// The edges of the solution at `index`.
    pub fn route(&self, index: &BigUint) -> Option<Vec<u32>> {
        let mut skipped = Some(index.clone()).filter(|index| *index < self.total())?;
        self.follow(|_, to| {
            let is_inside = skipped < to.solutions;
            if !is_inside {
                skipped -= &to.solutions;
            }
            is_inside
        })
    }

    /// The edges of the first solution that has the fewest moves.
    pub fn shortest_route(&self) -> Option<Vec<u32>> {
        self.follow(|from, to| to.moves_left < from.moves_left)
    }

    pub fn moves(&self, route: &[u32]) -> Vec<M> {
        route.iter().map(|&edge| self.edges[edge as usize].step).collect()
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
}

/// `count` distinct numbers below `total`, or all if there are fewer, in ascending order. Every choice is
/// equally likely, by Floyd's algorithm.
pub(crate) fn sample_below(total: &BigUint, count: u64, seed: u64) -> Vec<BigUint> {
    let (mut random, mut chosen) = (Random::new([seed, 0, 0, 0]), BTreeSet::new());
    let mut last = total - total.clone().min(count.into());
    while last < *total {
        if !chosen.insert(uniform_up_to(&last, &mut random)) {
            chosen.insert(last.clone());
        }
        last += 1u8;
    }
    chosen.into_iter().collect()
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
