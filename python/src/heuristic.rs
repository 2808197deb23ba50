//! A Python function as a heuristic.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use idalab::flood::Board;
use idalab::frogs::Frogs;
use idalab::lab::{Definition, Estimator, Setup};
use idalab::pancakes::Pancakes;
use idalab::search::{Heuristic, round_up};
use idalab::tiles::Tiles;
use idalab::{Error, Registry};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::layouts::{Instance, Row};

/// The attributes of an `idalab.Heuristic`.
#[derive(FromPyObject)]
pub struct Declared {
    domain: String,
    name: String,
    description: String,
    function: Py<PyAny>,
    admissible: bool,
    consistent: bool,
    version: Option<String>,
}

/// The first exception that a heuristic has raised during one command.
#[derive(Clone, Default)]
pub struct Failure(Arc<Mutex<Option<PyErr>>>);

impl Failure {
    fn keep(&self, exception: PyErr, cancel: &AtomicBool) {
        self.0.lock().expect("nothing panics under this lock").get_or_insert(exception);
        cancel.store(true, Relaxed);
    }

    pub fn raise(&self) -> PyResult<()> {
        self.0.lock().expect("nothing panics under this lock").take().map_or(Ok(()), Err)
    }
}

pub fn registry(heuristics: Vec<Declared>, failure: &Failure) -> idalab::Result<Registry> {
    let mut registry = Registry::default();
    for heuristic in heuristics {
        match heuristic.domain.as_str() {
            "flood" => registry.define(definition::<Board, _>(heuristic, failure)),
            "tiles" => registry.define(definition::<Tiles, _>(heuristic, failure)),
            "pancakes" => registry.define(definition::<Pancakes, _>(heuristic, failure)),
            "frogs" => registry.define(definition::<Frogs, _>(heuristic, failure)),
            other => Err(Error::Input(format!(
                "unknown domain `{other}` (the domains are flood, tiles, pancakes, frogs)"
            ))),
        }?;
    }
    Ok(registry)
}

fn definition<S: Instance, Kind>(declared: Declared, failure: &Failure) -> Definition<S>
where
    ForInstance: Estimator<S, Kind>,
{
    let declared = Arc::new(declared);
    let (shared, hashed, failure) = (declared.clone(), declared.clone(), failure.clone());
    let mut definition =
        Definition::new(&declared.name, &declared.description, move |instance: &S, setup: &Setup| {
            let (declared, failure, cancel) = (shared.clone(), failure.clone(), setup.cancel_flag());
            match Python::attach(|py| describe(py, instance)) {
                Ok((puzzle, width)) => Ok(ForInstance { declared, puzzle, width, failure, cancel }),
                Err(exception) => {
                    failure.keep(exception, &cancel);
                    Err(Error::Interrupted)
                }
            }
        });
    definition = definition.fingerprint(move || Python::attach(|py| fingerprint(hashed.function.bind(py))));
    if let Some(version) = &declared.version {
        definition = definition.version(version);
    }
    if declared.consistent {
        definition = definition.consistent();
    }
    if declared.admissible { definition } else { definition.inadmissible() }
}

/// A function that cannot be hashed counts as changed every time.
fn fingerprint(function: &Bound<PyAny>) -> String {
    let module = function.py().import("idalab._fingerprints");
    let hash = module.and_then(|module| module.call_method1("fingerprint", (function,))?.extract());
    hash.unwrap_or_else(|_| format!("{:?}", std::time::SystemTime::now()))
}

fn describe<S: Instance>(py: Python, instance: &S) -> PyResult<(Py<PyAny>, usize)> {
    let fields = PyDict::new(py);
    let width = instance.describe(&fields)?;
    Ok((py.import("idalab._puzzles")?.getattr(S::CLASS)?.call((), Some(&fields))?.unbind(), width))
}

pub struct ForInstance {
    declared: Arc<Declared>,
    puzzle: Py<PyAny>,
    /// The length of a position's row.
    width: usize,
    failure: Failure,
    cancel: Arc<AtomicBool>,
}

impl ForInstance {
    fn rows(&self, states: &[impl Row]) -> Vec<u8> {
        let mut rows = vec![0; states.len() * self.width];
        states.iter().zip(rows.chunks_exact_mut(self.width.max(1))).for_each(|(state, row)| state.write(row));
        rows
    }

    /// Python gets `rows` for good, so nothing that it does to them reaches the search.
    fn call(&self, py: Python, rows: Vec<u8>, estimates: &mut [f64]) -> PyResult<Result<(), String>> {
        let states = PyArray1::from_vec(py, rows).reshape([estimates.len(), self.width])?;
        let answer = self.declared.function.bind(py).call1((&self.puzzle, states))?;
        let numbers = numpy::get_array_module(py)?
            .call_method1(intern!(py, "array"), (answer, numpy::dtype::<f64>(py)));
        let answer = match numbers {
            Err(error)
                if error.is_instance_of::<PyValueError>(py) || error.is_instance_of::<PyTypeError>(py) =>
            {
                return Ok(Err(format!("gave no numbers ({error}) for the positions that begin with")));
            }
            numbers => numbers?,
        };
        let answer: PyReadonlyArrayDyn<f64> = answer.extract()?;
        if answer.shape() != [estimates.len()] {
            let (shape, count) = (answer.getattr("shape")?, estimates.len());
            return Ok(Err(format!(
                "gave an array of shape {shape}, not ({count},), for the positions that begin with"
            )));
        }
        estimates.copy_from_slice(answer.as_slice()?);
        Ok(Ok(()))
    }

    fn try_estimate(&self, states: &[impl Row], estimates: &mut [f64]) -> PyResult<()> {
        let fault = |cause: String, place: usize| {
            let (name, position) = (&self.declared.name, self.rows(&states[place..=place]));
            PyValueError::new_err(format!("the heuristic `{name}` {cause} {position:?}"))
        };
        let rows = self.rows(states);
        Python::attach(|py| self.call(py, rows, estimates))?.map_err(|cause| fault(cause, 0))?;
        match estimates.iter().position(|estimate| estimate.is_nan() || *estimate < 0.0) {
            Some(place) => Err(fault(
                format!("gave {}, which is no number from 0 up, for the position", estimates[place]),
                place,
            )),
            None => Ok(()),
        }
    }
}

impl<State: Row> Heuristic<State> for ForInstance {
    fn estimate(&self, state: &State) -> u32 {
        let mut estimate = [0.0];
        self.estimate_all(std::slice::from_ref(state), &mut estimate);
        round_up(estimate[0])
    }

    fn estimate_all(&self, states: &[State], estimates: &mut [f64]) {
        // A slow function must not delay the stop, and 0 keeps any bound true.
        if self.cancel.load(Relaxed) {
            return estimates.fill(0.0);
        }
        if let Err(exception) = self.try_estimate(states, estimates) {
            self.failure.keep(exception, &self.cancel);
            estimates.fill(0.0);
        }
    }

    fn prefers_batches(&self) -> bool {
        true
    }
}
