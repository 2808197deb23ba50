//! One square board a line, one character a cell.

use super::entry::Entry;
use super::lines::Line;
use super::palette::Cells;
use crate::Result;

/// A shorter line among others is taken for a row, not for a board.
pub(super) const SHORTEST_LINE: usize = 36;

pub(super) fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells)
}

pub(super) fn read(line: Line) -> Result<Entry> {
    let mut cells = Cells::new();
    let count = cells.add_row(&line)?;
    match side_of(count) {
        Some(side) => Ok(Entry::new(cells.into_board(side)?)),
        None => Err(line.error(format!("{count} cells do not make a square board"))),
    }
}
