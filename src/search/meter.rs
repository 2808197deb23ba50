//! What a run cost beyond the nodes that it counts.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Any thread of a run may write to it.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    uncounted: AtomicU64,
    beam_expanded: AtomicU64,
    peak_bytes: AtomicU64,
    helper_nanoseconds: AtomicU64,
}

impl Meter {
    /// Notes expansions that no iteration counts, such as those of a thread that ran ahead in vain.
    pub fn add_uncounted(&self, expansions: u64) {
        self.uncounted.fetch_add(expansions, Relaxed);
    }

    /// Notes the expansions of a beam that only helps the search. No iteration counts them either.
    pub fn add_beam(&self, expansions: u64) {
        self.beam_expanded.fetch_add(expansions, Relaxed);
        self.add_uncounted(expansions);
    }

    pub fn beam_expanded(&self) -> u64 {
        self.beam_expanded.load(Relaxed)
    }

    /// Notes that the search, on all its threads together, holds this much now.
    pub fn hold(&self, bytes: u64) {
        self.peak_bytes.fetch_max(bytes, Relaxed);
    }

    pub(super) fn add_helper_time(&self, time: Duration) {
        self.helper_nanoseconds.fetch_add(time.as_nanos() as u64, Relaxed);
    }

    pub fn uncounted(&self) -> u64 {
        self.uncounted.load(Relaxed)
    }

    #[inline]
    pub fn peak_bytes(&self) -> u64 {
        self.peak_bytes.load(Relaxed)
    }

    /// The CPU time of every thread but the one that drives the run.
    pub fn helper_time(&self) -> Duration {
        Duration::from_nanos(self.helper_nanoseconds.load(Relaxed))
    }
}
