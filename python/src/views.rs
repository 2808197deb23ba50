//! Flood-It positions on lanes, with NumPy arrays for their numbers and truth values.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use idalab::flood::heuristics::{LANES, LaneBoard, LaneNumbers, LaneSet, Lanes, OnLanes};
use idalab::flood::{Board, heuristic_on_lanes};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::layouts::{BORDER, FLOODED, UNSEEN};

type Numbers<'py> = Bound<'py, PyArray1<i32>>;
type Truths<'py> = Bound<'py, PyArray1<bool>>;

/// Positions of one board, which all do the same thing at once. Some may be solved, and stay so.
#[pyclass(module = "idalab")]
pub struct View {
    #[pyo3(get)]
    puzzle: Py<PyAny>,
    regions: usize,
    count: usize,
    parts: Vec<Lanes>,
}

impl View {
    pub fn new(puzzle: Py<PyAny>, regions: usize, parts: Vec<Lanes>) -> Self {
        Self { puzzle, regions, count: LANES * parts.len(), parts }
    }

    /// A value for each position, from a byte for each lane.
    fn array<'py, T: numpy::Element>(
        &mut self,
        py: Python<'py>,
        mut bytes: impl FnMut(&mut Lanes) -> [u8; LANES],
        value: impl Fn(u8) -> T,
    ) -> Bound<'py, PyArray1<T>> {
        let mut values = Vec::with_capacity(LANES * self.parts.len());
        self.parts.iter_mut().for_each(|part| values.extend(bytes(part).iter().map(|&byte| value(byte))));
        values.truncate(self.count);
        PyArray1::from_vec(py, values)
    }

    fn numbers<'py>(&mut self, py: Python<'py>, of: impl Fn(&mut Lanes) -> LaneNumbers) -> Numbers<'py> {
        self.array(py, |part| of(part).bytes(), i32::from)
    }

    fn truths<'py>(&mut self, py: Python<'py>, of: impl Fn(&mut Lanes) -> LaneSet) -> Truths<'py> {
        self.array(py, |part| of(part).bytes(), |byte| byte != 0)
    }
}

/// A position as a row of `states`.
pub fn row_of(lanes: &mut Lanes, lane: usize, regions: usize) -> impl Iterator<Item = u8> {
    (0..regions).map(move |region| match lanes.region(region).map(|lanes| lanes.contains(lane)) {
        [true, _] => FLOODED,
        [false, true] => BORDER,
        [false, false] => UNSEEN,
    })
}

#[pymethods]
impl View {
    fn __len__(&self) -> usize {
        self.count
    }

    /// How many colours the board has.
    #[getter]
    fn palette(&self) -> usize {
        self.parts.first().map_or(0, Lanes::palette)
    }

    /// A view to try something on.
    fn copy(&self, py: Python) -> Self {
        Self { puzzle: self.puzzle.clone_ref(py), parts: self.parts.clone(), ..*self }
    }

    /// A row for each position, as a heuristic without a view gets them.
    fn states<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let mut rows = Vec::with_capacity(self.count * self.regions);
        for place in 0..self.count {
            rows.extend(row_of(&mut self.parts[place / LANES], place % LANES, self.regions));
        }
        PyArray1::from_vec(py, rows).reshape([self.count, self.regions])
    }

    /// The values of any registered heuristic. The view stays as it is.
    fn estimate<'py>(view: Bound<'py, Self>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        view.py().import("idalab._views")?.call_method1("estimate", (view, name))
    }

    /// Where a colour has yet to be finished.
    fn unsolved<'py>(&mut self, py: Python<'py>) -> Truths<'py> {
        self.truths(py, |part| part.unsolved())
    }

    /// Where a region is on the border. That differs from `unsolved` only after a step.
    fn has_border<'py>(&mut self, py: Python<'py>) -> Truths<'py> {
        self.truths(py, Lanes::has_border)
    }

    /// Where a region is unseen.
    fn has_unseen<'py>(&mut self, py: Python<'py>) -> Truths<'py> {
        self.truths(py, Lanes::has_unseen)
    }

    /// The colours that have yet to be finished.
    fn colors_left<'py>(&mut self, py: Python<'py>) -> Numbers<'py> {
        self.numbers(py, |part| part.colors_left())
    }

    /// The colours that have an unseen region.
    fn unseen_colors<'py>(&mut self, py: Python<'py>) -> Numbers<'py> {
        self.numbers(py, Lanes::unseen_colors)
    }

    /// The colours of the cells that neither are flooded nor lie beside a flooded cell.
    fn untouched_colors<'py>(&mut self, py: Python<'py>) -> Numbers<'py> {
        self.numbers(py, |part| part.untouched_colors())
    }

    /// Plays a colour where it is on the border, and says where that is.
    fn play<'py>(&mut self, py: Python<'py>, color: usize) -> Truths<'py> {
        self.truths(py, |part| part.play(color))
    }

    /// Plays finishing moves until there is none, and counts them.
    fn finish<'py>(&mut self, py: Python<'py>) -> Numbers<'py> {
        self.numbers(py, Lanes::finish)
    }

    /// A colour-blind step: floods the whole border, and finishes no colour.
    fn step(&mut self) {
        self.parts.iter_mut().for_each(Lanes::step);
    }

    /// Each position plays the colours that it can finish now, or else takes a step. Says where it was a step.
    fn advance<'py>(&mut self, py: Python<'py>) -> Truths<'py> {
        self.truths(py, Lanes::advance)
    }
}

/// Makes views of one board, and has the built-in heuristics for them.
#[pyclass(frozen, module = "idalab._native")]
pub struct Viewer {
    board: Board,
    lanes: LaneBoard,
    heuristics: Mutex<HashMap<String, Arc<dyn OnLanes>>>,
}

#[pymethods]
impl Viewer {
    #[new]
    fn new(cols: usize, cells: &[u8], origin: (usize, usize)) -> PyResult<Self> {
        let board = Board::new(cols, cells).and_then(|board| board.with_origin(origin.0, origin.1));
        let board = board.map_err(exception)?;
        Ok(Self { lanes: LaneBoard::new(&board), board, heuristics: Mutex::default() })
    }

    /// `flooded` has a row of words for each position, with a bit for each region.
    fn view(&self, puzzle: Py<PyAny>, regions: usize, flooded: PyReadonlyArray2<u64>) -> View {
        let flooded = flooded.as_array();
        let count = flooded.nrows();
        let word = |place: usize, word: usize| flooded.get([place, word]).copied().unwrap_or(0);
        View { puzzle, regions, count, parts: self.lanes.views(count, &word).collect() }
    }

    fn estimate<'py>(&self, py: Python<'py>, view: &mut View, name: &str) -> PyResult<Numbers<'py>> {
        let mut heuristics = self.heuristics.lock().expect("nothing panics under this lock");
        if !heuristics.contains_key(name) {
            heuristics.insert(name.into(), heuristic_on_lanes(&self.board, name).map_err(exception)?);
        }
        let mut values = Vec::new();
        heuristics[name].estimate_lanes(&mut view.parts.iter().cloned(), &mut values);
        drop(heuristics);
        if !values.iter().all(LaneNumbers::is_exact) {
            let most = LaneNumbers::MOST - 1;
            return Err(PyValueError::new_err(format!("`{name}` is past {most} here, the limit of a view")));
        }
        let mut values = values.iter();
        Ok(view.array(py, |_| values.next().expect("each part has its values").bytes(), i32::from))
    }
}
