//! Admissible, since both of its parts are.

use super::{Bound, Colors, Distance, Floods, Number};

pub(super) const NAME: &str = "max";
pub(super) const DESCRIPTION: &str = "The larger of `colors` and `distance`";

/// `max`: the larger of [`Colors`] and [`Distance`].
#[derive(Clone, Copy, Debug)]
pub struct Max;

impl Bound for Max {
    #[inline]
    fn value<F: Floods>(&self, floods: &mut F) -> F::Number {
        Colors.value(floods).max(Distance.value(floods))
    }
}
