//! Admissible, since no solution has a negative length.

use crate::flood::graph::{Flood, Graph};

pub(super) const NAME: &str = "zero";
pub(super) const DESCRIPTION: &str = "None: plain iterative deepening";

#[inline(always)]
pub(crate) fn estimate<const N: usize>(_: &Graph<N>, _: &Flood<N>) -> u32 {
    0
}
