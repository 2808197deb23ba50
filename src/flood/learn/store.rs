//! One thread's nogoods, listed by slack, and what to forget when they are too many.

use super::list::{List, Ticket, Usage};
use super::nogood::Nogood;
use super::task::Task;
use super::team::News;
use crate::bits::coarse_words;

/// Without `+forget`: past this many blocks in a list, the oldest costs more to scan than it saves.
const MOST_BLOCKS: usize = 32;

#[derive(Clone, Copy)]
enum Forgetting {
    Oldest,
    LeastUsed { longest_list: usize },
}

/// Forgetting a nogood costs time and nothing else, so a full store stays exact.
#[derive(Clone)]
pub(super) struct Store<const N: usize> {
    lists: Vec<List<N>>,
    forgetting: Forgetting,
    /// What a use adds to a nogood's tally.
    tally_per_use: u32,
    /// The words that each set is charged for.
    words: usize,
    bytes: u64,
    memory: u64,
    /// The part of that which its worker's path has taken.
    lent: u64,
    /// Ticks at every insertion and use.
    clock: u64,
    /// The nogoods that it was ever given.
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
        Self {
            lists: Vec::new(),
            forgetting,
            tally_per_use,
            words,
            bytes: 0,
            memory,
            lent: 0,
            clock: 0,
            inserted: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn set_memory(&mut self, memory: u64) {
        self.memory = memory;
        self.trim();
    }

    pub fn lend(&mut self, bytes: u64) {
        self.lent = bytes;
        self.trim();
    }

    /// Makes room for nogoods of up to this slack.
    pub fn reach(&mut self, slack: usize) {
        if self.lists.len() <= slack {
            self.lists.resize_with(slack + 1, List::new);
        }
    }

    #[inline(always)]
    pub fn list(&self, slack: usize) -> &List<N> {
        &self.lists[slack]
    }

    #[inline(never)]
    pub fn insert(&mut self, slack: usize, nogood: &Nogood<N>) -> Ticket {
        let list = &mut self.lists[slack];
        self.bytes -= list.bytes(self.words);
        if let Forgetting::LeastUsed { longest_list } = self.forgetting
            && list.len() + 1 >= longest_list
        {
            list.keep_useful_half();
        }
        self.clock += 1;
        self.inserted += 1;
        let ticket = list.push(nogood, Usage { last: self.clock, ..Usage::default() });
        if list.block_count() > MOST_BLOCKS {
            list.drop_oldest();
        }
        self.bytes += list.bytes(self.words);
        if self.bytes > self.memory.saturating_sub(self.lent) {
            self.trim();
        }
        ticket
    }

    /// Notes that a nogood was chosen as a reason. Returns its usage, if it is still stored.
    #[inline(always)]
    pub fn note_use(&mut self, slack: usize, ticket: Ticket) -> Option<&mut Usage> {
        let usage = self.lists[slack].usage(ticket)?;
        self.clock += 1;
        usage.last = self.clock;
        usage.tally = usage.tally.saturating_add(self.tally_per_use);
        Some(usage)
    }

    pub fn note_weak_meet(&mut self, slack: usize, ticket: Ticket) {
        if let Some(usage) = self.lists[slack].usage(ticket) {
            usage.has_weak_meet = true;
        }
    }

    /// A shrunk nogood replaces those that hold it, and is not shrunk again.
    pub fn insert_news(&mut self, news: &News<N>) -> Ticket {
        if news.is_shrunk {
            self.lists[news.slack].remove_holding(&news.nogood.regions);
        }
        let ticket = self.insert(news.slack, &news.nogood);
        if let Some(usage) = self.lists[news.slack].usage(ticket) {
            usage.had_its_shrinking = news.is_shrunk;
        }
        ticket
    }

    /// Forgets from the largest list until the store fits.
    #[cold]
    fn trim(&mut self) {
        while self.bytes > self.memory.saturating_sub(self.lent)
            && let Some(largest) = self.lists.iter_mut().max_by_key(|list| list.bytes(self.words))
        {
            self.bytes -= largest.bytes(self.words);
            match self.forgetting {
                Forgetting::Oldest => largest.drop_oldest(),
                Forgetting::LeastUsed { .. } => largest.keep_useful_half(),
            }
            self.bytes += largest.bytes(self.words);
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
                    lists: Vec::new(),
                    forgetting,
                    tally_per_use: 0,
                    words: 2,
                    bytes: 0,
                    memory,
                    lent: 0,
                    clock: 0,
                    inserted: 0,
                };
                store.reach(2);
                let mut most = 0;
                for index in 0..20_000 {
                    store.insert(index % 3, &Nogood::EMPTY);
                    let held: usize = store.lists.iter().map(List::len).sum();
                    most = most.max((held * size_of::<Nogood<2>>()) as u64);
                }
                assert!((memory / 4..=memory).contains(&most), "{most} of {memory}");
            }
        }
    }
}
