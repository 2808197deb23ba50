//! Admissible, since it is below `untouched`.

use super::{LowerBound, Untouched, View};

pub(super) const NAME: &str = "untouched-minus-one";
pub(super) const DESCRIPTION: &str =
    "`untouched` with its well-known off-by-one, to show what one move of accuracy is worth";

/// `untouched-minus-one`: one less than [`Untouched`].
#[derive(Clone, Copy, Debug)]
pub struct UntouchedMinusOne;

impl LowerBound for UntouchedMinusOne {
    #[inline(always)]
    fn estimate(&self, view: impl View) -> u32 {
        Untouched.estimate(view).saturating_sub(1)
    }
}
