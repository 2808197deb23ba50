//! Admissible, since both of its parts are.

use super::{colors, distance};
use crate::flood::graph::{Flood, Graph};

pub(super) const NAME: &str = "max";
pub(super) const DESCRIPTION: &str = "The larger of `colors` and `distance`";

#[inline(always)]
pub(crate) fn estimate<const N: usize>(graph: &Graph<N>, flood: &Flood<N>) -> u32 {
    colors::estimate(graph, flood).max(distance::estimate(graph, flood))
}
