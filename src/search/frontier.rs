//! The top of a pass's tree, divided into packets that keep the one-thread order.

use super::kernel::{Search, Tally};
use super::node::CarryingNode;
use super::pass::LeastCut;
use super::{Carrying, Counts, Crew, Domain};

/// Ends the dividing of a tree that hardly branches.
const DEEPEST_FRONTIER: usize = 64;

pub(super) struct Packet<D: Domain, H: Carrying<D::State>> {
    pub root: CarryingNode<D, H>,
    /// The moves that lead to the root's parent.
    pub prefix: Vec<D::Move>,
    /// Work above the frontier that one thread would do between the packet before and this one.
    pub before: Counts,
}

/// The top of an iteration's tree.
pub(super) struct Frontier<D: Domain, H: Carrying<D::State>> {
    pub packets: Vec<Packet<D, H>>,
    /// Work above the frontier that one thread would do after the last packet.
    pub after: Counts,
    pub least_cut: LeastCut,
}

impl<D: Domain, H: Carrying<D::State>> Frontier<D, H> {
    /// Divides the tree into at least `wanted` packets, if it has so many.
    pub fn new(
        search: &Search<D, H>,
        crew: &Crew,
        root: &CarryingNode<D, H>,
        bound: u32,
        wanted: usize,
    ) -> Self {
        let whole = Packet { root: root.clone(), prefix: Vec::new(), before: Counts::default() };
        let mut frontier =
            Self { packets: vec![whole], after: Counts::default(), least_cut: LeastCut::under(bound) };
        for _ in 0..DEEPEST_FRONTIER {
            // Nothing after a solution is needed.
            let has_begun_solved = frontier.packets.first().is_some_and(|first| first.root.is_goal);
            if (1..wanted).contains(&frontier.packets.len()) && !has_begun_solved {
                frontier.lower(search, crew, bound);
            }
        }
        frontier
    }

    /// Replaces every packet by its children.
    fn lower(&mut self, search: &Search<D, H>, crew: &Crew, bound: u32) {
        // Its counts are the work since the last packet that was made.
        let mut carried = Tally { least_cut: self.least_cut, counts: Counts::default() };
        let packets = std::mem::take(&mut self.packets);
        let mut families = search.batches.as_ref().map(|batches| {
            let parents = packets.iter().map(|packet| &packet.root).filter(|root| !root.is_goal);
            batches
                .families(parents.map(|root| root.carrying(())).collect(), bound, &mut carried.least_cut)
                .into_iter()
        });
        for mut packet in packets {
            carried.counts += packet.before;
            if packet.root.is_goal || families.is_none() && crew.clock.stop().is_some() {
                packet.before = std::mem::take(&mut carried.counts);
                self.packets.push(packet);
                continue;
            }
            packet.prefix.extend(packet.root.step);
            let children = match families.as_mut().and_then(Iterator::next) {
                Some((generated, children)) => {
                    carried.counts += Counts { expanded: 1, generated };
                    children.iter().map(|child| child.carrying(Default::default())).collect()
                }
                None => search.children_within(packet.root, bound, &mut carried),
            };
            for root in children {
                let before = std::mem::take(&mut carried.counts);
                self.packets.push(Packet { root, prefix: packet.prefix.clone(), before });
            }
        }
        self.after += carried.counts;
        self.least_cut = carried.least_cut;
    }
}
