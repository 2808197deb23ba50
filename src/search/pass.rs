//! One depth-first pass under a bound: what it is asked, and what it answers.

use super::limits::would_be_granted;
use super::{Bulk, Counts, Crew, Heuristic, Memory, Status, Weight};

/// What one iteration is asked to do.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub bound: u32,
    /// The most expansions that it may make.
    pub allowance: u64,
    /// The expansions of the iteration before, as a hint of this one's size.
    pub previous: u64,
    pub number: u32,
    /// What one thread's stack may take.
    pub stack_bytes: u64,
}

impl Pass {
    /// Orders all the packets of a run, for [`Memory`].
    pub fn stamp(self, packet: usize) -> u64 {
        u64::from(self.number) << 32 | packet as u64
    }
}

/// How an iteration, or a part of one, ended.
pub(crate) enum PassEnd<M> {
    Found {
        moves: Vec<M>,
        cost: u32,
    },
    /// With the least value that was cut, or `u32::MAX` if nothing was.
    Failed(u32),
    Stopped(Status),
}

/// What one pass did.
pub(crate) struct PassResult<M> {
    pub end: PassEnd<M>,
    pub counts: Counts,
    pub threads: usize,
    pub table_hits: Option<u64>,
}

/// How the kernel is to search.
pub(crate) struct Manner<'a, State> {
    pub weight: Weight,
    /// Try children by least value, not in the domain's order.
    pub best_first: bool,
    pub memory: Option<Box<dyn Memory<State> + 'a>>,
    /// The heuristic, if it is to get many positions in a call.
    pub in_batches: Option<&'a dyn Heuristic<State>>,
    pub bulk: Option<&'a dyn Bulk<State>>,
}

/// The depth-first search of one puzzle under one heuristic.
pub(crate) trait Kernel<M> {
    fn first_bound(&self) -> u32;

    fn search(&mut self, pass: Pass, crew: &Crew) -> PassResult<M>;
}

/// Tells the compiler that a branch is seldom taken.
#[cold]
pub(super) fn rarely() {}

/// The least value that a bound has cut, kept by a branch that is almost never taken.
#[derive(Clone, Copy)]
pub(super) struct LeastCut {
    above_bound: u32,
    /// How far it lies above `above_bound`.
    excess: u32,
}

impl LeastCut {
    pub fn under(bound: u32) -> Self {
        let above_bound = bound.saturating_add(1);
        Self { above_bound, excess: u32::MAX - above_bound }
    }

    #[inline(always)]
    pub fn consider(&mut self, value: u32) {
        // A value within the bound wraps round to beyond every excess.
        let excess = value.wrapping_sub(self.above_bound);
        if excess < self.excess {
            rarely();
            self.excess = excess;
        }
    }

    /// `u32::MAX` if nothing was cut.
    pub fn value(self) -> u32 {
        self.above_bound + self.excess
    }
}

/// Whether a stack that holds `bytes` may grow. It doubles when it does, and an allocation that failed would
/// abort the process. So the system is asked too, whenever the stack `has_doubled`.
#[cold]
pub(super) fn has_room(bytes: usize, limit: u64, has_doubled: bool) -> bool {
    bytes as u64 <= limit && (!has_doubled || would_be_granted(4 * bytes as u64))
}
