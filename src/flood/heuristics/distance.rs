//! Admissible, since a move brings no region more than one step nearer.

use crate::flood::graph::{Flood, Graph};

pub(super) const NAME: &str = "distance";
pub(super) const DESCRIPTION: &str = "Steps to the farthest region";

#[inline(always)]
pub(crate) fn estimate<const N: usize>(graph: &Graph<N>, flood: &Flood<N>) -> u32 {
    let (mut flood, mut steps) = (*flood, 0);
    while !flood.border.is_empty() {
        graph.absorb_border(&mut flood);
        steps += 1;
    }
    steps
}
