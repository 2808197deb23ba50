//! The nogoods of a run, listed by slack, and what to forget when they are too many.

use super::list::Ticket;
use super::nogood::Nogood;
use super::shelf::{Reading, Shelf};
use super::task::Task;
use super::usage::Usage;
use crate::bits::coarse_words;

/// Without `+forget`: past this many blocks in a list, the oldest costs more to scan than it saves.
const MOST_BLOCKS: usize = 32;

#[derive(Clone, Copy)]
enum Forgetting {
    Oldest,
    LeastUsed { longest_list: usize },
}

/// Forgetting a nogood costs time and nothing else, so a full store stays exact.
/// Each worker of a team has one of these, on the same shelf.
pub(super) struct Store<const N: usize> {
    pub shelf: Shelf<N>,
    forgetting: Forgetting,
    /// What a use adds to a nogood's tally.
    tally_per_use: u32,
    /// The words that each set is charged for.
    words: usize,
    memory: u64,
    /// The part of that which its worker's path has taken.
    lent: u64,
    /// Ticks at every insertion and use, and keeps up with the times that other workers have noted.
    clock: u64,
    /// The nogoods that it was ever given. In a team that is an estimate.
    pub inserted: u64,
}

impl<const N: usize> Store<N> {
    pub fn new(task: &Task<N>, memory: u64) -> Self {
        let (forgetting, words) = match task.switches.forget {
            // One more word pays for its usage.
            true => (Forgetting::LeastUsed { longest_list: task.tuning.longest_list }, N + 1),
            // What a full store forgets depends on this charge, so another would change stored node counts.
            false => (Forgetting::Oldest, coarse_words(task.graph.regions.len())),
        };
        let tally_per_use = if task.switches.tally { Usage::ONE_USE } else { 0 };
        Self { shelf: Shelf::EMPTY, forgetting, tally_per_use, words, memory, lent: 0, clock: 0, inserted: 0 }
    }

    pub fn bytes(&self) -> u64 {
        self.shelf.bytes()
    }

    /// A store for another worker.
    pub fn share(&mut self) -> Self {
        Self { shelf: self.shelf.share(), lent: 0, ..*self }
    }

    pub fn set_memory(&mut self, memory: u64) {
        self.memory = memory;
        self.trim();
    }

    pub fn lend(&mut self, bytes: u64) {
        self.lent = bytes;
        self.trim();
    }

    #[inline(always)]
    pub fn list(&self, slack: usize) -> Reading<'_, N> {
        self.shelf.read(slack)
    }

    /// One that `is_shrunk`, by `+shrink` or `+meet`, replaces those that hold it, and is not shrunk again.
    #[inline(never)]
    pub fn insert(&mut self, slack: usize, nogood: &Nogood<N>, is_shrunk: bool) -> Ticket {
        self.clock += 1;
        let (usage, forgetting) = (Usage::new(self.clock), self.forgetting);
        let ticket = self.shelf.change(slack, self.words, |list| {
            if is_shrunk {
                list.remove_holding(&nogood.regions);
            }
            if matches!(forgetting, Forgetting::LeastUsed { longest_list } if list.len() + 1 >= longest_list)
            {
                list.keep_useful_half();
            }
            let ticket = list.push(nogood, usage);
            if list.block_count() > MOST_BLOCKS {
                list.drop_oldest();
            }
            ticket
        });
        if self.is_overfull() {
            self.trim();
        }
        if is_shrunk {
            self.list(slack).usage(ticket).into_iter().for_each(Usage::note_shrunk);
        }
        ticket
    }

    /// Notes that these nogoods were chosen as reasons, and shows `visit` those that are still stored.
    #[inline(always)]
    pub fn note_uses<T>(
        &mut self,
        slack: usize,
        used: impl Iterator<Item = (T, Ticket)>,
        mut visit: impl FnMut(T, &Usage),
    ) {
        let list = &*self.shelf.read(slack);
        for (name, usage) in used.filter_map(|(name, ticket)| Some((name, list.usage(ticket)?))) {
            self.clock = usage.note_use(self.clock, self.tally_per_use);
            visit(name, usage);
        }
    }

    #[inline(always)]
    fn is_overfull(&self) -> bool {
        self.bytes() > self.memory.saturating_sub(self.lent)
    }

    /// Forgets from the largest list until the store fits.
    #[cold]
    fn trim(&mut self) {
        while self.is_overfull()
            && let Some(largest) =
                (0..self.shelf.len()).max_by_key(|&slack| self.list(slack).bytes(self.words))
        {
            self.shelf.change(largest, self.words, |list| match self.forgetting {
                Forgetting::Oldest => list.drop_oldest(),
                Forgetting::LeastUsed { .. } => list.keep_useful_half(),
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_store_stays_within_its_memory_and_uses_it() {
        for forgetting in [Forgetting::Oldest, Forgetting::LeastUsed { longest_list: 4096 }] {
            for memory in [10_000, 100_000, 300_000] {
                let mut store = Store::<2> {
                    shelf: Shelf::EMPTY,
                    forgetting,
                    tally_per_use: 0,
                    words: 2,
                    memory,
                    lent: 0,
                    clock: 0,
                    inserted: 0,
                };
                store.shelf.reach(2);
                let mut other = (memory == 100_000).then(|| store.share());
                let mut most = 0;
                for index in 0..20_000 {
                    other.as_mut().filter(|_| index % 2 == 0).unwrap_or(&mut store).insert(
                        index % 3,
                        &Nogood::EMPTY,
                        false,
                    );
                    let held: usize = (0..3).map(|slack| store.list(slack).len()).sum();
                    most = most.max((held * size_of::<Nogood<2>>()) as u64);
                }
                assert!((memory / 4..=memory).contains(&most), "{most} of {memory}");
            }
        }
    }
}
