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

mod colors;
mod compiled;
mod deadlines;
mod distance;
mod evaluator;
pub(super) mod layers;
mod max;
mod positions;
mod sets;
mod untouched;
mod untouched_minus_one;
mod view;
mod zero;

pub use colors::Colors;
pub(super) use compiled::Compiled;
pub(crate) use compiled::{define_bound, define_function};
pub use deadlines::Deadlines;
pub use distance::Distance;
pub(super) use evaluator::Evaluator;
pub use layers::Layers;
pub use max::Max;
pub use sets::{ColorSet, RegionSet};
pub use untouched::Untouched;
pub use untouched_minus_one::UntouchedMinusOne;
pub(super) use view::GraphView;
pub use view::{LowerBound, View};
pub use zero::Zero;

use crate::lab::{HeuristicPart, Trust};

/// A built-in heuristic is a file in this folder and a line here.
pub(super) fn built_in() -> impl Iterator<Item = HeuristicPart> {
    let definitions = [
        define_bound(zero::NAME, zero::DESCRIPTION, Zero),
        define_bound(untouched_minus_one::NAME, untouched_minus_one::DESCRIPTION, UntouchedMinusOne),
        define_bound(untouched::NAME, untouched::DESCRIPTION, Untouched),
        define_bound(colors::NAME, colors::DESCRIPTION, Colors),
        define_bound(distance::NAME, distance::DESCRIPTION, Distance),
        define_bound(max::NAME, max::DESCRIPTION, Max),
        define_bound(deadlines::NAME, deadlines::DESCRIPTION, Deadlines),
        define_bound(layers::NAME, layers::DESCRIPTION, Layers),
    ];
    definitions.into_iter().map(|mut definition| {
        definition.part.trust = Trust::Admissible;
        definition.part
    })
}
