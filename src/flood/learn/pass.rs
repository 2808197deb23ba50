//! One attempt to refute the root with a given slack, on as many threads as come to help.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::beam::{Beam, Rung};
use super::frame::{ENOUGH_REASONS, Frame, Reason};
use super::log::ProofLog;
use super::store::Store;
use super::task::{Node, Task};
use super::team::Team;
use super::worker::{Child, Link, Unrefuted, Worker};
use crate::search::{Counts, Crew, Status};

/// Past this many, workers mostly refute the same positions, and wait for the same lists.
const MOST_WORKERS: usize = 32;

/// `Ok` if the root is refuted.
pub(super) type Verdict = Result<(), Unrefuted>;

pub(super) struct Pass<'a, const N: usize> {
    pub task: &'a Task<'a, N>,
    pub crew: &'a Crew<'a>,
    pub root: &'a Node<N>,
    pub slack: usize,
    /// Under `+climb`, the beam whose positions are refuted first.
    pub ladder: Option<&'a Beam<N>>,
    /// The expansions left under the node limit, if there is one.
    pub allowance: Option<u64>,
    /// The bytes for all the workers together.
    pub memory: u64,
}

/// The rungs, which workers take in turn.
struct Climb<'a, const N: usize> {
    rungs: &'a [Rung<N>],
    next: AtomicUsize,
}

/// What the workers of a pass have to show.
struct Harvest {
    verdict: Verdict,
    /// These two are the helpers'.
    counts: Counts,
    learned: u64,
}

impl Harvest {
    /// An answer outranks a stop.
    fn hear(&mut self, verdict: Verdict) {
        let is_cancelled = matches!(verdict, Err(Unrefuted::Stopped(Status::Cancelled)));
        if matches!(self.verdict, Err(Unrefuted::Stopped(_))) && !is_cancelled {
            self.verdict = verdict;
        }
    }
}

impl<'a, const N: usize> Pass<'a, N> {
    pub fn search_alone(&self, worker: &mut Worker<N>) -> Verdict {
        worker.store.shelf.reach(self.slack);
        worker.store.set_memory(self.memory);
        let last_expansion =
            self.allowance.map_or(u64::MAX, |left| worker.counts.expanded.saturating_add(left));
        let poll = &mut |_: &mut Store<N>, _| self.must_stop();
        self.work(worker, &self.climb(), &mut Link { member: None, last_expansion, poll })
    }

    /// The `leader` starts alone, and gives up memory only to the helpers that really come. Their
    /// counts are added to its own. Returns the number of workers too.
    pub fn search_together(&self, leader: &mut Worker<N>) -> (Verdict, usize) {
        // The helpers' paths leave half of the memory to the store.
        let helpers =
            (self.memory / 2 / self.path_bytes()).min(self.crew.threads.count().min(MOST_WORKERS) as u64 - 1);
        if helpers == 0 {
            return (self.search_alone(leader), 1);
        }
        leader.store.shelf.reach(self.slack);
        leader.store.set_memory(self.memory);
        let team = Team::new(1 + helpers as usize, self.slack, self.allowance, self.task.tuning.pace);
        let climb = self.climb();
        let helpers_bytes = || (team.size() as u64 - 1) * self.path_bytes();
        let stopped = Err(Unrefuted::Stopped(Status::Cancelled));
        let harvest = Mutex::new(Harvest { verdict: stopped, counts: Counts::default(), learned: 0 });
        let (task, store, start) = (leader.task, Mutex::new(leader.store.share()), leader.counts.expanded);
        // The first call is on this thread, and takes the lead.
        let lead = Mutex::new(Some(&mut *leader));
        self.crew.share(&|recruit| {
            let Some(member) = team.join() else { return };
            let (lead, mut helper) = (lead.lock().expect("no worker panicked").take(), None);
            let is_leader = lead.is_some();
            let worker = match lead {
                Some(leader) => leader,
                None => helper.insert(Worker::new(&task, store.lock().expect("no worker panicked").share())),
            };
            let poll = &mut |store: &mut Store<N>, expanded: u64| {
                store.set_memory(self.memory - helpers_bytes());
                if is_leader && expanded - start >= self.task.tuning.expansions_before_sharing {
                    recruit();
                }
                self.must_stop()
            };
            let verdict =
                self.work(worker, &climb, &mut Link { member: Some(member), last_expansion: u64::MAX, poll });
            let harvest = &mut *harvest.lock().expect("no worker panicked");
            harvest.hear(verdict);
            if let Some(helper) = helper {
                harvest.counts += helper.counts;
                harvest.learned += helper.learned;
            }
        });
        drop(store);
        leader.store.shelf.reclaim();
        let Harvest { verdict, counts, learned } = harvest.into_inner().expect("no worker panicked");
        leader.counts += counts;
        leader.learned += learned;
        self.crew.meter.hold(leader.store.bytes() + helpers_bytes());
        (verdict, team.size())
    }

    /// What a helper holds for itself.
    fn path_bytes(&self) -> u64 {
        let colors = self.root.flood.colors.count_ones() as usize;
        let frame = size_of::<Frame<N>>()
            + colors * size_of::<Child<N>>()
            + 2 * ENOUGH_REASONS * size_of::<Reason<N>>();
        (self.slack * frame) as u64
    }

    fn climb(&self) -> Climb<'a, N> {
        let rungs = self.ladder.map(|beam| beam.rungs(self.slack)).unwrap_or_default();
        Climb { rungs, next: AtomicUsize::new(0) }
    }

    fn must_stop(&self) -> Option<Status> {
        let is_log_full = || self.task.log.is_some_and(ProofLog::is_full);
        self.crew.clock.stop().or_else(|| is_log_full().then_some(Status::MemoryLimit))
    }

    /// One worker's part. Strong positions give nogoods that cover the weak ones, so the rungs
    /// leave little of the root's search.
    fn work(&self, worker: &mut Worker<N>, climb: &Climb<N>, link: &mut Link<N>) -> Verdict {
        while let Some(beam) = self.ladder
            && let Some(rung) = climb.rungs.iter().nth_back(climb.next.fetch_add(1, Relaxed))
        {
            match worker.recall_or_refute(&rung.node, self.slack - usize::from(rung.depth), link) {
                Ok(_) => {}
                Err(Unrefuted::Solved(rest)) => {
                    return Err(Unrefuted::Solved([beam.moves_to(rung), rest].concat()));
                }
                Err(stop) => return Err(stop),
            }
        }
        let nogood = worker.refute(self.root, self.slack, link)?;
        if let Some(log) = self.task.log {
            log.conclude(nogood.id);
        }
        Ok(())
    }
}
