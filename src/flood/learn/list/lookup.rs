//! Finds the nogoods that lie within a position.

use super::probes::{Probes, Sieve};
use super::{ANY_COLOR, BLOCK, List, NARROW_WORDS, Ticket};
use crate::bits::{Bits, Cpu, ones_from_top};
use crate::flood::graph::Flood;
use crate::flood::learn::nogood::Nogood;

/// A node seldom wants more nogoods than this before it gets choosy.
const PREFETCHED: usize = 8;

impl<const N: usize> List<N> {
    /// Shows `visit` the nogoods that are wholly unseen, newest first.
    ///
    /// It answers with the colours for which it wants more, and none ends the lookup. After that it may
    /// be spared any nogood that loses a region to each of them, which `uncovered_by` tells.
    #[inline(always)]
    pub fn for_each_within<'a>(
        &'a self,
        flood: &Flood<N>,
        cpu: Cpu,
        uncovered_by: impl Fn(usize) -> Bits<N>,
        mut visit: impl FnMut(&'a Nogood<N>, Ticket) -> u64,
    ) {
        // A mask first, since a branch on each nogood cannot be predicted.
        let mut within = 0;
        for nogood in self.newest.iter().rev() {
            within = within << 1 | u64::from(nogood.regions.is_subset(&flood.unseen));
        }
        let (indexed, mut wanted) = (self.len() - self.newest.len(), ANY_COLOR);
        for place in ones_from_top(within & !self.removed) {
            wanted = visit(&self.newest[place], self.ticket(indexed + place));
            if wanted == 0 {
                return;
            }
        }
        if self.blocks.is_empty() {
            return;
        }
        // Most nogoods that reach into the flood cross the border. Any other shows one more region
        // to probe, which rules out those like it.
        let (mut probes, mut sieve) = (Probes::new(), Sieve::new());
        (flood.border & self.indexed_regions).for_each(
            #[inline(always)]
            |region| probes.add(region),
        );
        for (number, block) in self.blocks.iter().enumerate().rev() {
            let mut candidates = block.index.holding_none(probes.regions(), cpu);
            let (mut sieved_for, mut tested) = (ANY_COLOR, 0);
            while let Some(place) = candidates.last() {
                if N >= NARROW_WORDS && wanted != sieved_for {
                    sieve.prepare(
                        wanted,
                        #[inline(always)]
                        |color| uncovered_by(color) & self.indexed_regions,
                    );
                    candidates = candidates & sieve.spared_by_any(wanted, &block.index, cpu);
                    (sieved_for, tested) = (wanted, 0);
                    continue;
                }
                if N > NARROW_WORDS && tested % PREFETCHED == 0 {
                    block.prefetch(candidates, PREFETCHED);
                }
                tested += 1;
                candidates.remove(place);
                let nogood = &block.nogoods[place];
                if nogood.regions.is_subset(&flood.unseen) {
                    wanted = visit(nogood, self.ticket(number * BLOCK + place));
                    if wanted == 0 {
                        return;
                    }
                } else {
                    let seen = (nogood.regions - flood.unseen).first_or_end();
                    probes.add(seen);
                    candidates = candidates & block.index.holding_none(&[seen as u16], cpu);
                }
            }
        }
    }

    /// The newest nogood that is wholly unseen.
    #[inline(never)]
    pub fn find_within(&self, flood: &Flood<N>, cpu: Cpu) -> Option<&Nogood<N>> {
        let mut found = None;
        cpu.run(
            #[inline(always)]
            || {
                self.for_each_within(
                    flood,
                    cpu,
                    |_| Bits::EMPTY,
                    #[inline(always)]
                    |nogood, _| {
                        found = Some(nogood);
                        0
                    },
                )
            },
        );
        found
    }
}
