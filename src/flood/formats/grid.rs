//! Rows of characters or words, with blank lines between boards.

use super::Entry;
use super::lines::{Line, Lines};
use super::palette::{Cells, check_not_rounded};
use crate::Result;

pub(super) fn read<'a>(first: Line<'a>, lines: &mut Lines<'a>) -> Result<Entry> {
    let cols = first.cells().len();
    let (mut cells, mut line) = (Cells::new(), first);
    loop {
        check_not_rounded(&line)?;
        let row = line.cells();
        cells.extend(&row, &line)?;
        if row.len() != cols {
            let (found, first) = (row.len(), first.number);
            return Err(line.error(format!(
                "{found} cells, but line {first} has {cols}; fill any empty cell, remove labels and notes, and put `# ` before a title"
            )));
        }
        if line.is_spaced() != first.is_spaced() {
            return Err(line.error(format!("only one of this line and line {} has separators", first.number)));
        }
        if line.indent != first.indent {
            return Err(line.error(format!("this row starts in another column than line {}", first.number)));
        }
        let mut ahead = lines.clone();
        match ahead.next() {
            Some(next) if !next.after_blank => (line, *lines) = (next, ahead),
            _ => return Ok(Entry::new(cells.into_board(cols)?)),
        }
    }
}
