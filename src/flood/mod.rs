//! Flood-It: boards, their files, the heuristics and the exact solver.
//!
//! ```
//! use idalab::flood::{parse_boards, solve};
//! use idalab::search::{Limits, Threads};
//!
//! let board = &parse_boards("012\n112\n221")?[0];
//! let answer = solve(board, &"best".parse()?, &Limits::default(), &Threads::new(1))?;
//! assert!(answer.optimal);
//! assert_eq!(answer.outcome.moves, Some(vec![1, 2, 1]));
//! # Ok::<(), idalab::Error>(())
//! ```

mod adjacency;
mod admissible;
mod beam;
mod board;
mod bounded;
mod domain;
mod edits;
mod evidence;
pub(crate) mod formats;
mod generate;
mod graph;
pub mod heuristics;
mod host;
mod instance;
mod lanes;
mod learn;
mod parts;
mod picture;
mod position;
mod proof;
mod regions;
mod small;
mod solve;
mod solver;
pub(crate) mod supply;
mod switches;
#[cfg(test)]
mod tests;

pub use crate::lab::variant::Variant;
pub use admissible::{Overestimate, find_overestimate};
pub use board::{Board, Color, MAX_CELLS, MAX_COLORS};
pub use formats::{parse_boards, read_boards};
pub(crate) use generate::check_kind;
#[doc(hidden)]
pub use learn::Pace;
pub use position::Position;
pub use proof::{Proved, verify_proof};
pub use regions::RegionGraph;
pub(crate) use regions::Regions;
pub use solve::{Answer, heuristic_on_lanes, solve, solve_at_pace, solve_without_lanes};
pub(crate) use supply::lab;
