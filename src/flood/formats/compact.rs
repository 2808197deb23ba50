//! One square board a line, one character a cell.

use super::Entry;
use super::lines::Line;
use super::palette::{Cells, check_not_rounded};
use crate::Result;

pub(super) fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells)
}

pub(super) fn read(line: Line) -> Result<Entry> {
    check_not_rounded(&line)?;
    let mut cells = Cells::new();
    cells.extend(&line.cells(), &line)?;
    match side_of(cells.len()) {
        Some(side) => Ok(Entry::new(cells.into_board(side)?)),
        None => Err(line.error(format!("{} cells do not make a square board", cells.len()))),
    }
}
