//! `+meet`: searches what a position shares with a nogood that it nearly holds.
//!
//! Searching the position itself would give one more nogood that is almost the same. A short *trial*
//! searches the intersection instead. If that is refuted, its nogood covers the position, and replaces
//! the stored one. It is an ordinary nogood with ordinary premises.

use super::{Link, Trial, Unrefuted, Worker};
use crate::flood::learn::list::Ticket;
use crate::flood::learn::task::Node;
use crate::flood::learn::usage::Usage;

impl<const N: usize> Worker<'_, N> {
    /// Tries to refute `child`, the next of the frame at `level`, and returns whether that frame now
    /// has a reason for it. The trial uses only the frames below, which the path has yet to enter.
    #[inline(never)]
    pub(super) fn refute_by_meet(
        &mut self,
        child: &Node<N>,
        level: usize,
        link: &mut Link<N>,
    ) -> Result<bool, Unrefuted> {
        let Some((meet, near_miss)) = self.meet_with_near_miss(child, level, link) else { return Ok(false) };
        if let Some(meet) = meet {
            let end = self.counts.expanded + self.task.tuning.expansions_per_trial;
            self.trial = Some(Trial { end, is_meet: true });
            let result = self.refute(&meet, level, link);
            self.trial = None;
            match result {
                Ok(nogood) => {
                    let (graph, ticket) = (self.task.graph, self.store.list(level).newest_ticket());
                    graph.cpu.run(
                        #[inline(always)]
                        || self.frames[level].consider(graph, &nogood, ticket),
                    );
                    return Ok(true);
                }
                Err(stop @ Unrefuted::Stopped(_)) => return Err(stop),
                Err(Unrefuted::Solved(_) | Unrefuted::TrialTooLong) => {}
            }
        }
        self.store.list(level).usage(near_miss).into_iter().for_each(Usage::note_weak_meet);
        Ok(false)
    }

    /// The near miss, and their meet if that is worth a trial. It is not if another worker has tried
    /// this near miss, since that has either replaced it or found it too weak.
    #[inline(never)]
    fn meet_with_near_miss(
        &self,
        node: &Node<N>,
        slack: usize,
        link: &Link<N>,
    ) -> Option<(Option<Node<N>>, Ticket)> {
        let (cpu, most_seen) = (self.task.graph.cpu, self.task.tuning.most_regions_missed);
        cpu.run(
            #[inline(always)]
            || {
                let list = self.store.list(slack);
                let (nogood, ticket) = list.nearest_miss(&node.flood, most_seen, cpu)?;
                if link.member.as_ref().is_some_and(|member| !member.claim_meet(&nogood.regions)) {
                    return Some((None, ticket));
                }
                let unseen = nogood.regions & node.flood.unseen;
                let border = (nogood.neighbors | nogood.regions) - unseen;
                drop(list);
                let meet = self.task.node_with_unseen(unseen, border);
                Some(((!meet.is_solved()).then_some(meet), ticket))
            },
        )
    }
}
