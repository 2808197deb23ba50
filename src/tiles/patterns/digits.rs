//! Quick lookups, for a few small groups.
//!
//! An entry's number has a digit for the cell of each tile. That wastes room, but a move changes one
//! digit of one group, so a child takes an addition and a read for each image.

use std::sync::Arc;

use rayon::prelude::*;

use super::super::puzzle::{PLACES, State};
use super::database::{Database, IMAGES};
use super::rank;
use super::table::{self, Table};
use crate::Result;

pub(super) const MOST_GROUPS: usize = 4;
/// Seven tiles would take nearly five times the room.
pub(super) const MOST_TILES: usize = 6;

pub(super) fn entries(cells: usize, tiles: usize) -> f64 {
    (cells as f64).powi(tiles as i32)
}

/// Copies a database from the order of [`rank`] to that of digits.
pub(super) fn spread(ranked: &[u8], cells: usize, tiles: usize) -> Result<Table> {
    let mut table = table::zeroed(entries(cells, tiles) as usize)?;
    let sets = Vec::from_iter(rank::cell_sets(cells, tiles));
    let orders = Vec::from_iter((0..ranked.len() / sets.len()).map(|order| rank::places(order, tiles)));
    // The orders that put the first tile on one cell lie together, and so do their entries.
    let run = orders.len() / tiles;
    table.par_chunks_mut(entries(cells, tiles - 1) as usize).enumerate().for_each(|(first, part)| {
        for (&set, block) in
            sets.iter().zip(ranked.chunks(orders.len())).filter(|&(set, _)| set >> first & 1 == 1)
        {
            let (members, start) = (Vec::from_iter(rank::members(set)), rank::before(set, first) * run);
            for (places, &moves) in orders[start..start + run].iter().zip(&block[start..]) {
                part[places[1..].iter().fold(0, |entry, &place| entry * cells + members[place])] = moves;
            }
        }
    });
    Ok(table)
}

/// Where a position lies in each database.
#[derive(Clone, Copy, Default)]
pub(in super::super) struct Entries {
    numbers: [[u32; MOST_GROUPS]; IMAGES],
    /// What they hold, a byte for each group.
    moves: [u32; IMAGES],
}

impl Entries {
    #[inline(always)]
    pub(super) fn largest_sum(&self) -> u32 {
        // The product adds up the bytes in its top one. No puzzle is 256 moves from its goal.
        self.moves.iter().map(|moves| moves.wrapping_mul(0x0101_0101) >> 24).fold(0, u32::max)
    }
}

pub(super) struct Digits {
    cells: usize,
    groups: usize,
    /// By tile. One that is in no group has the first, and adds nothing to its entry.
    group_of: [[u8; IMAGES]; PLACES],
    /// By tile and cell, what that adds to the number of its group's entry.
    terms: Box<[[[u32; IMAGES]; PLACES]; PLACES]>,
    tables: [[Arc<Table>; MOST_GROUPS]; IMAGES],
}

impl Digits {
    /// With only one image, it stands for both.
    pub fn new(images: &[Vec<Database>], cells: usize) -> Self {
        let images: [_; IMAGES] = std::array::from_fn(|image| &images[image % images.len()]);
        let groups = images[0].len();
        let tables =
            images.map(|databases| std::array::from_fn(|group| databases[group % groups].table.clone()));
        let (mut group_of, mut terms) = ([[0; IMAGES]; PLACES], Box::new([[[0; IMAGES]; PLACES]; PLACES]));
        for (image, databases) in images.into_iter().enumerate() {
            for (Database { view, .. }, group) in databases.iter().zip(0..) {
                for (&tile, digit) in view.tiles.iter().rev().zip(0..) {
                    group_of[tile][image] = group;
                    for (term, cell) in terms[tile].iter_mut().zip(view.turn) {
                        term[image] = u32::from(cell) * (cells as u32).pow(digit);
                    }
                }
            }
        }
        Self { cells, groups, group_of, terms, tables }
    }

    pub fn entries(&self, state: &State) -> Entries {
        let mut entries = Entries::default();
        for (image, (numbers, moves)) in entries.numbers.iter_mut().zip(&mut entries.moves).enumerate() {
            for cell in 0..self.cells {
                let tile = state.tile(cell);
                numbers[usize::from(self.group_of[tile][image])] += self.terms[tile][cell][image];
            }
            for (group, &number) in numbers[..self.groups].iter().enumerate() {
                *moves |= u32::from(self.tables[image][group][number as usize]) << (8 * group);
            }
        }
        entries
    }

    #[inline(always)]
    pub fn entries_after(&self, parent: &Entries, child: &State) -> Entries {
        let (step, mut entries) = (child.last_move(), Entries::default());
        let [from, to] = [step.from(), step.to()].map(|cell| self.terms[step.tile()][cell]);
        for image in 0..IMAGES {
            let group = usize::from(self.group_of[step.tile()][image]) % MOST_GROUPS;
            let (numbers, change) = (parent.numbers[image], to[image].wrapping_sub(from[image]));
            let moves = self.tables[image][group][parent.numbers[image][group].wrapping_add(change) as usize];
            // All four at once, since copying a node after a narrow write would wait for that read.
            entries.numbers[image] =
                std::array::from_fn(|other| numbers[other].wrapping_add(change & ONLY[group][other]));
            entries.moves[image] =
                parent.moves[image] & !(0xff << (8 * group)) | u32::from(moves) << (8 * group);
        }
        entries
    }
}

/// For each group, a mask of its number.
const ONLY: [[u32; MOST_GROUPS]; MOST_GROUPS] = [[!0, 0, 0, 0], [0, !0, 0, 0], [0, 0, !0, 0], [0, 0, 0, !0]];
