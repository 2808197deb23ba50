//! Finds the reachable positions a layer at a time, and holds only the last few layers.
//!
//! Every forward move adds its length to the total distance travelled, which is the layer. With
//! backward moves the layer is the number of moves from the start. Those moves can be undone, so
//! a position's neighbours lie in the layers next to its own.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytesize::ByteSize;
use dashmap::{DashMap, ReadOnlyView};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::puzzle::{Leap, Position, Puzzle};
use crate::search::{Clock, Status};
use crate::{Error, Result};

/// Positions in one rayon task.
pub(super) const CHUNK: usize = 256;
const SHARDS: usize = 64;
/// A position's share of a hash table at its emptiest, and of the list of its layer.
const BYTES_PER_POSITION: u64 = 72;

/// Each position has a word in which the caller may note where its own data lies.
type Open = DashMap<Position, AtomicU64, FxBuildHasher>;
type Closed = ReadOnlyView<Position, AtomicU64, FxBuildHasher>;

/// The memory and time that a puzzle may take.
pub(super) struct Budget<'a> {
    clock: Clock<'a>,
    held: AtomicU64,
}

impl<'a> Budget<'a> {
    pub fn new(clock: Clock<'a>) -> Self {
        Self { clock, held: AtomicU64::new(0) }
    }

    /// Accounts for `bytes`, and looks at the clock.
    pub fn take(&self, bytes: u64) -> Result<()> {
        let memory = self.clock.limits.memory;
        if self.held.fetch_add(bytes, Relaxed) + bytes > memory {
            return Err(Error::MemoryLimit(format!(
                "the puzzle needs more than the {} of --memory",
                ByteSize(memory)
            )));
        }
        check_clock(&self.clock)
    }

    pub fn release(&self, bytes: u64) {
        self.held.fetch_sub(bytes, Relaxed);
    }
}

pub(crate) fn check_clock(clock: &Clock) -> Result<()> {
    match clock.stop() {
        None => Ok(()),
        Some(Status::Cancelled) => Err(Error::Interrupted),
        Some(_) => Err(Error::TimeLimit("the puzzle needs more time than --time-limit gives".into())),
    }
}

/// How many layers on a move leads.
pub(super) fn stride(puzzle: &Puzzle, leap: Leap) -> usize {
    if puzzle.backward { 1 } else { leap.length() }
}

pub(super) struct Layers<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget<'a>,
    upcoming: VecDeque<Open>,
    /// The current layer, then those before it.
    recent: VecDeque<Closed>,
    /// Positions so far, other than the goal, with no move.
    pub dead_ends: u64,
}

impl<'a> Layers<'a> {
    pub fn new(puzzle: &'a Puzzle, budget: &'a Budget) -> Result<Self> {
        let reach = if puzzle.backward { 1 } else { puzzle.longest_step() };
        let upcoming: VecDeque<Open> = (0..reach).map(|_| open()).collect();
        budget.take(BYTES_PER_POSITION)?;
        upcoming[0].insert(puzzle.start(), AtomicU64::new(0));
        Ok(Self { puzzle, budget, upcoming, recent: VecDeque::new(), dead_ends: 0 })
    }

    /// How many layers back a position's parents can lie.
    pub fn reach(&self) -> usize {
        self.upcoming.len()
    }

    /// Moves on to the next layer, which may be empty, and returns its positions.
    pub fn advance(&mut self) -> Result<Option<Vec<Position>>> {
        if self.upcoming.iter().all(DashMap::is_empty) {
            return Ok(None);
        }
        self.upcoming.push_back(open());
        let current = self.upcoming.pop_front().unwrap_or_default().into_read_only();
        let mut positions: Vec<Position> = current.keys().copied().collect();
        // Positions that sort together share their neighbours, which are then in the cache.
        positions.par_sort_unstable_by_key(|position| (position.left, position.right));
        self.recent.push_front(current);
        for forgotten in self.recent.split_off(self.recent.len().min(self.reach() + 1)) {
            self.budget.release(forgotten.len() as u64 * BYTES_PER_POSITION);
        }
        let dead_ends = positions.par_chunks(CHUNK).map(|chunk| self.discover(chunk)).sum::<Result<u64>>()?;
        self.dead_ends += dead_ends;
        Ok(Some(positions))
    }

    /// Files the children of `positions`, and returns how many are dead ends.
    fn discover(&self, positions: &[Position]) -> Result<u64> {
        let (mut found, mut dead_ends) = (0, 0);
        for &position in positions {
            let mut is_dead_end = position != self.puzzle.goal();
            self.puzzle.moves(position, |leap, child| {
                is_dead_end = false;
                if !self.puzzle.backward || !self.recent.iter().any(|layer| layer.contains_key(&child)) {
                    let layer = &self.upcoming[stride(self.puzzle, leap) - 1];
                    found += u64::from(layer.insert(child, AtomicU64::new(0)).is_none());
                }
            });
            dead_ends += u64::from(is_dead_end);
        }
        self.budget.take(found * BYTES_PER_POSITION).map(|()| dead_ends)
    }

    /// The caller's word for a position `back` layers before the current one, if it is there.
    pub fn note(&self, back: usize, position: Position) -> Option<&AtomicU64> {
        self.recent.get(back)?.get(&position)
    }
}

fn open() -> Open {
    DashMap::with_hasher_and_shard_amount(FxBuildHasher, SHARDS)
}
