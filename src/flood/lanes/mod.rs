//! IDA* on hundreds of positions at once.
//!
//! Every node of a board asks the same questions of the same graph. So the sets are turned round: each region has
//! one bit, a *lane*, for each position, and one OR moves all their floods over an edge. The number of regions is
//! then the length of a loop, so this is compiled once for each instruction set, and not for each width.
//!
//! From the bottom up: `layout` is the board, `sets` has the passes over it, `view` is what a heuristic gets, and
//! `counter` is the search, over `queue` and `sleep`. `search::bulk` makes its counts those of the plain search.

mod board;
mod counter;
mod layout;
mod queue;
mod sets;
mod sleep;
mod view;

pub use board::LaneBoard;
pub(super) use board::LaneSearch;
pub(super) use counter::{HIGHEST_BOUND, Pruning};
pub use view::{Lanes, OnLanes};
