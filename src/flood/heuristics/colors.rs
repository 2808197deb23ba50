//! Admissible, since each colour that is left takes a move.

use crate::flood::graph::{Flood, Graph};

pub(super) const NAME: &str = "colors";
pub(super) const DESCRIPTION: &str = "Colours left outside the flood";

#[inline(always)]
pub(crate) fn estimate<const N: usize>(_: &Graph<N>, flood: &Flood<N>) -> u32 {
    flood.colors.count_ones()
}
