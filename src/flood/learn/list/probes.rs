//! The regions for which a lookup reads the index.

use crate::bits::{Bits, Cpu, Index, ones};
use crate::flood::MAX_COLORS;

pub(in crate::flood::learn) const BLOCK: usize = Index::<1>::CAPACITY;

/// Some of the nogoods of a block.
pub(super) type Places = Bits<{ BLOCK / 64 }>;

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

/// The regions that each of some colours would uncover. A nogood that holds one cannot refute that colour.
pub(super) struct Sieve {
    /// Colour by colour. Any that find no room are left out, which only lets more nogoods through.
    regions: [u16; MOST_PROBES],
    /// Where each colour's start and end.
    spans: [[u8; 2]; MAX_COLORS],
    is_prepared: bool,
}

impl Sieve {
    #[inline(always)]
    pub fn new() -> Self {
        Self { regions: [0; MOST_PROBES], spans: [[0; 2]; MAX_COLORS], is_prepared: false }
    }

    /// Only the first call counts, since a lookup wants ever fewer colours.
    #[inline(always)]
    pub fn prepare<const N: usize>(&mut self, colors: u64, uncovered_by: impl Fn(usize) -> Bits<N>) {
        if std::mem::replace(&mut self.is_prepared, true) {
            return;
        }
        let mut end = 0u8;
        for color in ones(colors) {
            let start = end;
            uncovered_by(color).for_each(
                #[inline(always)]
                |region| {
                    self.regions[usize::from(end)] = region as u16;
                    end = end.saturating_add(1);
                },
            );
            self.spans[color] = [start, end];
        }
    }

    /// The nogoods of which at least one of `colors` uncovers nothing.
    #[inline(always)]
    pub fn spared_by_any<const N: usize>(&self, colors: u64, index: &Index<N>, cpu: Cpu) -> Places {
        let mut spared = Places::EMPTY;
        for color in ones(colors) {
            let [start, end] = self.spans[color].map(usize::from);
            spared |= index.holding_none(&self.regions[start..end], cpu);
        }
        spared
    }
}
