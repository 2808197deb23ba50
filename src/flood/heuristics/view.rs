//! The interface of a heuristic that looks at the regions of one position.

use super::floods::Bound;
use super::sets::{ColorSet, RegionSet, Sealed};
use crate::bits::{Bits, LaneNumbers};
use crate::flood::graph::{Flood, Graph};
use crate::flood::lanes::Lanes;
use crate::flood::{Color, Position};

/// A Flood-It heuristic on one position at a time. A [`Bound`] is several times as fast, but sees no single region.
pub trait LowerBound: Send + Sync + 'static {
    /// At most the number of moves that are left. The view is yours to play on.
    ///
    /// Mark it `#[inline(always)]`, and likewise any function or closure of yours that uses the
    /// view. Without that it gives the same values, but several times more slowly.
    fn estimate(&self, view: impl View) -> u32;

    #[doc(hidden)]
    const ON_LANES: Option<fn(&Self, &mut Lanes) -> LaneNumbers> = None;
}

impl<B: Bound> LowerBound for B {
    const ON_LANES: Option<fn(&Self, &mut Lanes) -> LaneNumbers> = Some(B::value);

    #[inline(always)]
    fn estimate(&self, view: impl View) -> u32 {
        view.value_of(self)
    }
}

/// A position to look at and to play on. Copy it to try something out.
///
/// Each of the board's one-coloured regions is flooded, on the border of the flood, or unseen.
pub trait View: Sealed + Copy {
    /// Its sets of regions.
    type Set: RegionSet;

    /// The regions outside the flood that touch it.
    fn border(&self) -> Self::Set;

    /// The regions that neither are flooded nor touch the flood.
    fn unseen(&self) -> Self::Set;

    /// The regions that are not flooded.
    fn outside(&self) -> Self::Set;

    /// The set of these regions.
    fn set_of(&self, regions: impl IntoIterator<Item = usize>) -> Self::Set;

    /// The regions that touch a member of `set` and are not in it, flooded or not.
    fn neighbors(&self, set: Self::Set) -> Self::Set;

    /// The regions of a colour that are not flooded.
    fn of_color(&self, color: Color) -> Self::Set;

    /// The colours that have yet to be finished.
    fn colors(&self) -> ColorSet;

    /// The colours of those regions of `set` that are not flooded.
    fn colors_in(&self, set: Self::Set) -> ColorSet;

    /// The colours that one move would finish, since they have no unseen region.
    fn finishable(&self) -> ColorSet;

    /// The position after a move, or nothing if no region of that colour is on the border.
    #[must_use]
    fn after(&self, color: Color) -> Option<Self>;

    /// Plays finishing moves until there is none, and counts them. Some shortest solution starts so.
    fn finish(&mut self) -> u32;

    /// A colour-blind step: floods the whole border, which no move can outdo.
    ///
    /// It finishes no colour. One whose last regions it takes stays in [`colors`](Self::colors)
    /// until [`finish`](Self::finish) plays it.
    fn step(&mut self);

    /// The same position region by region, with each one's colour, cells and neighbours.
    fn position(&self) -> Position<'_>;

    #[doc(hidden)]
    fn value_of(self, bound: &impl Bound) -> u32;
}

/// The one kind of view. Everything is `inline(always)`, so that it is compiled with the caller's
/// CPU features.
#[derive(Clone, Copy)]
pub(crate) struct GraphView<'a, const N: usize> {
    pub graph: &'a Graph<'a, N>,
    pub flood: Flood<N>,
}

impl<const N: usize> Sealed for GraphView<'_, N> {}

impl<const N: usize> View for GraphView<'_, N> {
    type Set = Bits<N>;

    #[inline(always)]
    fn border(&self) -> Bits<N> {
        self.flood.border
    }

    #[inline(always)]
    fn unseen(&self) -> Bits<N> {
        self.flood.unseen
    }

    #[inline(always)]
    fn outside(&self) -> Bits<N> {
        self.flood.unseen | self.flood.border
    }

    #[inline(always)]
    fn set_of(&self, regions: impl IntoIterator<Item = usize>) -> Bits<N> {
        let mut set = Bits::EMPTY;
        for region in regions {
            set.insert(region);
        }
        set
    }

    #[inline(always)]
    fn neighbors(&self, set: Bits<N>) -> Bits<N> {
        self.graph.neighbors(&set) - set
    }

    #[inline(always)]
    fn of_color(&self, color: Color) -> Bits<N> {
        match self.colors().contains(color) {
            true => self.graph.by_color[color.into()] & self.outside(),
            false => Bits::EMPTY,
        }
    }

    #[inline(always)]
    fn colors(&self) -> ColorSet {
        ColorSet(self.flood.colors)
    }

    #[inline(always)]
    fn colors_in(&self, set: Bits<N>) -> ColorSet {
        ColorSet(self.graph.colors_in(&(set & self.outside()), self.flood.colors))
    }

    #[inline(always)]
    fn finishable(&self) -> ColorSet {
        ColorSet(self.graph.finishable(&self.flood))
    }

    #[inline(always)]
    fn after(&self, color: Color) -> Option<Self> {
        if !self.colors().contains(color) {
            return None;
        }
        Some(Self { graph: self.graph, flood: self.graph.play(&self.flood, color.into())? })
    }

    #[inline(always)]
    fn finish(&mut self) -> u32 {
        let before = self.colors();
        self.graph.close(&mut self.flood);
        (before - self.colors()).len()
    }

    #[inline(always)]
    fn step(&mut self) {
        self.graph.absorb_border(&mut self.flood);
    }

    #[inline(always)]
    fn position(&self) -> Position<'_> {
        Position::new(self.graph, &self.flood)
    }

    #[inline(always)]
    fn value_of(mut self, bound: &impl Bound) -> u32 {
        bound.value(&mut self)
    }
}
