//! The checker's own sets of regions.

/// Region 0 is the highest bit of the first word, as in a proof's digits.
#[derive(Clone)]
pub(super) struct Set(Box<[u64]>);

const FIRST: u64 = 1 << 63;

impl Set {
    /// With room for `count` regions.
    pub fn empty(count: usize) -> Self {
        Self(vec![0; count.div_ceil(64)].into())
    }

    /// From hexadecimal digits of four regions each, if they fit a board of `count` regions.
    pub fn parse(digits: &str, count: usize) -> Option<Self> {
        if digits.len() != count.div_ceil(4) {
            return None;
        }
        let mut set = Self::empty(count);
        for (word, digits) in set.0.iter_mut().zip(digits.as_bytes().chunks(16)) {
            for (place, &digit) in digits.iter().enumerate() {
                *word |= u64::from(char::from(digit).to_digit(16)?) << (60 - 4 * place);
            }
        }
        (count..4 * digits.len()).all(|spare| !set.contains(spare)).then_some(set)
    }

    pub fn insert(&mut self, region: usize) {
        self.0[region / 64] |= FIRST >> (region % 64);
    }

    pub fn contains(&self, region: usize) -> bool {
        self.0[region / 64] & FIRST >> (region % 64) != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(ours, theirs)| ours & theirs != 0)
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours & !theirs == 0)
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(ours, theirs)| ours & !theirs).collect())
    }

    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (index, &word) in self.0.iter().enumerate() {
            let mut left = word;
            while left != 0 {
                visit(64 * index + 63 - left.trailing_zeros() as usize);
                left &= left - 1;
            }
        }
    }
}
