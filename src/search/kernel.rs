//! The depth-first kernel. It keeps its own stack, so depth costs no call frames.
//!
//! How far the search backs up after a failure cannot be predicted. So that is no branch: each
//! level of the path knows where to go on when it is done.

use std::hint::select_unpredictable;

use super::batches::Batches;
use super::expander::Expander;
use super::node::CarryingNode;
use super::pass::{LeastCut, Pass, PassEnd, has_room};
use super::{Carrying, Counts, Crew, Domain, Memory, Pacer, Status, Weight};
use crate::sorting::Arrange;

/// A counter writes every child, even one that is cut. Up to this size, and as much again that a
/// heuristic carries, that costs less than a mispredicted branch.
const SMALL_NODE_BYTES: usize = 64;
/// In place of a node's index: nothing is left to search.
const DONE: usize = usize::MAX;

/// A puzzle, and the [manner](super::pass::Manner) in which it is searched.
pub(super) struct Search<'a, D: Domain, H> {
    pub expander: Expander<'a, D, H>,
    pub best_first: bool,
    pub memory: Option<Box<dyn Memory<D::State> + 'a>>,
    /// In place of the kernel, for a heuristic that prefers batches.
    pub batches: Option<Batches<'a, D>>,
}

/// A node within the bound, and how many moves it lies below the walk's root.
pub(super) struct Slot<D: Domain, H: Carrying<D::State>> {
    pub node: CarryingNode<D, H>,
    depth: u32,
}

/// What a walk has counted and cut.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub counts: Counts,
    pub least_cut: LeastCut,
}

impl Tally {
    pub fn under(bound: u32) -> Self {
        Self { counts: Counts::default(), least_cut: LeastCut::under(bound) }
    }
}

impl<D: Domain, H: Carrying<D::State>> Search<'_, D, H> {
    pub(super) const HAS_SMALL_NODES: bool = size_of::<H::Carried>() <= SMALL_NODE_BYTES
        && size_of::<Slot<D, H>>() - size_of::<H::Carried>() <= SMALL_NODE_BYTES;

    /// Whether its failing subtrees can go to a [`Counter`](super::counter::Counter).
    pub(super) fn may_count(&self) -> bool {
        Self::HAS_SMALL_NODES
            && self.expander.weight == Weight::ONE
            && !self.best_first
            && self.memory.is_none()
            && self.batches.is_none()
    }

    /// Searches below `root` in order.
    pub(super) fn walk(
        &self,
        (walker, crew): (&mut Walker<D, H>, &Crew),
        root: &CarryingNode<D, H>,
        pass: Pass,
        stamp: u64,
        poll: &dyn Fn(u64) -> Option<Status>,
    ) -> (PassEnd<D::Move>, Counts) {
        let Some(batches) = &self.batches else { return walker.search(self, root, pass, stamp, poll) };
        batches.search(root.carrying(()), pass, crew, poll)
    }

    /// Writes the children within `bound` to `slots` from `first` on, in search order, and returns
    /// where they end.
    #[inline(never)]
    fn expand(
        &self,
        (parent, depth): (&CarryingNode<D, H>, u32),
        bound: u32,
        (slots, first): (&mut Vec<Slot<D, H>>, usize),
        tally: &mut Tally,
    ) -> usize {
        let mut end = first;
        tally.counts.expanded += 1;
        self.expander.children(
            parent,
            #[inline(always)]
            |node, value| {
                tally.counts.generated += 1;
                tally.least_cut.consider(value);
                if value <= bound {
                    let child = Slot { node, depth: depth + 1 };
                    match slots.get_mut(end) {
                        Some(slot) => *slot = child,
                        None => slots.push(child),
                    }
                    end += 1;
                }
            },
        );
        if self.best_first {
            self.sort(&mut slots[first..end]);
        }
        for younger in first + 1..end {
            if let Some([elder, younger]) = slots.get_mut(younger - 1..=younger)
                && let Some(step) = elder.node.step
            {
                let elder = (step, &elder.node.state);
                self.expander.domain.follow_sibling(&parent.state, elder, &mut younger.node.state);
            }
        }
        end
    }

    /// A node's children within `bound`, in search order.
    pub(super) fn children_within(
        &self,
        node: CarryingNode<D, H>,
        bound: u32,
        tally: &mut Tally,
    ) -> Vec<CarryingNode<D, H>> {
        let mut slots = Vec::new();
        let end = self.expand((&node, 0), bound, (&mut slots, 0), tally);
        slots.into_iter().take(end).map(|slot| slot.node).collect()
    }

    #[inline(never)]
    fn sort(&self, children: &mut [Slot<D, H>]) {
        let Expander { domain, weight, .. } = self.expander;
        children.arrange_few(|slot| (weight.value(&slot.node), domain.tie_break(&slot.node.state)));
    }
}

/// One family of siblings on the current path, as indices of `Walker::slots`.
#[derive(Clone, Copy)]
struct Level {
    /// The sibling that is being searched.
    current: usize,
    end: usize,
    /// The node to search once the whole family has failed.
    resume: usize,
}

/// One thread's stack, reused from subtree to subtree.
pub(super) struct Walker<D: Domain, H: Carrying<D::State>> {
    /// The children of every node on the path, one family after another.
    slots: Vec<Slot<D, H>>,
    /// By depth.
    levels: Vec<Level>,
    pacer: Pacer,
}

impl<D: Domain, H: Carrying<D::State>> Walker<D, H> {
    pub fn new() -> Self {
        Self { slots: Vec::new(), levels: Vec::new(), pacer: Pacer::new() }
    }

    pub fn bytes(&self) -> u64 {
        (self.slots.capacity() * size_of::<Slot<D, H>>() + self.levels.capacity() * size_of::<Level>()) as u64
    }

    /// Searches below `root`. `poll` hears the expansions so far, and may stop the search.
    /// The moves found start with the root's own.
    #[inline(never)]
    pub fn search(
        &mut self,
        search: &Search<D, H>,
        root: &CarryingNode<D, H>,
        Pass { bound, allowance, stack_bytes, .. }: Pass,
        stamp: u64,
        poll: &dyn Fn(u64) -> Option<Status>,
    ) -> (PassEnd<D::Move>, Counts) {
        self.slots.clear();
        self.slots.push(Slot { node: root.clone(), depth: 0 });
        self.levels.clear();
        self.levels.push(Level { current: 0, end: 1, resume: DONE });
        let mut tally = Tally::under(bound);
        // How many levels have an expanded node that the memory has yet to hear of.
        let mut unrecorded = 0;
        let mut next = 0;
        while let Some(&Slot { ref node, depth }) = self.slots.get(next) {
            // Its children may move the slots.
            let (node, depth) = (node.clone(), depth as usize);
            if let Some(memory) = search.memory.as_deref() {
                self.record_failures(memory, depth..unrecorded, bound, stamp);
                unrecorded = depth;
            }
            let level = &mut self.levels[depth];
            level.current = next;
            let first_child = level.end;
            let after_failure = select_unpredictable(next + 1 < level.end, next + 1, level.resume);

            if node.is_goal {
                let path =
                    self.levels[..=depth].iter().filter_map(|level| self.slots[level.current].node.step);
                return (PassEnd::Found { moves: path.collect(), cost: node.cost }, tally.counts);
            }
            if let Some(memory) = search.memory.as_deref()
                && memory.refutes(&self.slots[next].node.state, bound - node.cost, stamp)
            {
                next = after_failure;
                continue;
            }
            if tally.counts.expanded == allowance {
                return (PassEnd::Stopped(Status::NodeLimit), tally.counts);
            }
            if self.pacer.is_due()
                && let Some(status) = poll(tally.counts.expanded)
            {
                return (PassEnd::Stopped(status), tally.counts);
            }

            let end = search.expand((&node, depth as u32), bound, (&mut self.slots, first_child), &mut tally);
            let family = Level { current: first_child, end, resume: after_failure };
            if let Some(level) = self.levels.get_mut(depth + 1) {
                *level = family;
            } else if has_room(
                size_of_val(&self.slots[..]) + size_of_val(&self.levels[..]),
                stack_bytes,
                depth.is_power_of_two(),
            ) {
                self.levels.push(family);
            } else {
                return (PassEnd::Stopped(Status::MemoryLimit), tally.counts);
            }
            unrecorded = depth + 1;
            next = select_unpredictable(end > first_child, first_child, after_failure);
        }
        if let Some(memory) = search.memory.as_deref() {
            self.record_failures(memory, 0..unrecorded, bound, stamp);
        }
        (PassEnd::Failed(tally.least_cut.value()), tally.counts)
    }

    /// Tells the memory that the path's nodes at these depths held no solution, deepest first.
    fn record_failures(
        &self,
        memory: &dyn Memory<D::State>,
        depths: std::ops::Range<usize>,
        bound: u32,
        stamp: u64,
    ) {
        for depth in depths.rev() {
            let failed = &self.slots[self.levels[depth].current].node;
            memory.record(&failed.state, bound - failed.cost, stamp);
        }
    }
}
