//! Counts a subtree that holds no solution, in any order.
//!
//! Depth-first search waits for each node before it knows the next. But a subtree that fails has the
//! same counts in every order, so its nodes can be expanded a batch at a time, and the CPU overlaps
//! them. Anything but failure is left to the kernel, which searches that subtree again in order.

use super::expander::Expander;
use super::node::{CarryingNode, Node};
use super::pass::{LeastCut, Pass, has_room, rarely};
use super::{Carrying, Counts, Domain, Pacer, Status, Weight};

/// Large enough to keep the CPU busy, and small enough for the stack to stay in its first cache.
const BATCH: usize = 32;

/// A node without its move, since no path is wanted.
#[derive(Clone)]
struct Waiting<S, C> {
    state: S,
    cost: u32,
    estimate: u32,
    carried: C,
}

type WaitingOf<D, H> = Waiting<<D as Domain>::State, <H as Carrying<<D as Domain>::State>>::Carried>;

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
pub(super) struct Counter<S, C> {
    stack: Vec<Waiting<S, C>>,
    batch: Vec<Waiting<S, C>>,
    pacer: Pacer,
}

impl<S: Clone, C: Copy> Counter<S, C> {
    pub fn new() -> Self {
        Self { stack: Vec::new(), batch: Vec::new(), pacer: Pacer::new() }
    }

    pub fn bytes(&self) -> u64 {
        ((self.stack.capacity() + self.batch.capacity()) * size_of::<Waiting<S, C>>()) as u64
    }

    /// The error is the expansions spent in vain, once it has met a solution, outgrown its memory or been stopped by `poll`.
    /// `expander` has no weight.
    pub fn count<D: Domain<State = S>, H: Carrying<S, Carried = C> + Copy>(
        &mut self,
        expander: &Expander<D, H>,
        root: &CarryingNode<D, H>,
        Pass { bound, stack_bytes, .. }: Pass,
        poll: &dyn Fn(u64) -> Option<Status>,
    ) -> Result<Failure, u64> {
        if root.is_goal {
            return Err(0);
        }
        let root = Waiting {
            state: root.state.clone(),
            cost: root.cost,
            estimate: root.estimate,
            carried: root.carried,
        };
        self.stack.resize(self.stack.len().max(BATCH), root.clone());
        self.stack[0] = root;
        let (mut counts, mut least_cut, mut top) = (Counts::default(), LeastCut::under(bound), 1usize);
        while top > 0 {
            let base = top.saturating_sub(BATCH);
            self.batch.clear();
            self.batch.extend_from_slice(&self.stack[base..top]);
            let expanded = loop {
                match expand(expander, &self.batch, bound, (&mut self.stack, base), &mut least_cut) {
                    expanded if expanded.top <= self.stack.len() => break expanded,
                    expanded if has_room(size_of_val(&self.stack[..]), stack_bytes, true) => {
                        self.stack.resize(2 * expanded.top, self.batch[0].clone());
                    }
                    _ => return Err(counts.expanded),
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
fn expand<D: Domain, H: Carrying<D::State> + Copy>(
    expander: &Expander<D, H>,
    batch: &[WaitingOf<D, H>],
    bound: u32,
    (stack, mut top): (&mut [WaitingOf<D, H>], usize),
    least_cut: &mut LeastCut,
) -> Expanded {
    let expander = Expander { weight: Weight::ONE, ..*expander };
    let (mut generated, mut has_solution, mut least) = (0, false, *least_cut);
    for &Waiting { ref state, cost, estimate, carried } in batch {
        let parent = Node { state: state.clone(), step: None, cost, estimate, is_goal: false, carried };
        let first = top;
        // The move to the last child that was kept.
        let mut elder_step = None;
        expander.children(
            &parent,
            #[inline(always)]
            |Node { mut state, step, cost, estimate, carried, .. }, value| {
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
                    expander.domain.follow_sibling(&parent.state, (step, &elder.state), &mut state);
                }
                if let Some(place) = stack.get_mut(top) {
                    *place = Waiting { state, cost, estimate, carried };
                }
                top += usize::from(value <= bound);
                elder_step = if value <= bound { step } else { elder_step };
            },
        );
    }
    *least_cut = least;
    Expanded { top, generated, has_solution }
}
