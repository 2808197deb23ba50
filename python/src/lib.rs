//! The native part of the Python package: heuristics as Python functions, commands, and frog solutions.

mod frogs;
mod heuristic;
mod layouts;
mod waiting;

use std::ffi::OsString;
use std::path::PathBuf;

use heuristic::{Declared, Failure};
use idalab::Error;
use idalab::cli::{Reply, Session};
use pyo3::exceptions::{
    PyKeyboardInterrupt, PyMemoryError, PyOSError, PyRuntimeError, PyTimeoutError, PyValueError,
};
use pyo3::prelude::*;

pyo3::create_exception!(
    idalab,
    CheckError,
    PyRuntimeError,
    "A result failed its check, as when a heuristic overestimates."
);

fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Input(_) => PyValueError::new_err(message),
        Error::Check(_) => CheckError::new_err(message),
        Error::MemoryLimit(_) => PyMemoryError::new_err(message),
        Error::TimeLimit(_) => PyTimeoutError::new_err(message),
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        _ => PyOSError::new_err(message),
    }
}

#[pyclass(frozen, get_all, name = "Reply")]
struct PyReply {
    status: u8,
    output: String,
    folder: Option<PathBuf>,
    verdict: Vec<String>,
}

/// Refuses a heuristic that no command could use.
#[pyfunction]
fn check(heuristic: Declared) -> PyResult<()> {
    heuristic::registry(vec![heuristic], &Failure::default()).map(drop).map_err(exception)
}

/// Runs a command without the interpreter's lock. `watch` hears its notes and its progress now and then.
#[pyfunction]
fn run(
    py: Python,
    heuristics: Vec<Declared>,
    arguments: Vec<OsString>,
    watch: &Bound<PyAny>,
) -> PyResult<PyReply> {
    let (failure, session) = (Failure::default(), Session::default());
    let registry = heuristic::registry(heuristics, &failure).map_err(exception)?;
    let tell = || {
        let steps = session.progress().map(|steps| (steps.what, steps.done, steps.total));
        watch.call1((session.take_notes(), steps)).map(drop)
    };
    let reply = waiting::wait_for(py, &session.cancel_flag(), &tell, || session.run(&registry, arguments));
    failure.raise()?;
    let Reply { status, output, folder, verdict, .. } = reply?.map_err(exception)?;
    Ok(PyReply { status, output, folder, verdict })
}

/// The command line. It takes over the process's signals, and returns the exit status.
#[pyfunction]
fn main(
    py: Python,
    heuristics: Vec<Declared>,
    program: Vec<String>,
    arguments: Vec<OsString>,
) -> PyResult<u8> {
    let failure = Failure::default();
    let registry = heuristic::registry(heuristics, &failure).map_err(exception)?;
    let status = py.detach(|| idalab::cli::main_as(&registry, &program, arguments));
    failure.raise().map(|()| status)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::frogs::FrogPaths;
    #[pymodule_export]
    use super::{CheckError, PyReply, check, main, run};
}
