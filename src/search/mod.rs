//! Search algorithms for any puzzle, with exact node counts.
//!
//! [`algorithms`] has the built-in ones, [`Algorithm`] takes yours, and [`lab`](crate::lab) adds
//! experiments. For parallel IDA* alone, describe the puzzle as a [`Domain`]
//! and call [`ida_star`]:
//!
//! ```
//! use idalab::search::{Domain, Limits, Threads, ida_star};
//!
//! /// Reach 10 from 1 by adding one or doubling.
//! struct Ten;
//!
//! impl Domain for Ten {
//!     type State = u32;
//!     type Move = char;
//!
//!     fn start(&self) -> u32 {
//!         1
//!     }
//!
//!     fn is_goal(&self, number: &u32) -> bool {
//!         *number == 10
//!     }
//!
//!     fn children(&self, number: &u32, mut child: impl FnMut(char, u32, u32)) {
//!         child('+', number + 1, 1);
//!         child('*', number * 2, 1);
//!     }
//! }
//!
//! let outcome = ida_star(&Ten, &|_: &u32| 0, &Limits::default(), &Threads::new(2));
//! assert_eq!(outcome.moves, Some(vec!['+', '*', '+', '*']));
//! assert_eq!(outcome.expanded_before_last(), 11);
//! ```

mod algorithm;
pub mod algorithms;
mod batches;
mod bulk;
pub(crate) mod cheapest;
mod counter;
mod crew;
mod depth_first;
mod domain;
mod expander;
mod forest;
mod frontier;
mod heuristic;
mod kernel;
mod limits;
mod meter;
mod node;
mod outcome;
mod parameter;
mod pass;
mod passes;
mod run;
mod sample;
mod space;
mod split;
mod survey;
mod table;
mod threads;
pub(crate) mod trace;
mod tree_count;
mod tree_size;
pub(crate) mod ways;
mod weight;

pub(crate) use algorithm::search_with;
pub use algorithm::{About, Algorithm};
pub(crate) use crew::Crew;
pub use domain::{Domain, Keyed};
pub(crate) use forest::{Bulk, Counted, Forest};
pub(crate) use heuristic::{Afresh, Largest, unrounded};
pub use heuristic::{Carrying, Heuristic, round_up};
pub use limits::Limits;
pub(crate) use limits::{Clock, Pacer};
pub use node::{Node, NodeOf};
pub(crate) use outcome::Counts;
pub use outcome::{Iteration, Outcome, Status};
pub use parameter::{Choices, Parameter};
pub use passes::{ORDER, Passed, Passes, TABLE};
pub(crate) use run::Closing;
pub use run::{Found, Run};
pub(crate) use sample::Tree;
pub use space::Space;
pub(crate) use survey::{Sampled, Survey, Surveying, Surveyor};
use table::{Memory, Table};
pub use threads::{Parallel, Threads};
pub(crate) use tree_size::{Sampling, TreeSize};
pub use weight::{Rank, Weight};

/// Finds a cheapest solution, provided that `heuristic` never overestimates.
///
/// The solution and every count are the same on any number of threads. A puzzle with cycles
/// and no solution ends only at a limit, or at [`Domain::cost_ceiling`].
pub fn ida_star<D: Domain, H: Heuristic<D::State>>(
    domain: &D,
    heuristic: &H,
    limits: &Limits,
    threads: &Threads,
) -> Outcome<D::Move> {
    plain_ida_star(&Space::new(domain, heuristic), Run::new(&Crew::new(limits, threads)))
}

/// IDA* without options, which needs no keys.
pub(crate) fn plain_ida_star<D: Domain>(space: &Space<D>, run: Run) -> Outcome<D::Move> {
    run.search(space, |run| algorithms::IdaStar::deepen(Passes::plain(space), run))
}
