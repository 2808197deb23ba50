//! Looks after a folder while runs go on, however long one of them takes.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use crate::Result;
use crate::error::AtPath;

/// Rows reach the system at once, which survives a kill. This bounds what a power cut takes, and how
/// long a sweep works on for a folder that has gone.
const PERIOD: Duration = Duration::from_secs(2);

/// Does `work` while another thread calls `sync`, and sets `cancel` if `inspect` finds the folder disturbed.
/// The outer error says that the folder must be left alone, and the inner one is that of `work`.
pub(super) fn guard(
    inspect: &(dyn Fn() -> Result<()> + Sync),
    sync: &(dyn Fn() -> Result<()> + Sync),
    cancel: &AtomicBool,
    work: impl FnOnce() -> Result<()>,
) -> Result<Result<()>> {
    let (working, finished) = channel::<()>();
    let keep = move || {
        while finished.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
            if let Err(error) = inspect().and_then(|()| sync()) {
                return Some((error, cancel.swap(true, Relaxed)));
            }
        }
        None
    };
    std::thread::scope(|scope| {
        let keeper =
            std::thread::Builder::new().spawn_scoped(scope, keep).at(Path::new("starting a thread"))?;
        let outcome = work();
        drop(working);
        if let Some((error, was_cancelled)) = keeper.join().expect("the keeper does not panic") {
            // The flag is the caller's, who may use it again.
            cancel.store(was_cancelled, Relaxed);
            return Err(error);
        }
        inspect()?;
        Ok(outcome.and(sync()))
    })
}
