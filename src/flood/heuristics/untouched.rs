//! Admissible, since it counts only some of the colours that are left.

use crate::bits::ones;
use crate::flood::graph::{Flood, Graph};
use crate::flood::regions::Cell;

pub(super) const NAME: &str = "untouched";
pub(super) const DESCRIPTION: &str =
    "Colours among the cells neither flooded nor beside a flooded cell: the classic HDU 4127 bound";

#[inline(always)]
pub(crate) fn estimate<const N: usize>(graph: &Graph<N>, flood: &Flood<N>) -> u32 {
    let mut untouched = graph.colors_in(&flood.unseen, flood.colors);
    let outside = flood.unseen | flood.border;
    for color in ones(flood.colors ^ untouched) {
        // The bound counts cells, and the far cells of a bordering region are untouched.
        (flood.border & graph.by_color[color]).for_each(
            #[inline(always)]
            |region| {
                let is_untouched = |cell: &Cell| cell.sides.iter().all(|&side| outside.contains(side.into()));
                untouched |= u64::from(graph.regions.cells_of(region).iter().any(is_untouched)) << color;
            },
        );
    }
    untouched.count_ones()
}
