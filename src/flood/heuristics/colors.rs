//! Admissible, since each colour that is left takes a move.

use super::{Bound, Floods};

pub(super) const NAME: &str = "colors";
pub(super) const DESCRIPTION: &str = "Colours left outside the flood";

/// `colors`: the colours left outside the flood.
#[derive(Clone, Copy, Debug)]
pub struct Colors;

impl Bound for Colors {
    fn value<F: Floods>(&self, floods: &mut F) -> F::Number {
        floods.colors_left()
    }
}
