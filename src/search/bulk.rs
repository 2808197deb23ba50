//! A pass whose subtrees are counted in [`Bulk`], with the moves and the counts of the plain search.
//!
//! The top of the tree becomes the roots of a [`Forest`]. Those before the first open one fail, and are counted
//! whole. The open one is searched in the same way, until what is left is small enough to walk in order.

use std::sync::Mutex;

use super::forest::Terms;
use super::frontier::Frontier;
use super::kernel::{Search, Walker};
use super::node::CarryingNode;
use super::pass::{Pass, PassEnd};
use super::{Bulk, Carrying, Counted, Counts, Crew, Domain, Forest, Limits, Status};

/// A pass is tried as a small tree if it would be one at this many times the pass before.
const HOPED_GROWTH: u64 = 2;
/// More roots cost plain expansions, and fewer leave more to be counted twice in the open one.
const PREVIOUS_EXPANSIONS_PER_ROOT: u64 = 512;
const FEWEST_ROOTS: u64 = 32;
const MOST_ROOTS_PER_THREAD: u64 = 2048;
/// What a thread takes at once. Less leaves its batches half empty, and more leaves others to work far ahead in vain.
const PREVIOUS_EXPANSIONS_PER_SHARE: u64 = 16_384;
const ROOTS_AT_ONCE_ALONE: usize = 512;

type Ended<M> = (PassEnd<M>, Counts);

pub(super) struct InBulk<'a, D: Domain, H: Carrying<D::State>> {
    pub search: &'a Search<'a, D, H>,
    pub bulk: &'a dyn Bulk<D::State>,
    pub crew: &'a Crew<'a>,
    pub walker: &'a mut Walker<D, H>,
    pub spent: Spent,
}

/// What a pass has taken, whether it counts or not.
#[derive(Default)]
pub(super) struct Spent {
    pub expansions: u64,
    pub threads: usize,
    pub bytes: u64,
}

impl<D: Domain, H: Carrying<D::State>> InBulk<'_, D, H> {
    /// Nothing, if the subtrees turn out not to suit the bulk.
    pub fn search(&mut self, root: &CarryingNode<D, H>, pass: Pass) -> Option<Ended<D::Move>> {
        let Self { search, bulk, crew, .. } = *self;
        let small_tree = bulk.small_tree();
        if pass.previous.saturating_mul(HOPED_GROWTH).min(pass.allowance) <= small_tree || root.is_goal {
            let trial = Pass { allowance: pass.allowance.min(small_tree), ..pass };
            let (end, counts) = search.walk((self.walker, crew), root, trial, 0, &|_| crew.clock.stop());
            self.spent.expansions += counts.expanded;
            if !matches!(end, PassEnd::Stopped(Status::NodeLimit)) || trial.allowance == pass.allowance {
                return Some((end, counts));
            }
        }
        let most_roots = MOST_ROOTS_PER_THREAD * crew.threads.count() as u64;
        let wanted = (pass.previous / PREVIOUS_EXPANSIONS_PER_ROOT).clamp(FEWEST_ROOTS, most_roots);
        let Frontier { packets, after, least_cut } =
            Frontier::new(search, crew, root, pass.bound, wanted as usize);
        let must_stop = &|| crew.clock.stop().is_some();
        let forest = &Forest::new(
            packets.iter().map(|it| it.before.expanded),
            terms(crew, pass, packets.len(), must_stop),
        );
        packets.iter().position(|packet| packet.root.is_goal).into_iter().for_each(|goal| forest.open(goal));
        let counted = count(crew, pass, &mut self.spent, &|recruit| {
            bulk.count(&|place| (&packets[place].root.state, packets[place].root.cost), forest, recruit)
        });
        self.spent.expansions += forest.work() + after.expanded;
        self.spent.bytes = self.spent.bytes.max(counted.bytes + size_of_val(&packets[..]) as u64);
        let stopped = |status, expanded: u64| {
            (PassEnd::Stopped(status), Counts { expanded: expanded.min(pass.allowance), generated: 0 })
        };
        if let Some(status) = crew.clock.stop() {
            return Some(stopped(status, forest.work()));
        }
        if forest.is_abandoned() {
            return None;
        }

        forest.open_at_node_limit();
        let (open, mut counts) = (packets.get(forest.needed()), Counts::default());
        for (place, packet) in packets[..forest.needed()].iter().enumerate() {
            counts += packet.before;
            counts += forest.counts_of(place);
        }
        counts += open.map_or(after, |open| open.before);
        let Some(allowance) = pass.allowance.checked_sub(counts.expanded) else {
            return Some(stopped(Status::NodeLimit, counts.expanded));
        };
        let Some(open) = open else {
            return Some((PassEnd::Failed(least_cut.value().min(counted.least_cut)), counts));
        };
        let previous = forest.counts_of(forest.needed()).expanded / HOPED_GROWTH;
        let (mut end, within) = self.search(&open.root, Pass { allowance, previous, ..pass })?;
        counts += within;
        match &mut end {
            PassEnd::Found { moves, .. } => drop(moves.splice(0..0, open.prefix.iter().copied())),
            PassEnd::Stopped(_) => {}
            // The heuristic has answered otherwise than before.
            PassEnd::Failed(_) => return None,
        }
        Some((end, counts))
    }
}

fn is_shared(crew: &Crew, pass: Pass) -> bool {
    crew.threads.count() > 1 && pass.previous >= PREVIOUS_EXPANSIONS_PER_SHARE / 2
}

fn terms<'a>(crew: &Crew, pass: Pass, roots: usize, must_stop: &'a (dyn Fn() -> bool + Sync)) -> Terms<'a> {
    let threads = crew.threads.count();
    let shares = ((pass.previous / PREVIOUS_EXPANSIONS_PER_SHARE) as usize).max(2 * threads);
    Terms {
        bound: pass.bound,
        allowance: pass.allowance,
        bytes_per_thread: (pass.stack_bytes / threads as u64).max(Limits::FREE_PATH_BYTES),
        roots_at_once: if is_shared(crew, pass) {
            roots.div_ceil(shares).max(1)
        } else {
            ROOTS_AT_ONCE_ALONE
        },
        must_stop,
    }
}

/// Runs `work` on each thread that comes to help, and adds up what they say.
fn count(
    crew: &Crew,
    pass: Pass,
    spent: &mut Spent,
    work: &(dyn Fn(&mut dyn FnMut()) -> Counted + Sync),
) -> Counted {
    if !is_shared(crew, pass) {
        return work(&mut || ());
    }
    let total = Mutex::new(Counted { least_cut: u32::MAX, bytes: 0 });
    let threads = crew.share(&|recruit| {
        let (own, mut total) = (work(recruit), total.lock().expect("no worker panicked"));
        *total = Counted { least_cut: total.least_cut.min(own.least_cut), bytes: total.bytes + own.bytes };
    });
    spent.threads = spent.threads.max(threads);
    total.into_inner().expect("no worker panicked")
}
