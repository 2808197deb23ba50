//! One attempt to refute the root with a given slack, on as many threads as come to help.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::beam::{Beam, Rung};
use super::frame::{ENOUGH_REASONS, Frame, Reason};
use super::lobby::Lobby;
use super::log::ProofLog;
use super::store::Store;
use super::task::{Node, Task};
use super::team::{Member, News, Team};
use super::worker::{Child, Link, Unrefuted, Worker};
use crate::search::{Counts, Crew, Status};

/// Every worker stores the nogoods of all, so past this many they do little else.
const MOST_WORKERS: usize = 32;
const SHORTEST_INBOX: usize = 1 << 10;
/// Holds what the others learn while a worker waits its turn on a busy core.
const LONGEST_INBOX: usize = 1 << 14;
/// Longer inboxes than the shortest may take one part in this many of the memory.
const INBOX_MEMORY_PARTS: u64 = 4;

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

/// What a helper needs to start.
struct Welcome<'team, const N: usize> {
    member: Member<'team, N>,
    store: Store<N>,
}

impl<'a, const N: usize> Pass<'a, N> {
    pub fn search_alone(&self, worker: &mut Worker<N>) -> Verdict {
        worker.store.reach(self.slack);
        worker.store.set_memory(self.memory);
        let last_expansion =
            self.allowance.map_or(u64::MAX, |left| worker.counts.expanded.saturating_add(left));
        let poll = &mut |_: &mut Store<N>, _| self.must_stop();
        self.work(worker, &self.climb(), &mut Link { member: None, last_expansion, poll })
    }

    /// The `leader` starts alone, and gives up memory only to the helpers that really come. Their
    /// counts are added to its own. Returns the number of workers too.
    pub fn search_together(&self, leader: &mut Worker<N>) -> (Verdict, usize) {
        let seats = self.seats();
        if seats == 1 {
            return (self.search_alone(leader), 1);
        }
        leader.store.reach(self.slack);
        leader.store.set_memory(self.memory);
        let party = Party {
            pass: self,
            team: &Team::new(
                seats,
                self.inbox_length(),
                self.slack,
                self.allowance,
                self.task.tuning.is_in_lock_step,
            ),
            climb: self.climb(),
            lobby: Lobby::new(),
            result: Mutex::new((Err(Unrefuted::Stopped(Status::Cancelled)), Counts::default())),
            helper_bytes: AtomicU64::new(0),
            helper_nogoods: AtomicU64::new(0),
        };
        let (driver, shared_leader) = (std::thread::current().id(), Mutex::new(&mut *leader));
        self.crew.share(&|recruit| match std::thread::current().id() == driver {
            true => {
                // A helper's job may also be left to this thread, once the leader is done.
                if party.lobby.is_open() {
                    party.lead(&mut shared_leader.lock().expect("no worker panicked"), recruit);
                }
            }
            false => party.help(),
        });
        let (verdict, counts) = party.result.into_inner().expect("no worker panicked");
        leader.counts += counts;
        leader.teamwork.helpers_expanded += counts.expanded;
        leader.learned += party.helper_nogoods.into_inner();
        self.crew.meter.hold(leader.store.bytes() + party.helper_bytes.into_inner());
        (verdict, party.team.size())
    }

    /// A place in an inbox, and one in the news that its worker has in hand.
    const BYTES_PER_NEWS: usize = 2 * size_of::<News<N>>();

    fn inbox_length(&self) -> usize {
        let workers = self.crew.threads.count().min(MOST_WORKERS);
        let fitting = self.memory / INBOX_MEMORY_PARTS / (workers * Self::BYTES_PER_NEWS) as u64;
        (fitting.min(LONGEST_INBOX as u64) as usize).max(SHORTEST_INBOX)
    }

    /// What a worker holds besides its store: its path and its news.
    fn worker_overhead(&self) -> u64 {
        let colors = self.root.flood.colors.count_ones() as usize;
        let frame = size_of::<Frame<N>>()
            + colors * size_of::<Child<N>>()
            + 2 * ENOUGH_REASONS * size_of::<Reason<N>>();
        (self.slack * frame + self.inbox_length() * Self::BYTES_PER_NEWS) as u64
    }

    /// As many workers as leave half of the memory to the stores.
    fn seats(&self) -> usize {
        let helpers = (self.memory / 2 / self.worker_overhead()).min(MOST_WORKERS as u64 - 1);
        self.crew.threads.count().min(1 + helpers as usize)
    }

    /// The memory for the store of each of so many workers.
    fn store_memory(&self, workers: usize) -> u64 {
        (self.memory - (workers as u64 - 1) * self.worker_overhead()) / workers as u64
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
                Ok(_) => link.member.iter_mut().for_each(Member::flush),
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

/// The threads of one pass.
struct Party<'a, 'team, const N: usize> {
    pass: &'team Pass<'a, N>,
    team: &'team Team<N>,
    climb: Climb<'a, N>,
    /// Is open until the leader is done.
    lobby: Lobby<Welcome<'team, N>>,
    /// The verdict so far, and the helpers' counts.
    result: Mutex<(Verdict, Counts)>,
    helper_bytes: AtomicU64,
    helper_nogoods: AtomicU64,
}

impl<const N: usize> Party<'_, '_, N> {
    fn lead(&self, leader: &mut Worker<N>, recruit: &mut dyn FnMut()) {
        // However this ends, even by a panic in a user's heuristic, no helper may wait for ever.
        let _closing = Closing(self);
        let start = leader.counts.expanded;
        let poll = &mut |store: &mut Store<N>, expanded: u64| {
            if expanded - start >= self.pass.task.tuning.expansions_before_sharing {
                recruit();
                self.admit(store);
            }
            self.pass.must_stop()
        };
        let link = &mut Link { member: self.team.join(), last_expansion: u64::MAX, poll };
        self.report(self.pass.work(leader, &self.climb, link), Counts::default());
        // The next pass starts from the leader's store, so it keeps the helpers' last nogoods.
        leader.take_news(link, |_, _, _| ());
    }

    /// Gives each waiting helper a seat and a copy of the leader's store.
    fn admit(&self, store: &mut Store<N>) {
        let seated = Vec::from_iter((0..self.lobby.waiting()).map_while(|_| self.team.join()));
        store.set_memory(self.pass.store_memory(self.team.size()));
        for member in seated {
            self.lobby.offer(Welcome { member, store: store.clone() });
        }
    }

    fn help(&self) {
        let Some(Welcome { member, store }) = self.lobby.wait() else { return };
        let mut worker = Worker::new(self.pass.task, store);
        let poll = &mut |store: &mut Store<N>, _| {
            store.set_memory(self.pass.store_memory(self.team.size()));
            self.pass.must_stop()
        };
        let link = &mut Link { member: Some(member), last_expansion: u64::MAX, poll };
        self.report(self.pass.work(&mut worker, &self.climb, link), worker.counts);
        self.helper_bytes.fetch_add(worker.store.bytes(), Relaxed);
        self.helper_nogoods.fetch_add(worker.learned, Relaxed);
    }

    /// Ends the pass with a worker's verdict. An answer outranks a stop.
    fn report(&self, verdict: Verdict, counts: Counts) {
        self.team.disband();
        let (so_far, total) = &mut *self.result.lock().expect("no worker panicked");
        *total += counts;
        let is_cancelled = matches!(verdict, Err(Unrefuted::Stopped(Status::Cancelled)));
        if matches!(so_far, Err(Unrefuted::Stopped(_))) && !is_cancelled {
            *so_far = verdict;
        }
    }
}

/// Sends the helpers home when it is dropped.
struct Closing<'party, 'a, 'team, const N: usize>(&'party Party<'a, 'team, N>);

impl<const N: usize> Drop for Closing<'_, '_, '_, N> {
    fn drop(&mut self) {
        self.0.team.disband();
        self.0.lobby.close();
    }
}
