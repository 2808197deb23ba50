//! IDA* for any puzzle, on any number of threads, with exact node counts.
//!
//! [`lab`](crate::lab) adds A*, beam search and experiments. For IDA* alone, describe the puzzle as a [`Domain`] and call [`ida_star`]:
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
mod astar;
mod batch;
mod beam;
mod deepen;
mod domain;
mod ida;
mod kernel;
mod limits;
mod meter;
mod node;
mod outcome;
mod sample;
mod split;
mod survey;
mod table;
mod threads;
mod tree_size;
mod weight;

pub(crate) use algorithm::{Algorithm, Strategy};
pub(crate) use astar::astar;
pub(crate) use beam::beam;
pub(crate) use deepen::{Between, Counts, Pass, PassEnd, Run};
pub use domain::{Domain, Heuristic, Keyed};
pub(crate) use kernel::Search;
pub use limits::Limits;
pub(crate) use limits::{Clock, Pacer};
pub(crate) use node::Space;
pub use outcome::{Iteration, Outcome, Status};
pub(crate) use sample::Tree;
pub(crate) use survey::{Sampled, Survey, Surveying, Surveyor};
pub(crate) use table::{Memory, Table};
pub use threads::{Parallel, Threads};
pub(crate) use tree_size::{Sampling, TreeSize};
pub(crate) use weight::Weight;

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
    let search = Search { space: Space { domain, heuristic, weight: None }, best_first: false, memory: None };
    search.run(&Run::new(limits, threads), &mut |_, _| false)
}
