//! Many sets, sliced by member, so that one operation rules hundreds of them out as subsets.

use super::{Bits, Cpu};

/// Words in a row of the index: one cache line.
const WORDS: usize = 8;

/// A lookup asks whether any set is left after reading this many rows.
const ROWS_PER_CHECK: usize = 12;

/// One bit for each set.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u64; WORDS]);

pub(crate) struct Index<const N: usize> {
    /// For each possible member, the sets that hold it: a word for each batch, a bit for each set.
    holders: Box<[[Row; 64]; N]>,
    /// The sets that were added and not removed.
    present: [u64; WORDS],
    batches: usize,
}

impl<const N: usize> Index<N> {
    /// Sets are added this many at a time.
    pub const BATCH: usize = 64;
    pub const CAPACITY: usize = Self::BATCH * WORDS;

    pub fn new() -> Self {
        let holders = vec![[Row([0; WORDS]); 64]; N].try_into().ok().expect("there are N of them");
        Self { holders, present: [0; WORDS], batches: 0 }
    }

    /// Adds the next batch, and returns the members of its sets. `set(i)` is its set number `i`.
    pub fn add<'a>(&mut self, set: impl Fn(usize) -> &'a Bits<N>) -> Bits<N> {
        let mut members = Bits::EMPTY;
        (0..Self::BATCH).for_each(|place| members |= *set(place));
        for (word, rows) in self.holders.iter_mut().enumerate() {
            if members.words()[word] != 0 {
                let holders = transposed(std::array::from_fn(|place| set(place).words()[word]));
                rows.iter_mut().zip(holders).for_each(|(row, holders)| row.0[self.batches] = holders);
            }
        }
        self.present[self.batches] = u64::MAX;
        self.batches += 1;
        members
    }

    pub fn remove(&mut self, place: usize) {
        self.present[place / Self::BATCH] &= !(1 << (place % Self::BATCH));
    }

    /// The sets that hold none of `members`: a word for each batch, a bit for each set. It is quickest if
    /// the last members are those that most sets hold.
    #[inline(always)]
    pub fn holding_none(&self, members: &[u16], cpu: Cpu) -> Bits<WORDS> {
        let mut left = Bits::from(self.present);
        for some in members.rchunks(ROWS_PER_CHECK) {
            left = left - self.holding_any(some, cpu);
            if left.is_empty() {
                break;
            }
        }
        left
    }

    #[inline(always)]
    fn holding_any(&self, members: &[u16], cpu: Cpu) -> Bits<WORDS> {
        let rows = self.holders.as_flattened();
        Bits::from(match cpu {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(avx2) => {
                use fearless_simd::{prelude::*, u64x8};
                let mut found = u64x8::splat(avx2, 0);
                for &member in members {
                    found |= u64x8::from_slice(avx2, &rows[usize::from(member)].0);
                }
                found.into()
            }
            Cpu::Portable => members.iter().fold([0; WORDS], |found, &member| {
                std::array::from_fn(|word| found[word] | rows[usize::from(member)].0[word])
            }),
        })
    }

    /// The sets that hold at most one of `members`, which are distinct.
    #[inline(always)]
    pub fn holding_at_most_one(&self, members: &[u16], cpu: Cpu) -> Bits<WORDS> {
        let rows = self.holders.as_flattened();
        let holding_two: [u64; WORDS] = match cpu {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(avx2) => {
                use fearless_simd::{prelude::*, u64x8};
                let [mut once, mut twice] = [u64x8::splat(avx2, 0); 2];
                for &member in members {
                    let row = u64x8::from_slice(avx2, &rows[usize::from(member)].0);
                    twice |= once & row;
                    once |= row;
                }
                twice.into()
            }
            Cpu::Portable => {
                let [mut once, mut twice] = [Bits::EMPTY; 2];
                for &member in members {
                    let row = Bits::from(rows[usize::from(member)].0);
                    twice |= once & row;
                    once |= row;
                }
                *twice.words()
            }
        };
        Bits::from(self.present) - Bits::from(holding_two)
    }

    /// The sets that hold all of `members`.
    pub fn holding_all(&self, members: &[u16]) -> Bits<WORDS> {
        let row = |member: u16| Bits::from(self.holders.as_flattened()[usize::from(member)].0);
        let mut left = Bits::from(self.present);
        for some in members.chunks(ROWS_PER_CHECK / 3) {
            left = some.iter().fold(left, |left, &member| left & row(member));
            if left.is_empty() {
                break;
            }
        }
        left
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
