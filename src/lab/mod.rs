//! Your own puzzle in the lab, with every command and algorithm.
//!
//! Implement [`Domain`](crate::search::Domain), [`Keyed`](crate::search::Keyed) and [`Puzzle`].
//! Then name heuristics and say how to make or read instances in a [`Lab`], and give that to
//! [`Registry::add_domain`](crate::Registry::add_domain). `examples/own_puzzle.rs` does so in one
//! page. The built-in [tiles](crate::tiles) and [pancakes](crate::pancakes) use nothing else.

mod algorithms;
mod any_lab;
mod arguments;
mod builder;
mod catalog;
mod census;
mod definition;
mod erased;
mod evidence;
mod facts;
mod generic;
mod guides;
mod input;
mod instance;
mod judge;
mod lists;
mod optimal;
mod options;
mod parts;
mod picture;
mod puzzle;
mod record;
mod referee;
mod runner;
mod scene;
pub(crate) mod setup;
mod spelling;
mod steps;
#[cfg(test)]
mod tests;
pub(crate) mod variant;

pub(crate) use algorithms::{AlgorithmPart, Host, built_in as built_in_algorithms};
pub(crate) use any_lab::{AnyLab, DomainInfo, Supply};
pub use builder::Lab;
pub(crate) use catalog::{Catalog, check_name, taken};
use census::Census;
pub use definition::{Definition, Estimator};
pub(crate) use definition::{HeuristicPart, Maker, Trust};
pub(crate) use erased::{Explorer, Handout, Instance, InstanceFile, RandomKind, Shape, Stated, short_hash};
pub(crate) use evidence::{CertificateFile, Certificates, Certified, Check, Instances, Replayed, Replays};
pub(crate) use facts::{DomainFacts, VariantFacts, is_default};
pub use input::Input;
pub(crate) use judge::{Ending, judge};
pub use lists::{List, Lists};
pub(crate) use optimal::{Counted, OptimalSolutions, Spacing};
pub use options::Options;
pub(crate) use options::{Scope, SetKey};
pub(crate) use parts::Parts;
pub(crate) use picture::Block;
pub use picture::Picture;
pub use puzzle::{Puzzle, Reversible};
pub use record::RunStatus;
pub(crate) use record::{Judgement, Record, Solution, Timings};
pub(crate) use referee::{Truth, UNCHECKED, limit_on_referee};
pub(crate) use runner::{Searched, run};
pub(crate) use scene::Scene;
pub use setup::Setup;
pub(crate) use setup::{Bench, Watcher};
pub(crate) use spelling::{RETIRED_MARK, Spelling};
pub(crate) use variant::{Origin, Standing, Variant};

pub use crate::random::Random;
