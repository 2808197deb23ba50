//! Admissible, since every colour with a region more than `d` steps away takes a move of its
//! own after the first `d`.

use super::{LowerBound, RegionSet, View};

pub(super) const NAME: &str = "deadlines";
pub(super) const DESCRIPTION: &str =
    "Each colour's last move comes no sooner than its farthest region, and no two share a move";

/// `deadlines`: each colour's last move comes no sooner than its farthest region.
#[derive(Clone, Copy, Debug)]
pub struct Deadlines;

impl LowerBound for Deadlines {
    #[inline(always)]
    fn estimate(&self, mut view: impl View) -> u32 {
        let (mut steps, mut bound) = (0, view.colors().len());
        while !view.unseen().is_empty() {
            steps += 1;
            bound = bound.max(steps + view.colors_in(view.unseen()).len());
            view.step();
        }
        bound
    }
}
