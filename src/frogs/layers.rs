//! Finds the reachable positions a layer at a time, and holds only the last few layers.
//!
//! Every forward move adds its length to the total distance travelled, which is the layer. With
//! backward moves the layer is the number of moves from the start. Those moves can be undone, so
//! a position's neighbours lie in the layers next to its own.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytesize::ByteSize;
use dashmap::{DashMap, ReadOnlyView};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::Position;
use super::puzzle::{Leap, Puzzle};
use crate::search::{Clock, Status};
use crate::{Error, Result};

/// Positions in one rayon task.
pub(super) const CHUNK: usize = 256;
/// A layer is split into parts by the pieces on this many cells at its end. Most moves stay within
/// a part, so threads that work on different parts share little memory.
const PART_CELLS: usize = 8;
const PARTS: usize = 128;
/// A position's share of a hash table at its emptiest, and of the list of its layer.
const BYTES_PER_POSITION: u64 = 72;

/// Each position has a word in which the caller may note where its own data lies.
type Open = Vec<DashMap<Position, AtomicU64, FxBuildHasher>>;
type Closed = Vec<ReadOnlyView<Position, AtomicU64, FxBuildHasher>>;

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
    if puzzle.backward { 1 } else { leap.length.into() }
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
        upcoming[0][part(puzzle, puzzle.start)].insert(puzzle.start, AtomicU64::new(0));
        Ok(Self { puzzle, budget, upcoming, recent: VecDeque::new(), dead_ends: 0 })
    }

    /// How many layers back a position's parents can lie.
    pub fn reach(&self) -> usize {
        self.upcoming.len()
    }

    /// Moves on to the next layer, which may be empty, and returns its positions.
    pub fn advance(&mut self) -> Result<Option<Vec<Position>>> {
        if self.upcoming.iter().flatten().all(DashMap::is_empty) {
            return Ok(None);
        }
        self.upcoming.push_back(open());
        let current: Closed =
            self.upcoming.pop_front().into_iter().flatten().map(DashMap::into_read_only).collect();
        let sorted = |part: &ReadOnlyView<Position, _, _>| {
            let mut positions = Vec::from_iter(part.keys().copied());
            // Positions that sort together share their neighbours, which are then in the cache.
            positions.sort_unstable_by_key(|position| (position.left, position.right));
            positions
        };
        let positions = current.par_iter().map(sorted).collect::<Vec<_>>().concat();
        self.recent.push_front(current);
        for forgotten in self.recent.split_off(self.recent.len().min(self.reach() + 1)) {
            self.budget
                .release(forgotten.iter().map(|part| part.len() as u64).sum::<u64>() * BYTES_PER_POSITION);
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
                let part = part(self.puzzle, child);
                if !self.puzzle.backward || !self.recent.iter().any(|layer| layer[part].contains_key(&child))
                {
                    let layer = &self.upcoming[stride(self.puzzle, leap) - 1];
                    found += u64::from(layer[part].insert(child, AtomicU64::new(0)).is_none());
                }
            });
            dead_ends += u64::from(is_dead_end);
        }
        self.budget.take(found * BYTES_PER_POSITION).map(|()| dead_ends)
    }

    /// The caller's word for a position `back` layers before the current one, if it is there.
    pub fn note(&self, back: usize, position: Position) -> Option<&AtomicU64> {
        self.recent.get(back)?[part(self.puzzle, position)].get(&position)
    }
}

fn open() -> Open {
    (0..PARTS).map(|_| DashMap::with_hasher_and_shard_amount(FxBuildHasher, 2)).collect()
}

#[inline]
fn part(puzzle: &Puzzle, Position { left, right }: Position) -> usize {
    let shift = puzzle.cells().saturating_sub(PART_CELLS);
    FxBuildHasher.hash_one(left >> shift << PART_CELLS | right >> shift) as usize % PARTS
}
