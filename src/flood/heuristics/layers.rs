//! Admissible, since each colour takes one finishing move, and a colour-blind step uncovers at
//! least as much as any other move.

use super::{Bound, Floods, Mask, Number};

pub(super) const NAME: &str = "layers";
pub(super) const DESCRIPTION: &str =
    "Finish colours when possible, else flood the whole border at once (Aaron and Simon Puchert's bound)";

/// `layers`: finishing moves where there are any, and colour-blind steps between them.
#[derive(Clone, Copy, Debug)]
pub struct Layers;

impl Bound for Layers {
    #[inline]
    fn value<F: Floods>(&self, floods: &mut F) -> F::Number {
        let mut moves = floods.colors_left();
        while floods.has_unseen().any() {
            moves.count(floods.advance());
        }
        moves
    }
}
