//! The regions for which a lookup reads the index.

/// Past this many, a new one takes the place of the oldest.
const MOST_PROBES: usize = 256;

/// Any choice of seen regions is sound, since what they leave is tested in full.
pub(super) struct Probes {
    regions: [u16; MOST_PROBES],
    added: usize,
}

impl Probes {
    #[inline(always)]
    pub fn new() -> Self {
        Self { regions: [0; MOST_PROBES], added: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, region: usize) {
        self.regions[self.added % MOST_PROBES] = region as u16;
        self.added += 1;
    }

    #[inline(always)]
    pub fn regions(&self) -> &[u16] {
        &self.regions[..self.added.min(MOST_PROBES)]
    }
}
