//! `+shrink`: drops needless regions from the nogoods that are used most.
//!
//! A learned nogood is far from minimal, and passes its excess on to all that rest on it. To test
//! whether a region is needed, a short *trial* searches the nogood without it, as a position of
//! its own. If that is refuted, the result is an ordinary nogood with ordinary premises.

use super::{Link, Trial, Unrefuted, Worker};
use crate::bits::{Bits, ones};
use crate::flood::Color;
use crate::flood::learn::frame::Reason;
use crate::flood::learn::nogood::Nogood;
use crate::flood::learn::task::Node;

/// Replaying this many before a trial saves an eighth of the nodes on 36×36 boards. More save no more.
const SOLUTIONS_REPLAYED: usize = 8;

impl<const N: usize> Worker<'_, N> {
    /// Notes that the `chosen` reasons of a frame were used, and returns those now due to shrink.
    #[inline(always)]
    pub(super) fn note_uses(&mut self, level: usize, chosen: u64) -> u64 {
        let switches = self.task.switches;
        if !(switches.forget || switches.shrink) {
            return 0;
        }
        // Trials within trials cost more than they save, and a nogood of no slack is small already.
        let may_shrink = switches.shrink && self.trial.is_none() && level > 0;
        let (reasons, uses_needed, mut due) =
            (&self.frames[level].reasons, self.task.tuning.uses_before_shrinking, 0);
        self.store.note_uses(
            level,
            ones(chosen).map(|index| (index, reasons[index].ticket)),
            |index, usage| {
                due |= u64::from(may_shrink && usage.becomes_due(uses_needed)) << index;
            },
        );
        due
    }

    /// Shrinks these reasons of a frame in place, and returns whether any got smaller.
    #[inline(never)]
    pub(super) fn shrink_reasons(
        &mut self,
        level: usize,
        due: u64,
        link: &mut Link<N>,
    ) -> Result<bool, Unrefuted> {
        let mut is_changed = false;
        for index in ones(due) {
            let before = self.frames[level].reasons[index].nogood;
            let shrunk = self.shrink(before, level, link);
            self.trial = None;
            let nogood = shrunk?;
            if nogood.regions == before.regions {
                continue;
            }
            let ticket = self.store(&nogood, level, true, link);
            self.frames[level].replace(self.task.graph, index, Reason { nogood, ticket });
            is_changed = true;
        }
        Ok(is_changed)
    }

    /// Tries once to drop each region on the nogood's edge, nearest first. The trials use only
    /// the frames below `slack`, which the path has left.
    fn shrink(
        &mut self,
        mut nogood: Nogood<N>,
        slack: usize,
        link: &mut Link<N>,
    ) -> Result<Nogood<N>, Unrefuted> {
        let (mut tried, mut solutions) = (Bits::EMPTY, Vec::<Vec<Color>>::new());
        while let Some(rest) = self.without_next_region(&nogood, &mut tried) {
            // The moves that showed one region to be needed often show it of the next too.
            let mut recent = solutions.iter().rev().take(SOLUTIONS_REPLAYED);
            if rest.is_solved() || recent.any(|moves| self.is_solved_by(&rest, moves)) {
                continue;
            }
            let end = self.counts.expanded + self.task.tuning.expansions_per_trial;
            self.trial = Some(Trial { end, is_meet: false });
            match self.recall_or_refute(&rest, slack, link) {
                Ok(smaller) => nogood = smaller,
                Err(Unrefuted::Solved(moves)) => solutions.push(moves),
                Err(Unrefuted::TrialTooLong) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(nogood)
    }

    #[inline(never)]
    fn is_solved_by(&self, node: &Node<N>, moves: &[Color]) -> bool {
        let (graph, mut flood) = (self.task.graph, node.flood);
        graph.cpu.run(
            #[inline(always)]
            || {
                for &color in moves {
                    flood = graph.play_closed(&flood, color.into(), drop).unwrap_or(flood);
                }
            },
        );
        flood.colors == 0
    }

    /// The nogood as a node, without the nearest region on its edge that is not yet in `tried`.
    #[inline(never)]
    fn without_next_region(&self, nogood: &Nogood<N>, tried: &mut Bits<N>) -> Option<Node<N>> {
        let graph = self.task.graph;
        graph.cpu.run(
            #[inline(always)]
            || {
                let mut border = nogood.neighbors - nogood.regions;
                let edge = (graph.neighbors(&border) & nogood.regions) - *tried;
                if edge.is_empty() {
                    return None;
                }
                let (region, mut unseen) = (edge.first_or_end(), nogood.regions);
                tried.insert(region);
                unseen.remove(region);
                border.insert(region);
                Some(self.task.node_with_unseen(unseen, border))
            },
        )
    }
}
