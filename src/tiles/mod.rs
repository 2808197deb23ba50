//! Sliding tiles, from 2×2 to 5×5. This module uses only the crate's public interface, so it is a
//! model for a domain of your own.
//!
//! ```
//! use idalab::tiles::Tiles;
//!
//! let mut registry = idalab::Registry::default();
//! registry.add_heuristic("corner", "Whether the last cell is wrong", |tiles: &Tiles, state| {
//!     let last = tiles.cells() - 1;
//!     u32::from(tiles.home(state.tile(last)) != last)
//! })?;
//! # Ok::<(), idalab::Error>(())
//! ```

mod best;
mod cells;
mod conflicts;
mod costs;
mod goals;
mod instances;
mod manhattan;
mod misplaced;
mod notation;
mod patterns;
mod places;
mod positions;
mod puzzle;
mod slides;

use std::path::PathBuf;
use std::sync::Arc;

use conflicts::Conflicts;
use manhattan::Manhattan;
use misplaced::Misplaced;
use patterns::{Library, NAMED_PARTITIONS};
pub use puzzle::{State, Tiles};

use crate::lab::{Definition, Lab, Setup};

pub(crate) fn lab() -> Lab<Tiles> {
    let chosen = std::env::var_os("IDALAB_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    lab_with_cache(chosen.or_else(|| Some(dirs::cache_dir()?.join("idalab"))))
}

/// `cache` is the folder in which pattern databases are kept between processes.
pub(crate) fn lab_with_cache(cache: Option<PathBuf>) -> Lab<Tiles> {
    let library = Arc::new(Library::new(cache));
    let mut lab = Lab::new("tiles", "Sliding tiles, such as the 8-puzzle and the 15-puzzle")
        .words("instance", "cells")
        .free_option("goal", goals::BLANK_FIRST, goals::spell)
        .stated_in_files("goal")
        .option("moves", &instances::MOVE_NAMES)
        .option("cost", &costs::COSTS)
        .stated_unless_default("cost")
        .reversible()
        .generator("3x3", instances::generate)
        .list_reader(instances::read)
        .file_option("list", &positions::LIST_KINDS)
        .plan(include_str!("../../data/plans/tiles.toml"))
        .best("conflicts")
        .best_by_instance(best::variants)
        .define(
            Definition::new("misplaced", misplaced::DESCRIPTION, |tiles: &Tiles, _| {
                Ok(Misplaced(tiles.clone()))
            })
            .consistent(),
        )
        .define(
            Definition::new("manhattan", manhattan::DESCRIPTION, |tiles: &Tiles, _| {
                Ok(Manhattan::new(tiles))
            })
            .consistent(),
        )
        .define(
            Definition::new("conflicts", conflicts::DESCRIPTION, |tiles: &Tiles, _| {
                Ok(Conflicts::new(tiles))
            })
            .consistent(),
        );
    for named in &NAMED_PARTITIONS {
        let library = library.clone();
        let make = move |tiles: &Tiles, setup: &Setup| library.named(named, tiles, setup);
        lab = lab.define(Definition::new(named.name, named.description, make).version(named.version));
    }
    let make = move |tiles: &Tiles, setup: &Setup| library.typed(tiles, setup);
    lab.define(Definition::new("pdb(T T,T)", patterns::DESCRIPTION, make).family(patterns::spell))
        .admissible()
}
