//! The subtrees of one pass, which any threads count in any order.
//!
//! A subtree that holds no solution has the same counts in every order. So all that order decides is the first root
//! that is *open*: it holds a solution, or the node limit falls within it. The roots before it are counted whole,
//! and those after it are not needed.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::Counts;

/// A domain's own way to count many subtrees at once, for passes with no weight and no memory.
pub(crate) trait Bulk<State>: Sync {
    /// The highest bound that it can count under.
    fn highest_bound(&self) -> u32;

    /// A tree of up to this many expansions is quicker to walk.
    fn small_tree(&self) -> u64;

    /// Takes roots from `forest` until none is left, calling `recruit` each time. `root` gives a root and its cost.
    fn count<'s>(
        &self,
        root: &dyn Fn(usize) -> (&'s State, u32),
        forest: &Forest,
        recruit: &mut dyn FnMut(),
    ) -> Counted
    where
        State: 's;
}

/// What is known about one root.
#[derive(Default)]
struct Tally {
    /// The expansions between the subtree before and this one.
    before: u64,
    expanded: AtomicU64,
    generated: AtomicU64,
}

pub(crate) struct Forest<'a> {
    pub bound: u32,
    pub bytes_per_thread: u64,
    tallies: Vec<Tally>,
    roots_at_once: usize,
    allowance: u64,
    must_stop: &'a (dyn Fn() -> bool + Sync),
    next: AtomicUsize,
    /// The first open root, as far as is known.
    needed: AtomicUsize,
    /// All expansions, with those between the subtrees.
    work: AtomicU64,
    is_abandoned: AtomicBool,
}

/// What one thread has to say when no root is left for it.
pub(crate) struct Counted {
    /// `u32::MAX` if it has cut nothing.
    pub least_cut: u32,
    pub bytes: u64,
}

/// What a [`Forest`] is counted under.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub bound: u32,
    pub allowance: u64,
    pub bytes_per_thread: u64,
    pub roots_at_once: usize,
    pub must_stop: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Forest<'a> {
    /// `before` has for each root the expansions between the subtree before and its own.
    pub(super) fn new(before: impl Iterator<Item = u64>, terms: Terms<'a>) -> Self {
        let Terms { bound, allowance, bytes_per_thread, roots_at_once, must_stop } = terms;
        let tallies = Vec::from_iter(before.map(|before| Tally { before, ..Tally::default() }));
        let (needed, work) =
            (tallies.len().into(), tallies.iter().map(|tally| tally.before).sum::<u64>().into());
        let (next, is_abandoned) = Default::default();
        Self {
            bound,
            bytes_per_thread,
            tallies,
            roots_at_once,
            allowance,
            must_stop,
            next,
            needed,
            work,
            is_abandoned,
        }
    }

    /// The next roots that no thread has.
    pub fn take(&self) -> Range<usize> {
        let first = self.next.fetch_add(self.roots_at_once, Relaxed);
        first..self.needed().min(first + self.roots_at_once)
    }

    /// Only the roots before this are still wanted.
    pub fn needed(&self) -> usize {
        self.needed.load(Relaxed)
    }

    pub fn open(&self, root: usize) {
        self.needed.fetch_min(root, Relaxed);
    }

    /// Says that these subtrees cannot be counted so, or not in time.
    pub fn abandon(&self) {
        self.is_abandoned.store(true, Relaxed);
        self.open(0);
    }

    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Relaxed)
    }

    /// Takes the counts of one batch by root, looks at the limits, and returns the batch's expansions.
    pub fn add(&self, by_root: &mut dyn Iterator<Item = (usize, Counts)>) -> u64 {
        let mut expanded = 0;
        for (root, counts) in by_root {
            self.tallies[root].expanded.fetch_add(counts.expanded, Relaxed);
            self.tallies[root].generated.fetch_add(counts.generated, Relaxed);
            expanded += counts.expanded;
        }
        if self.work.fetch_add(expanded, Relaxed) + expanded > self.allowance {
            self.open_at_node_limit();
        }
        if (self.must_stop)() {
            self.abandon();
        }
        expanded
    }

    /// The counts so far are at most the true ones, so the limit falls here or sooner.
    pub fn open_at_node_limit(&self) {
        let mut so_far = 0;
        let is_past = |tally: &Tally| {
            so_far += tally.before + tally.expanded.load(Relaxed);
            so_far > self.allowance
        };
        if let Some(root) = self.tallies[..self.needed()].iter().position(is_past) {
            self.open(root);
        }
    }

    pub fn counts_of(&self, root: usize) -> Counts {
        let Tally { expanded, generated, .. } = &self.tallies[root];
        Counts { expanded: expanded.load(Relaxed), generated: generated.load(Relaxed) }
    }

    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }
}
