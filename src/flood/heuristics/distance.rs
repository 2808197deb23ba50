//! Admissible, since a move brings no region more than one step nearer.

use super::{Bound, Floods, Mask, Number};

pub(super) const NAME: &str = "distance";
pub(super) const DESCRIPTION: &str = "Steps to the farthest region";

/// `distance`: the steps to the farthest region.
#[derive(Clone, Copy, Debug)]
pub struct Distance;

impl Bound for Distance {
    #[inline]
    fn value<F: Floods>(&self, floods: &mut F) -> F::Number {
        // The last step uncovers nothing, so it is counted and not taken.
        let mut steps = F::Number::from(0);
        steps.count(floods.has_border());
        while floods.has_unseen().any() {
            steps.count(floods.has_unseen());
            floods.step();
        }
        steps
    }
}
