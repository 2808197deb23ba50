//! One position as [`Floods`], for the searches that ask about one at a time.
//!
//! The code for widths and instruction sets is behind these methods, and all heuristics share it.

use super::floods::{Floods, Mask, Number};
use super::sets::{RegionSet, Sealed};
use super::view::{GraphView, View};
use crate::flood::Color;

/// On sets of up to this many words, a call costs about as much as the work in it.
pub(super) const NARROW: usize = 2;

impl<const N: usize> GraphView<'_, N> {
    #[inline(always)]
    fn on_vectors<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.graph.cpu.call(
            #[inline(always)]
            || work(self),
        )
    }

    /// The far cells of a bordering region are untouched, even if its colour has no unseen region.
    #[inline(always)]
    pub(super) fn count_untouched(&self) -> u32 {
        let (position, outside) = (self.position(), self.outside());
        let mut untouched = self.colors().len();
        for color in self.finishable().iter() {
            let mut has_far_cell = false;
            RegionSet::for_each(
                &(self.border() & self.of_color(color)),
                #[inline(always)]
                |region| {
                    has_far_cell |=
                        position.cells(region).any(|sides| sides.iter().all(|&side| outside.contains(side)))
                },
            );
            untouched -= u32::from(!has_far_cell);
        }
        untouched
    }
}

#[expect(clippy::redundant_closure, reason = "only an inlined closure gets the vector instructions")]
impl<const N: usize> Floods for GraphView<'_, N> {
    type Mask = bool;
    type Number = u32;

    fn palette(&self) -> Color {
        self.graph.palette as Color
    }

    #[inline]
    fn unsolved(&mut self) -> bool {
        self.flood.colors != 0
    }

    #[inline]
    fn has_border(&mut self) -> bool {
        !self.flood.border.is_empty()
    }

    #[inline]
    fn has_unseen(&mut self) -> bool {
        !self.flood.unseen.is_empty()
    }

    #[inline]
    fn colors_left(&mut self) -> u32 {
        self.flood.colors.count_ones()
    }

    #[inline]
    fn unseen_colors(&mut self) -> u32 {
        if N <= NARROW {
            return self.graph.by_color.count_meeting(&self.flood.unseen);
        }
        self.on_vectors(
            #[inline(always)]
            |view| view.graph.colors_in(&view.flood.unseen, view.flood.colors).count_ones(),
        )
    }

    #[inline]
    fn untouched_colors(&mut self) -> u32 {
        self.on_vectors(
            #[inline(always)]
            |view| view.count_untouched(),
        )
    }

    #[inline]
    fn play(&mut self, color: Color) -> bool {
        self.on_vectors(
            #[inline(always)]
            |view| view.after(color).map(|child| *view = child).is_some(),
        )
    }

    #[inline]
    fn finish(&mut self) -> u32 {
        self.on_vectors(
            #[inline(always)]
            |view| View::finish(view),
        )
    }

    #[inline]
    fn step(&mut self) {
        if N <= NARROW {
            return View::step(self);
        }
        self.on_vectors(
            #[inline(always)]
            |view| View::step(view),
        );
    }

    #[inline]
    fn advance(&mut self) -> bool {
        self.on_vectors(
            #[inline(always)]
            |view| view.graph.advance(&mut view.flood),
        )
    }
}

impl Sealed for bool {}
impl Sealed for u32 {}

impl Mask for bool {
    #[inline]
    fn any(self) -> bool {
        self
    }
}

impl Number for u32 {
    type Mask = bool;

    #[inline]
    fn count(&mut self, mask: bool) {
        *self = self.saturating_add(mask.into());
    }

    #[inline]
    fn select(self, mask: bool, other: Self) -> Self {
        if mask { self } else { other }
    }

    #[inline]
    fn less(self, other: Self) -> Self {
        self.saturating_sub(other)
    }

    #[inline]
    fn max(self, other: Self) -> Self {
        Ord::max(self, other)
    }

    #[inline]
    fn min(self, other: Self) -> Self {
        Ord::min(self, other)
    }
}
