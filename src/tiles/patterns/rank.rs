//! Where a placement of a group's tiles lies in its database.
//!
//! A placement is a set of cells, and the order in which the tiles fill them. The database has a
//! block for each set, and an entry in that block for each order.

use super::super::puzzle::PLACES;

/// `CHOOSE[n][k]` is the number of ways to choose `k` of `n`.
const CHOOSE: [[u32; PLACES]; PLACES] = {
    let mut choose = [[0; PLACES]; PLACES];
    let mut place = 0;
    while place < PLACES * PLACES {
        let (n, k) = (place / PLACES, place % PLACES);
        choose[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => choose[n - 1][k - 1] + choose[n - 1][k],
        };
        place += 1;
    }
    choose
};

/// The size of a database, which may be too large to build.
pub(super) fn entries(cells: usize, tiles: usize) -> f64 {
    (cells - tiles + 1..=cells).map(|choices| choices as f64).product()
}

/// The members of a set of cells, lowest first.
pub(super) fn members(set: u32) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// How many cells of `set` come before `cell`.
#[inline(always)]
pub(super) fn before(set: u32, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

/// Every set of `tiles` cells, in the order of their blocks, which is that of their bits as numbers.
pub(super) fn cell_sets(cells: usize, tiles: usize) -> impl Iterator<Item = u32> {
    // The lowest run of ones carries into the next bit, and the rest of it drops to the bottom.
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << tiles) - 1), next).take_while(move |set| set >> cells == 0)
}

/// The number of a set's block.
#[inline(always)]
pub(super) fn block(set: u32) -> usize {
    members(set).zip(1..).map(|(cell, count)| CHOOSE[cell][count] as usize).sum()
}

/// The entry for tiles that lie on these cells.
#[inline(always)]
pub(super) fn entry(cells: impl ExactSizeIterator<Item = usize> + Clone) -> usize {
    let mut left = cells.clone().fold(0, |set, cell| set | 1 << cell);
    let mut entry = block(left);
    // The order is a Lehmer code: each tile's place among the cells that are still left.
    for (choices, cell) in (1..=cells.len()).rev().zip(cells) {
        entry = entry * choices + before(left, cell);
        left ^= 1 << cell;
    }
    entry
}

/// For the order with this number, the place of each tile among the set's cells.
pub(super) fn places(mut order: usize, tiles: usize) -> Vec<usize> {
    let mut places = vec![0; tiles];
    for tile in (0..tiles).rev() {
        let choices = tiles - tile;
        let place = order % choices;
        order /= choices;
        places[tile + 1..].iter_mut().for_each(|later| *later += usize::from(*later >= place));
        places[tile] = place;
    }
    places
}
