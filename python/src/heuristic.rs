//! A Python function as a heuristic.

use std::convert::identity;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use idalab::flood::Board;
use idalab::flood::heuristics::{LANES, LaneNumbers, Lanes, OnLanes, WithLanes};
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
use pyo3::types::{PyDict, PyTuple};

use crate::layouts::{Instance, Row, describe, rows};
use crate::parameters::{Parameter, keywords};
use crate::views::{View, row_of};
use crate::watchdog::{BrokenOff, breakable};

/// A call is broken off once it has outlasted the time limit by this much. Until a function has answered once,
/// it may be compiling or loading a model.
const GRACE: Duration = Duration::from_secs(1);
const FIRST_GRACE: Duration = Duration::from_secs(60);

/// The attributes of an `idalab.Heuristic`.
#[derive(FromPyObject)]
pub struct Declared {
    domain: String,
    name: String,
    description: String,
    function: Py<PyAny>,
    admissible: bool,
    consistent: bool,
    view: bool,
    version: Option<String>,
    parameters: Vec<Parameter>,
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
    static BUILT_IN: LazyLock<Registry> = LazyLock::new(Registry::default);
    let mut registry = BUILT_IN.clone();
    for heuristic in heuristics {
        match heuristic.domain.as_str() {
            "flood" if heuristic.view => {
                registry.define(definition::<Board, _, _>(heuristic, failure, WithLanes))
            }
            "flood" => registry.define(definition::<Board, _, _>(heuristic, failure, identity)),
            _ if heuristic.view => Err(Error::Input("only the domain `flood` has views".into())),
            "tiles" => registry.define(definition::<Tiles, _, _>(heuristic, failure, identity)),
            "pancakes" => registry.define(definition::<Pancakes, _, _>(heuristic, failure, identity)),
            "frogs" => registry.define(definition::<Frogs, _, _>(heuristic, failure, identity)),
            other => Err(Error::Input(format!(
                "unknown domain `{other}` (the domains are flood, tiles, pancakes, frogs)"
            ))),
        }?;
    }
    Ok(registry)
}

fn definition<S: Instance, E: Estimator<S, Kind> + 'static, Kind>(
    declared: Declared,
    failure: &Failure,
    wrap: fn(ForInstance) -> E,
) -> Definition<S> {
    let (declared, has_answered) = (Arc::new(declared), Arc::<AtomicBool>::default());
    let (shared, hashed, failure) = (declared.clone(), declared.clone(), failure.clone());
    let mut definition =
        Definition::new(&declared.name, &declared.description, move |instance: &S, setup: &Setup| {
            let (declared, failure, cancel) = (shared.clone(), failure.clone(), setup.cancel_flag());
            let values =
                declared.parameters.iter().map(|it| it.value(setup)).collect::<idalab::Result<Vec<_>>>()?;
            match Python::attach(|py| Ok((describe(py, instance)?, keywords(py, values)?))) {
                Ok(((puzzle, width), keywords)) => {
                    let (time_limit, has_answered, has_given_up) =
                        (setup.time_limit(), has_answered.clone(), false.into());
                    Ok(wrap(ForInstance {
                        declared,
                        puzzle,
                        keywords,
                        width,
                        failure,
                        cancel,
                        time_limit,
                        has_answered,
                        has_given_up,
                    }))
                }
                Err(exception) => {
                    failure.keep(exception, &cancel);
                    Err(Error::Interrupted)
                }
            }
        });
    definition = definition.fingerprint(move || Python::attach(|py| fingerprint(hashed.function.bind(py))));
    definition = declared.parameters.iter().fold(definition, |definition, it| it.add_to(definition));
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

pub struct ForInstance {
    declared: Arc<Declared>,
    puzzle: Py<PyAny>,
    /// The values of its parameters.
    keywords: Py<PyDict>,
    /// The length of a position's row.
    width: usize,
    failure: Failure,
    cancel: Arc<AtomicBool>,
    time_limit: Option<Duration>,
    /// On any instance.
    has_answered: Arc<AtomicBool>,
    has_given_up: AtomicBool,
}

impl ForInstance {
    /// Python gets `rows` for good, so nothing that it does to them reaches the search.
    fn arguments<'py>(&self, py: Python<'py>, rows: Vec<u8>, count: usize) -> PyResult<Bound<'py, PyTuple>> {
        let (puzzle, states) =
            (self.puzzle.bind(py), PyArray1::from_vec(py, rows).reshape([count, self.width])?);
        match self.declared.view {
            true => (puzzle.call_method1(intern!(py, "view"), (states,))?,).into_pyobject(py),
            false => (puzzle, states).into_pyobject(py),
        }
    }

    fn call(&self, arguments: Bound<PyTuple>, estimates: &mut [f64]) -> PyResult<Result<(), String>> {
        let py = arguments.py();
        let grace = if self.has_answered.load(Relaxed) { GRACE } else { FIRST_GRACE };
        let deadline =
            self.time_limit.and_then(|limit| Instant::now().checked_add(limit.checked_add(grace)?));
        let answer = breakable(py, deadline, &self.cancel, || {
            self.declared.function.bind(py).call(arguments, Some(self.keywords.bind(py)))
        })?;
        self.has_answered.store(true, Relaxed);
        // A masked value is no answer.
        let answer = if answer.hasattr(intern!(py, "filled"))? {
            answer.call_method1("astype", ("float64",))?.call_method1("filled", (f64::NAN,))?
        } else {
            answer
        };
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

    fn fault(&self, cause: &str, position: &[u8]) -> PyErr {
        PyValueError::new_err(format!("the heuristic `{}` {cause} {position:?}", self.declared.name))
    }

    /// `row` gives the position at a place, for a message.
    fn check(&self, estimates: &[f64], row: impl FnOnce(usize) -> Vec<u8>) -> PyResult<()> {
        let is_number = |estimate: &f64| *estimate >= 0.0;
        // A pass without an early end is quicker, and nearly always the only one.
        if estimates.iter().fold(true, |all, estimate| all & is_number(estimate)) {
            return Ok(());
        }
        let place = estimates.iter().take_while(|estimate| is_number(estimate)).count();
        Err(self.fault(
            &format!("gave {}, which is no number from 0 up, for the position", estimates[place]),
            &row(place),
        ))
    }

    fn try_rows(&self, states: &[impl Row], estimates: &mut [f64]) -> PyResult<()> {
        let (all, row) = (rows(states, self.width), |place: usize| rows(&states[place..=place], self.width));
        Python::attach(|py| self.call(self.arguments(py, all, states.len())?, estimates))?
            .map_err(|cause| self.fault(&cause, &row(0)))?;
        self.check(estimates, row)
    }

    fn try_lanes(&self, parts: &[Lanes], estimates: &mut [f64]) -> PyResult<()> {
        let row = |place: usize| {
            row_of(&mut parts[place / LANES].clone(), place % LANES, self.width).collect::<Vec<u8>>()
        };
        let answer = Python::attach(|py| {
            let view = View::new(self.puzzle.clone_ref(py), self.width, parts.to_vec());
            self.call((view,).into_pyobject(py)?, estimates)
        });
        let is_unsolved = Vec::from_iter(parts.iter().map(|part| part.unsolved().bytes()));
        let is_unsolved = is_unsolved.as_flattened();
        let first = || is_unsolved.iter().position(|&it| it != 0).unwrap_or(0);
        answer?.map_err(|cause| self.fault(&cause, &row(first())))?;
        // What it says of a solved position or an empty lane does not matter.
        for (estimate, &is_unsolved) in estimates.iter_mut().zip(is_unsolved) {
            *estimate = if is_unsolved != 0 { *estimate } else { 0.0 };
        }
        self.check(estimates, row)
    }

    /// A slow function must not delay the stop, and 0 keeps any bound true.
    fn unless_stopped(&self, estimates: &mut [f64], estimate: impl FnOnce(&mut [f64]) -> PyResult<()>) {
        if self.cancel.load(Relaxed) || self.has_given_up.load(Relaxed) {
            return estimates.fill(0.0);
        }
        if let Err(exception) = estimate(estimates) {
            match Python::attach(|py| exception.is_instance_of::<BrokenOff>(py)) {
                true => self.has_given_up.store(!self.cancel.load(Relaxed), Relaxed),
                false => self.failure.keep(exception, &self.cancel),
            }
            estimates.fill(0.0);
        }
    }
}

impl OnLanes for ForInstance {
    fn estimate_lanes(
        &self,
        views: &mut dyn Iterator<Item = Lanes>,
        estimates: &mut Vec<LaneNumbers>,
    ) -> bool {
        let parts = Vec::from_iter(views);
        let mut values = vec![0.0; LANES * parts.len()];
        if parts.iter().any(|part| !part.unsolved().is_empty()) {
            self.unless_stopped(&mut values, |values| self.try_lanes(&parts, values));
        }
        let byte = |value: f64| round_up(value).min(u8::MAX.into()) as u8;
        estimates.extend(values.as_chunks::<LANES>().0.iter().map(|it| LaneNumbers::of_bytes(&it.map(byte))));
        // An empty lane costs as much as a full one here.
        true
    }
}

impl<State: Row> Heuristic<State> for ForInstance {
    fn estimate(&self, state: &State) -> u32 {
        let mut estimate = [0.0];
        self.estimate_all(std::slice::from_ref(state), &mut estimate);
        round_up(estimate[0])
    }

    fn estimate_all(&self, states: &[State], estimates: &mut [f64]) {
        self.unless_stopped(estimates, |estimates| self.try_rows(states, estimates));
    }

    fn prefers_batches(&self) -> bool {
        true
    }

    fn has_given_up(&self) -> bool {
        self.has_given_up.load(Relaxed)
    }
}
