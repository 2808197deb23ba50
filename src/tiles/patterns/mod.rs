//! Disjoint additive pattern databases (Korf and Felner, 2002).
//!
//! Admissible, since each database counts only the moves of its own tiles, and no tile is in two.
//! An *image* is one such partition. The estimate is the larger sum of the groups and of their mirror image.

mod build;
mod cache;
mod digits;
mod library;
mod partition;
mod rank;
mod table;
mod view;

use std::sync::Arc;

use digits::{Digits, Entries};
pub(super) use library::Library;
pub(super) use partition::{NAMED_PARTITIONS, spell};
use table::Table;
use view::View;

use super::puzzle::{PLACES, State};
use crate::search::Carrying;

pub(super) const DESCRIPTION: &str =
    "Additive pattern databases for groups of tiles, as in pdb(1 2 3, 4 5 6 7 8) or pdb(1 2 3, 4 5, mirror)";

const IMAGES: usize = 2;

struct Database {
    view: View,
    table: Arc<Table>,
}

/// Lookups that take no spare room, and work out each entry afresh by [`rank::entry`].
struct Ranked {
    cells: usize,
    images: Vec<Vec<Database>>,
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
enum Lookups {
    Digits(Digits),
    Ranked(Ranked),
}

pub(super) struct Patterns(Lookups);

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
