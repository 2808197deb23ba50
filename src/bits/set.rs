//! A set of small integers in `N` machine words.
//!
//! Everything is `inline(always)` so that it is compiled with the caller's CPU features.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// Up to this many words, testing them all is cheaper than a branch per word.
const BRANCHLESS_WORDS: usize = 48;
/// Up to this many words, a loop over the members visits the empty words too.
pub(super) const FEW_WORDS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits<const N: usize>([u64; N]);

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(word: u64) -> impl Iterator<Item = usize> {
    Ones(word)
}

/// The positions of a word's set bits, highest first.
#[inline(always)]
pub(crate) fn ones_from_top(word: u64) -> impl Iterator<Item = usize> {
    OnesFromTop(word)
}

struct OnesFromTop(u64);

impl Iterator for OnesFromTop {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let highest = self.0.checked_ilog2()?;
        self.0 ^= 1 << highest;
        Some(highest as usize)
    }
}

struct Ones(u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    pub fn words(&self) -> &[u64; N] {
        &self.0
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    /// Adds the members of `words`, which stand for this set's words from `start` on.
    #[inline(always)]
    pub fn insert_words<const W: usize>(&mut self, start: usize, words: &[u64; W]) {
        let ours = &mut self.0[start..start + W];
        for index in 0..W {
            ours[index] |= words[index];
        }
    }

    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        let mut members = 0;
        for word in &self.0 {
            members += word.count_ones();
        }
        members
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        !self.any_word(self, |word, _| word)
    }

    #[inline(always)]
    pub fn intersects(&self, other: &Self) -> bool {
        self.any_word(other, |ours, theirs| ours & theirs)
    }

    #[inline(always)]
    pub fn is_subset(&self, other: &Self) -> bool {
        !self.any_word(other, |ours, theirs| ours & !theirs)
    }

    /// The least member, or `64 * N` if there is none.
    #[inline(always)]
    pub fn first_or_end(&self) -> usize {
        let index = match N {
            ..=BRANCHLESS_WORDS => (self.occupied_words().trailing_zeros() as usize).min(N - 1),
            _ => self.0.iter().position(|&word| word != 0).unwrap_or(N - 1),
        };
        index * 64 + self.0[index].trailing_zeros() as usize
    }

    /// Which of the first 64 words have a member.
    #[inline(always)]
    pub fn occupied_words(&self) -> u64 {
        let mut occupied = 0;
        for index in 0..N.min(64) {
            occupied |= u64::from(self.0[index] != 0) << index;
        }
        occupied
    }

    /// The greatest member.
    #[inline(always)]
    pub fn last(&self) -> Option<usize> {
        let index = match N {
            ..=BRANCHLESS_WORDS => self.occupied_words().checked_ilog2()? as usize,
            _ => self.0.iter().rposition(|&word| word != 0)?,
        };
        Some(index * 64 + self.0[index].ilog2() as usize)
    }

    /// Shows `visit` the index and the bits of each word that has a member, and perhaps of others.
    #[inline(always)]
    pub fn for_each_word(&self, mut visit: impl FnMut(usize, u64)) {
        if N > FEW_WORDS && N <= BRANCHLESS_WORDS {
            for index in ones(self.occupied_words()) {
                visit(index, self.0[index]);
            }
            return;
        }
        for index in 0..N {
            if N <= FEW_WORDS || self.0[index] != 0 {
                visit(index, self.0[index]);
            }
        }
    }

    /// Visits the members in ascending order.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        self.for_each_word(
            #[inline(always)]
            |index, word| {
                for bit in ones(word) {
                    visit(index * 64 + bit);
                }
            },
        );
    }

    #[inline(always)]
    fn any_word(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> bool {
        if N > BRANCHLESS_WORDS {
            // From the top, where the members of an unseen set are.
            return (0..N).rev().any(|i| combine(self.0[i], other.0[i]) != 0);
        }
        if N < 8 {
            // Less than two vectors, which lanes would send through memory.
            let mut found = 0;
            for i in 0..N {
                found |= combine(self.0[i], other.0[i]);
            }
            return found != 0;
        }
        // Four lanes, or the compiler picks vectors that straddle the words' natural groups.
        let mut found = [0; 4];
        for i in 0..N {
            found[i % 4] |= combine(self.0[i], other.0[i]);
        }
        found != [0; 4]
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for i in 0..N {
            self.0[i] = combine(self.0[i], other.0[i]);
        }
        self
    }
}

impl<const N: usize> From<[u64; N]> for Bits<N> {
    #[inline(always)]
    fn from(words: [u64; N]) -> Self {
        Self(words)
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & theirs)
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours | theirs)
    }
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Sub for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & !theirs)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::random::Random;

    fn members<const N: usize>(bits: Bits<N>) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        bits.for_each(|member| assert!(found.insert(member)));
        found
    }

    fn agrees_with_a_plain_set<const N: usize>() {
        let mut random = Random::new([N as u64, 0, 0, 0]);
        let mut draw = || {
            let plain: BTreeSet<usize> = (0..random.below(5)).map(|_| random.below(64 * N)).collect();
            let mut bits = Bits::<N>::EMPTY;
            plain.iter().for_each(|&member| bits.insert(member));
            (bits, plain)
        };
        for _ in 0..500 {
            let ((a, plain_a), (b, plain_b)) = (draw(), draw());
            assert_eq!(members(a | b), &plain_a | &plain_b);
            assert_eq!(members((a | b) & b), plain_b);
            assert_eq!(members((a | b) - b), &plain_a - &plain_b);
            assert_eq!(a.len() as usize, plain_a.len());
            assert_eq!(a.is_empty(), plain_a.is_empty());
            assert_eq!(a.first_or_end(), plain_a.first().copied().unwrap_or(64 * N));
            assert_eq!(a.last(), plain_a.last().copied());
            assert_eq!(a.is_subset(&b), plain_a.is_subset(&plain_b));
            assert_eq!(a.intersects(&b), !plain_a.is_disjoint(&plain_b));
            assert!(plain_a.iter().all(|&member| a.contains(member)));
        }
    }

    #[test]
    fn narrow_and_wide_sets_agree_with_a_plain_set() {
        agrees_with_a_plain_set::<1>();
        agrees_with_a_plain_set::<6>();
        agrees_with_a_plain_set::<40>();
        agrees_with_a_plain_set::<256>();
    }
}
