//! Flood-It's heuristics, and the interface against which they and yours are written.
//!
//! Implement [`LowerBound`] over a [`View`] of a position, and name it with
//! [`Registry::add_lower_bound`](crate::Registry::add_lower_bound). Each built-in heuristic here is a
//! model to copy, and a part to call.
//!
//! ```
//! use idalab::flood::find_overestimate;
//! use idalab::flood::heuristics::{Distance, LowerBound, View};
//!
//! /// Finishing moves keep an optimum, so play them and measure the distance from there.
//! struct Prompt;
//!
//! impl LowerBound for Prompt {
//!     #[inline(always)]
//!     fn estimate(&self, mut view: impl View) -> u32 {
//!         view.finish() + Distance.estimate(view)
//!     }
//! }
//!
//! let mut registry = idalab::Registry::default();
//! registry.add_lower_bound("prompt", "Finishing moves, and the distance after them", Prompt)?;
//! assert!(find_overestimate(&registry.variant("prompt")?).is_none());
//! # Ok::<(), idalab::Error>(())
//! ```

mod catalog;
mod chosen;
mod colors;
mod compiled;
mod deadlines;
mod distance;
pub(super) mod layers;
mod max;
mod sets;
mod untouched;
mod untouched_minus_one;
mod view;
mod zero;

pub(crate) use catalog::Catalog;
pub(crate) use chosen::Heuristic;
pub use colors::Colors;
pub(super) use compiled::Estimator;
pub use deadlines::Deadlines;
pub use distance::Distance;
pub use layers::Layers;
pub use max::Max;
pub use sets::{ColorSet, RegionSet};
pub use untouched::Untouched;
pub use untouched_minus_one::UntouchedMinusOne;
pub(super) use view::GraphView;
pub use view::{LowerBound, View};
pub use zero::Zero;
