//! Long work that leaves Python free, and that Ctrl-C can stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

const POLLING: Duration = Duration::from_millis(50);
/// What a main thread usually has, since a heuristic may call deep into native libraries.
const STACK_BYTES: usize = 8 << 20;

/// Only the main thread hears signals, so `work` runs on another. An exception from a signal or from `tell`
/// sets `cancel`, and is raised once the work has stopped.
pub fn wait_for<T: Send>(
    py: Python,
    cancel: &AtomicBool,
    tell: &dyn Fn() -> PyResult<()>,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let (caller, is_done) = (thread::current(), AtomicBool::new(false));
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            let result = work();
            is_done.store(true, Relaxed);
            caller.unpark();
            result
        })?;
        let mut outcome = Ok(());
        while outcome.is_ok() && !is_done.load(Relaxed) && !worker.is_finished() {
            py.detach(|| thread::park_timeout(POLLING));
            outcome = py.check_signals().and_then(|()| tell());
        }
        cancel.fetch_or(outcome.is_err(), Relaxed);
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        outcome.and_then(|()| tell()).map(|()| result)
    })
}
