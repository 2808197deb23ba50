//! Counts a subtree that holds no solution, in any order.
//!
//! Depth-first search waits for each node before it knows the next. But a subtree that fails has the
//! same counts in every order, so its nodes can be expanded a batch at a time, and the CPU overlaps
//! them. Anything but failure is left to the kernel, which searches that subtree again in order.

use super::node::{Node, NodeOf, Space};
use super::{Counts, Domain, Heuristic, Pacer, Status};

/// Large enough to keep the CPU busy, and small enough for the stack to stay in its first cache.
const BATCH: usize = 32;

/// A node without its move, since no path is wanted.
#[derive(Clone)]
struct Waiting<S> {
    state: S,
    cost: u32,
    estimate: u32,
}

/// Tells the compiler that a branch is seldom taken.
#[cold]
fn rarely() {}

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

/// A subtree with no solution.
pub(super) struct Failure {
    pub counts: Counts,
    pub least_cut: LeastCut,
}

/// What became of one batch.
struct Expanded {
    /// Where the stack now ends, which is past its last place if it was too short.
    top: usize,
    generated: u64,
    has_solution: bool,
}

/// One thread's stack, reused from subtree to subtree.
pub(super) struct Counter<S> {
    stack: Vec<Waiting<S>>,
    batch: Vec<Waiting<S>>,
    pacer: Pacer,
}

impl<S: Clone> Counter<S> {
    pub fn new() -> Self {
        Self { stack: Vec::new(), batch: Vec::new(), pacer: Pacer::new() }
    }

    pub fn bytes(&self) -> u64 {
        ((self.stack.capacity() + self.batch.capacity()) * size_of::<Waiting<S>>()) as u64
    }

    /// The error is the expansions spent in vain, once it has met a solution or `poll` has stopped it.
    /// `space` has no weight.
    pub fn count<D: Domain<State = S>, H: Heuristic<S>>(
        &mut self,
        space: &Space<D, H>,
        root: &NodeOf<D>,
        bound: u32,
        poll: &dyn Fn(u64) -> Option<Status>,
    ) -> Result<Failure, u64> {
        if space.domain.is_goal(&root.state) {
            return Err(0);
        }
        let root = Waiting { state: root.state.clone(), cost: root.cost, estimate: root.estimate };
        self.stack.resize(self.stack.len().max(BATCH), root.clone());
        self.stack[0] = root;
        let (mut counts, mut least_cut, mut top) = (Counts::default(), LeastCut::under(bound), 1usize);
        while top > 0 {
            let base = top.saturating_sub(BATCH);
            self.batch.clear();
            self.batch.extend_from_slice(&self.stack[base..top]);
            let expanded = loop {
                match expand(space, &self.batch, bound, (&mut self.stack, base), &mut least_cut) {
                    expanded if expanded.top <= self.stack.len() => break expanded,
                    expanded => self.stack.resize(2 * expanded.top, self.batch[0].clone()),
                }
            };
            counts += Counts { expanded: self.batch.len() as u64, generated: expanded.generated };
            if expanded.has_solution || self.pacer.is_due() && poll(counts.expanded).is_some() {
                return Err(counts.expanded);
            }
            top = expanded.top;
        }
        Ok(Failure { counts, least_cut })
    }
}

/// Puts the batch's children within `bound` on the stack from `top` on. Whether a child is cut cannot
/// be predicted, so every child is written and only some are kept.
#[inline(never)]
fn expand<D: Domain, H: Heuristic<D::State>>(
    space: &Space<D, H>,
    batch: &[Waiting<D::State>],
    bound: u32,
    (stack, mut top): (&mut [Waiting<D::State>], usize),
    least_cut: &mut LeastCut,
) -> Expanded {
    let space = Space { weight: None, ..*space };
    let (mut generated, mut has_solution, mut least) = (0, false, *least_cut);
    for Waiting { state, cost, estimate } in batch {
        let (parent, first) =
            (Node { state: state.clone(), step: None, cost: *cost, estimate: *estimate }, top);
        // The move to the last child that was kept.
        let mut elder_step = None;
        space.children(
            &parent,
            #[inline(always)]
            |Node { mut state, step, cost, estimate }, value| {
                generated += 1;
                least.consider(value);
                // Only a goal adds nothing to its cost.
                if value == cost {
                    rarely();
                    has_solution |= value <= bound;
                }
                // The domain may prune by what the last kept sibling covers.
                if let Some((step, elder)) =
                    elder_step.zip(stack.get(top.wrapping_sub(1)).filter(|_| top > first))
                {
                    space.domain.follow_sibling(&parent.state, (step, &elder.state), &mut state);
                }
                if let Some(place) = stack.get_mut(top) {
                    *place = Waiting { state, cost, estimate };
                }
                top += usize::from(value <= bound);
                elder_step = if value <= bound { step } else { elder_step };
            },
        );
    }
    *least_cut = least;
    Expanded { top, generated, has_solution }
}
