//! Admissible, since each colour takes one finishing move, and a colour-blind step uncovers at
//! least as much as any other move.

use crate::flood::graph::{Flood, Graph};

pub(super) const NAME: &str = "layers";
pub(super) const DESCRIPTION: &str =
    "Finish colours when possible, else flood the whole border at once (Aaron and Simon Puchert's bound)";

#[inline(always)]
pub(crate) fn estimate<const N: usize>(graph: &Graph<N>, flood: &Flood<N>) -> u32 {
    let (colors, mut flood, mut steps) = (flood.colors.count_ones(), *flood, 0);
    graph.close(&mut flood);
    while flood.colors != 0 {
        step(graph, &mut flood);
        steps += 1;
    }
    colors + steps
}

/// A colour-blind step, from one closed position to the next.
#[inline(always)]
pub(crate) fn step<const N: usize>(graph: &Graph<N>, flood: &mut Flood<N>) {
    graph.absorb_border(flood);
    graph.close(flood);
}
