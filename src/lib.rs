//! A lab for heuristic search: an exact Flood-It solver, other puzzles and your own, and experiments
//! whose numbers can be published.
//!
//! | Module | What it gives |
//! |---|---|
//! | [`search`] | Algorithms for any puzzle, built-in or your own, with exact node counts |
//! | [`lab`] | Your own heuristic or puzzle, with every algorithm and command |
//! | [`flood`] | Boards, heuristics (built-in or your own), the solver with its own learning search, and the proof checker |
//! | [`frogs`] | Counts, solutions by number, samples and a shortest solution |
//! | [`tiles`], [`pancakes`] | Their positions, for heuristics of your own |
//! | [`experiment`] | Plans, and sweeps into folders of CSV that can be resumed |
//! | [`report`] | Statistics, plots and a page for such a folder |
//! | `cli` | The `idalab` commands for a [`Registry`] of yours. It needs the feature `cli`, which is on by default |
//!
//! What a better heuristic is worth on one board:
//!
//! ```
//! use idalab::flood::{Board, solve};
//! use idalab::search::{Limits, Threads};
//!
//! let board = Board::random(8, 8, 6, 1, 1)?;
//! let (limits, threads) = (Limits::default(), Threads::new(2));
//! let weak = solve(&board, &"colors".parse()?, &limits, &threads)?.outcome;
//! let strong = solve(&board, &"layers".parse()?, &limits, &threads)?.outcome;
//!
//! assert_eq!(weak.lower_bound, strong.lower_bound);
//! assert!(strong.expanded_before_last() < weak.expanded_before_last());
//! # Ok::<(), idalab::Error>(())
//! ```

// Some of the crate's private items serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod bits;
#[doc(hidden)]
pub mod calls;
#[cfg(feature = "cli")]
pub mod cli;
mod diagnose;
mod digest;
mod disk;
mod error;
pub mod experiment;
pub mod extreme;
pub mod flood;
#[cfg(test)]
mod form_tests;
pub mod frogs;
mod grid;
mod in_order;
mod input;
pub mod lab;
#[cfg(test)]
mod mutation_tests;
pub mod pancakes;
mod random;
mod registry;
pub mod report;
pub mod search;
mod sorting;
mod text;
pub mod tiles;
mod values;
mod words;

pub use error::{Error, Result};
pub use registry::Registry;

/// Keeps the manual's programs compiling.
#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/own-heuristics.md")]
#[doc = include_str!("../docs/own-algorithms.md")]
struct Manual;
