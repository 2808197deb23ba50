//! Ctrl-C, SIGTERM and a terminal that hangs up.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::Exit;
use crate::Result;
use crate::error::AtPath;

pub(super) struct Interrupt {
    pub cancel: Arc<AtomicBool>,
    exits_at_once: Arc<AtomicBool>,
    /// A signal that ends the process as usual, once the deferred work has cleaned up. It is 0 until one comes.
    fatal: Arc<AtomicUsize>,
}

impl Interrupt {
    pub fn install() -> Result<Self> {
        let this =
            Self { cancel: Arc::default(), exits_at_once: Arc::new(true.into()), fatal: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_shutdown(signal, Exit::Interrupted as i32, this.exits_at_once.clone())
                .and_then(|_| flag::register(signal, this.cancel.clone()))
                .at(Path::new("the signal handler"))?;
        }
        #[cfg(target_os = "linux")]
        for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT]
            .into_iter()
            .filter(|&it| !is_ignored(it))
        {
            flag::register_conditional_default(signal, this.exits_at_once.clone())
                .and_then(|_| flag::register_usize(signal, this.fatal.clone(), signal as usize))
                .and_then(|_| flag::register(signal, this.cancel.clone()))
                .at(Path::new("the signal handler"))?;
        }
        // Unhandled, a file-size limit would end the process without a word. Handled, it fails the write.
        // SIGCHLD stays ignored if the parent had it so, and no solver could then be waited for (`wait(2)`).
        #[cfg(unix)]
        for signal in [signal_hook::consts::SIGXFSZ, signal_hook::consts::SIGCHLD] {
            flag::register(signal, Arc::default()).at(Path::new("the signal handler"))?;
        }
        Ok(this)
    }

    pub fn has_come(&self) -> bool {
        self.cancel.load(SeqCst)
    }

    /// While `work` runs, a signal only sets `cancel`. At other times it ends the process.
    pub fn deferred<R>(&self, work: impl FnOnce() -> R) -> R {
        self.exits_at_once.store(false, SeqCst);
        let result = work();
        self.exits_at_once.store(true, SeqCst);
        if let signal @ 1.. = self.fatal.load(SeqCst) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
        result
    }
}

/// Whether the process was started with a signal ignored, as `nohup` does. `proc_pid_status(5)` has the mask.
#[cfg(target_os = "linux")]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_none_or(|mask| mask >> (signal - 1) & 1 == 1)
}
