//! What the threads of one learning iteration share.
//!
//! Every worker searches from the root, and hands each new nogood to all the others. Near the root
//! they stay together, so that what one learns suits the others. Deeper down, a worker puts off a
//! child that another is in.

use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxBuildHasher;

use super::nogood::Nogood;
use crate::bits::Bits;
use crate::flood::Color;
use crate::search::{Counts, PassEnd, Status};

const BUSY_SLOTS: usize = 4096;
const NEWS_BATCH: usize = 16;

/// A nogood and its slack.
pub(super) type News<const N: usize> = (usize, Nogood<N>);

#[derive(Default)]
#[repr(align(128))]
struct Inbox<const N: usize> {
    has_news: AtomicBool,
    news: Mutex<Vec<News<N>>>,
}

pub(super) struct Team<const N: usize> {
    inboxes: Vec<Inbox<N>>,
    /// Hashes of the nodes that workers are in. A collision only changes the order of work.
    busy: Vec<AtomicU64>,
    /// A worker that falls this far behind misses some nogoods, which is harmless.
    inbox_bytes: u64,
    /// Workers part ways only at nodes with less slack than this.
    parting_slack: usize,
    members: AtomicUsize,
    over: AtomicBool,
    allowance: u64,
    claimed: AtomicU64,
    verdict: Mutex<(PassEnd<Color>, Counts)>,
}

impl<const N: usize> Team<N> {
    pub fn new(threads: usize, slack: usize, allowance: u64, inbox_bytes: u64) -> Self {
        Self {
            inboxes: (0..threads).map(|_| Inbox::default()).collect(),
            busy: (0..BUSY_SLOTS).map(|_| AtomicU64::new(0)).collect(),
            inbox_bytes,
            // The fewer they are, the deeper they still find work for all.
            parting_slack: slack - slack * 4 / (5 * threads),
            members: AtomicUsize::new(0),
            over: AtomicBool::new(false),
            allowance,
            claimed: AtomicU64::new(0),
            verdict: Mutex::new((PassEnd::Stopped(Status::Cancelled), Counts::default())),
        }
    }

    pub fn join(&self) -> Member<'_, N> {
        Member { team: self, index: self.members.fetch_add(1, Relaxed) }
    }

    /// Ends the iteration with a worker's result. An answer outranks a stop.
    pub fn report(&self, (end, counts): (PassEnd<Color>, Counts)) {
        self.over.store(true, Relaxed);
        let mut verdict = self.verdict.lock().expect("no worker panicked");
        verdict.1 += counts;
        if matches!(verdict.0, PassEnd::Stopped(_)) && !matches!(end, PassEnd::Stopped(Status::Cancelled)) {
            verdict.0 = end;
        }
    }

    pub fn verdict(self) -> (PassEnd<Color>, Counts) {
        self.verdict.into_inner().expect("no worker panicked")
    }
}

/// One worker's side of the team.
pub(super) struct Member<'a, const N: usize> {
    team: &'a Team<N>,
    index: usize,
}

impl<const N: usize> Member<'_, N> {
    /// Asks for one expansion, and returns why not.
    pub fn claim(&self) -> Option<Status> {
        let team = self.team;
        if team.over.load(Relaxed) {
            return Some(Status::Cancelled);
        }
        let is_limited = team.allowance < u64::MAX / 2;
        (is_limited && team.claimed.fetch_add(1, Relaxed) >= team.allowance).then_some(Status::NodeLimit)
    }

    /// Passes on a nogood through `outbox`. Each handover stalls both cores, so those from
    /// where the workers are apart go in batches.
    #[inline]
    pub fn publish(&self, news: News<N>, outbox: &mut Vec<News<N>>) {
        outbox.push(news);
        if outbox.len() < NEWS_BATCH && news.0 < self.team.parting_slack {
            return;
        }
        for (_, inbox) in self.team.inboxes.iter().enumerate().filter(|&(index, _)| index != self.index) {
            let mut waiting = inbox.news.lock().expect("no worker panicked");
            if size_of_val(waiting.as_slice()) as u64 <= self.team.inbox_bytes {
                waiting.extend_from_slice(outbox);
                inbox.has_news.store(true, Relaxed);
            }
        }
        outbox.clear();
    }

    /// Swaps the empty `news` for what the others have published.
    pub fn receive(&self, news: &mut Vec<News<N>>) {
        let inbox = &self.team.inboxes[self.index];
        if inbox.has_news.load(Relaxed) {
            let mut waiting = inbox.news.lock().expect("no worker panicked");
            inbox.has_news.store(false, Relaxed);
            std::mem::swap(&mut *waiting, news);
        }
    }

    /// Marks a node as busy, and returns whether it was already. The mark need not be lifted,
    /// since a finished node is refuted by its nogood.
    pub fn mark_busy(&self, unseen: &Bits<N>, slack: usize) -> bool {
        let hash = FxBuildHasher.hash_one((unseen, slack));
        slack < self.team.parting_slack
            && self.team.busy[hash as usize % BUSY_SLOTS].swap(hash, Relaxed) == hash
    }
}
