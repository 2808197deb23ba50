//! One iteration in packets, for many threads or for counting in batches.
//!
//! The top of the tree is divided into packets, kept in the one-thread order. The answer is that of
//! the first packet in order that does not fail, and the counts are those of the packets up to
//! it, so both equal the one-thread ones.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::counter::{Counter, Failure};
use super::frontier::Frontier;
use super::kernel::{Search, Walker};
use super::node::CarryingNode;
use super::pass::{Pass, PassEnd, PassResult};
use super::{Carrying, Counts, Crew, Domain, Limits, Status};
use crate::in_order::InOrder;

/// Subtrees differ hugely in size, so balance takes many packets for each thread.
const MOST_PACKETS_PER_THREAD: u64 = 512;
/// Smaller packets cost more to hand out than they gain.
const PREVIOUS_EXPANSIONS_PER_PACKET: u64 = 64;
/// On one thread, packets only bound what is searched twice, and larger ones fill their batches better.
const PREVIOUS_EXPANSIONS_PER_LONE_PACKET: u64 = 512;
/// A packet's batches are full only if it is far larger than they are.
const PREVIOUS_EXPANSIONS_PER_PACKET_OF_BATCHES: u64 = 32_768;

/// The packets' results, added up in order as they arrive.
struct Ledger<M> {
    results: InOrder<(PassEnd<M>, Counts)>,
    counts: Counts,
    /// `Failed` until a settled packet decides the iteration.
    end: PassEnd<M>,
}

impl<M> Ledger<M> {
    /// Adds the results that are next in order.
    fn settle(&mut self, allowance: u64) {
        while let PassEnd::Failed(least_cut) = self.end
            && let Some((end, counts)) = self.results.pop()
        {
            self.counts += counts;
            self.end = match end {
                PassEnd::Failed(cut) => PassEnd::Failed(cut.min(least_cut)),
                decisive => decisive,
            };
            if self.counts.expanded > allowance {
                self.counts.expanded = allowance;
                self.end = PassEnd::Stopped(Status::NodeLimit);
            }
        }
    }
}

/// Also returns the bytes that its stacks held.
pub(super) fn search<D: Domain, H: Carrying<D::State> + Copy>(
    search: &Search<D, H>,
    crew: &Crew,
    root: &CarryingNode<D, H>,
    pass: Pass,
) -> (PassResult<D::Move>, u64) {
    let stack_bytes = (pass.stack_bytes / crew.threads.count() as u64).max(Limits::FREE_PATH_BYTES);
    let pass = Pass { stack_bytes, ..pass };
    let threads = crew.threads.count() as u64;
    let per_packet = match threads {
        _ if search.batches.is_some() => PREVIOUS_EXPANSIONS_PER_PACKET_OF_BATCHES,
        1 => PREVIOUS_EXPANSIONS_PER_LONE_PACKET,
        _ => PREVIOUS_EXPANSIONS_PER_PACKET,
    };
    let wanted = (pass.previous / per_packet).clamp(2 * threads, MOST_PACKETS_PER_THREAD * threads) as usize;
    let Frontier { packets, after, least_cut } = Frontier::new(search, crew, root, pass.bound, wanted);
    let mut results = InOrder::default();
    // One more place in the order carries the work after the last packet.
    results.insert(packets.len() as u64, (PassEnd::Failed(u32::MAX), after));
    let end = PassEnd::Failed(least_cut.value());
    let ledger = Mutex::new(Ledger { results, counts: Counts::default(), end });
    let next_packet = AtomicUsize::new(0);
    // Packets from here on cannot change the answer.
    let needed = AtomicUsize::new(packets.len());
    let settled_expansions = AtomicU64::new(0);
    let above_frontier = after.expanded + packets.iter().map(|packet| packet.before.expanded).sum::<u64>();
    let all_expansions = AtomicU64::new(above_frontier);
    let bytes = AtomicU64::new(size_of_val(packets.as_slice()) as u64);

    let threads = crew.share(&|recruit| {
        let (mut walker, mut counter) = (Walker::new(), Counter::new());
        loop {
            let index = next_packet.fetch_add(1, Relaxed);
            if index >= needed.load(Relaxed) {
                bytes.fetch_add(walker.bytes() + counter.bytes(), Relaxed);
                return;
            }
            recruit();
            let packet = &packets[index];
            let poll = |expanded| {
                if index >= needed.load(Relaxed) {
                    Some(Status::Cancelled)
                } else if settled_expansions.load(Relaxed) + expanded > pass.allowance {
                    Some(Status::NodeLimit)
                } else {
                    crew.clock.stop()
                }
            };
            // The constant keeps the batches from being compiled for large nodes.
            let counted = match const { Search::<D, H>::HAS_SMALL_NODES } && search.may_count() {
                true => counter.count(&search.expander, &packet.root, pass, &poll),
                // No expansion was spent on trying.
                false => Err(0),
            };
            let (mut end, mut counts) = match counted {
                Ok(Failure { counts, least_cut }) => (PassEnd::Failed(least_cut.value()), counts),
                Err(in_vain) => {
                    all_expansions.fetch_add(in_vain, Relaxed);
                    search.walk((&mut walker, crew), &packet.root, pass, pass.stamp(index), &poll)
                }
            };
            all_expansions.fetch_add(counts.expanded, Relaxed);
            counts += packet.before;
            if let PassEnd::Found { moves, .. } = &mut end {
                moves.splice(0..0, packet.prefix.iter().copied());
            }
            if !matches!(end, PassEnd::Failed(_)) {
                needed.fetch_min(index, Relaxed);
            }
            let mut ledger = ledger.lock().expect("no worker panicked");
            ledger.results.insert(index as u64, (end, counts));
            ledger.settle(pass.allowance);
            settled_expansions.store(ledger.counts.expanded, Relaxed);
            if !matches!(ledger.end, PassEnd::Failed(_)) {
                needed.store(0, Relaxed);
            }
        }
    });

    let mut ledger = ledger.into_inner().expect("no worker panicked");
    ledger.settle(pass.allowance);
    crew.meter.add_uncounted(all_expansions.into_inner() - ledger.counts.expanded);
    (PassResult { end: ledger.end, counts: ledger.counts, threads, table_hits: None }, bytes.into_inner())
}
