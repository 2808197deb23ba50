//! Admissible, since no solution has a negative length.

use super::{Bound, Floods};

pub(super) const NAME: &str = "zero";
pub(super) const DESCRIPTION: &str = "None: plain iterative deepening";

/// `zero`: no estimate.
#[derive(Clone, Copy, Debug)]
pub struct Zero;

impl Bound for Zero {
    fn value<F: Floods>(&self, _: &mut F) -> F::Number {
        0.into()
    }
}
