//! Ctrl-C and SIGTERM. SIGHUP is left alone, so that `nohup` works.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::Exit;
use crate::Result;
use crate::error::AtPath;

pub(super) struct Interrupt {
    pub cancel: Arc<AtomicBool>,
    exits_at_once: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn install() -> Result<Self> {
        let this = Self { cancel: Arc::default(), exits_at_once: Arc::new(true.into()) };
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_shutdown(signal, Exit::Interrupted as i32, this.exits_at_once.clone())
                .and_then(|_| flag::register(signal, this.cancel.clone()))
                .at(Path::new("the signal handler"))?;
        }
        // Unhandled, a file-size limit would end the process without a word. Handled, it fails the write.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).at(Path::new("the signal handler"))?;
        Ok(this)
    }

    /// While `work` runs, a signal only sets `cancel`. At other times it ends the process.
    pub fn deferred<R>(&self, work: impl FnOnce() -> R) -> R {
        self.exits_at_once.store(false, SeqCst);
        let result = work();
        self.exits_at_once.store(true, SeqCst);
        result
    }
}
