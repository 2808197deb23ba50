//! `+learn`: IDA* that learns why subtrees fail.
//!
//! In a closed position no colour can be finished. Every solution spends one finishing move on
//! each colour; its other moves are *slack*, and the slack that a position needs depends on its
//! unseen set alone. A larger unseen set never needs less. So a *nogood*, a closed set of regions
//! that needs more than `k` slack, refutes every position with `k` left whose unseen set holds
//! it, in any iteration and on any thread. A set is closed if it has a region of every colour that
//! touches it.
//!
//! From the top down: `driver` chooses the bounds and runs `beam`; `pass` is one iteration, with its
//! `team` of threads; `worker` is one thread's depth-first search over `frame`s; `store` keeps the
//! nogoods of all, on a `shelf` with a `list` for each slack.

mod algorithm;
mod beam;
mod count;
mod driver;
mod frame;
mod landmarks;
mod list;
mod log;
mod nogood;
mod pass;
mod room;
mod shelf;
mod store;
mod task;
mod team;
mod tuning;
mod usage;
mod worker;

pub(super) use algorithm::{algorithm, optimal_ways};
pub(crate) use log::ProofLog;
pub use tuning::Pace;
pub(crate) use tuning::Tuning;
