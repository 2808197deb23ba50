//! Admissible, since it counts only some of the colours that are left.

use super::{Bound, Floods};

pub(super) const NAME: &str = "untouched";
pub(super) const DESCRIPTION: &str =
    "Colours among the cells neither flooded nor beside a flooded cell: the classic HDU 4127 bound";

/// `untouched`: the colours among the cells neither flooded nor beside a flooded cell.
#[derive(Clone, Copy, Debug)]
pub struct Untouched;

impl Bound for Untouched {
    fn value<F: Floods>(&self, floods: &mut F) -> F::Number {
        floods.untouched_colors()
    }
}
