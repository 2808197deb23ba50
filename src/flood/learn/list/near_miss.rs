//! Finds the nogood that a position misses by the fewest regions.

use super::probes::Probes;
use super::{BATCH, BLOCK, List, Ticket};
use crate::bits::{Cpu, ones_from_top};
use crate::flood::graph::Flood;
use crate::flood::learn::nogood::Nogood;

impl<const N: usize> List<N> {
    /// Of the nogoods with at most `most_seen` seen regions, at most one of them on the border, the newest
    /// that has the fewest. It passes over those whose meet was too weak.
    #[inline(always)]
    pub fn nearest_miss(&self, flood: &Flood<N>, most_seen: u32, cpu: Cpu) -> Option<(&Nogood<N>, Ticket)> {
        let (mut nearest, mut fewest) = (None, most_seen + 1);
        let indexed = self.len() - self.newest.len();
        for (place, nogood) in self.newest.iter().enumerate().rev() {
            if self.removed >> place & 1 == 0 && !self.usage[indexed + place].has_weak_meet() {
                let seen = nogood.regions - flood.unseen;
                if seen.len() < fewest && (seen & flood.border).len() <= 1 {
                    (nearest, fewest) = (Some((nogood, self.ticket(indexed + place))), seen.len());
                    if fewest <= 1 {
                        return nearest;
                    }
                }
            }
        }
        let mut probes = Probes::new();
        (flood.border & self.indexed_regions).for_each(
            #[inline(always)]
            |region| probes.add(region),
        );
        for (number, block) in self.blocks.iter().enumerate().rev() {
            let candidates = block.index.holding_at_most_one(probes.regions(), cpu);
            for batch in ones_from_top(candidates.occupied_words()) {
                for place in ones_from_top(candidates.words()[batch]).map(|bit| batch * BATCH + bit) {
                    if self.usage[number * BLOCK + place].has_weak_meet() {
                        continue;
                    }
                    let nogood = &block.nogoods[place];
                    let seen = (nogood.regions - flood.unseen).len();
                    if seen < fewest {
                        (nearest, fewest) = (Some((nogood, self.ticket(number * BLOCK + place))), seen);
                        if fewest <= 1 {
                            return nearest;
                        }
                    }
                }
            }
        }
        nearest
    }
}
