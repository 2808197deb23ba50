//! How a nogood has served as a reason.

use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed};

/// Workers note a use without a lock of their own. Of two at once, one may be lost, which only
/// changes what is forgotten.
#[derive(Default)]
pub(super) struct Usage {
    /// The time, on the store's clock, at which it was last used or else added.
    last: AtomicU64,
    /// Under `+tally`, its uses, of which the older count for less. Otherwise 0.
    tally: AtomicU32,
    /// Its uses towards shrinking.
    count: AtomicU16,
    /// Whether `+shrink` has taken it up, or made it.
    had_its_shrinking: AtomicBool,
    /// Whether `+meet` has tried it in vain.
    has_weak_meet: AtomicBool,
}

impl Usage {
    /// What a use adds to the tally. It is more than 1 so that the tally can fade in whole numbers.
    pub const ONE_USE: u32 = 16;

    pub fn new(now: u64) -> Self {
        Self { last: now.into(), ..Self::default() }
    }

    /// Returns the new time.
    #[inline(always)]
    pub fn note_use(&self, clock: u64, tally: u32) -> u64 {
        let now = clock.max(self.last.load(Relaxed)) + 1;
        self.last.store(now, Relaxed);
        self.tally.store(self.tally.load(Relaxed).saturating_add(tally), Relaxed);
        now
    }

    /// Counts a use towards shrinking, and returns whether this is the one that makes it due.
    #[inline(always)]
    pub fn becomes_due(&self, uses_needed: u16) -> bool {
        if self.had_its_shrinking.load(Relaxed) {
            return false;
        }
        let count = self.count.load(Relaxed) + 1;
        self.count.store(count, Relaxed);
        count >= uses_needed && !self.had_its_shrinking.swap(true, Relaxed)
    }

    #[inline(always)]
    pub fn has_weak_meet(&self) -> bool {
        self.has_weak_meet.load(Relaxed)
    }

    pub fn note_shrunk(&self) {
        self.had_its_shrinking.store(true, Relaxed);
    }

    pub fn note_weak_meet(&self) {
        self.has_weak_meet.store(true, Relaxed);
    }

    /// The greater is kept.
    pub fn worth(&self) -> (u32, u64) {
        (self.tally.load(Relaxed), self.last.load(Relaxed))
    }

    /// After a halving, which takes a quarter off the tally. A half or a tenth costs more nodes.
    pub fn faded(mut self) -> Self {
        let tally = self.tally.get_mut();
        *tally -= tally.div_ceil(4);
        self
    }
}
