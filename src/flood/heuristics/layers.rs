//! Admissible, since each colour takes one finishing move, and a colour-blind step uncovers at
//! least as much as any other move.

use super::{LowerBound, View};

pub(super) const NAME: &str = "layers";
pub(super) const DESCRIPTION: &str =
    "Finish colours when possible, else flood the whole border at once (Aaron and Simon Puchert's bound)";

/// `layers`: finishing moves where there are any, and colour-blind steps between them.
#[derive(Clone, Copy, Debug)]
pub struct Layers;

impl LowerBound for Layers {
    #[inline(always)]
    fn estimate(&self, mut view: impl View) -> u32 {
        let mut moves = view.colors().len();
        view.finish();
        while !view.colors().is_empty() {
            step(&mut view);
            moves += 1;
        }
        moves
    }
}

/// A colour-blind step, from one closed position to the next.
#[inline(always)]
pub(crate) fn step(view: &mut impl View) {
    view.step();
    view.finish();
}
