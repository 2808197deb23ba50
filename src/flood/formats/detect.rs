//! Tells a file's format from its content.

use super::lines::{Line, Lines};
use super::{Format, compact, tatham};
use crate::flood::MAX_CELLS;
use crate::{Error, Result};

/// A shorter line among others is taken for a row, not for a board.
const SHORTEST_COMPACT_LINE: usize = 36;

fn ambiguous(line: &Line, other: Format) -> Error {
    line.error(format!("this could be `{other}` or `grid`; choose with --format {other} or --format grid"))
}

/// The first rule that matches decides. `first` is the first of `lines`.
pub(super) fn detect(first: &Line, lines: &Lines) -> Result<Format> {
    if tatham::is_id(first) {
        return Ok(Format::Tatham);
    }
    let ahead = || lines.clone().take(MAX_CELLS + 1);
    let width = first.cells().len();
    if first.is_spaced() {
        return by_header(first, lines);
    }
    if first.numbers::<1>().is_some() && ahead().any(|line| line.is_spaced()) && !starts_grid(first, lines) {
        return Ok(Format::Hdu);
    }
    let is_alone = ahead().nth(1).is_none();
    if compact::side_of(width).is_none() || !is_alone && width < SHORTEST_COMPACT_LINE {
        return Ok(Format::Grid);
    }
    let first_block = 1 + ahead().skip(1).take_while(|line| !line.after_blank).count();
    if !is_alone && (first_block == width || ahead().count() == width) {
        return Err(ambiguous(first, Format::Compact));
    }
    Ok(Format::Compact)
}

/// Whether a row of several digits has another like it below, and so is no `hdu` size.
fn starts_grid(first: &Line, lines: &Lines) -> bool {
    let second = lines.clone().nth(1);
    first.text.len() > 1
        && second.is_some_and(|second| !second.is_spaced() && second.text.len() == first.text.len())
}

fn by_header(first: &Line, lines: &Lines) -> Result<Format> {
    let reads_as = |format: Format| format.entries(lines.clone()).all(|entry| entry.is_ok());
    let width = first.words().len();
    let format = if width == 2 { Format::Origin } else { Format::Sized };
    // Column labels start one cell in, above the row labels.
    let is_indented = lines.clone().nth(1).is_some_and(|second| first.indent > second.indent);
    let is_header = !is_indented && (first.numbers::<2>().is_some() || first.numbers::<3>().is_some());
    if !is_header {
        // A whole `sized` file on one line is also a board of one row, which nobody means.
        let is_alone = lines.clone().nth(1).is_none();
        return Ok(if is_alone && width > 12 && reads_as(Format::Sized) { format } else { Format::Grid });
    }
    let header_lines = if width == 2 { 2 } else { 1 };
    // Where the cells start at another width, a broken file is better described by its header.
    let is_set_apart = lines.clone().skip(header_lines).take(2).all(|line| line.words().len() > width);
    let has_cells = lines.clone().nth(header_lines).is_some();
    let is_rectangular = || lines.clone().all(|line| line.words().len() == width);
    match reads_as(format) {
        true if is_rectangular() => Err(ambiguous(first, format)),
        false if !(is_set_apart && has_cells) => Ok(Format::Grid),
        _ => Ok(format),
    }
}
