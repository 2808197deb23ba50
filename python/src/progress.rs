//! Keeps what the library reports, until Python's watcher is told.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use idalab::calls::Watcher;
use pyo3::prelude::*;

use crate::watchdog::watched;

/// What some steps are called, how many are done, and how many there are.
type Steps = (String, u64, u64);

#[derive(Default)]
struct State {
    notes: Vec<String>,
    stage: Option<Steps>,
    preparation: Option<Steps>,
    /// What the watcher has raised, as it does after Ctrl-C.
    exception: Option<PyErr>,
}

#[derive(Default)]
pub struct Progress {
    pub cancel: Arc<AtomicBool>,
    state: Mutex<State>,
}

impl Progress {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics under this lock")
    }

    /// Does `work`, and now and then calls `watcher(notes, steps)`. An exception from that stops the work.
    pub fn during<T: Send>(&self, watcher: &Bound<PyAny>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        let (py, shared) = (watcher.py(), watcher.clone().unbind());
        let tick = || {
            let news = {
                let mut state = self.state();
                (std::mem::take(&mut state.notes), state.preparation.clone().or(state.stage.clone()))
            };
            if let Err(exception) = Python::attach(|py| shared.call1(py, news).map(drop)) {
                self.state().exception.get_or_insert(exception);
                self.cancel.store(true, Relaxed);
            }
        };
        let result = watched(py, false, &tick, work)?;
        let (signalled, State { notes, exception, .. }) =
            (py.check_signals(), std::mem::take(&mut *self.state()));
        watcher.call1((notes, None::<Steps>))?;
        signalled.and(exception.map_or(Ok(result), Err))
    }
}

impl Watcher for Progress {
    fn note(&self, message: &str) {
        self.state().notes.push(message.into());
    }

    fn start(&self, steps: &'static str, left: &[u64]) {
        self.state().stage = (!left.is_empty()).then(|| (steps.into(), 0, left.iter().sum()));
    }

    fn step(&self, _: usize, count: u64) {
        self.state().stage.iter_mut().for_each(|(_, done, _)| *done += count);
    }

    fn prepare(&self, what: &str, done: u64, total: u64) {
        self.state().preparation = (done < total).then(|| (what.into(), done, total));
    }
}
