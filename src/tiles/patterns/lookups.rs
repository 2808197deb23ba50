//! The heuristic: the largest sum of the databases of an image.

use super::super::puzzle::{PLACES, State};
use super::database::{Database, IMAGES};
use super::digits::{Digits, Entries};
use super::rank;
use crate::search::Carrying;

/// Lookups that take no spare room, and work out each entry afresh by [`rank::entry`].
pub(super) struct Ranked {
    pub cells: usize,
    pub images: Vec<Vec<Database>>,
}

impl Ranked {
    #[inline(never)]
    fn largest_sum(&self, state: &State) -> u32 {
        let mut cell_of = [0; PLACES];
        for cell in 0..self.cells {
            cell_of[state.tile(cell)] = cell as u8;
        }
        // Every read of a large table misses the cache. Made one after another, the reads wait together.
        let mut entries = [[0; PLACES]; IMAGES];
        for (entries, databases) in entries.iter_mut().zip(&self.images) {
            for (entry, Database { view, .. }) in entries.iter_mut().zip(databases) {
                *entry =
                    rank::entry(view.tiles.iter().map(|&tile| view.turn[usize::from(cell_of[tile])].into()));
            }
        }
        let sum = |(entries, databases): (&[usize; PLACES], &Vec<Database>)| {
            entries.iter().zip(databases).map(|(&entry, database)| u32::from(database.table[entry])).sum()
        };
        entries.iter().zip(&self.images).map(sum).fold(0, u32::max)
    }
}

/// Both give the same estimates.
pub(super) enum Lookups {
    Digits(Digits),
    Ranked(Ranked),
}

pub(in super::super) struct Patterns(pub(super) Lookups);

impl Carrying<State> for Patterns {
    type Carried = Entries;

    fn estimate(&self, state: &State) -> (u32, Entries) {
        match &self.0 {
            Lookups::Digits(digits) => with_sum(digits.entries(state)),
            Lookups::Ranked(ranked) => (ranked.largest_sum(state), Entries::default()),
        }
    }

    #[inline(always)]
    fn estimate_after(&self, _: &State, _: u32, parent: &Entries, child: &State) -> (u32, Entries) {
        match &self.0 {
            Lookups::Digits(digits) => with_sum(digits.entries_after(parent, child)),
            Lookups::Ranked(ranked) => (ranked.largest_sum(child), Entries::default()),
        }
    }
}

#[inline(always)]
fn with_sum(entries: Entries) -> (u32, Entries) {
    (entries.largest_sum(), entries)
}
