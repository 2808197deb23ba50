//! Admissible, since every colour with a region more than `d` steps away takes a move of its
//! own after the first `d`.

use crate::flood::graph::{Flood, Graph};

pub(super) const NAME: &str = "deadlines";
pub(super) const DESCRIPTION: &str =
    "Each colour's last move comes no sooner than its farthest region, and no two share a move";

#[inline(always)]
pub(crate) fn estimate<const N: usize>(graph: &Graph<N>, flood: &Flood<N>) -> u32 {
    let (mut flood, mut steps, mut bound) = (*flood, 0, 0);
    while flood.colors != 0 {
        bound = bound.max(steps + flood.colors.count_ones());
        flood.colors = graph.colors_in(&flood.unseen, flood.colors);
        graph.absorb_border(&mut flood);
        steps += 1;
    }
    bound
}
