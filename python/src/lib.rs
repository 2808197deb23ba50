//! The native part of the Python package: the library's calls, heuristics as Python functions, and frog solutions.

mod calls;
mod errors;
mod frogs;
mod heuristic;
mod keys;
mod layouts;
mod parameters;
mod progress;
mod views;
mod watchdog;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::calls::{
        Reply, check, diagnose, dry_run, extreme, generate, main, measurements, positions, report, solve,
        sweep,
    };
    #[pymodule_export]
    use super::errors::CheckError;
    #[pymodule_export]
    use super::frogs::FrogPaths;
    #[pymodule_export]
    use super::views::{View, Viewer};
}
