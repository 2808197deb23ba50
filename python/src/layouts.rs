//! How each domain shows its instances and its positions to Python.

use idalab::calls::AnyPuzzle;
use idalab::flood::{Board, Position, RegionGraph};
use idalab::frogs::{self, Frogs};
use idalab::pancakes::{self, Pancakes};
use idalab::search::Domain;
use idalab::tiles::{self, Tiles};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// In a row of Flood-It.
pub const FLOODED: u8 = 0;
pub const BORDER: u8 = 1;
pub const UNSEEN: u8 = 2;

pub trait Instance: 'static {
    /// The class in `idalab._puzzles` that describes it.
    const CLASS: &str;

    /// Fills in the arguments of that class, and returns the length of a position's row.
    fn describe(&self, fields: &Bound<PyDict>) -> PyResult<usize>;

    /// The rows of positions, each of which is given as an instance that starts there.
    fn rows_of(&self, starts: &[&Self]) -> Vec<u8>;

    /// The instance as an array, and the shape of that.
    fn array(&self) -> (Vec<u8>, Vec<usize>);
}

pub trait Row {
    /// `row` holds zeros.
    fn write(&self, row: &mut [u8]);
}

pub fn rows(states: &[impl Row], width: usize) -> Vec<u8> {
    let mut rows = vec![0; states.len() * width];
    states.iter().zip(rows.chunks_exact_mut(width.max(1))).for_each(|(state, row)| state.write(row));
    rows
}

/// The `puzzle` that a heuristic gets, and the length of a position's row.
pub fn describe<S: Instance>(py: Python, instance: &S) -> PyResult<(Py<PyAny>, usize)> {
    let fields = PyDict::new(py);
    let width = instance.describe(&fields)?;
    Ok((py.import("idalab._puzzles")?.getattr(S::CLASS)?.call((), Some(&fields))?.unbind(), width))
}

/// Evaluates `$work` with `$instance` as the domain's own value in `$any`.
macro_rules! with_instance {
    ($any:expr, |$instance:ident| $work:expr) => {
        with_instance!($any, |$instance| $work, Board, Tiles, Pancakes, Frogs)
    };
    ($any:expr, |$instance:ident| $work:expr, $($type:ty),*) => {
        None$(.or_else(|| $any.get::<$type>().map(|$instance| $work)))*.expect("Python has only the built-in domains")
    };
}

pub fn describe_any(py: Python, any: &AnyPuzzle) -> PyResult<Py<PyAny>> {
    Ok(with_instance!(any, |instance| describe(py, instance))?.0)
}

pub fn states_of<'py>(py: Python<'py>, any: &AnyPuzzle, starts: &[AnyPuzzle]) -> PyResult<Bound<'py, PyAny>> {
    let rows = with_instance!(any, |instance| instance
        .rows_of(&Vec::from_iter(starts.iter().filter_map(AnyPuzzle::get))));
    let shape = [starts.len(), rows.len() / starts.len()];
    Ok(PyArray1::from_vec(py, rows).reshape(shape)?.into_any())
}

pub fn cells_of<'py>(py: Python<'py>, any: &AnyPuzzle) -> PyResult<Bound<'py, PyAny>> {
    let (cells, shape) = with_instance!(any, |instance| instance.array());
    Ok(PyArray1::from_vec(py, cells).reshape(shape)?.into_any())
}

/// For each place, what belongs there.
fn goal(count: usize, home: impl Fn(usize) -> usize) -> Vec<usize> {
    let mut goal = vec![0; count];
    (0..count).for_each(|piece| goal[home(piece)] = piece);
    goal
}

impl Instance for Tiles {
    const CLASS: &str = "Tiles";

    fn rows_of(&self, starts: &[&Self]) -> Vec<u8> {
        rows(&Vec::from_iter(starts.iter().map(|it| it.start())), self.cells())
    }

    fn array(&self) -> (Vec<u8>, Vec<usize>) {
        (self.rows_of(&[self]), vec![self.rows(), self.cols()])
    }

    fn describe(&self, fields: &Bound<PyDict>) -> PyResult<usize> {
        fields.set_item("rows", self.rows())?;
        fields.set_item("cols", self.cols())?;
        fields.set_item("goal", goal(self.cells(), |tile| self.home(tile)))?;
        fields.set_item(
            "costs",
            Vec::from_iter((0..self.cells()).map(|tile| if tile == 0 { 0 } else { self.cost(tile) })),
        )?;
        Ok(self.cells())
    }
}

impl Row for tiles::State {
    #[inline]
    fn write(&self, row: &mut [u8]) {
        self.copy_tiles(row);
    }
}

impl Instance for Pancakes {
    const CLASS: &str = "Pancakes";

    fn rows_of(&self, starts: &[&Self]) -> Vec<u8> {
        rows(&Vec::from_iter(starts.iter().map(|it| it.start())), self.count())
    }

    fn array(&self) -> (Vec<u8>, Vec<usize>) {
        (self.rows_of(&[self]), vec![self.count()])
    }

    fn describe(&self, fields: &Bound<PyDict>) -> PyResult<usize> {
        fields.set_item("goal", goal(self.count(), |size| self.home(size)))?;
        Ok(self.count())
    }
}

impl Row for pancakes::State {
    fn write(&self, row: &mut [u8]) {
        row.iter_mut().enumerate().for_each(|(place, size)| *size = self.size_at(place) as u8);
    }
}

impl Instance for Frogs {
    const CLASS: &str = "Frogs";

    fn rows_of(&self, starts: &[&Self]) -> Vec<u8> {
        rows(&Vec::from_iter(starts.iter().map(|it| it.start())), self.puzzle().cells())
    }

    fn array(&self) -> (Vec<u8>, Vec<usize>) {
        (self.rows_of(&[self]), vec![self.puzzle().cells()])
    }

    fn describe(&self, fields: &Bound<PyDict>) -> PyResult<usize> {
        let puzzle = self.puzzle();
        let mut goal = vec![0; puzzle.cells()];
        puzzle.goal().write(&mut goal);
        fields.set_item("goal", Vec::from_iter(goal.into_iter().map(usize::from)))?;
        fields.set_item("cols", puzzle.cols())?;
        fields.set_item(
            "walls",
            Vec::from_iter((0..puzzle.cells()).map(|cell| puzzle.walls() >> cell & 1 == 1)),
        )?;
        fields.set_item("jump", puzzle.jump().to_string())?;
        fields.set_item("steps", Vec::from_iter(puzzle.steps()))?;
        fields.set_item("backward", puzzle.is_backward())?;
        Ok(puzzle.cells())
    }
}

impl Row for frogs::Position {
    fn write(&self, row: &mut [u8]) {
        for (cell, piece) in row.iter_mut().enumerate() {
            *piece = ((self.left >> cell & 1) + 2 * (self.right >> cell & 1)) as u8;
        }
    }
}

impl Instance for Board {
    const CLASS: &str = "Flood";

    /// A start has merged the flood into its region 0, so its cells tell which of this board's are flooded.
    fn rows_of(&self, starts: &[&Self]) -> Vec<u8> {
        let RegionGraph { labels, neighbors, .. } = RegionGraph::of(self);
        let row = |start: &&Self| {
            let mut row = vec![UNSEEN; neighbors.len()];
            let cells = RegionGraph::of(start).labels.into_iter().zip(&labels);
            let flooded =
                Vec::from_iter(cells.filter(|&(merged, _)| merged == 0).map(|(_, &own)| usize::from(own)));
            flooded
                .iter()
                .flat_map(|&region| &neighbors[region])
                .for_each(|&it| row[usize::from(it)] = BORDER);
            flooded.iter().for_each(|&region| row[region] = FLOODED);
            row
        };
        starts.iter().flat_map(row).collect()
    }

    fn array(&self) -> (Vec<u8>, Vec<usize>) {
        let numbers = Vec::from_iter(
            self.symbols().iter().zip(0..).map(|(symbol, color)| symbol.parse().unwrap_or(color)),
        );
        (
            self.cells().iter().map(|&color| numbers[usize::from(color)]).collect(),
            vec![self.rows(), self.cols()],
        )
    }

    fn describe(&self, fields: &Bound<PyDict>) -> PyResult<usize> {
        let RegionGraph { labels, colors, neighbors, .. } = RegionGraph::of(self);
        fields.set_item("labels", Vec::from_iter(labels.chunks(self.cols())))?;
        fields.set_item("colors", Vec::from_iter(colors.iter().copied().map(usize::from)))?;
        fields.set_item("neighbors", neighbors)?;
        fields.set_item("origin", self.origin())?;
        Ok(colors.len())
    }
}

impl Row for Position<'_> {
    fn write(&self, row: &mut [u8]) {
        self.border().for_each(|region| row[region] = BORDER);
        self.unseen().for_each(|region| row[region] = UNSEEN);
    }
}
