//! Random numbers that are the same on every platform and in every release.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Random numbers that are the same on every platform and in every release.
// A ChaCha8 stream. Range sampling is done here because `rand` may change its own.
#[derive(Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// The stream whose key is these four words, little-endian.
    pub(crate) fn new(key: [u64; 4]) -> Self {
        let mut seed = [0; 32];
        seed.copy_from_slice(key.map(u64::to_le_bytes).as_flattened());
        Self(ChaCha8Rng::from_seed(seed))
    }

    #[inline]
    pub(crate) fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A uniform number from 0 up to, but not including, 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        f64::from(self.word()) / (f64::from(u32::MAX) + 1.0)
    }

    /// Puts the items in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A uniform number below `end`, which is from 1 to `u32::MAX`, by Lemire's method.
    #[inline]
    pub fn below(&mut self, end: usize) -> usize {
        let end = end as u32;
        loop {
            let product = u64::from(self.word()) * u64::from(end);
            let fraction = product as u32;
            if fraction >= end || fraction >= end.wrapping_neg() % end {
                return (product >> 32) as usize;
            }
        }
    }
}
