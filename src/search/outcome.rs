//! What a search found and what it cost.

use std::ops::AddAssign;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub expanded: u64,
    pub generated: u64,
}

impl Counts {
    #[inline(always)]
    pub fn since(self, earlier: Self) -> Self {
        Self { expanded: self.expanded - earlier.expanded, generated: self.generated - earlier.generated }
    }
}

impl AddAssign for Counts {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It found a solution.
    Solved,
    /// It showed that there is none.
    Unsolvable,
    /// It reached [`Limits::nodes`](super::Limits::nodes).
    NodeLimit,
    /// It reached [`Limits::time`](super::Limits::time).
    TimeLimit,
    /// What it had to keep outgrew [`Limits::memory`](super::Limits::memory).
    MemoryLimit,
    /// It was told to stop.
    Cancelled,
    /// An algorithm that drops positions, such as a beam, has none left. That proves nothing.
    DeadEnd,
}

/// One depth-first pass under one bound.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Iteration {
    /// A node was cut when its cost plus its estimate exceeded this.
    pub bound: u32,
    /// Whether the pass was exhaustive and held no solution.
    pub completed: bool,
    /// Nodes whose children were asked for.
    pub expanded: u64,
    /// Children made, cut or not. Unknown when a limit or a budget stopped the pass.
    pub generated: Option<u64>,
    /// Wall-clock time.
    pub seconds: f64,
}

/// The result of a search whose moves are `M`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome<M> {
    /// Why it ended.
    pub status: Status,
    /// The solution, if one was found.
    pub moves: Option<Vec<M>>,
    /// No solution costs less, provided that the heuristic is admissible.
    pub lower_bound: u32,
    /// Every pass, in order.
    pub iterations: Vec<Iteration>,
    /// What else the algorithm counted, by name.
    pub counters: Vec<(&'static str, u64)>,
    /// The most threads that worked on it at once.
    pub threads: usize,
    /// Wall-clock time.
    pub seconds: f64,
}

impl<M> Outcome<M> {
    /// Nodes expanded in all iterations.
    pub fn expanded(&self) -> u64 {
        self.iterations.iter().map(|pass| pass.expanded).sum()
    }

    /// Nodes generated in all iterations. Unknown if one of them was stopped.
    pub fn generated(&self) -> Option<u64> {
        self.iterations.iter().map(|pass| pass.generated).sum()
    }

    /// Nodes expanded in the iterations that failed. Compare heuristics by this, since the
    /// last iteration depends on luck in move order.
    pub fn expanded_before_last(&self) -> u64 {
        self.failed().map(|pass| pass.expanded).sum()
    }

    /// Nodes generated in the iterations that failed.
    pub fn generated_before_last(&self) -> u64 {
        self.failed().filter_map(|pass| pass.generated).sum()
    }

    /// The same outcome, with its solution in other terms.
    pub(crate) fn map_moves<N>(self, translate: impl FnOnce(Vec<M>) -> Vec<N>) -> Outcome<N> {
        let Self { status, moves, lower_bound, iterations, counters, threads, seconds } = self;
        Outcome { status, moves: moves.map(translate), lower_bound, iterations, counters, threads, seconds }
    }

    fn failed(&self) -> impl Iterator<Item = &Iteration> {
        self.iterations.iter().filter(|pass| pass.completed)
    }
}
