//! Admissible, since it is below `untouched`.

use super::untouched;
use crate::flood::graph::{Flood, Graph};

pub(super) const NAME: &str = "untouched-minus-one";
pub(super) const DESCRIPTION: &str =
    "`untouched` with its well-known off-by-one, to show what one move of accuracy is worth";

#[inline(always)]
pub(crate) fn estimate<const N: usize>(graph: &Graph<N>, flood: &Flood<N>) -> u32 {
    untouched::estimate(graph, flood).saturating_sub(1)
}
