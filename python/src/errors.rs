//! The library's errors as exceptions.

use idalab::Error;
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

pub fn exception(error: Error) -> PyErr {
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
