//! Admissible, since both of its parts are.

use super::{Colors, Distance, LowerBound, View};

pub(super) const NAME: &str = "max";
pub(super) const DESCRIPTION: &str = "The larger of `colors` and `distance`";

/// `max`: the larger of [`Colors`] and [`Distance`].
#[derive(Clone, Copy, Debug)]
pub struct Max;

impl LowerBound for Max {
    #[inline(always)]
    fn estimate(&self, view: impl View) -> u32 {
        Colors.estimate(view).max(Distance.estimate(view))
    }
}
