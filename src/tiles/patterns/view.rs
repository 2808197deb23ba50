//! How a group of tiles sees its database.
//!
//! A database depends only on the cells of its tiles and of the blank in the goal. So one serves every
//! group whose cells are those, turned or flipped.

use super::super::puzzle::{PLACES, Tiles};
use super::partition::Partition;
use super::rank::members;

/// A symmetry of the board, as the cell that each cell goes to.
type Turn = [u8; PLACES];

/// The goal of a database.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    /// Lowest first.
    pub homes: Vec<usize>,
    /// The lowest cell that the blank can reach from its home while those tiles stay.
    pub blank: usize,
}

impl Shape {
    pub fn name(&self, size: &str) -> String {
        let homes = self.homes.iter().map(|home| format!("-{home}"));
        format!("tiles-{size}-blank-{}-cells{}", self.blank, String::from_iter(homes))
    }
}

pub(super) struct View {
    pub shape: Shape,
    /// In the order of the shape's homes.
    pub tiles: Vec<usize>,
    pub turn: Turn,
}

impl View {
    /// Takes the least of the shapes that the group can be turned into.
    pub fn of(group: &[usize], tiles: &Tiles) -> Self {
        let neighbors = tiles.neighbors();
        let turned = |turn: Turn| {
            let (home, mut group) = (|tile: usize| usize::from(turn[tiles.home(tile)]), group.to_vec());
            group.sort_unstable_by_key(|&tile| home(tile));
            let homes = Vec::from_iter(group.iter().map(|&tile| home(tile)));
            let set = homes.iter().map(|home| 1 << home).sum();
            let room = rooms(&neighbors, set).find(|room| room >> home(0) & 1 == 1);
            let blank = room.expect("the blank's home is free").trailing_zeros() as usize;
            Self { shape: Shape { homes, blank }, tiles: group, turn }
        };
        turns(tiles).map(turned).min_by(|a, b| a.shape.cmp(&b.shape)).expect("every board has turns")
    }
}

fn turn(tiles: &Tiles, flips_rows: bool, flips_cols: bool, transposes: bool) -> Turn {
    let (rows, cols, mut turn) = (tiles.rows(), tiles.cols(), [0; PLACES]);
    for (cell, target) in turn[..tiles.cells()].iter_mut().enumerate() {
        let row = if flips_rows { rows - 1 - cell / cols } else { cell / cols };
        let col = if flips_cols { cols - 1 - cell % cols } else { cell % cols };
        *target = if transposes { col * cols + row } else { row * cols + col } as u8;
    }
    turn
}

fn turns(tiles: &Tiles) -> impl Iterator<Item = Turn> {
    let count = if tiles.rows() == tiles.cols() { 8 } else { 4 };
    (0..count).map(|bits| turn(tiles, bits & 1 != 0, bits & 2 != 0, bits & 4 != 0))
}

/// The groups whose homes are where `target` sends these cells.
fn groups_at<'a>(
    cells: impl Iterator<Item = &'a [usize]>,
    target: impl Fn(usize) -> usize,
    tiles: &Tiles,
) -> Partition {
    let tile_at = |cell| (0..tiles.cells()).find(|&tile| tiles.home(tile) == cell).unwrap_or_default();
    cells.map(|group| group.iter().map(|&cell| tile_at(target(cell))).collect()).collect()
}

/// The groups reflected about a diagonal of a square board, if the blank's home lies on one. Their sum is
/// that of the groups themselves for the position's mirror image.
pub(super) fn mirrored(partition: &Partition, tiles: &Tiles) -> Option<Partition> {
    let reflections = [false, true].map(|is_other| turn(tiles, is_other, is_other, true));
    let turn = reflections.into_iter().find(|turn| usize::from(turn[tiles.home(0)]) == tiles.home(0))?;
    Some(groups_at(partition.iter().map(Vec::as_slice), |tile| turn[tiles.home(tile)].into(), tiles))
}

/// Carries groups from the goal with the blank first over to any goal. The board is flipped to bring
/// the blank's corner nearest to its home, and the two then trade places.
pub(super) fn for_goal(groups: &[&[usize]], tiles: &Tiles) -> Partition {
    let (blank, cols) = (tiles.home(0), tiles.cols());
    let turn =
        turn(tiles, 2 * (blank / cols) >= tiles.rows(), 2 * (blank % cols) >= cols, false).map(usize::from);
    groups_at(groups.iter().copied(), |cell| if turn[cell] == blank { turn[0] } else { turn[cell] }, tiles)
}

/// The rooms that a set of cells leaves, by their lowest cells.
pub(super) fn rooms(neighbors: &[u32], set: u32) -> impl Iterator<Item = u32> {
    let mut free = !set & ((1 << neighbors.len()) - 1);
    std::iter::from_fn(move || {
        let (mut room, mut rim) = (0, free & free.wrapping_neg());
        while rim != 0 {
            room |= rim;
            rim = members(rim).fold(0, |beside, cell| beside | neighbors[cell]) & free & !room;
        }
        free ^= room;
        (room != 0).then_some(room)
    })
}
