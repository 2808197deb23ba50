//! How the threads of one pass keep out of each other's way.
//!
//! They share one store. They first divide the rungs of the ladder, if there is one, and then all search from the
//! root. Near the top of a search they stay together, so that what one learns suits the others. Deeper down, a
//! worker puts off a child that another is in.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxBuildHasher;

use super::tuning::Pace;
use crate::bits::Bits;
use crate::search::Status;

const BUSY_SLOTS_PER_SEAT: usize = 4096;

pub(super) struct Team {
    seats: usize,
    /// Hashes of the nodes that workers are in, and of the near misses that they have met.
    /// A collision only changes the order of work.
    busy: Vec<AtomicU64>,
    /// The slack of the root.
    slack: usize,
    members: AtomicUsize,
    is_over: AtomicBool,
    /// The expansions left under the node limit, if there is one.
    allowance: Option<u64>,
    claimed: AtomicU64,
    pace: Option<fn(Pace)>,
}

impl Team {
    pub fn new(seats: usize, slack: usize, allowance: Option<u64>, pace: Option<fn(Pace)>) -> Self {
        Self {
            seats,
            busy: (0..seats * BUSY_SLOTS_PER_SEAT).map(|_| AtomicU64::new(0)).collect(),
            slack,
            members: AtomicUsize::new(0),
            is_over: AtomicBool::new(false),
            allowance,
            claimed: AtomicU64::new(0),
            pace,
        }
    }

    /// Takes a seat, if one is free and there is still work.
    pub fn join(&self) -> Option<Member<'_>> {
        let next = |members| (members < self.seats && !self.is_over.load(Relaxed)).then_some(members + 1);
        Some(Member { team: self, seat: self.members.fetch_update(Relaxed, Relaxed, next).ok()? })
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.members.load(Relaxed)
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
pub(super) struct Member<'a> {
    pub team: &'a Team,
    seat: usize,
}

impl Member<'_> {
    /// Asks for one expansion, and returns why not.
    #[inline(always)]
    pub fn claim(&self) -> Option<Status> {
        if let Some(pace) = self.team.pace {
            pace(Pace::Expand { seat: self.seat, members: self.team.size() });
        }
        if self.team.is_over.load(Relaxed) {
            return Some(Status::Cancelled);
        }
        let allowance = self.team.allowance?;
        (self.team.claimed.fetch_add(1, Relaxed) >= allowance).then_some(Status::NodeLimit)
    }

    /// Returns whether this worker is the first that wants to meet a near miss.
    pub fn claim_meet<const N: usize>(&self, regions: &Bits<N>) -> bool {
        self.team.size() == 1 || !self.team.mark(!FxBuildHasher.hash_one(regions))
    }

    /// Marks a node as busy, and returns whether it was already. The mark need not be lifted,
    /// since a finished node is refuted by its nogood.
    #[inline(never)]
    pub fn mark_busy<const N: usize>(&self, unseen: &Bits<N>, slack: usize) -> bool {
        if self.team.size() == 1 || slack >= self.team.parting_slack() {
            return false;
        }
        self.team.mark(FxBuildHasher.hash_one((unseen, slack)))
    }
}

/// The first to leave ends the pass for all, even if it leaves by a panic in a user's heuristic.
impl Drop for Member<'_> {
    fn drop(&mut self) {
        self.team.is_over.store(true, Relaxed);
        self.team.pace.iter().for_each(|pace| pace(Pace::Disband));
    }
}
