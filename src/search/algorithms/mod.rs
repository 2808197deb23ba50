//! The built-in algorithms. They use only the public interface, so each is a model for one of your own.
//!
//! ```
//! use idalab::search::algorithms::{AStar, Beam};
//! use idalab::search::{Algorithm, Domain, Keyed, Limits, Space, Threads};
//!
//! /// Reach 100 from 1 by adding one or doubling.
//! struct Hundred;
//!
//! impl Domain for Hundred {
//!     type State = u32;
//!     type Move = char;
//!
//!     fn start(&self) -> u32 {
//!         1
//!     }
//!
//!     fn is_goal(&self, number: &u32) -> bool {
//!         *number == 100
//!     }
//!
//!     fn children(&self, number: &u32, mut child: impl FnMut(char, u32, u32)) {
//!         child('+', number + 1, 1);
//!         child('*', number * 2, 1);
//!     }
//! }
//!
//! impl Keyed for Hundred {
//!     type Key = u32;
//!
//!     fn key(&self, number: &u32) -> u32 {
//!         *number
//!     }
//! }
//!
//! let doublings = |number: &u32| (100 / number).max(1).ilog2();
//! let (space, limits, threads) = (Space::new(&Hundred, &doublings), Limits::default(), Threads::new(1));
//! assert_eq!(AStar.search(&space, "", &limits, &threads)?.lower_bound, 8);
//! assert_eq!(Beam.search(&space, "beam=50", &limits, &threads)?.moves.map(|moves| moves.len()), Some(8));
//! # Ok::<(), idalab::Error>(())
//! ```

mod astar;
mod bae;
mod beam;
mod best_first;
mod bts;
mod greedy;
mod ida_star;
mod lists;

pub use astar::AStar;
pub use bae::Bae;
pub use beam::Beam;
pub use bts::Bts;
pub use greedy::Greedy;
pub use ida_star::IdaStar;
