//! What the threads of one pass share.
//!
//! Each worker has its own store, and hands every new nogood to all the others. They first divide
//! the rungs of the ladder, if there is one, and then all search from the root. Near the top of a
//! search they stay together, so that what one learns suits the others. Deeper down, a worker
//! puts off a child that another is in.

use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxBuildHasher;

use super::nogood::Nogood;
use super::turns::Turns;
use crate::bits::Bits;
use crate::search::Status;

const BUSY_SLOTS_PER_SEAT: usize = 4096;
/// Each handover stalls both cores, so nogoods go in batches of this many.
const NEWS_BATCH: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct News<const N: usize> {
    pub nogood: Nogood<N>,
    pub slack: usize,
    /// Whether it came of shrinking or of a meet, and so replaces the nogoods that hold it.
    pub is_shrunk: bool,
}

#[derive(Default)]
#[repr(align(128))]
struct Inbox<const N: usize> {
    has_news: AtomicBool,
    news: Mutex<Vec<News<N>>>,
}

pub(super) struct Team<const N: usize> {
    /// One for each seat.
    inboxes: Vec<Inbox<N>>,
    /// A worker that falls this many nogoods behind misses some, and may have to learn them again.
    inbox_length: usize,
    /// Hashes of the nodes that workers are in, and of the nogoods that they have shrunk or met.
    /// A collision only changes the order of work.
    busy: Vec<AtomicU64>,
    /// The slack of the root.
    slack: usize,
    members: AtomicUsize,
    is_over: AtomicBool,
    /// The expansions left under the node limit, if there is one.
    allowance: Option<u64>,
    claimed: AtomicU64,
    turns: Option<Turns>,
}

impl<const N: usize> Team<N> {
    pub fn new(
        seats: usize,
        inbox_length: usize,
        slack: usize,
        allowance: Option<u64>,
        is_in_lock_step: bool,
    ) -> Self {
        Self {
            inboxes: (0..seats).map(|_| Inbox::default()).collect(),
            inbox_length,
            busy: (0..seats * BUSY_SLOTS_PER_SEAT).map(|_| AtomicU64::new(0)).collect(),
            slack,
            members: AtomicUsize::new(0),
            is_over: AtomicBool::new(false),
            allowance,
            claimed: AtomicU64::new(0),
            turns: is_in_lock_step.then(|| Turns::new(seats)),
        }
    }

    /// Takes a seat, if one is free.
    pub fn join(&self) -> Option<Member<'_, N>> {
        let next = |members| (members < self.inboxes.len()).then_some(members + 1);
        let seat = self.members.fetch_update(Relaxed, Relaxed, next).ok()?;
        Some(Member { team: self, seat, has_turn: seat == 0, outbox: Vec::new() })
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.members.load(Relaxed)
    }

    pub fn disband(&self) {
        self.is_over.store(true, Relaxed);
        self.turns.iter().for_each(Turns::release_all);
    }

    /// Returns whether the mark was there already.
    fn mark(&self, hash: u64) -> bool {
        self.busy[hash as usize % self.busy.len()].swap(hash, Relaxed) == hash
    }

    /// Workers part ways only at nodes with less slack than this. The fewer they are, the deeper
    /// they still find work for all: two stay together for two fifths of the way, and four for one.
    fn parting_slack(&self) -> usize {
        let together = self.slack * 4 / (5 * self.size());
        self.slack - together
    }
}

/// One worker's side of the team.
pub(super) struct Member<'a, const N: usize> {
    pub team: &'a Team<N>,
    seat: usize,
    has_turn: bool,
    outbox: Vec<News<N>>,
}

impl<const N: usize> Member<'_, N> {
    /// Asks for one expansion, and returns why not.
    #[inline(always)]
    pub fn claim(&mut self) -> Option<Status> {
        if let Some(turns) = &self.team.turns {
            self.take_turn(turns);
        }
        if self.team.is_over.load(Relaxed) {
            return Some(Status::Cancelled);
        }
        let allowance = self.team.allowance?;
        (self.team.claimed.fetch_add(1, Relaxed) >= allowance).then_some(Status::NodeLimit)
    }

    #[cold]
    fn take_turn(&mut self, turns: &Turns) {
        if std::mem::replace(&mut self.has_turn, true) {
            turns.give_to((self.seat + 1) % self.team.size());
        }
        if !self.team.is_over.load(Relaxed) {
            turns.wait_for(self.seat);
        }
    }

    /// Passes on a nogood: at once if the workers are together where it applies.
    #[inline(never)]
    pub fn publish(&mut self, nogood: &Nogood<N>, slack: usize, is_shrunk: bool) {
        if self.team.size() == 1 {
            return;
        }
        self.outbox.push(News { nogood: *nogood, slack, is_shrunk });
        if self.outbox.len() >= NEWS_BATCH || is_shrunk || slack >= self.team.parting_slack() {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        if self.outbox.is_empty() {
            return;
        }
        for seat in (0..self.team.size()).filter(|&seat| seat != self.seat) {
            let inbox = &self.team.inboxes[seat];
            let mut waiting = inbox.news.lock().expect("no worker panicked");
            if waiting.len() + self.outbox.len() <= self.team.inbox_length {
                waiting.extend_from_slice(&self.outbox);
                inbox.has_news.store(true, Relaxed);
            }
        }
        self.outbox.clear();
    }

    #[inline(always)]
    pub fn has_news(&self) -> bool {
        self.team.inboxes[self.seat].has_news.load(Relaxed)
    }

    /// Swaps the empty `news` for what the others have published.
    pub fn receive(&self, news: &mut Vec<News<N>>) {
        let inbox = &self.team.inboxes[self.seat];
        let mut waiting = inbox.news.lock().expect("no worker panicked");
        inbox.has_news.store(false, Relaxed);
        std::mem::swap(&mut *waiting, news);
    }

    /// Returns whether this worker is the first that wants to shrink a nogood.
    pub fn claim_shrinking(&self, regions: &Bits<N>) -> bool {
        self.team.size() == 1 || !self.team.mark(FxBuildHasher.hash_one(regions))
    }

    /// Returns whether this worker is the first that wants to meet a near miss.
    pub fn claim_meet(&self, regions: &Bits<N>) -> bool {
        self.team.size() == 1 || !self.team.mark(!FxBuildHasher.hash_one(regions))
    }

    /// Marks a node as busy, and returns whether it was already. The mark need not be lifted,
    /// since a finished node is refuted by its nogood.
    #[inline(never)]
    pub fn mark_busy(&self, unseen: &Bits<N>, slack: usize) -> bool {
        if self.team.size() == 1 || slack >= self.team.parting_slack() {
            return false;
        }
        self.team.mark(FxBuildHasher.hash_one((unseen, slack)))
    }
}
