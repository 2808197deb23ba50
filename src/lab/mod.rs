//! Your own puzzle in the lab, with every command and algorithm.
//!
//! Implement [`Domain`](crate::search::Domain), [`Keyed`](crate::search::Keyed) and [`Puzzle`].
//! Then name heuristics and say how to make or read instances in a [`Lab`], and give that to
//! [`Registry::add_domain`](crate::Registry::add_domain). `examples/own_puzzle.rs` does so in one
//! page. The built-in [tiles](crate::tiles) and [pancakes](crate::pancakes) use nothing else.

mod builder;
mod erased;
mod estimators;
mod facts;
mod generic;
mod input;
mod instance;
mod options;
mod picture;
mod puzzle;
mod record;
mod referee;
mod setup;
mod steps;
#[cfg(test)]
mod tests;
mod variant;
mod workbench;

pub use builder::Lab;
pub(crate) use erased::{
    About, AnyLab, Handout, Instance, InstanceFile, RandomKind, Shape, Stated, Workbench, short_hash,
};
pub(crate) use facts::{DomainFacts, VariantFacts};
pub use input::Input;
pub use options::Options;
pub(crate) use options::{Scope, SetKey};
pub(crate) use picture::Block;
pub use picture::Picture;
pub use puzzle::Puzzle;
pub(crate) use record::{Record, RunStatus, Solution, Stopwatch, Timings};
pub(crate) use referee::{ask_referee, confirm};
pub use setup::Setup;
pub(crate) use setup::{Bench, Watcher};
pub(crate) use variant::{BUILT_IN_PREFIX, Variant, check_name, read_variant};

pub use crate::random::Random;
