//! One bit for each of many positions.
//!
//! Everything is `inline(always)` so that it is compiled with the caller's CPU features.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Range};

/// Two AVX2 vectors. More lanes share the cost of each index, and fewer keep a board in the first cache.
pub(super) const WORDS: usize = 8;
#[doc(hidden)]
pub const LANES: usize = 64 * WORDS;

/// Lane `i` is bit `i % 64` of word `i / 64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
#[doc(hidden)]
pub struct LaneSet(pub(crate) [u64; WORDS]);

/// 64 sets of lanes or, transposed, one word for each lane: that of lane `i` is word `i / 64` of set `i % 64`.
pub(crate) type Block = [LaneSet; 64];

impl LaneSet {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    pub fn of(lanes: Range<usize>) -> Self {
        let below =
            |end: usize, word: usize| u64::MAX.unbounded_shr((64 * (word + 1)).saturating_sub(end) as u32);
        Self(from_fn(|word| below(lanes.end, word) & !below(lanes.start, word)))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn contains(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    /// For each lane, 1 if it is here and 0 if not.
    #[inline]
    pub fn bytes(&self) -> [u8; LANES] {
        /// For each byte, its bits as bytes.
        static SPREAD: [[u8; 8]; 256] = {
            let (mut spread, mut byte) = ([[0; 8]; 256], 1);
            while byte < 256 {
                spread[byte] = (u64::from_le_bytes(spread[byte / 2]) << 8 | (byte % 2) as u64).to_le_bytes();
                byte += 1;
            }
            spread
        };
        let (mut bytes, eights) = ([0; LANES], self.0.map(u64::to_le_bytes));
        for (bytes, &eight) in bytes.as_chunks_mut().0.iter_mut().zip(eights.as_flattened()) {
            *bytes = SPREAD[usize::from(eight)];
        }
        bytes
    }

    /// Each lane from `chosen` where `self` has it, and otherwise from `other`.
    #[inline(always)]
    pub(crate) fn select(self, chosen: Self, other: Self) -> Self {
        other ^ (chosen ^ other) & self
    }
}

macro_rules! by_word {
    ($($trait:ident $method:ident $assigning_trait:ident $assigning:ident),*) => {$(
        impl $trait for LaneSet {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assigning(other);
                self
            }
        }

        impl $assigning_trait for LaneSet {
            #[inline(always)]
            fn $assigning(&mut self, other: Self) {
                for word in 0..WORDS {
                    self.0[word].$assigning(other.0[word]);
                }
            }
        }
    )*};
}
by_word!(BitAnd bitand BitAndAssign bitand_assign, BitOr bitor BitOrAssign bitor_assign, BitXor bitxor BitXorAssign bitxor_assign);

impl Not for LaneSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

/// Mirrors each square of 64×64 bits in its diagonal, by swapping ever smaller corners.
#[inline(always)]
pub(crate) fn transpose(block: &mut Block) {
    swap_corners::<32>(block);
    swap_corners::<16>(block);
    swap_corners::<8>(block);
    swap_corners::<4>(block);
    swap_corners::<2>(block);
    swap_corners::<1>(block);
}

#[inline(always)]
fn swap_corners<const SIDE: usize>(block: &mut Block) {
    let low_bits = u64::MAX / ((1 << SIDE) + 1);
    // The compiler would unroll this, and then gather its vectors from several sets.
    for pair in 0..std::hint::black_box(32).min(32) {
        let upper = pair / SIDE * 2 * SIDE + pair % SIDE;
        let [mut above, mut below] = [block[upper], block[upper + SIDE]];
        for (above, below) in above.0.iter_mut().zip(&mut below.0) {
            let difference = (*above >> SIDE ^ *below) & low_bits;
            *above ^= difference << SIDE;
            *below ^= difference;
        }
        [block[upper], block[upper + SIDE]] = [above, below];
    }
}
