//! Many sets, sliced by member, so that one operation rules hundreds of them out as subsets.

use super::{Bits, Cpu, ones};

/// Words in a row of the index: one cache line.
const WORDS: usize = 8;

/// One bit for each set.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u64; WORDS]);

#[derive(Clone)]
pub(crate) struct Index<const N: usize> {
    /// The members of any of the sets.
    support: Bits<N>,
    /// For each possible member, the sets that hold it: a word for each batch, its last set lowest.
    holders: Box<[[Row; 64]; N]>,
    batches: usize,
}

impl<const N: usize> Index<N> {
    /// Sets are added this many at a time.
    pub const BATCH: usize = 64;
    pub const CAPACITY: usize = Self::BATCH * WORDS;
    pub const BYTES: usize = size_of::<[[Row; 64]; N]>();

    pub fn new() -> Self {
        let holders = vec![[Row([0; WORDS]); 64]; N].try_into().ok().expect("there are N of them");
        Self { support: Bits::EMPTY, holders, batches: 0 }
    }

    /// Adds the next batch. `set(i)` is its set number `i`.
    pub fn add<'a>(&mut self, set: impl Fn(usize) -> &'a Bits<N>) {
        (0..Self::BATCH).for_each(|place| self.support |= *set(place));
        for (word, rows) in self.holders.iter_mut().enumerate() {
            if self.support.words()[word] != 0 {
                let holders = transposed(std::array::from_fn(|age| set(Self::BATCH - 1 - age).words()[word]));
                rows.iter_mut().zip(holders).for_each(|(row, holders)| row.0[self.batches] = holders);
            }
        }
        self.batches += 1;
    }

    /// Shows `visit` the places of the sets within `other`, last first, while it returns true.
    /// Returns whether it always did.
    #[inline(always)]
    pub fn all_within(&self, other: &Bits<N>, cpu: Cpu, mut visit: impl FnMut(usize) -> bool) -> bool {
        let ruled_out = self.holding_any(&(self.support - *other), cpu);
        let mut hopeful = 0;
        for (batch, &ruled_out) in ruled_out.iter().enumerate() {
            hopeful = hopeful << 1 | u64::from((ruled_out != u64::MAX) & (batch < self.batches));
        }
        for batch in ones(hopeful).map(|age| WORDS - 1 - age) {
            for age in ones(!ruled_out[batch]) {
                if !visit((batch + 1) * Self::BATCH - 1 - age) {
                    return false;
                }
            }
        }
        true
    }

    #[inline(always)]
    fn holding_any(&self, members: &Bits<N>, cpu: Cpu) -> [u64; WORDS] {
        let rows = self.holders.as_flattened();
        match cpu {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(avx2) => {
                use fearless_simd::{prelude::*, u64x8};
                let mut found = u64x8::splat(avx2, 0);
                members.for_each(
                    #[inline(always)]
                    |member| found |= u64x8::from_slice(avx2, &rows[member].0),
                );
                found.into()
            }
            Cpu::Portable => {
                let mut found = [0; WORDS];
                members.for_each(|member| {
                    found = std::array::from_fn(|word| found[word] | rows[member].0[word])
                });
                found
            }
        }
    }
}

/// Bit `j` of word `i` becomes bit `i` of word `j`, by swapping ever smaller squares.
fn transposed(mut words: [u64; 64]) -> [u64; 64] {
    for side in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << side) + 1);
        for square in words.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> side ^ *lower) & low_halves;
                *upper ^= differing << side;
                *lower ^= differing;
            }
        }
    }
    words
}
