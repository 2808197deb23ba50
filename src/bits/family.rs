//! Up to 64 sets, laid out to be tested against another all at once.

use std::array::from_fn;

use super::set::FEW_WORDS;
use super::{Bits, Cpu, ones};

/// Sets tested in one step: two AVX2 vectors of words.
const GROUP: usize = 8;

pub(crate) struct Family<const N: usize> {
    sets: Vec<Bits<N>>,
    /// The sets turned on their side: word `w` of each set of a group lies together.
    groups: Vec<[[u64; GROUP]; N]>,
    cpu: Cpu,
}

impl<const N: usize> Family<N> {
    pub fn new(sets: Vec<Bits<N>>, cpu: Cpu) -> Self {
        let word_of_each =
            |group: &[Bits<N>], word| from_fn(|set| group.get(set).map_or(0, |set| set.words()[word]));
        let groups =
            sets.chunks(GROUP).map(|group| from_fn(|word: usize| word_of_each(group, word))).collect();
        Self { sets, groups, cpu }
    }

    /// Which of the sets in the mask `among` share a member with `other`.
    #[inline(always)]
    pub fn meeting(&self, other: &Bits<N>, among: u64) -> u64 {
        match self.cpu {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(avx2) if N <= 64 => {
                use fearless_simd::{prelude::*, u64x8};
                let (mut apart, none) = (0, u64x8::splat(avx2, 0));
                let occupied = if N <= FEW_WORDS { 0 } else { other.occupied_words() };
                for group in self.groups.iter().rev() {
                    let mut shared = none;
                    if N <= FEW_WORDS {
                        for (ours, &theirs) in group.iter().zip(other.words()) {
                            shared |= u64x8::from_slice(avx2, ours) & theirs;
                        }
                    } else {
                        for word in ones(occupied) {
                            shared |= u64x8::from_slice(avx2, &group[word]) & other.words()[word];
                        }
                    }
                    apart = apart << GROUP | shared.simd_eq(none).to_bitmask();
                }
                among & !apart
            }
            _ => self.meeting_one_by_one(other, among),
        }
    }

    /// How many of the sets share a member with `other`. The compiler finds the vectors, so it needs no call.
    #[inline(always)]
    pub fn count_meeting(&self, other: &Bits<N>) -> u32 {
        let mut count = 0;
        for group in &self.groups {
            let shared: [u64; GROUP] =
                from_fn(|set| (0..N).fold(0, |shared, word| shared | group[word][set] & other.words()[word]));
            count += (0..GROUP).fold(0u8, |met, set| met | u8::from(shared[set] != 0) << set).count_ones();
        }
        count
    }

    #[inline(never)]
    fn meeting_one_by_one(&self, other: &Bits<N>, among: u64) -> u64 {
        if N <= FEW_WORDS {
            return ones(among).fold(0, |met, set| met | u64::from(self.sets[set].intersects(other)) << set);
        }
        let mut unmet = among;
        for (word, &theirs) in other.words().iter().enumerate().rev().filter(|&(_, &theirs)| theirs != 0) {
            for set in ones(unmet) {
                unmet ^= u64::from(self.sets[set].words()[word] & theirs != 0) << set;
            }
            if unmet == 0 {
                break;
            }
        }
        among ^ unmet
    }
}

impl<const N: usize> std::ops::Index<usize> for Family<N> {
    type Output = Bits<N>;

    #[inline(always)]
    fn index(&self, set: usize) -> &Bits<N> {
        &self.sets[set]
    }
}
