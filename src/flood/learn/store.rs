//! One thread's nogoods, listed by slack and indexed by region.

use std::collections::VecDeque;

use super::nogood::Nogood;
use super::roomy;
use crate::bits::{Bits, ones};

const BLOCK_WORDS: usize = 4;
const BLOCK: usize = 64 * BLOCK_WORDS;
/// Past this many blocks in a list, the oldest costs more to scan than it saves.
const LONGEST_LIST: usize = 64;

/// A full block of nogoods, sliced by region so that one operation rules many out.
#[derive(Clone)]
struct Block<const N: usize> {
    nogoods: Vec<Nogood<N>>,
    /// The regions that any of them holds.
    support: Bits<N>,
    /// For each region, the nogoods that hold it.
    holders: Vec<Bits<BLOCK_WORDS>>,
}

impl<const N: usize> Block<N> {
    fn new(nogoods: Vec<Nogood<N>>) -> Self {
        let mut support = Bits::EMPTY;
        let mut holders = vec![Bits::EMPTY; 64 * N];
        for (index, nogood) in nogoods.iter().enumerate() {
            support |= nogood.regions;
            nogood.regions.for_each(|region| holders[region].insert(index));
        }
        Self { nogoods, support, holders }
    }
}

#[derive(Clone)]
struct List<const N: usize> {
    /// Oldest first.
    blocks: VecDeque<Block<N>>,
    newest: Vec<Nogood<N>>,
}

impl<const N: usize> List<N> {
    /// Drops the oldest block, or else the rest, and returns how many nogoods went.
    fn drop_oldest(&mut self) -> u64 {
        let dropped =
            self.blocks.pop_front().map_or_else(|| std::mem::take(&mut self.newest), |block| block.nogoods);
        dropped.len() as u64
    }
}

/// Forgetting a nogood costs time and nothing else, so a full store stays exact.
#[derive(Clone)]
pub(super) struct Store<const N: usize> {
    lists: Vec<List<N>>,
    held: u64,
    capacity: u64,
}

impl<const N: usize> Store<N> {
    pub fn new(memory: u64) -> Self {
        let mut store = Self { lists: Vec::new(), held: 0, capacity: 0 };
        store.set_memory(memory);
        store
    }

    pub fn set_memory(&mut self, memory: u64) {
        // Twice its size covers a nogood's share of an index, or of a vector's spare room.
        self.capacity = memory / (2 * size_of::<Nogood<N>>() as u64);
        self.trim();
    }

    #[inline(always)]
    pub fn insert(&mut self, slack: usize, nogood: &Nogood<N>) {
        if self.lists.len() <= slack {
            self.lists.resize_with(slack + 1, || List { blocks: VecDeque::new(), newest: roomy() });
        }
        let list = &mut self.lists[slack];
        list.newest.push(*nogood);
        self.held += 1;
        if list.newest.len() == BLOCK {
            list.blocks.push_back(Block::new(std::mem::take(&mut list.newest)));
            if list.blocks.len() > LONGEST_LIST {
                self.held -= list.drop_oldest();
            }
        }
        if self.held > self.capacity {
            self.trim();
        }
    }

    #[cold]
    fn trim(&mut self) {
        while self.held > self.capacity
            && let Some(longest) =
                self.lists.iter_mut().max_by_key(|list| (list.blocks.len(), list.newest.len()))
        {
            self.held -= longest.drop_oldest();
        }
    }

    /// Shows `visit` the nogoods of `slack` within `unseen`, newest first, while it returns true.
    #[inline(always)]
    pub fn for_each_within(&self, slack: usize, unseen: &Bits<N>, mut visit: impl FnMut(&Nogood<N>) -> bool) {
        let Some(list) = self.lists.get(slack) else { return };
        for chunk in list.newest.rchunks(64) {
            // A mask first, since a branch on each nogood cannot be predicted.
            let mut within = 0;
            for nogood in chunk {
                within = within << 1 | u64::from(nogood.regions.is_subset(unseen));
            }
            for age in ones(within) {
                if !visit(&chunk[chunk.len() - 1 - age]) {
                    return;
                }
            }
        }
        for block in list.blocks.iter().rev() {
            let mut ruled_out = Bits::EMPTY;
            (block.support - *unseen).for_each(
                #[inline(always)]
                |seen| ruled_out |= block.holders[seen],
            );
            for (word, ruled_out) in ruled_out.words().iter().enumerate().rev() {
                for age in ones(!ruled_out.reverse_bits()) {
                    if !visit(&block.nogoods[word * 64 + 63 - age]) {
                        return;
                    }
                }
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
        let nogoods: Vec<_> =
            (0..1000).map(|id| Nogood { regions: random_set(&mut random, 4), id, ..Nogood::EMPTY }).collect();
        let mut store = Store::new(1 << 20);
        nogoods.iter().for_each(|nogood| store.insert(3, nogood));
        for _ in 0..20 {
            let unseen = random_set(&mut random, 150);
            let mut found = Vec::new();
            store.for_each_within(3, &unseen, |nogood| {
                found.push(nogood.id);
                true
            });
            let within = nogoods.iter().rev().filter(|nogood| nogood.regions.is_subset(&unseen));
            assert_eq!(found, within.map(|nogood| nogood.id).collect::<Vec<_>>());
        }
    }

    #[test]
    fn the_store_stays_within_its_memory() {
        let mut store = Store::<2>::new(100_000);
        for index in 0..20_000 {
            store.insert(index % 3, &Nogood::EMPTY);
            let block = BLOCK * size_of::<Nogood<2>>() + 128 * size_of::<Bits<BLOCK_WORDS>>();
            let bytes =
                |list: &List<2>| list.blocks.len() * block + list.newest.capacity() * size_of::<Nogood<2>>();
            assert!(store.lists.iter().map(bytes).sum::<usize>() <= 100_000);
        }
    }
}
