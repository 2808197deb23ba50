//! The transposition table.
//!
//! It keeps the budget that a position failed with, and a hit plays no part in choosing the next bound.
//! A hit on an entry of this iteration repeats a subtree whose cuts have been counted, at no lower
//! cost. A hit on an older entry has reached the position at a higher cost, so no cheapest path goes
//! that way. Either way some cheapest path is cut elsewhere, and the next bound is at most the optimum.
//!
//! Keeping the least value that was cut below a position would be wrong. Its subtree may leave out the
//! move back to its parent, which a later and cheaper path through it can need.

use std::hash::Hash;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dashmap::DashMap;
use dashmap::mapref::entry::Entry;
use rustc_hash::FxBuildHasher;

/// Remembers positions whose subtree held no solution.
///
/// A `stamp` orders the parts of a run as one thread would meet them. A domain may skip what an
/// elder sibling covers, so a failure is trusted only by the same or a later part: otherwise
/// two parts could each leave a solution to the other.
pub(crate) trait Memory<State>: Sync {
    /// Whether `state` is known to have no solution within `budget`.
    fn refutes(&self, state: &State, budget: u32, stamp: u64) -> bool;

    fn record(&self, state: &State, budget: u32, stamp: u64);

    /// The most that it has held.
    fn bytes(&self) -> u64;

    /// How many positions it has refuted since it was last asked.
    fn take_hits(&self) -> u64;
}

/// Fixed, like the hasher, so that nothing depends on the machine's core count.
const SHARDS: usize = 32;

struct Failure {
    budget: u32,
    stamp: u64,
}

/// A [`Memory`] of whole keys, shared by the threads. It starts afresh when it is full.
pub(crate) struct Table<'a, State, Key> {
    key: Box<dyn Fn(&State) -> Key + Sync + 'a>,
    failures: DashMap<Key, Failure, FxBuildHasher>,
    held: AtomicU64,
    hits: AtomicU64,
    capacity: u64,
}

impl<'a, State, Key: Hash + Eq> Table<'a, State, Key> {
    /// Positions with equal keys must have equal costs to the goal.
    pub fn new(memory: u64, key: impl Fn(&State) -> Key + Sync + 'a) -> Self {
        // A bucket takes a control byte, a shard that has just doubled is 7/16 full, and shards
        // fill unevenly.
        let buckets = memory / (size_of::<(Key, Failure)>() as u64 + 1);
        let failures = DashMap::with_hasher_and_shard_amount(FxBuildHasher, SHARDS);
        Self { key: Box::new(key), failures, held: 0.into(), hits: 0.into(), capacity: buckets / 3 }
    }
}

impl<State, Key: Hash + Eq + Send + Sync> Memory<State> for Table<'_, State, Key> {
    fn refutes(&self, state: &State, budget: u32, stamp: u64) -> bool {
        let known = self.failures.get(&(self.key)(state));
        let is_hit = known.is_some_and(|known| known.budget >= budget && known.stamp <= stamp);
        if is_hit {
            self.hits.fetch_add(1, Relaxed);
        }
        is_hit
    }

    fn record(&self, state: &State, budget: u32, stamp: u64) {
        match self.failures.entry((self.key)(state)) {
            Entry::Occupied(mut known) if known.get().budget <= budget => {
                known.insert(Failure { budget, stamp });
                return;
            }
            Entry::Occupied(_) => return,
            Entry::Vacant(place) => drop(place.insert(Failure { budget, stamp })),
        }
        if self.held.fetch_add(1, Relaxed) == self.capacity {
            self.failures.clear();
            self.held.store(0, Relaxed);
        }
    }

    fn bytes(&self) -> u64 {
        // Clearing keeps the buckets, of which an eighth are spare.
        (self.failures.capacity() * 8 / 7 * (size_of::<(Key, Failure)>() + 1)) as u64
    }

    fn take_hits(&self) -> u64 {
        self.hits.swap(0, Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_refutes_no_larger_budget_and_no_earlier_part() {
        let table = Table::new(1 << 20, |&state: &u64| state);
        table.record(&7, 3, 10);
        assert!(table.refutes(&7, 3, 10) && table.refutes(&7, 2, 11));
        assert!(!table.refutes(&7, 4, 10) && !table.refutes(&7, 3, 9) && !table.refutes(&8, 1, 10));
    }

    #[test]
    fn the_table_stays_within_its_memory() {
        for memory in [100_000, 1 << 20, 3_000_000] {
            let table = Table::new(memory, |&state: &u64| state);
            (0..300_000).for_each(|state| table.record(&state, 1, 0));
            assert!((memory / 4..=memory).contains(&table.bytes()));
        }
    }
}
