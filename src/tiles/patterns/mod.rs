//! Disjoint additive pattern databases (Korf and Felner, 2002).
//!
//! Admissible, since each database counts only the moves of its own tiles, and no tile is in two.
//! A mirror image is as far from the goal as the position itself, so its value is a bound too.

mod build;
mod cache;
mod partition;
mod rank;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use bytesize::ByteSize;
pub(super) use partition::{NAMED_PARTITIONS, spell};
use partition::{NamedPartition, Partition};

use super::puzzle::{PLACES, State, Tiles};
use crate::lab::{Puzzle, Setup};
use crate::search::Heuristic;
use crate::{Error, Result};

pub(super) const DESCRIPTION: &str =
    "Additive pattern databases for groups of tiles, as in pdb(1 2 3, 4 5 6 7 8), within --memory";

/// Past this many databases, those that no run is using are dropped.
const MOST_KEPT: usize = 64;

struct Database {
    tiles: Vec<usize>,
    /// By [`rank::entry`].
    moves: Arc<Vec<u8>>,
}

/// A reflection about a diagonal on which the blank's home lies.
struct Mirror {
    cells: [u8; PLACES],
    tiles: [usize; PLACES],
}

impl Mirror {
    fn new(tiles: &Tiles) -> Option<Self> {
        let (mut this, side) = (Self { cells: [0; PLACES], tiles: [0; PLACES] }, tiles.cols());
        let about_main = |cell: usize| cell % side * side + cell / side;
        let about_other = |cell: usize| tiles.cells() - 1 - about_main(cell);
        let reflections: [&dyn Fn(usize) -> usize; 2] = [&about_main, &about_other];
        let reflected =
            reflections.into_iter().find(|reflected| reflected(tiles.home(0)) == tiles.home(0))?;
        for tile in 0..tiles.cells() {
            let home = tiles.home(tile);
            this.cells[home] = reflected(home) as u8;
            this.tiles[tile] = tile_at_home(tiles, reflected(home));
        }
        Some(this)
    }
}

fn tile_at_home(tiles: &Tiles, cell: usize) -> usize {
    (0..tiles.cells()).find(|&tile| tiles.home(tile) == cell).unwrap_or_default()
}

/// Carries groups from the goal with the blank first over to any goal of a square puzzle. The board is
/// flipped to bring the blank's corner nearest to its home, and the two then trade places.
fn groups_for_goal(groups: &[&[usize]], tiles: &Tiles) -> Partition {
    let (side, blank) = (tiles.cols(), tiles.home(0));
    let flipped = |line: usize, of_blank: usize| if 2 * of_blank >= side { side - 1 - line } else { line };
    let moved = |cell: usize| flipped(cell / side, blank / side) * side + flipped(cell % side, blank % side);
    let tile = |&cell: &usize| tile_at_home(tiles, if moved(cell) == blank { moved(0) } else { moved(cell) });
    groups.iter().map(|group| group.iter().map(tile).collect()).collect()
}

pub(super) struct Patterns {
    cells: usize,
    databases: Vec<Database>,
    mirror: Option<Mirror>,
}

impl Patterns {
    /// The largest sum among `images`, each of which has the cell of every tile.
    fn largest_sum<const IMAGES: usize>(&self, images: [&[u8; PLACES]; IMAGES]) -> u32 {
        // Every read of a large table misses the cache. Made one after another, the reads wait together.
        let mut entries = [[0; IMAGES]; PLACES];
        for (entries, database) in entries.iter_mut().zip(&self.databases) {
            *entries =
                images.map(|cell_of| rank::entry(database.tiles.iter().map(|&tile| cell_of[tile].into())));
        }
        let mut sums = [0; IMAGES];
        for (entries, database) in entries.iter().zip(&self.databases) {
            for (sum, &entry) in sums.iter_mut().zip(entries) {
                *sum += u32::from(database.moves[entry]);
            }
        }
        sums.into_iter().fold(0, u32::max)
    }
}

impl Heuristic<State> for Patterns {
    fn estimate(&self, state: &State) -> u32 {
        let (mut cell_of, mut mirrored) = ([0; PLACES], [0; PLACES]);
        for cell in 0..self.cells {
            cell_of[state.tile(cell)] = cell as u8;
        }
        let Some(mirror) = &self.mirror else { return self.largest_sum([&cell_of]) };
        for tile in 0..self.cells {
            mirrored[mirror.tiles[tile]] = mirror.cells[usize::from(cell_of[tile])];
        }
        self.largest_sum([&cell_of, &mirrored])
    }
}

/// Builds or loads each database once, for all the runs of a process.
pub(super) struct Library {
    cache: Option<PathBuf>,
    loaded: Mutex<HashMap<String, Arc<Vec<u8>>>>,
}

impl Library {
    pub fn new(cache: Option<PathBuf>) -> Self {
        Self { cache, loaded: Mutex::default() }
    }

    pub fn named(&self, named: &NamedPartition, tiles: &Tiles, setup: &Setup) -> Result<Patterns> {
        if tiles.size() != "4x4" {
            return Err(Error::Input(format!(
                "it is for 4x4 puzzles, not {}; name groups of your own, as in pdb(1 2 3, 4 5 6)",
                tiles.size()
            )));
        }
        Ok(Patterns {
            mirror: Mirror::new(tiles),
            ..self.patterns(groups_for_goal(named.groups, tiles), tiles, setup)?
        })
    }

    /// The databases that the heuristic's own name lists.
    pub fn typed(&self, tiles: &Tiles, setup: &Setup) -> Result<Patterns> {
        let partition = partition::read(setup.heuristic())?;
        match partition.iter().flatten().find(|&&tile| tile >= tiles.cells()) {
            Some(tile) => Err(Error::Input(format!("a {} puzzle has no tile {tile}", tiles.size()))),
            None => self.patterns(partition, tiles, setup),
        }
    }

    fn patterns(&self, partition: Partition, tiles: &Tiles, setup: &Setup) -> Result<Patterns> {
        if !tiles.has_unit_costs() {
            return Err(Error::Input("a pattern database counts moves, so it needs the cost `unit`".into()));
        }
        let name_of = |group: &Vec<usize>| {
            let homes = group.iter().map(|&tile| format!("-{}", tiles.home(tile)));
            format!("tiles-{}-blank-{}-cells{}", tiles.size(), tiles.home(0), String::from_iter(homes))
        };
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if !partition.iter().all(|group| loaded.contains_key(&name_of(group))) {
            check_memory(&partition, tiles, setup.memory())?;
            // Where each instance has a goal of its own, the databases would otherwise pile up.
            if loaded.len() >= MOST_KEPT {
                loaded.retain(|_, moves| Arc::strong_count(moves) > 1);
            }
        }
        let mut databases = Vec::new();
        for group in partition {
            let name = name_of(&group);
            if !loaded.contains_key(&name) {
                let entries = rank::entries(tiles.cells(), group.len()) as usize;
                check_room(entries as f64)?;
                let build = || {
                    setup.in_parallel(|| {
                        // The allocator takes room for each thread when that first asks for any.
                        rayon::broadcast(|_| std::hint::black_box(Box::new(0u8)));
                        check_room(entries as f64 + build::working_bytes(tiles, group.len()))?;
                        build::build(tiles, &group, setup)
                    })
                };
                let moves = cache::load_or_build(self.cache.as_deref(), &name, entries, setup, &build)?;
                loaded.insert(name.clone(), Arc::new(moves));
            }
            databases.push(Database { tiles: group, moves: loaded[&name].clone() });
        }
        Ok(Patterns { cells: tiles.cells(), databases, mirror: None })
    }
}

/// Asks the system for the memory first, since an allocation that fails would abort the process.
fn check_room(bytes: f64) -> Result<()> {
    const MARGIN: f64 = 1.1;
    let mut room = Vec::<u8>::new();
    let granted = room.try_reserve_exact((bytes * MARGIN) as usize);
    drop(std::hint::black_box(room));
    granted.map_err(|_| {
        Error::MemoryLimit(format!(
            "the system refuses the {} that a pattern database needs; allow the process more memory, or use smaller groups",
            ByteSize((bytes * MARGIN) as u64)
        ))
    })
}

/// The need is the same whether or not the databases are cached, so a plan runs on any machine or on none.
fn check_memory(partition: &Partition, tiles: &Tiles, memory: u64) -> Result<()> {
    let tables: f64 = partition.iter().map(|group| rank::entries(tiles.cells(), group.len())).sum();
    let largest = partition.iter().map(Vec::len).max().unwrap_or(0);
    let needed = tables + build::working_bytes(tiles, largest);
    if needed <= memory as f64 && largest <= build::MOST_TILES {
        return Ok(());
    }
    Err(Error::Input(match largest {
        ..=build::MOST_TILES => {
            let mebibytes = (needed / f64::from(1 << 20)).ceil();
            format!(
                "its databases need {mebibytes} MiB, but --memory is {}; raise it, or use smaller groups",
                ByteSize(memory)
            )
        }
        _ => format!(
            "its databases need {needed:.1e} bytes, and a group has at most {} tiles",
            build::MOST_TILES
        ),
    }))
}
