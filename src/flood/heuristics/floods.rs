//! The interface of a heuristic that is written once, and serves one position or hundreds at a time.

use std::ops::{Add, AddAssign, BitAnd, BitOr, Not};

use super::sets::Sealed;
use crate::bits::{LaneNumbers, LaneSet};
use crate::flood::Color;
use crate::flood::lanes::Lanes;

/// A Flood-It heuristic that IDA* can ask about hundreds of positions at once. Every one is also a
/// [`LowerBound`](super::LowerBound), and so serves all other searches.
pub trait Bound: Send + Sync + 'static {
    /// For each position, at most the number of moves that are left. The floods are yours to play on.
    fn value<F: Floods>(&self, floods: &mut F) -> F::Number;
}

/// Positions of one board, which all do the same thing at once. Clone them to try something out.
///
/// Each of the board's one-coloured regions is flooded, on the border of the flood, or unseen. Some positions may be
/// solved, and stay so whatever is played.
pub trait Floods: Sealed + Clone {
    /// A truth value for each position.
    type Mask: Mask;
    /// A number for each position.
    type Number: Number<Mask = Self::Mask>;

    /// How many colours the board has.
    fn palette(&self) -> Color;

    /// Where a colour has yet to be finished.
    fn unsolved(&mut self) -> Self::Mask;

    /// Where a region is on the border. That differs from [`unsolved`](Self::unsolved) only after a step.
    fn has_border(&mut self) -> Self::Mask;

    /// Where a region is unseen.
    fn has_unseen(&mut self) -> Self::Mask;

    /// The colours that have yet to be finished.
    fn colors_left(&mut self) -> Self::Number;

    /// The colours that have an unseen region, and so cannot be finished by the next move.
    fn unseen_colors(&mut self) -> Self::Number;

    /// The colours of the cells that neither are flooded nor lie beside a flooded cell.
    fn untouched_colors(&mut self) -> Self::Number;

    /// Plays a colour where it is on the border, and says where that is.
    fn play(&mut self, color: Color) -> Self::Mask;

    /// Plays finishing moves until there is none, and counts them. Some shortest solution starts so.
    fn finish(&mut self) -> Self::Number;

    /// A colour-blind step: floods the whole border, which no move can outdo. It finishes no colour.
    fn step(&mut self);

    /// Each position plays the colours that it can finish now, or else takes a step. Says where it was a step.
    /// This is quicker than [`finish`](Self::finish) and [`step`](Self::step) by turns, where positions wait for each other.
    fn advance(&mut self) -> Self::Mask;
}

/// A truth value for each position. `&`, `|` and `!` work position by position.
pub trait Mask: Sealed + Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    /// Whether any position has it.
    fn any(self) -> bool;
}

/// A whole number for each position. `+` works position by position, and `into()` gives all the same number.
pub trait Number:
    Sealed + Copy + From<u32> + Add<Output = Self> + Add<u32, Output = Self> + AddAssign
{
    /// Its kind of truth value.
    type Mask: Mask;

    /// Adds one where `mask` holds.
    fn count(&mut self, mask: Self::Mask);

    /// It where `mask` holds, and elsewhere `other`.
    #[must_use]
    fn select(self, mask: Self::Mask, other: Self) -> Self;

    /// The difference, or 0 where that would be negative.
    #[must_use]
    fn less(self, other: Self) -> Self;

    /// The larger of the two.
    #[must_use]
    fn max(self, other: Self) -> Self;

    /// The smaller of the two.
    #[must_use]
    fn min(self, other: Self) -> Self;
}

impl Sealed for Lanes {}
impl Sealed for LaneSet {}
impl Sealed for LaneNumbers {}

/// Passes calls on to the methods of the same names.
macro_rules! same {
    ($($method:ident -> $result:ty,)*) => {$(
        #[inline]
        fn $method(&mut self) -> $result {
            Lanes::$method(self)
        }
    )*};
}

impl Floods for Lanes {
    type Mask = LaneSet;
    type Number = LaneNumbers;

    fn palette(&self) -> Color {
        Lanes::palette(self) as Color
    }

    fn play(&mut self, color: Color) -> LaneSet {
        Lanes::play(self, color.into())
    }

    same! {
        unsolved -> LaneSet,
        has_border -> LaneSet,
        has_unseen -> LaneSet,
        colors_left -> LaneNumbers,
        unseen_colors -> LaneNumbers,
        untouched_colors -> LaneNumbers,
        finish -> LaneNumbers,
        step -> (),
        advance -> LaneSet,
    }
}

impl Mask for LaneSet {
    #[inline]
    fn any(self) -> bool {
        !self.is_empty()
    }
}

impl Number for LaneNumbers {
    type Mask = LaneSet;

    #[inline]
    fn count(&mut self, mask: LaneSet) {
        LaneNumbers::count(self, mask);
    }

    #[inline]
    fn max(mut self, other: Self) -> Self {
        self.replace(other.above(&self), &other);
        self
    }

    #[inline]
    fn min(mut self, other: Self) -> Self {
        self.replace(self.above(&other), &other);
        self
    }

    #[inline]
    fn select(mut self, mask: LaneSet, other: Self) -> Self {
        self.replace(!mask, &other);
        self
    }

    #[inline]
    fn less(mut self, other: Self) -> Self {
        self.subtract(&other);
        self
    }
}
