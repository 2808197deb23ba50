//! Notices when this process has not run, as after Ctrl-Z or Slurm's `scontrol suspend`.
//!
//! The monotonic clock goes on while a process is stopped, so a run that spans such a pause has a false
//! time, and may have met its time limit falsely. No signal announces SIGSTOP (`signal(7)`), and a frozen
//! cgroup sends none afterwards. So a thread wakes often, and notes when it is very late.

use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use crate::Result;
use crate::error::AtPath;

const TICK: Duration = Duration::from_millis(50);
/// A busy machine can delay a thread by less than this.
const SHORTEST_PAUSE: Duration = Duration::from_millis(250);

struct Seen {
    last_tick: Instant,
    total: Duration,
}

pub(super) struct Pauses(Mutex<Seen>);

impl Pauses {
    pub fn watch(work: impl FnOnce(&Self) -> Result<()>) -> Result<()> {
        let pauses = &Self(Mutex::new(Seen { last_tick: Instant::now(), total: Duration::ZERO }));
        let (working, finished) = channel::<()>();
        std::thread::scope(|scope| {
            let tick = move || {
                while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    pauses.total();
                }
            };
            std::thread::Builder::new().spawn_scoped(scope, tick).at(Path::new("starting a thread"))?;
            let outcome = work(pauses);
            drop(working);
            outcome
        })
    }

    /// The length of all pauses so far.
    pub fn total(&self) -> Duration {
        let mut seen = self.0.lock().expect("nothing panics under this lock");
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut seen.last_tick, now);
        if gap >= SHORTEST_PAUSE {
            seen.total += gap;
        }
        seen.total
    }
}
