//! Admissible, since a move brings no region more than one step nearer.

use super::{LowerBound, RegionSet, View};

pub(super) const NAME: &str = "distance";
pub(super) const DESCRIPTION: &str = "Steps to the farthest region";

/// `distance`: the steps to the farthest region.
#[derive(Clone, Copy, Debug)]
pub struct Distance;

impl LowerBound for Distance {
    #[inline(always)]
    fn estimate(&self, mut view: impl View) -> u32 {
        // The last step uncovers nothing, so it is counted and not taken.
        let mut steps = u32::from(!view.border().is_empty());
        while !view.unseen().is_empty() {
            view.step();
            steps += 1;
        }
        steps
    }
}
