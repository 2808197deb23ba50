//! The library's calls, with results as Python values. Each takes the heuristics, the keywords and a watcher.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use idalab::Error;
use idalab::calls::{
    Caller, Findings, InstanceOptions, Labelled, Selection, SolveOptions, Solved, Texts, Value, boards,
    tries, whole,
};
use idalab::extreme::{Extreme, Maximize, Search};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};

use crate::errors::exception;
use crate::heuristic::{Declared, Failure, registry};
use crate::keys::Keys;
use crate::layouts::{cells_of, describe_any, states_of};
use crate::progress::Progress;
use crate::watchdog::watched;

type Watch<'py> = Bound<'py, PyAny>;

#[pyclass(frozen, get_all)]
pub struct Reply {
    folder: PathBuf,
    text: String,
    verdict: Vec<String>,
}

fn call<T: Send>(
    heuristics: Vec<Declared>,
    watch: &Watch,
    work: impl FnOnce(Caller) -> idalab::Result<T> + Send,
) -> PyResult<T> {
    let (failure, progress) = (Failure::default(), Progress::default());
    let registry = &registry(heuristics, &failure).map_err(exception)?;
    let result =
        progress.during(watch, || work(Caller { registry, watcher: &progress, cancel: &progress.cancel }));
    failure.raise().and(result)?.map_err(exception)
}

fn reply(caller: Caller, Findings { folder, text, verdict, contents, .. }: Findings) -> Reply {
    caller.watcher.note(&contents);
    Reply { folder, text, verdict }
}

#[pyfunction]
pub fn sweep(heuristics: Vec<Declared>, keys: Keys, watch: &Watch) -> PyResult<Reply> {
    call(heuristics, watch, |caller| {
        let mut sweep = caller.plan_sweep(keys.sweep()?)?;
        sweep.run()?;
        Ok(reply(caller, sweep.report()?.expect("it is no shard")))
    })
}

#[pyfunction]
pub fn dry_run(heuristics: Vec<Declared>, keys: Keys, watch: &Watch) -> PyResult<String> {
    call(heuristics, watch, |caller| caller.plan_sweep(keys.sweep()?)?.dry_run())
}

#[pyfunction]
pub fn report(heuristics: Vec<Declared>, keys: Keys, watch: &Watch) -> PyResult<Reply> {
    call(heuristics, watch, |caller| Ok(reply(caller, caller.report(keys.report())?)))
}

#[pyfunction]
pub fn diagnose(heuristics: Vec<Declared>, keys: Keys, watch: &Watch) -> PyResult<Reply> {
    let (out, paper) = (keys.paths("out").pop(), keys.has("paper"));
    call(heuristics, watch, |caller| Ok(reply(caller, caller.diagnose(&keys.plan()?, out, paper)?)))
}

/// A file's name and its bytes.
type File = (&'static str, Cow<'static, [u8]>);

#[pyfunction]
pub fn measurements(py: Python, folder: PathBuf) -> PyResult<[File; 3]> {
    let files = py.detach(|| idalab::calls::measurements(&folder)).map_err(exception)?;
    Ok(files.map(|(name, text)| (name, text.into())))
}

/// For each instance, its puzzle, its states and their distances.
#[pyfunction]
pub fn positions<'py>(
    heuristics: Vec<Declared>,
    keys: Keys,
    watch: &Watch<'py>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let all = call(heuristics, watch, |caller| {
        caller.positions(&keys.plan()?, keys.read("samples", whole)?.unwrap_or_default())
    })?;
    let convert = |Labelled { instance, positions }| {
        let (py, (starts, distances)) = (watch.py(), positions.into_iter().unzip::<_, _, Vec<_>, Vec<u32>>());
        (describe_any(py, &instance)?, states_of(py, &instance, &starts)?, distances).into_bound_py_any(py)
    };
    all.into_iter().filter(|labelled| !labelled.positions.is_empty()).map(convert).collect()
}

#[pyfunction]
pub fn generate<'py>(
    heuristics: Vec<Declared>,
    keys: Keys,
    watch: &Watch<'py>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let instances = call(heuristics, watch, |caller| {
        let all = 1..=keys.read("boards", boards)?.unwrap_or(1);
        let numbers = keys.read("board", boards)?.map_or(all, |number| number..=number);
        let instances =
            caller.generate(&keys.instances(), keys.read("seed", whole)?.unwrap_or(1), numbers)?;
        instances.take_while(|_| !caller.cancel.load(Relaxed)).collect::<idalab::Result<Vec<_>>>()
    })?;
    instances.iter().map(|instance| cells_of(watch.py(), instance)).collect()
}

/// The fields of an `idalab.Extreme`.
#[pyfunction]
pub fn extreme<'py>(
    heuristics: Vec<Declared>,
    keys: Keys,
    watch: &Watch<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let found = call(heuristics, watch, |caller| {
        let mut search = Search::new(keys.read("maximize", str::parse)?.unwrap_or(Maximize::Optimum));
        InstanceOptions { domain: search.domain, settings: search.options } = keys.instances();
        (search.variants, search.tries) = (keys.texts("variants"), keys.read("tries", tries)?);
        search.seed = keys.read("seed", whole)?.unwrap_or(search.seed);
        let found = search.run_for(caller, keys.budget()?)?;
        // An interrupt raises, so the record would be lost.
        if caller.cancel.load(Relaxed) {
            caller.watcher.note(&format!("{}{found}", found.text));
        }
        Ok(found)
    })?;
    let (instance, svg, sentence) =
        (cells_of(watch.py(), &found.instance)?, found.svg().map_err(exception)?, found.to_string());
    let Extreme { text, value, tries, random_value, random_tries, stopped, .. } = found;
    (instance, text, value, tries, random_value, random_tries, stopped, svg, sentence)
        .into_bound_py_any(watch.py())
}

/// The fields of one instance's answer.
struct Answer {
    row: Vec<(&'static str, Value)>,
    stated: Vec<(String, String)>,
    /// If they were asked for, its optimal solutions, unless a limit stopped their count.
    solutions: Option<Option<Vec<String>>>,
}

fn answer(caller: Caller, keys: &Keys) -> idalab::Result<Answer> {
    let number = |key| keys.read(key, whole);
    let selection = Selection::of(keys.has("all"), number("first")?, number("sample")?, number("seed")?)?;
    let batch = caller.open_batch(SolveOptions {
        texts: keys.text("text").map_or_else(|| Texts::Paths(keys.paths("path")), Texts::Typed),
        variant: keys.text("variant").unwrap_or_default(),
        board: keys.read("board", boards)?,
        count: keys.has("count") || selection.is_some(),
        proof: keys.paths("proof").pop(),
        instances: keys.instances(),
        budget: keys.budget()?,
    })?;
    if batch.count > 1 {
        let advice = "choose one with board=N, or use sweep(input=…)";
        return Err(Error::Input(format!("these are {} instances; {advice}", batch.count)));
    }
    batch.prepare()?;
    let digest = |solved: Solved| {
        let list =
            |selection| Some(solved.list(selection)?.take_while(|_| !caller.cancel.load(Relaxed)).collect());
        Ok(Answer {
            row: solved.row().values(),
            stated: solved.stated_options().into(),
            solutions: selection.map(list),
        })
    };
    let mut answers = Vec::new();
    batch.solve(&digest, &mut |answer| {
        answers.push(answer);
        Ok(())
    })?;
    Ok(answers.remove(0))
}

#[pyfunction]
pub fn solve<'py>(heuristics: Vec<Declared>, keys: Keys, watch: &Watch<'py>) -> PyResult<Bound<'py, PyDict>> {
    let Answer { row, stated, solutions } = call(heuristics, watch, |caller| answer(caller, &keys))?;
    let (py, fields) = (watch.py(), PyDict::new(watch.py()));
    for (name, value) in row {
        match value {
            Value::Unknown => fields.set_item(name, py.None()),
            Value::Whole(number) => match u64::try_from(&number) {
                Ok(number) => fields.set_item(name, number),
                Err(_) => fields.set_item(name, py.get_type::<PyInt>().call1((number.to_string(),))?),
            },
            Value::Real(number) => fields.set_item(name, number),
            Value::Text(text) => fields.set_item(name, text),
        }?;
    }
    stated.into_iter().try_for_each(|(key, value)| fields.set_item(key, value))?;
    solutions.into_iter().try_for_each(|solutions| fields.set_item("solutions", solutions))?;
    Ok(fields)
}

/// Refuses a heuristic that no call could use.
#[pyfunction]
pub fn check(heuristic: Declared) -> PyResult<()> {
    registry(vec![heuristic], &Failure::default()).map(drop).map_err(exception)
}

/// The command line. It takes over the process's signals, and returns the exit status.
#[pyfunction]
pub fn main(
    py: Python,
    heuristics: Vec<Declared>,
    program: Vec<String>,
    arguments: Vec<OsString>,
) -> PyResult<u8> {
    let failure = Failure::default();
    let registry = registry(heuristics, &failure).map_err(exception)?;
    let status = watched(py, true, &|| (), || idalab::cli::main_as(&registry, &program, arguments));
    failure.raise().and(status)
}
