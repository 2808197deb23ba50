//! Limits on a run, and the clock that enforces them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Status;

/// What one run may spend. Start from `Limits::default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Expansions, counted in the one-thread order. None by default.
    pub nodes: Option<u64>,
    /// Wall-clock time. None by default.
    pub time: Option<Duration>,
    /// Bytes for what the run remembers, whatever the thread count. 256 MiB by default.
    pub memory: u64,
    /// Set this from any thread to stop the run.
    pub cancel: Arc<AtomicBool>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { nodes: None, time: None, memory: 256 << 20, cancel: Arc::default() }
    }
}

impl Limits {
    /// What the path of a depth-first search may take whatever the memory limit, as a thread's own stack does.
    pub(crate) const FREE_PATH_BYTES: u64 = 4 << 20;

    /// Comes before a result is kept. A heuristic that has failed stops the work, and answers anything until then.
    pub(crate) fn check_not_cancelled(&self) -> crate::Result<()> {
        if self.is_cancelled() { Err(crate::Error::Interrupted) } else { Ok(()) }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }
}

/// The system is not asked about less memory than this.
pub(super) const SURELY_GRANTED: u64 = 8 << 20;

/// Whether the system would give this much more memory now.
pub(super) fn would_be_granted(bytes: u64) -> bool {
    let mut room = Vec::<u8>::new();
    let is_granted = bytes <= SURELY_GRANTED || room.try_reserve_exact(bytes as usize).is_ok();
    drop(std::hint::black_box(room));
    is_granted
}

/// Limits, and the moment from which they count.
#[derive(Clone, Copy)]
pub(crate) struct Clock<'a> {
    pub limits: &'a Limits,
    started: Instant,
}

impl<'a> Clock<'a> {
    pub fn start(limits: &'a Limits) -> Self {
        Self { limits, started: Instant::now() }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Why the run must stop now, if it must.
    pub fn stop(&self) -> Option<Status> {
        if self.limits.is_cancelled() {
            return Some(Status::Cancelled);
        }
        let late = self.limits.time.is_some_and(|limit| self.elapsed() >= limit);
        late.then_some(Status::TimeLimit)
    }
}

/// Tells a worker when to look at the clock. A node takes from nanoseconds to milliseconds,
/// so the stride adapts.
pub(crate) struct Pacer {
    stride: u32,
    countdown: u32,
    last: Instant,
}

impl Pacer {
    const LONGEST_STRIDE: u32 = 1024;
    const PERIOD: Duration = Duration::from_millis(1);

    pub fn new() -> Self {
        Self { stride: 1, countdown: 1, last: Instant::now() }
    }

    /// Counts one node.
    #[inline(always)]
    pub fn is_due(&mut self) -> bool {
        self.countdown -= 1;
        let due = self.countdown == 0;
        if due {
            self.rewind();
        }
        due
    }

    #[cold]
    fn rewind(&mut self) {
        let now = Instant::now();
        let hurried = now - self.last < Self::PERIOD;
        let stride = if hurried { self.stride * 4 } else { self.stride / 2 };
        self.stride = stride.clamp(1, Self::LONGEST_STRIDE);
        self.countdown = self.stride;
        self.last = now;
    }
}
