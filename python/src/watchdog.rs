//! A thread that watches long work, so that the work itself can run on the caller's thread.
//!
//! It shows progress, hears Ctrl-C, and breaks off a call of a heuristic that would not end by itself.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;

const POLLING: Duration = Duration::from_millis(50);
/// How long the command line waits after a signal for a heuristic that is in native code.
const PATIENCE: Duration = Duration::from_secs(2);
const INTERRUPTED: i32 = 130;

pyo3::create_exception!(
    idalab,
    BrokenOff,
    PyBaseException,
    "Ends a call of a heuristic that is no longer wanted."
);

/// One call of a heuristic.
struct Call {
    /// As `threading.get_ident` names it.
    thread: u64,
    deadline: Option<Instant>,
    cancel: Arc<AtomicBool>,
    unwanted_since: OnceLock<Instant>,
    /// Whether a thread is waiting for the interpreter's lock to break it off.
    is_hunted: AtomicBool,
    /// Changes only under the interpreter's lock.
    is_over: AtomicBool,
}

static CALLS: Mutex<Vec<Arc<Call>>> = Mutex::new(Vec::new());

fn calls() -> MutexGuard<'static, Vec<Arc<Call>>> {
    CALLS.lock().expect("nothing panics under this lock")
}

/// Runs `work` here, without the interpreter's lock. `tick` is called now and then on another thread.
/// `owns_process` allows the process to be ended if nothing else stops the work.
pub fn watched<T: Send>(
    py: Python,
    owns_process: bool,
    tick: &(dyn Fn() + Sync),
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (_until_done, done) = mpsc::channel::<()>();
            thread::Builder::new().spawn_scoped(scope, move || {
                while done.recv_timeout(POLLING) == Err(mpsc::RecvTimeoutError::Timeout) {
                    tick();
                    calls().iter().for_each(|call| call.end_if_unwanted(owns_process));
                }
            })?;
            Ok(work())
        })
    })
}

/// Makes a call that raises [`BrokenOff`] once `cancel` is set or the `deadline` has passed.
pub fn breakable<T>(
    py: Python,
    deadline: Option<Instant>,
    cancel: &Arc<AtomicBool>,
    call: impl FnOnce() -> PyResult<T>,
) -> PyResult<T> {
    thread_local! {
        static THREAD: OnceLock<u64> = const { OnceLock::new() };
    }
    let thread = match THREAD.with(|it| it.get().copied()) {
        Some(thread) => thread,
        None => {
            let thread = py.import("threading")?.call_method0("get_ident")?.extract()?;
            THREAD.with(|it| *it.get_or_init(|| thread))
        }
    };
    let (unwanted_since, is_hunted, is_over) = Default::default();
    let this =
        Arc::new(Call { thread, deadline, cancel: cancel.clone(), unwanted_since, is_hunted, is_over });
    calls().push(this.clone());
    let result = call();
    this.is_over.store(true, Relaxed);
    calls().retain(|other| !Arc::ptr_eq(other, &this));
    if this.unwanted_since.get().is_some() {
        // An exception that has yet to be raised would hit whatever the thread does next.
        _ = py.run(c"for _ in range(2): pass", None, None);
    }
    result
}

impl Call {
    fn end_if_unwanted(self: &Arc<Self>, owns_process: bool) {
        let is_cancelled = self.cancel.load(Relaxed);
        if !is_cancelled && self.deadline.is_none_or(|deadline| Instant::now() < deadline) {
            return;
        }
        if self.unwanted_since.get_or_init(Instant::now).elapsed() > PATIENCE && is_cancelled && owns_process
        {
            std::process::exit(INTERRUPTED);
        }
        // Native code may keep the interpreter's lock for good, so the watchdog does not wait for that itself.
        if !self.is_hunted.swap(true, Relaxed) {
            let this = self.clone();
            _ = thread::Builder::new().spawn(move || {
                _ = Python::attach(|py| this.break_off(py));
                this.is_hunted.store(false, Relaxed);
            });
        }
    }

    fn break_off(&self, py: Python) -> PyResult<()> {
        let ctypes = py.import("ctypes")?;
        let raise_in = ctypes.getattr("pythonapi")?.getattr("PyThreadState_SetAsyncExc")?;
        let thread = ctypes.call_method1("c_ulong", (self.thread,))?;
        let exception = ctypes.call_method1("py_object", (py.get_type::<BrokenOff>(),))?;
        // No Python code runs between this test and the call, so the lock is held throughout.
        if self.is_over.load(Relaxed) { Ok(()) } else { raise_in.call1((thread, exception)).map(drop) }
    }
}
