//! How each domain shows its instances and its positions to Python.

use idalab::flood::{Board, Position, RegionGraph};
use idalab::frogs::{self, Frogs};
use idalab::pancakes::{self, Pancakes};
use idalab::tiles::{self, Tiles};
use pyo3::prelude::*;
use pyo3::types::PyDict;

pub trait Instance {
    /// The class in `idalab._puzzles` that describes it.
    const CLASS: &str;

    /// Fills in the arguments of that class, and returns the length of a position's row.
    fn describe(&self, fields: &Bound<PyDict>) -> PyResult<usize>;
}

pub trait Row {
    /// `row` holds zeros.
    fn write(&self, row: &mut [u8]);
}

/// For each place, what belongs there.
fn goal(count: usize, home: impl Fn(usize) -> usize) -> Vec<usize> {
    let mut goal = vec![0; count];
    (0..count).for_each(|piece| goal[home(piece)] = piece);
    goal
}

impl Instance for Tiles {
    const CLASS: &str = "Tiles";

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

    fn describe(&self, fields: &Bound<PyDict>) -> PyResult<usize> {
        let puzzle = self.puzzle();
        let mut goal = vec![0; puzzle.cells()];
        puzzle.goal().write(&mut goal);
        fields.set_item("goal", Vec::from_iter(goal.into_iter().map(usize::from)))?;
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

    fn describe(&self, fields: &Bound<PyDict>) -> PyResult<usize> {
        let RegionGraph { labels, colors, neighbors, .. } = RegionGraph::of(self);
        fields.set_item("labels", Vec::from_iter(labels.chunks(self.cols())))?;
        fields.set_item("colors", Vec::from_iter(colors.iter().copied().map(usize::from)))?;
        fields.set_item("neighbors", neighbors)?;
        Ok(colors.len())
    }
}

impl Row for Position<'_> {
    fn write(&self, row: &mut [u8]) {
        self.border().for_each(|region| row[region] = 1);
        self.unseen().for_each(|region| row[region] = 2);
    }
}
