//! One thread's nogoods, listed by slack and indexed by region.

use std::collections::VecDeque;

use super::nogood::Nogood;
use super::roomy;
use crate::bits::{Bits, Cpu, Index, ones};

/// Past this many blocks in a list, the oldest costs more to scan than it saves.
const LONGEST_LIST: usize = 32;

#[derive(Clone)]
struct Block<const N: usize> {
    nogoods: Vec<Nogood<N>>,
    index: Index<N>,
}

#[derive(Clone)]
struct List<const N: usize> {
    /// Oldest first. All but the last are full.
    blocks: VecDeque<Block<N>>,
    /// Less than a batch, and not yet indexed. An easy board needs no more.
    newest: Vec<Nogood<N>>,
}

impl<const N: usize> List<N> {
    const BLOCK_BYTES: usize = Index::<N>::BYTES + Index::<N>::CAPACITY * size_of::<Nogood<N>>();

    /// From lengths and not capacities, so that what is forgotten depends on no allocator.
    fn bytes(&self) -> u64 {
        let unindexed = if self.blocks.is_empty() { self.newest.len() } else { Index::<N>::BATCH };
        (self.blocks.len() * Self::BLOCK_BYTES + 2 * unindexed * size_of::<Nogood<N>>()) as u64
    }

    /// Moves the newest nogoods, a whole batch, into the last block.
    #[inline(never)]
    fn index_newest(&mut self) {
        if self.blocks.back().is_none_or(|block| block.nogoods.len() == Index::<N>::CAPACITY) {
            if self.blocks.len() == LONGEST_LIST {
                self.blocks.pop_front();
            }
            self.blocks
                .push_back(Block { nogoods: Vec::with_capacity(Index::<N>::CAPACITY), index: Index::new() });
        }
        if let Some(block) = self.blocks.back_mut() {
            block.index.add(|place| &self.newest[place].regions);
            block.nogoods.append(&mut self.newest);
        }
    }
}

/// Forgetting a nogood costs time and nothing else, so a full store stays exact.
#[derive(Clone)]
pub(super) struct Store<const N: usize> {
    lists: Vec<List<N>>,
    bytes: u64,
    memory: u64,
    cpu: Cpu,
}

impl<const N: usize> Store<N> {
    pub fn new(memory: u64, cpu: Cpu) -> Self {
        Self { lists: Vec::new(), bytes: 0, memory, cpu }
    }

    pub fn set_memory(&mut self, memory: u64) {
        self.memory = memory;
        self.trim();
    }

    #[inline(always)]
    pub fn insert(&mut self, slack: usize, nogood: &Nogood<N>) {
        if self.lists.len() <= slack {
            self.lists.resize_with(slack + 1, || List { blocks: VecDeque::new(), newest: roomy() });
        }
        let list = &mut self.lists[slack];
        let before = list.bytes();
        list.newest.push(*nogood);
        if list.newest.len() == Index::<N>::BATCH {
            list.index_newest();
        }
        self.bytes = self.bytes - before + list.bytes();
        if self.bytes > self.memory {
            self.trim();
        }
    }

    /// Drops the oldest block of the largest list, or else the rest of it, until the store fits.
    #[cold]
    fn trim(&mut self) {
        while self.bytes > self.memory
            && let Some(largest) = self.lists.iter_mut().max_by_key(|list| list.bytes())
        {
            self.bytes -= largest.bytes();
            if largest.blocks.pop_front().is_none() {
                largest.newest.clear();
            }
            largest.newest.shrink_to_fit();
            self.bytes += largest.bytes();
        }
    }

    /// Shows `visit` the nogoods of `slack` within `unseen`, newest first, while it returns true.
    #[inline(always)]
    pub fn for_each_within(&self, slack: usize, unseen: &Bits<N>, mut visit: impl FnMut(&Nogood<N>) -> bool) {
        let Some(list) = self.lists.get(slack) else { return };
        // A mask first, since a branch on each nogood cannot be predicted.
        let mut within = 0;
        for nogood in &list.newest {
            within = within << 1 | u64::from(nogood.regions.is_subset(unseen));
        }
        for age in ones(within) {
            if !visit(&list.newest[list.newest.len() - 1 - age]) {
                return;
            }
        }
        for Block { nogoods, index } in list.blocks.iter().rev() {
            if !index.all_within(
                unseen,
                self.cpu,
                #[inline(always)]
                |place| visit(&nogoods[place]),
            ) {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn random_set(random: &mut Random, members: usize) -> Bits<2> {
        let mut set = Bits::EMPTY;
        (0..members).for_each(|_| set.insert(random.below(128)));
        set
    }

    #[test]
    fn the_index_finds_what_a_scan_finds_newest_first() {
        let mut random = Random::new([1, 0, 0, 0]);
        for cpu in [Cpu::Portable, Cpu::detect()] {
            let (mut store, mut nogoods) = (Store::new(1 << 20, cpu), Vec::new());
            for id in 0..1200 {
                nogoods.push(Nogood { regions: random_set(&mut random, 4), id, ..Nogood::EMPTY });
                store.insert(3, &nogoods[id as usize]);
                let (unseen, mut found) = (random_set(&mut random, 150), Vec::new());
                store.for_each_within(3, &unseen, |nogood| {
                    found.push(nogood.id);
                    true
                });
                let within = nogoods.iter().rev().filter(|nogood| nogood.regions.is_subset(&unseen));
                assert_eq!(found, within.map(|nogood| nogood.id).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn the_store_stays_within_its_memory() {
        for memory in [10_000, 100_000, 300_000] {
            let mut store = Store::<2>::new(memory as u64, Cpu::Portable);
            for index in 0..20_000 {
                store.insert(index % 3, &Nogood::EMPTY);
                let held = |nogoods: &Vec<Nogood<2>>| nogoods.capacity() * size_of::<Nogood<2>>();
                let blocks = store.lists.iter().flat_map(|list| &list.blocks);
                let indexed: usize = blocks.map(|block| Index::<2>::BYTES + held(&block.nogoods)).sum();
                let newest: usize = store.lists.iter().map(|list| held(&list.newest)).sum();
                // Each list starts with a little room.
                assert!(indexed + newest <= memory + 3 * held(&roomy()));
            }
        }
    }
}
