//! Builds one database by breadth-first search from the goal.
//!
//! The other tiles are all alike and move for nothing, so the blank is only known to be somewhere in
//! a *room*: a connected part of the free cells. An entry is the least number of moves over its rooms.
//!
//! All the orders of one set of cells have the same moves. So the search takes a room at a time, with
//! a bit for each order, and works within the CPU's first cache. A move takes a tile to a cell of the
//! other chessboard colour, which splits the sets into two sides. Each level reads one side and writes
//! the other, so threads need no locks.

use rayon::prelude::*;

use super::super::puzzle::Tiles;
use super::rank::{self, before, members};
use super::table::{self, Table};
use super::view::{Shape, rooms};
use crate::Result;
use crate::lab::Setup;

/// The orders of more tiles than this do not fit 32 bits.
pub(super) const MOST_TILES: usize = 12;
const UNREACHED: u8 = u8::MAX;
/// About what a room takes besides its bits: its vectors and its doors.
const ROOM_BYTES: f64 = 384.0;

/// A move into a room, from a room of the other side.
struct Door {
    /// The place of the other room's set on its side.
    block: u32,
    room: u8,
    /// The moved tile's place among the set's cells, before and after.
    from: u8,
    to: u8,
}

struct Room {
    doors: Vec<Door>,
    /// One bit for each order: those that the search has reached, and those of its last level.
    seen: Vec<u64>,
    fresh: Vec<u64>,
    has_fresh: bool,
}

/// A set of cells, and its part of the database.
struct Block<'a> {
    rooms: Vec<Room>,
    moves: &'a mut [u8],
}

/// For a tile's place before and after a move, what each order becomes.
type Reorderings = Vec<Vec<Vec<u32>>>;

fn room_holding(neighbors: &[u32], set: u32, cell: usize) -> usize {
    rooms(neighbors, set).position(|room| room >> cell & 1 == 1).expect("the cell is free")
}

fn side_of(tiles: &Tiles, set: u32) -> usize {
    members(set).map(|cell| tiles.distance(0, cell)).sum::<usize>() % 2
}

fn orders(group_size: usize) -> f64 {
    rank::entries(group_size, group_size)
}

/// The memory that building takes, besides the database itself.
pub(super) fn working_bytes(tiles: &Tiles, group_size: usize) -> f64 {
    // Sets of middling size are many, and a sample tells their rooms well enough.
    const MOST_SAMPLED: f64 = 20_000.0;
    let sets = rank::entries(tiles.cells(), group_size) / orders(group_size);
    let stride = (sets / MOST_SAMPLED).ceil();
    let neighbors = &tiles.neighbors();
    let sample = rank::cell_sets(tiles.cells(), group_size).step_by(stride as usize);
    let rooms = sample.map(|set| rooms(neighbors, set).count()).sum::<usize>() as f64 * stride;
    let reorderings = (group_size * 2 * (tiles.cols() - 1) * size_of::<u32>()) as f64;
    rooms * (ROOM_BYTES + 2.0 * orders(group_size) / 8.0) + reorderings * orders(group_size)
}

/// A move within a row keeps the order, and one between rows passes less than a row of tiles.
fn reorderings(group_size: usize, cols: usize) -> Reorderings {
    let table = |from: usize, to: usize| {
        let reorder = |order| {
            let moved = |place: usize| match place {
                _ if place == from => to,
                _ if from < place && place <= to => place - 1,
                _ if to <= place && place < from => place + 1,
                _ => place,
            };
            rank::entry(rank::places(order, group_size).into_iter().map(moved)) as u32
        };
        let is_needed = (1..cols).contains(&from.abs_diff(to));
        (0..if is_needed { orders(group_size) as usize } else { 0 }).into_par_iter().map(reorder).collect()
    };
    (0..group_size).map(|from| (0..group_size).map(|to| table(from, to)).collect()).collect()
}

/// The moves into a room. Each can be undone, so they are found by leaving it.
fn doors(neighbors: &[u32], set: u32, room: u32, place_on_side: &[u32]) -> Vec<Door> {
    let slides =
        members(set).flat_map(|cell| members(neighbors[cell] & room).map(move |blank| (cell, blank)));
    let door = |(cell, blank): (usize, usize)| {
        let other = set ^ 1 << cell ^ 1 << blank;
        Door {
            block: place_on_side[rank::block(other)],
            room: room_holding(neighbors, other, cell) as u8,
            from: before(other, blank) as u8,
            to: before(set, cell) as u8,
        }
    };
    slides.map(door).collect()
}

fn for_each_bit(words: &[u64], mut visit: impl FnMut(usize)) {
    for (index, mut word) in words.iter().copied().enumerate() {
        while word != 0 {
            visit(index * 64 + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

impl Block<'_> {
    /// Takes in the last level of the other side, and returns how many entries that reaches first.
    fn advance(&mut self, other_side: &[Block], reorderings: &Reorderings, depth: u8) -> u64 {
        let mut reached = 0;
        for Room { doors, seen, fresh, has_fresh } in &mut self.rooms {
            if std::mem::take(has_fresh) {
                fresh.fill(0);
            }
            for door in doors {
                let source = &other_side[door.block as usize].rooms[usize::from(door.room)];
                if !source.has_fresh {
                    continue;
                }
                *has_fresh = true;
                if door.from == door.to {
                    fresh.iter_mut().zip(&source.fresh).for_each(|(ours, theirs)| *ours |= theirs);
                    continue;
                }
                let reordered = &reorderings[usize::from(door.from)][usize::from(door.to)];
                for_each_bit(&source.fresh, |order| {
                    fresh[reordered[order] as usize / 64] |= 1 << (reordered[order] % 64)
                });
            }
            if *has_fresh {
                for (fresh, seen) in fresh.iter_mut().zip(seen) {
                    *fresh &= !*seen;
                    *seen |= *fresh;
                }
                *has_fresh = fresh.iter().any(|&word| word != 0);
                for_each_bit(fresh, |order| {
                    reached += u64::from(self.moves[order] == UNREACHED);
                    self.moves[order] = self.moves[order].min(depth);
                });
            }
        }
        reached
    }
}

/// The fewest moves of the group's own tiles from each placement to their homes.
pub(super) fn build(tiles: &Tiles, shape: &Shape, setup: &Setup) -> Result<Table> {
    let group = &shape.homes;
    let (sets, orders) =
        (Vec::from_iter(rank::cell_sets(tiles.cells(), group.len())), orders(group.len()) as usize);
    // The allocator takes room for each thread when that first asks for any.
    rayon::broadcast(|_| std::hint::black_box(Box::new(0u8)));
    let mut moves = table::zeroed(sets.len() * orders)?;
    table::check_room(working_bytes(tiles, group.len()))?;
    moves.fill(UNREACHED);
    let (what, total) = (format!("building the database of {} tiles", group.len()), moves.len() as u64);
    setup.progress(&what, 0, total)?;
    let goal = rank::entry(group.iter().copied());
    moves[goal] = 0;

    let (mut side_sizes, mut place_on_side) = ([0; 2], Vec::new());
    for &set in &sets {
        place_on_side.push(side_sizes[side_of(tiles, set)]);
        side_sizes[side_of(tiles, set)] += 1;
    }
    let (goal_set, neighbors) = (sets[goal / orders], &tiles.neighbors());
    // The side of the last level, and the side of the next.
    let (mut last, mut next) = (Vec::new(), Vec::new());
    for (&set, moves) in sets.iter().zip(moves.chunks_mut(orders)) {
        let no_bits = || vec![0; orders.div_ceil(64)];
        let room = |room| Room {
            doors: doors(neighbors, set, room, &place_on_side),
            seen: no_bits(),
            fresh: no_bits(),
            has_fresh: false,
        };
        let side = if side_of(tiles, set) == side_of(tiles, goal_set) { &mut last } else { &mut next };
        side.push(Block { rooms: rooms(neighbors, set).map(room).collect(), moves });
    }
    let start = &mut last[place_on_side[goal / orders] as usize].rooms
        [room_holding(neighbors, goal_set, shape.blank)];
    start.fresh[goal % orders / 64] = 1 << (goal % orders % 64);
    (start.seen, start.has_fresh) = (start.fresh.clone(), true);

    let (reorderings, mut reached) = (reorderings(group.len(), tiles.cols()), 0);
    for depth in 1..UNREACHED {
        reached += next.par_iter_mut().map(|block| block.advance(&last, &reorderings, depth)).sum::<u64>();
        if !next.iter().flat_map(|block| &block.rooms).any(|room| room.has_fresh) {
            break;
        }
        setup.progress(&what, reached, total)?;
        std::mem::swap(&mut last, &mut next);
    }
    drop((last, next));
    setup.progress(&what, total, total).map(|()| moves)
}
