//! Admissible, since it is below `untouched`.

use super::{Bound, Floods, Number};

pub(super) const NAME: &str = "untouched-minus-one";
pub(super) const DESCRIPTION: &str =
    "`untouched` with its well-known off-by-one, to show what one move of accuracy is worth";

/// `untouched-minus-one`: one less than [`Untouched`](super::Untouched).
#[derive(Clone, Copy, Debug)]
pub struct UntouchedMinusOne;

impl Bound for UntouchedMinusOne {
    fn value<F: Floods>(&self, floods: &mut F) -> F::Number {
        floods.untouched_colors().less(1.into())
    }
}
