//! Chooses the positions of each level of the beam.

use std::sync::mpsc::SyncSender;
use std::sync::{Mutex, MutexGuard};

use super::brood::{Brood, PARENTS, Rung};
use crate::flood::learn::list::List;
use crate::flood::learn::nogood::Nogood;
use crate::flood::learn::task::{Node, Task};
use crate::flood::learn::usage::Usage;
use crate::search::Crew;

/// The leader looks at the clock once in this many children.
const CLOCK_STRIDE: usize = 64;

/// A child's rank and where it lies, in one number, which sorts fastest.
#[derive(Clone, Copy)]
struct Candidate(u64);

impl Candidate {
    fn new(rank: u32, brood: usize, child: usize) -> Self {
        Self(u64::from(rank) << u32::BITS | (brood as u64) << u16::BITS | child as u64)
    }

    fn brood(self) -> usize {
        usize::from((self.0 >> u16::BITS) as u16)
    }

    fn child(self) -> usize {
        usize::from(self.0 as u16)
    }
}

/// Stands apart so that it is compiled once, and not for each width.
fn sort_best_first(candidates: &mut [Candidate]) {
    candidates.sort_unstable_by_key(|candidate| candidate.0);
}

pub(super) struct Leader<'a, const N: usize> {
    task: &'a Task<'a, N>,
    crew: &'a Crew<'a>,
    width: usize,
    to_helpers: Option<SyncSender<&'a Mutex<Brood<N>>>>,
    rungs: Vec<Rung<N>>,
    /// The broods of the last level, locked.
    broods: Vec<MutexGuard<'a, Brood<N>>>,
    candidates: Vec<Candidate>,
    /// The unseen sets of the level that is being chosen.
    kept: List<N>,
}

impl<'a, const N: usize> Leader<'a, N> {
    pub fn new(
        task: &'a Task<'a, N>,
        crew: &'a Crew<'a>,
        width: usize,
        depth: usize,
        to_helpers: Option<SyncSender<&'a Mutex<Brood<N>>>>,
    ) -> Self {
        let rungs = Vec::with_capacity(width * (depth + 1));
        Self {
            task,
            crew,
            width,
            to_helpers,
            rungs,
            broods: Vec::new(),
            candidates: Vec::with_capacity(width * task.graph.start.colors.count_ones() as usize),
            kept: List::new(),
        }
    }

    /// Returns the rungs, unless the run must stop first. Levels take the halves of `broods` by turns.
    #[inline(never)]
    pub fn lead(mut self, root: &Node<N>, broods: &'a [Mutex<Brood<N>>]) -> Option<Vec<Rung<N>>> {
        let (mut last, mut next) = broods.split_at(broods.len() / 2);
        self.rungs.push(Rung { node: *root, depth: 0, color: 0, parent: 0 });
        self.offer(&last[0], 1);
        let mut level_size: usize = 1;
        while !self.rungs[self.rungs.len() - 1].node.is_solved() {
            self.crew.meter.add_beam(level_size as u64);
            self.gather(&last[..level_size.div_ceil(PARENTS)])?;
            self.keep_best(next)?;
            self.broods.clear();
            level_size = self.kept.len();
            (last, next) = (next, last);
        }
        Some(self.rungs)
    }

    /// Fills a brood with the last `count` rungs, and tells the helpers.
    fn offer(&self, brood: &'a Mutex<Brood<N>>, count: usize) {
        let parents = self.rungs[self.rungs.len() - count..].iter().map(|rung| &rung.node);
        brood.lock().expect("no helper panicked").refill(parents);
        if let Some(to_helpers) = &self.to_helpers {
            // An offer that finds no room, or no helper, is left to `gather`.
            let _ = to_helpers.try_send(brood);
        }
    }

    /// Makes the children that the helpers have not, from the other end, and ranks them all.
    fn gather(&mut self, broods: &'a [Mutex<Brood<N>>]) -> Option<()> {
        self.candidates.clear();
        for (number, brood) in broods.iter().enumerate().rev() {
            if number > 0 && self.crew.clock.stop().is_some() {
                return None;
            }
            let mut brood = brood.lock().expect("no helper panicked");
            brood.make_children(self.task);
            let ranks = brood.ranks.iter().enumerate();
            self.candidates.extend(ranks.map(|(child, &rank)| Candidate::new(rank, number, child)));
            self.broods.push(brood);
        }
        self.broods.reverse();
        sort_best_first(&mut self.candidates);
        Some(())
    }

    /// Adds a level to the rungs, and fills `next` with it. A child is dropped if its unseen set
    /// holds that of a better one, since it cannot be solved sooner.
    fn keep_best(&mut self, next: &'a [Mutex<Brood<N>>]) -> Option<()> {
        let start = self.rungs.len();
        let depth = self.rungs[start - 1].depth + 1;
        self.kept.clear();
        for (tried, candidate) in self.candidates.iter().enumerate() {
            if (start + tried).is_multiple_of(CLOCK_STRIDE) && self.crew.clock.stop().is_some() {
                return None;
            }
            let child = &self.broods[candidate.brood()].children[candidate.child()];
            if self.kept.find_within(&child.node.flood, self.task.graph.cpu).is_some() {
                continue;
            }
            // Broods hold a level best first, and the rungs best last.
            let parent = start - 1 - (candidate.brood() * PARENTS + usize::from(child.parent));
            self.rungs.push(Rung { node: child.node, depth, color: child.color, parent: parent as u32 });
            self.kept.push(&Nogood { regions: child.node.flood.unseen, ..Nogood::EMPTY }, Usage::default());
            if self.kept.len().is_multiple_of(PARENTS) {
                self.offer(&next[self.kept.len() / PARENTS - 1], PARENTS);
            }
            if self.kept.len() == self.width || child.node.is_solved() {
                break;
            }
        }
        let (full_broods, left_over) = (self.kept.len() / PARENTS, self.kept.len() % PARENTS);
        if left_over > 0 {
            self.offer(&next[full_broods], left_over);
        }
        self.rungs[start..].reverse();
        Some(())
    }
}
