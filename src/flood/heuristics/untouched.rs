//! Admissible, since it counts only some of the colours that are left.

use super::{LowerBound, RegionSet, View};
use crate::flood::Color;

pub(super) const NAME: &str = "untouched";
pub(super) const DESCRIPTION: &str =
    "Colours among the cells neither flooded nor beside a flooded cell: the classic HDU 4127 bound";

/// `untouched`: the colours among the cells neither flooded nor beside a flooded cell.
#[derive(Clone, Copy, Debug)]
pub struct Untouched;

impl LowerBound for Untouched {
    #[inline(always)]
    fn estimate(&self, view: impl View) -> u32 {
        let mut untouched = view.colors().len();
        for color in view.finishable().iter() {
            untouched -= u32::from(!has_far_cell(view, color));
        }
        untouched
    }
}

/// The bound counts cells, and the far cells of a bordering region are untouched.
#[inline(always)]
fn has_far_cell(view: impl View, color: Color) -> bool {
    let (position, outside) = (view.position(), view.outside());
    let mut is_found = false;
    (view.border() & view.of_color(color)).for_each(
        #[inline(always)]
        |region| {
            is_found |= position.cells(region).any(|sides| sides.iter().all(|&side| outside.contains(side)))
        },
    );
    is_found
}
