//! Admissible, since every colour with a region more than `d` steps away takes a move of its
//! own after the first `d`.

use super::{LowerBound, View};

pub(super) const NAME: &str = "deadlines";
pub(super) const DESCRIPTION: &str =
    "Each colour's last move comes no sooner than its farthest region, and no two share a move";

/// `deadlines`: each colour's last move comes no sooner than its farthest region.
#[derive(Clone, Copy, Debug)]
pub struct Deadlines;

impl LowerBound for Deadlines {
    #[inline(always)]
    fn estimate(&self, mut view: impl View) -> u32 {
        let (mut farther, mut steps, mut bound) = (view.colors(), 0, 0);
        while !farther.is_empty() {
            bound = bound.max(steps + farther.len());
            farther = view.colors_in(view.unseen());
            view.step();
            steps += 1;
        }
        bound
    }
}
