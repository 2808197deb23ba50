//! Big-integer counts of the ways to a position, by number of moves.
//!
//! A layer holds millions of counts. One heap block for each, as `BigUint` has, would take
//! several times the memory, so they lie side by side as 64-bit limbs, least significant first.

use num_bigint::BigUint;

/// The ways to one position: `width` limbs for each length from `shortest` on.
#[derive(Clone, Copy)]
pub(super) struct Tally<'a> {
    shortest: usize,
    width: usize,
    limbs: &'a [u64],
}

impl Tally<'_> {
    fn lengths(&self) -> usize {
        self.limbs.len() / self.width
    }

    /// Each length that some way has, and their number.
    pub fn histogram(&self) -> Vec<(usize, BigUint)> {
        let counts =
            self.limbs.chunks(self.width).map(|limbs| from_limbs(limbs.iter().map(|&limb| limb.into())));
        (self.shortest..).zip(counts).filter(|(_, count)| count.bits() > 0).collect()
    }
}

fn from_limbs(limbs: impl DoubleEndedIterator<Item = u128>) -> BigUint {
    limbs.rev().fold(BigUint::ZERO, |number, limb| (number << 64) + limb)
}

/// Tallies of one width, each a header word and its limbs.
pub(super) struct Tallies {
    width: usize,
    words: Vec<u64>,
    /// Their sum, limb by limb and without carries.
    sum: Vec<u128>,
}

impl Tallies {
    /// For counts of up to `bits` bits.
    pub fn new(bits: u64) -> Self {
        let width = bits.div_ceil(64).max(1) as usize;
        Self { width, words: Vec::new(), sum: vec![0; width] }
    }

    /// Adds the tally of a position one move on from `parents`, or of the start if there are
    /// none, and returns its place.
    pub fn push(&mut self, parents: &[Tally]) -> usize {
        let shortest = parents.iter().map(|parent| parent.shortest + 1).min().unwrap_or(0);
        let end = parents.iter().map(|parent| parent.shortest + 1 + parent.lengths()).max().unwrap_or(1);
        let place = self.words.len();
        self.words.push((shortest as u64) << 32 | (end - shortest) as u64);
        self.words.resize(place + 1 + (end - shortest) * self.width, 0);
        let limbs = &mut self.words[place + 1..];
        limbs[0] = u64::from(parents.is_empty());
        for parent in parents {
            let counts = limbs[(parent.shortest + 1 - shortest) * self.width..].chunks_exact_mut(self.width);
            counts.zip(parent.limbs.chunks_exact(parent.width)).for_each(|(count, more)| add(count, more));
        }
        for count in limbs.chunks_exact(self.width) {
            self.sum.iter_mut().zip(count).for_each(|(sum, &limb)| *sum += u128::from(limb));
        }
        place
    }

    pub fn get(&self, place: usize) -> Tally<'_> {
        let (shortest, lengths) = ((self.words[place] >> 32) as usize, self.words[place] as u32 as usize);
        Tally { shortest, width: self.width, limbs: &self.words[place + 1..][..lengths * self.width] }
    }

    /// All the ways to all the positions.
    pub fn sum(&self) -> BigUint {
        from_limbs(self.sum.iter().copied())
    }

    pub fn shrink(&mut self) {
        self.words.shrink_to_fit();
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(self.words.as_slice()) as u64
    }
}

fn add(count: &mut [u64], more: &[u64]) {
    let mut carry = 0;
    for (index, limb) in count.iter_mut().enumerate() {
        let sum = u128::from(*limb) + u128::from(more.get(index).copied().unwrap_or(0)) + carry;
        (*limb, carry) = (sum as u64, sum >> 64);
    }
    assert_eq!(carry, 0, "the width holds every count");
}
