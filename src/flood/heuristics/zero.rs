//! Admissible, since no solution has a negative length.

use super::{LowerBound, View};

pub(super) const NAME: &str = "zero";
pub(super) const DESCRIPTION: &str = "None: plain iterative deepening";

/// `zero`: no estimate.
#[derive(Clone, Copy, Debug)]
pub struct Zero;

impl LowerBound for Zero {
    #[inline(always)]
    fn estimate(&self, _: impl View) -> u32 {
        0
    }
}
