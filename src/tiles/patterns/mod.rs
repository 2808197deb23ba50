//! Disjoint additive pattern databases (Korf and Felner, 2002).
//!
//! Admissible, since each database counts only the moves of its own tiles, and no tile is in two.
//! An *image* is one such partition. The estimate is the larger sum of the groups and of their mirror image.

mod build;
mod cache;
mod database;
mod digits;
mod library;
mod lookups;
mod partition;
mod rank;
mod table;
mod view;

pub(super) use library::Library;
pub(super) use partition::{NAMED_PARTITIONS, spell};

pub(super) const DESCRIPTION: &str =
    "Additive pattern databases for groups of tiles, as in pdb(1 2 3, 4 5 6 7 8) or pdb(1 2 3, 4 5, mirror)";
