//! Flood-It's heuristics, and the interface against which they and yours are written.
//!
//! Implement [`Bound`] over [`Floods`], or [`LowerBound`] over a [`View`] if you need single regions. Name either with
//! [`Registry::add_lower_bound`](crate::Registry::add_lower_bound). Each built-in heuristic here is a
//! model to copy, and a part to call.
//!
//! ```
//! use idalab::flood::find_overestimate;
//! use idalab::flood::heuristics::{Bound, Distance, Floods};
//!
//! /// Finishing moves keep an optimum, so play them and measure the distance from there.
//! struct Prompt;
//!
//! impl Bound for Prompt {
//!     fn value<F: Floods>(&self, floods: &mut F) -> F::Number {
//!         floods.finish() + Distance.value(floods)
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
mod floods;
mod layers;
mod max;
mod positions;
mod sets;
mod single;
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
pub use floods::{Bound, Floods, Mask, Number};
pub use layers::Layers;
pub use max::Max;
pub use sets::{ColorSet, RegionSet};
pub use untouched::Untouched;
pub use untouched_minus_one::UntouchedMinusOne;
pub(super) use view::GraphView;
pub use view::{LowerBound, View};
pub use zero::Zero;

// For the Python package.
#[doc(hidden)]
pub use {
    super::lanes::{LaneBoard, Lanes, OnLanes},
    crate::bits::{LANES, LaneNumbers, LaneSet},
    compiled::WithLanes,
};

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
