//! The frog-swap puzzle: exact counts, any solution by its number, and a shortest one.
//!
//! ```
//! use idalab::frogs::{Paths, Puzzle, count};
//! use idalab::search::{Limits, Threads};
//!
//! let (puzzle, limits, threads) = (Puzzle::new(3, 3, 2)?, Limits::default(), Threads::new(2));
//! assert_eq!(count(&puzzle, &limits, &threads)?.solutions().to_string(), "3446284");
//!
//! let paths = Paths::new(&puzzle, &limits, &threads)?;
//! assert_eq!(paths.shortest().map(|moves| moves.len()), Some(18));
//!
//! let diamond = Puzzle::of_picture("LLL/L.R/RRR", None)?;
//! assert_eq!(count(&diamond, &limits, &threads)?.solutions().to_string(), "52");
//! # Ok::<(), idalab::Error>(())
//! ```

mod count;
mod domain;
pub(crate) mod graph;
mod grid;
mod lab;
mod layers;
mod moves;
mod notation;
mod paths;
mod picture;
#[cfg(test)]
mod picture_tests;
mod puzzle;
pub(crate) mod rows;
mod rules;
mod shortest;
mod stream;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use count::count_on;
pub use count::{Count, count};
pub use domain::Frogs;
pub use grid::Position;
pub(crate) use lab::lab;
pub(crate) use layers::check_clock;
pub use notation::Move;
pub(crate) use notation::{draw, spell};
pub use num_bigint::BigUint;
pub use paths::Paths;
pub(crate) use puzzle::Counts;
pub use puzzle::{Jump, Leap, MAX_CELLS, Notation, Puzzle};
pub use rules::Rules;
pub use shortest::shortest;
