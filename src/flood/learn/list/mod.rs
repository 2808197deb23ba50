//! The nogoods of one slack, indexed by region.

mod lookup;
mod near_miss;
mod probes;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

pub(super) use self::probes::BLOCK;
use self::probes::{Places, Probes};
use super::nogood::Nogood;
use super::room::roomy;
use super::usage::Usage;
use crate::bits::{Bits, Index, ones};

/// As the colours that are wanted: every nogood will do.
pub(super) const ANY_COLOR: u64 = u64::MAX;
const BATCH: usize = Index::<1>::BATCH;

/// With fewer, too many nogoods seem to hold a set, and must be read.
const FEWEST_PROBES_FOR_HOLDERS: usize = 48;

/// Nogoods of up to this many words mostly stay in the cache.
pub(super) const NARROW_WORDS: usize = 8;

/// Names a nogood of a list. Once that is dropped or moved, it names none.
#[derive(Clone, Copy, Default)]
pub(super) struct Ticket(pub u64);

struct Block<const N: usize> {
    nogoods: Vec<Nogood<N>>,
    index: Index<N>,
}

impl<const N: usize> Block<N> {
    /// Reads a word from each cache line of the newest `most` of these nogoods, so that the waits for
    /// memory overlap.
    #[inline(always)]
    fn prefetch(&self, mut places: Places, most: usize) {
        const LINE_WORDS: usize = 8;
        let mut read = 0;
        for _ in 0..most {
            let Some(place) = places.last() else { break };
            places.remove(place);
            let nogood = &self.nogoods[place];
            for line in 0..N.div_ceil(LINE_WORDS) {
                read ^=
                    nogood.regions.words()[line * LINE_WORDS] ^ nogood.neighbors.words()[line * LINE_WORDS];
            }
            read ^= u64::from(nogood.id);
        }
        std::hint::black_box(read);
    }
}

pub(super) struct List<const N: usize> {
    /// Oldest first. All but the last are full.
    blocks: VecDeque<Block<N>>,
    /// Less than a batch, and not yet indexed. An easy board needs no more.
    newest: Vec<Nogood<N>>,
    /// Which of `newest` were removed, one bit each.
    removed: u64,
    /// For every nogood, oldest first.
    usage: Vec<Usage>,
    /// The regions that occur in the blocks, and perhaps others.
    indexed_regions: Bits<N>,
    oldest_ticket: u64,
}

impl<const N: usize> List<N> {
    pub fn new() -> Self {
        Self {
            blocks: VecDeque::new(),
            newest: Vec::new(),
            removed: 0,
            usage: Vec::new(),
            indexed_regions: Bits::EMPTY,
            oldest_ticket: 0,
        }
    }

    /// Removed nogoods count until the list is next rebuilt.
    pub fn len(&self) -> usize {
        self.usage.len()
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// Its size if a set takes `words` words. That is from lengths and not capacities, so that
    /// what is forgotten depends on no allocator.
    pub fn bytes(&self, words: usize) -> u64 {
        const WORD: usize = size_of::<u64>();
        // Two sets and an id. Those not yet indexed are charged twice.
        let (nogood, index_column) = ((2 * words + 1) * WORD, words * WORD);
        let unindexed = if self.blocks.is_empty() { self.newest.len() } else { BATCH };
        (self.blocks.len() * BLOCK * (nogood + index_column) + 2 * unindexed * nogood) as u64
    }

    #[inline(always)]
    pub fn push(&mut self, nogood: &Nogood<N>, usage: Usage) -> Ticket {
        if self.usage.capacity() == 0 {
            self.newest = roomy();
            self.usage = Vec::with_capacity(BATCH - 1);
        }
        let ticket = self.ticket(self.len());
        self.usage.push(usage);
        self.newest.push(*nogood);
        if self.newest.len() == BATCH {
            self.index_newest();
        }
        ticket
    }

    /// Moves the newest nogoods, a whole batch, into the last block.
    #[inline(never)]
    fn index_newest(&mut self) {
        if self.blocks.back().is_none_or(|block| block.nogoods.len() == BLOCK) {
            self.blocks.push_back(Block { nogoods: Vec::with_capacity(BLOCK), index: Index::new() });
        }
        let block = self.blocks.back_mut().expect("there is one by now");
        self.indexed_regions |= block.index.add(|place| &self.newest[place].regions);
        for place in ones(std::mem::take(&mut self.removed)) {
            block.index.remove(block.nogoods.len() + place);
        }
        block.nogoods.append(&mut self.newest);
    }

    #[inline(always)]
    fn ticket(&self, place: usize) -> Ticket {
        Ticket(self.oldest_ticket + place as u64)
    }

    pub fn newest_ticket(&self) -> Ticket {
        Ticket(self.end().0.wrapping_sub(1))
    }

    /// The ticket of the next nogood.
    #[inline(always)]
    pub fn end(&self) -> Ticket {
        self.ticket(self.len())
    }

    #[inline(always)]
    pub fn usage(&self, ticket: Ticket) -> Option<&Usage> {
        self.usage.get(ticket.0.checked_sub(self.oldest_ticket)? as usize)
    }

    #[inline(always)]
    fn at(&self, place: usize) -> &Nogood<N> {
        match place.checked_sub(self.len() - self.newest.len()) {
            Some(unindexed) => &self.newest[unindexed],
            None => &self.blocks[place / BLOCK].nogoods[place % BLOCK],
        }
    }

    /// The `most` newest of the nogoods from this ticket on, removed or not.
    #[inline(always)]
    pub fn since(&self, ticket: Ticket, most: usize) -> impl Iterator<Item = (&Nogood<N>, Ticket)> {
        let first =
            (ticket.0.saturating_sub(self.oldest_ticket) as usize).max(self.len().saturating_sub(most));
        (first..self.len()).map(|place| (self.at(place), self.ticket(place)))
    }

    /// Removes the nogoods that hold all of `regions`.
    pub fn remove_holding(&mut self, regions: &Bits<N>) {
        // Nogoods differ most in their nearest regions.
        let mut probes = Probes::new();
        let nearest_word = regions.first_or_end() / 64;
        for (index, &word) in regions.words().iter().enumerate().skip(nearest_word) {
            ones(word).for_each(|bit| probes.add(64 * index + bit));
            if probes.regions().len() >= FEWEST_PROBES_FOR_HOLDERS {
                break;
            }
        }
        let nearest = regions.words().get(nearest_word).copied().unwrap_or(0);
        for (place, nogood) in self.newest.iter().enumerate() {
            let may_hold = nogood.regions.words().get(nearest_word).is_none_or(|word| nearest & !word == 0);
            self.removed |= u64::from(may_hold && regions.is_subset(&nogood.regions)) << place;
        }
        for Block { nogoods, index } in &mut self.blocks {
            index.holding_all(probes.regions()).for_each(|place| {
                if regions.is_subset(&nogoods[place].regions) {
                    index.remove(place);
                }
            });
        }
    }

    /// Drops everything, and keeps the room of a short list.
    pub fn clear(&mut self) {
        self.oldest_ticket += self.len() as u64;
        self.blocks.clear();
        self.newest.clear();
        self.usage.clear();
        self.removed = 0;
        self.indexed_regions = Bits::EMPTY;
    }

    /// Drops the oldest block, or everything if there is none.
    pub fn drop_oldest(&mut self) {
        let dropped = match self.blocks.pop_front() {
            Some(block) => block.nogoods.len(),
            None => {
                self.removed = 0;
                self.newest.drain(..).len()
            }
        };
        self.usage.drain(..dropped);
        self.oldest_ticket += dropped as u64;
        self.newest.shrink_to_fit();
    }

    /// Keeps the half with the highest tallies and, among equal ones, the latest uses, in that order.
    #[cold]
    pub fn keep_useful_half(&mut self) {
        let fresh = Self { oldest_ticket: self.oldest_ticket + self.len() as u64, ..Self::new() };
        let mut old = std::mem::replace(self, fresh);
        let indexed = old.len() - old.newest.len();
        let mut places = Vec::with_capacity(old.len());
        for (number, block) in old.blocks.iter().enumerate() {
            block.index.holding_all(&[]).for_each(|place| places.push(number * BLOCK + place));
        }
        places.extend((indexed..old.len()).filter(|place| old.removed >> (place - indexed) & 1 == 0));
        sort_by_use(&mut places, &old.usage);
        for &place in &places[places.len().saturating_sub(old.len() / 2)..] {
            let usage = std::mem::take(&mut old.usage[place]).faded();
            self.push(old.at(place), usage);
        }
    }
}

/// Stands apart so that it is compiled once, and not for each width.
fn sort_by_use(places: &mut [usize], usage: &[Usage]) {
    places.sort_unstable_by_key(|&place| usage[place].worth());
}
