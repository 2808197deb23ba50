//! A small number in each lane, as one set of lanes for each of its bits.

use std::ops::{Add, AddAssign};

use super::lanes::{LANES, LaneSet, WORDS};

const BITS: usize = 8;

/// [`MOST`](Self::MOST) stands for itself and for anything larger.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct LaneNumbers {
    /// The lowest bit first.
    planes: [LaneSet; BITS],
    /// The later planes are empty.
    used: usize,
    /// Whether something was taken from a number of unknown size.
    pub(crate) is_wrong: bool,
}

impl LaneNumbers {
    pub const ZERO: Self = Self { planes: [LaneSet::NONE; BITS], used: 0, is_wrong: false };
    pub const MOST: u32 = (1 << BITS) - 1;

    /// The numbers of the first lanes. The others get 0.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        /// Gathers the lowest bit of each byte into the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;
        let mut padded = [0; LANES];
        padded[..bytes.len()].copy_from_slice(bytes);
        let all = padded.iter().fold(0, |all, byte| all | byte);
        let mut numbers = Self { used: (u8::BITS - all.leading_zeros()) as usize, ..Self::ZERO };
        for (bit, plane) in numbers.planes[..numbers.used].iter_mut().enumerate() {
            for (eighth, bytes) in padded.as_chunks::<8>().0.iter().enumerate() {
                let bits = (u64::from_le_bytes(*bytes) >> bit & LOWEST_BITS).wrapping_mul(GATHER) >> 56;
                plane.0[eighth / 8] |= bits << (8 * (eighth % 8));
            }
        }
        numbers
    }

    /// The number of each lane.
    pub fn bytes(&self) -> [u8; LANES] {
        let mut bytes = [0; LANES];
        for plane in self.planes[..self.used].iter().rev() {
            bytes.iter_mut().zip(&plane.bytes()).for_each(|(byte, bit)| *byte = *byte << 1 | bit);
        }
        bytes
    }

    /// Whether every lane has its true number.
    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        !self.is_wrong && self.above_all(Self::MOST - 1).is_empty()
    }

    /// Adds one in these lanes.
    #[inline(always)]
    pub fn count(&mut self, mut carry: LaneSet) {
        for plane in &mut self.planes[..self.used] {
            (*plane, carry) = (*plane ^ carry, *plane & carry);
        }
        self.carry_out(carry);
    }

    #[inline(always)]
    fn carry_out(&mut self, carry: LaneSet) {
        match self.planes.get_mut(self.used) {
            Some(plane) => (*plane, self.used) = (carry, self.used + usize::from(!carry.is_empty())),
            None => self.planes.iter_mut().for_each(|plane| *plane |= carry),
        }
    }

    /// The lanes whose number is above that of `other`.
    #[inline(always)]
    pub fn above(&self, other: &Self) -> LaneSet {
        let mut above = LaneSet::NONE;
        for (&ours, &theirs) in self.planes.iter().zip(&other.planes).take(self.used.max(other.used)) {
            above = (ours ^ theirs).select(ours, above);
        }
        above
    }

    /// The lanes whose number is above `limit`.
    #[inline(always)]
    pub(crate) fn above_all(&self, limit: u32) -> LaneSet {
        let mut above = LaneSet::NONE;
        for (bit, &plane) in self.planes[..self.used].iter().enumerate().filter(|_| limit >> self.used == 0) {
            above = if limit >> bit & 1 == 1 { above & plane } else { above | plane };
        }
        above
    }

    /// The least number of these lanes, of which there is at least one.
    #[inline(always)]
    pub(crate) fn least(&self, mut lanes: LaneSet) -> u32 {
        let mut least = 0;
        for (bit, &plane) in self.planes[..self.used].iter().enumerate().rev() {
            match lanes & !plane {
                lower if lower.is_empty() => least |= 1 << bit,
                lower => lanes = lower,
            }
        }
        least
    }

    /// Takes the numbers of `other` in these lanes.
    #[inline(always)]
    pub(crate) fn replace(&mut self, lanes: LaneSet, other: &Self) {
        (self.used, self.is_wrong) = (self.used.max(other.used), self.is_wrong || other.is_wrong);
        for (ours, &theirs) in self.planes[..self.used].iter_mut().zip(&other.planes) {
            *ours = lanes.select(theirs, *ours);
        }
    }

    /// No number falls below 0.
    #[inline(always)]
    pub(crate) fn subtract(&mut self, other: &Self) {
        self.is_wrong = other.is_wrong || !self.is_exact();
        self.used = self.used.max(other.used);
        let mut borrow = LaneSet::NONE;
        for (ours, &theirs) in self.planes[..self.used].iter_mut().zip(&other.planes) {
            let differ = *ours ^ theirs;
            (*ours, borrow) = (differ ^ borrow, differ.select(theirs, borrow));
        }
        self.replace(borrow, &Self::ZERO);
    }
}

impl From<u32> for LaneNumbers {
    #[inline(always)]
    fn from(number: u32) -> Self {
        let number = number.min(Self::MOST);
        let planes =
            std::array::from_fn(|bit| LaneSet([0u64.wrapping_sub(u64::from(number >> bit & 1)); WORDS]));
        Self { planes, used: (u32::BITS - number.leading_zeros()) as usize, is_wrong: false }
    }
}

impl From<LaneSet> for LaneNumbers {
    #[inline(always)]
    fn from(lanes: LaneSet) -> Self {
        let mut numbers = Self { used: 1, ..Self::ZERO };
        numbers.planes[0] = lanes;
        numbers
    }
}

impl AddAssign for LaneNumbers {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        (self.used, self.is_wrong) = (self.used.max(other.used), self.is_wrong || other.is_wrong);
        let mut carry = LaneSet::NONE;
        for (ours, &theirs) in self.planes[..self.used].iter_mut().zip(&other.planes) {
            let differ = *ours ^ theirs;
            (*ours, carry) = (differ ^ carry, differ.select(carry, theirs));
        }
        self.carry_out(carry);
    }
}

impl Add for LaneNumbers {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl Add<u32> for LaneNumbers {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: u32) -> Self {
        self + Self::from(other)
    }
}
