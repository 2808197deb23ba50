//! The sets that a heuristic works with.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::bits::{Bits, ones};
use crate::flood::{Color, MAX_COLORS};

/// Other crates cannot name this, so the traits that need it may gain methods.
pub trait Sealed {}

/// A set of one board's regions. `&`, `|` and `-` give the intersection, the union and the difference.
///
/// A method that takes a region may panic if the board has none of that number.
pub trait RegionSet:
    Sealed + Copy + Eq + Debug + BitAnd<Output = Self> + BitOr<Output = Self> + BitOrAssign + Sub<Output = Self>
{
    /// How many regions it has.
    fn len(&self) -> u32;

    /// Whether it has none.
    fn is_empty(&self) -> bool;

    /// Whether it has this region.
    fn contains(&self, region: usize) -> bool;

    /// Adds a region.
    fn insert(&mut self, region: usize);

    /// Takes a region out, if it is there.
    fn remove(&mut self, region: usize);

    /// Whether the two share a region.
    fn intersects(&self, other: &Self) -> bool;

    /// Whether `other` has all its regions.
    fn is_subset(&self, other: &Self) -> bool;

    /// Its highest region. No other is farther from the origin.
    fn last(&self) -> Option<usize>;

    /// Visits its regions in ascending order.
    fn for_each(&self, visit: impl FnMut(usize));
}

impl<const N: usize> Sealed for Bits<N> {}

impl<const N: usize> RegionSet for Bits<N> {
    #[inline(always)]
    fn len(&self) -> u32 {
        Bits::len(self)
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        Bits::is_empty(self)
    }

    #[inline(always)]
    fn contains(&self, region: usize) -> bool {
        Bits::contains(self, region)
    }

    #[inline(always)]
    fn insert(&mut self, region: usize) {
        Bits::insert(self, region);
    }

    #[inline(always)]
    fn remove(&mut self, region: usize) {
        Bits::remove(self, region);
    }

    #[inline(always)]
    fn intersects(&self, other: &Self) -> bool {
        Bits::intersects(self, other)
    }

    #[inline(always)]
    fn is_subset(&self, other: &Self) -> bool {
        Bits::is_subset(self, other)
    }

    #[inline(always)]
    fn last(&self) -> Option<usize> {
        Bits::last(self)
    }

    #[inline(always)]
    fn for_each(&self, visit: impl FnMut(usize)) {
        Bits::for_each(self, visit);
    }
}

/// A set of colours. `&`, `|` and `-` give the intersection, the union and the difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ColorSet(pub(super) u64);

impl ColorSet {
    /// How many colours it has.
    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether it has none.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has this colour.
    #[inline(always)]
    pub fn contains(self, color: Color) -> bool {
        usize::from(color) < MAX_COLORS && self.0 >> color & 1 == 1
    }

    /// Its colours in ascending order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Color> {
        ones(self.0).map(|color| color as Color)
    }
}

impl BitAnd for ColorSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for ColorSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for ColorSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
