//! Admissible, since each colour that is left takes a move.

use super::{LowerBound, View};

pub(super) const NAME: &str = "colors";
pub(super) const DESCRIPTION: &str = "Colours left outside the flood";

/// `colors`: the colours left outside the flood.
#[derive(Clone, Copy, Debug)]
pub struct Colors;

impl LowerBound for Colors {
    #[inline(always)]
    fn estimate(&self, view: impl View) -> u32 {
        view.colors().len()
    }
}
