//! Admissible, since every colour with a region more than `d` steps away takes a move of its
//! own after the first `d`.

use super::{Bound, Floods, Mask, Number};

pub(super) const NAME: &str = "deadlines";
pub(super) const DESCRIPTION: &str =
    "Each colour's last move comes no sooner than its farthest region, and no two share a move";

/// `deadlines`: each colour's last move comes no sooner than its farthest region.
#[derive(Clone, Copy, Debug)]
pub struct Deadlines;

impl Bound for Deadlines {
    #[inline]
    fn value<F: Floods>(&self, floods: &mut F) -> F::Number {
        let (mut steps, mut bound) = (F::Number::from(0), floods.colors_left());
        while floods.has_unseen().any() {
            // A position that has seen all stops counting, and its last step is in the bound already.
            steps.count(floods.has_unseen());
            bound = bound.max(steps + floods.unseen_colors());
            floods.step();
        }
        bound
    }
}
