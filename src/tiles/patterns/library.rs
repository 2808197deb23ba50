//! Builds or loads each database once, for all the runs of a process.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use bytesize::ByteSize;

use super::super::puzzle::Tiles;
use super::database::Database;
use super::digits::{self, Digits};
use super::lookups::{Lookups, Patterns, Ranked};
use super::partition::{self, NamedPartition, Partition};
use super::table::Table;
use super::view::{self, Shape, View};
use super::{build, cache, rank};
use crate::lab::{Puzzle, Setup};
use crate::{Error, Result};

/// Past this many databases, those that no run is using are dropped.
const MOST_KEPT: usize = 64;

/// The order of a table's entries.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Layout {
    Digits,
    Ranked,
}

pub(in super::super) struct Library {
    cache: Option<PathBuf>,
    loaded: Mutex<HashMap<(String, Layout), Arc<Table>>>,
}

impl Library {
    pub fn new(cache: Option<PathBuf>) -> Self {
        Self { cache, loaded: Mutex::default() }
    }

    pub fn named(&self, named: &NamedPartition, tiles: &Tiles, setup: &Setup) -> Result<Patterns> {
        if tiles.size() != named.size {
            return Err(Error::Input(format!(
                "it is for {} puzzles, not {}; name groups of your own, as in pdb(1 2 3, 4 5 6)",
                named.size,
                tiles.size()
            )));
        }
        self.patterns(view::for_goal(named.groups, tiles), true, tiles, setup)
    }

    /// The databases that the heuristic's own name lists.
    pub fn typed(&self, tiles: &Tiles, setup: &Setup) -> Result<Patterns> {
        let (partition, has_mirror) = partition::read(setup.heuristic())?;
        if has_mirror && tiles.rows() != tiles.cols() {
            return Err(Error::Input(format!(
                "only a square puzzle has a mirror image, and this is {}",
                tiles.size()
            )));
        }
        match partition.iter().flatten().find(|&&tile| tile >= tiles.cells()) {
            Some(tile) => Err(Error::Input(format!("a {} puzzle has no tile {tile}", tiles.size()))),
            None => self.patterns(partition, has_mirror, tiles, setup),
        }
    }

    fn patterns(
        &self,
        partition: Partition,
        has_mirror: bool,
        tiles: &Tiles,
        setup: &Setup,
    ) -> Result<Patterns> {
        if !tiles.has_unit_costs() {
            return Err(Error::Input("a pattern database counts moves, so it needs the cost `unit`".into()));
        }
        let (size, cells) = (tiles.size(), tiles.cells());
        let is_small = partition.len() <= digits::MOST_GROUPS
            && partition.iter().all(|group| group.len() <= digits::MOST_TILES);
        let mirrored = has_mirror.then(|| view::mirrored(&partition, tiles)).flatten();
        let views_of = |groups: Partition| Vec::from_iter(groups.iter().map(|group| View::of(group, tiles)));
        let images = Vec::from_iter(std::iter::once(partition).chain(mirrored).map(views_of));
        let shapes = BTreeSet::from_iter(images.iter().flatten().map(|view| &view.shape));

        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let is_loaded = |layout| shapes.iter().all(|shape| loaded.contains_key(&(shape.name(&size), layout)));
        let layout = if is_small && is_loaded(Layout::Digits) {
            Layout::Digits
        } else if is_loaded(Layout::Ranked) {
            Layout::Ranked
        } else {
            let layout = layout_within_memory(&shapes, is_small, tiles, setup)?;
            // Where each instance has a goal of its own, the databases would otherwise pile up.
            if loaded.len() >= MOST_KEPT {
                loaded.retain(|_, table| Arc::strong_count(table) > 1);
            }
            for shape in shapes {
                if let Entry::Vacant(place) = loaded.entry((shape.name(&size), layout)) {
                    place.insert(Arc::new(self.table(shape, layout, tiles, setup)?));
                }
            }
            layout
        };
        let database =
            |view: View| Database { table: loaded[&(view.shape.name(&size), layout)].clone(), view };
        let images =
            Vec::from_iter(images.into_iter().map(|views| views.into_iter().map(database).collect()));
        Ok(Patterns(match layout {
            Layout::Digits => Lookups::Digits(Digits::new(&images, cells)),
            Layout::Ranked => Lookups::Ranked(Ranked { cells, images }),
        }))
    }

    fn table(&self, shape: &Shape, layout: Layout, tiles: &Tiles, setup: &Setup) -> Result<Table> {
        let (name, group_size) = (shape.name(&tiles.size()), shape.homes.len());
        let entries = rank::entries(tiles.cells(), group_size) as usize;
        let build = || setup.in_parallel(|| build::build(tiles, shape, setup));
        let ranked = cache::load_or_build(self.cache.as_deref(), &name, entries, setup, &build)?;
        match layout {
            Layout::Digits => setup.in_parallel(|| digits::spread(&ranked, tiles.cells(), group_size)),
            Layout::Ranked => Ok(ranked),
        }
    }
}

/// The need is the same whether or not the databases are cached, so a plan runs on any machine or on none.
fn layout_within_memory(
    shapes: &BTreeSet<&Shape>,
    is_small: bool,
    tiles: &Tiles,
    setup: &Setup,
) -> Result<Layout> {
    let (sizes, cells) = (shapes.iter().map(|shape| shape.homes.len()), tiles.cells());
    let largest = sizes.clone().max().unwrap_or(0);
    let building = build::working_bytes(tiles, largest);
    let needed = building + sizes.clone().map(|size| rank::entries(cells, size)).sum::<f64>();
    if largest > build::MOST_TILES {
        return Err(Error::Input(format!(
            "its databases need {needed:.1e} bytes, and a group has at most {} tiles",
            build::MOST_TILES
        )));
    }
    let (memory, mebibytes) = (setup.memory(), |bytes: f64| (bytes / f64::from(1 << 20)).ceil());
    let for_digits = building
        + rank::entries(cells, largest)
        + sizes.map(|size| digits::entries(cells, size)).sum::<f64>();
    if needed > memory as f64 {
        let quicker = if is_small {
            format!(", or {} MiB for quick lookups", mebibytes(for_digits))
        } else {
            String::new()
        };
        return Err(Error::Input(format!(
            "its databases need {} MiB{quicker}, but --memory is {}; raise it, or use smaller groups",
            mebibytes(needed),
            ByteSize(memory)
        )));
    }
    if is_small && for_digits > memory as f64 {
        setup.note(&format!(
            "With --memory {}MiB, these databases would have quicker lookups.",
            mebibytes(for_digits)
        ));
    }
    Ok(if is_small && for_digits <= memory as f64 { Layout::Digits } else { Layout::Ranked })
}
