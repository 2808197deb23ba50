//! A lab for heuristic search: an exact Flood-It solver, the frog-swap puzzle, and experiments
//! whose numbers can be published, all on one parallel IDA*.
//!
//! | Module | What it gives |
//! |---|---|
//! | [`search`] | IDA* for any puzzle, on any number of threads, with exact node counts |
//! | [`flood`] | Boards, heuristics (built-in or your own), the solver and the proof checker |
//! | [`frogs`] | Counts, solutions by number, samples and a shortest solution |
//! | [`experiment`] | Plans, and sweeps into folders of CSV that can be resumed |
//! | [`report`] | Statistics, plots and a page for such a folder |
//! | [`cli`] | The `idalab` commands, with your own heuristics if you like |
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

mod bits;
pub mod cli;
mod digest;
mod disk;
mod error;
pub mod experiment;
pub mod flood;
pub mod frogs;
mod in_order;
pub mod lab;
pub mod pancakes;
mod random;
mod registry;
pub mod report;
pub mod search;
mod text;
pub mod tiles;
mod values;
mod words;

pub use error::{Error, Result};
pub use registry::Registry;
