//! Grids as JSON or as a program's nested lists. The list around the rows is a board.

use std::collections::HashSet;

use super::format::Entry;
use super::grid::{SHORTEST_SQUARE_LINE, side_of};
use super::palette::Cells;
use super::symbol::is_color_name;
use crate::Result;
use crate::input::{
    CLOSING, Dialect, Line, Lines, Nested, OPENING, Row, Skipped, name_parts, names_start, start_of_list,
};
use crate::words::{counted, quote};

/// Whether the text opens with a bracket and ends with one. Brackets may also be colours, or part of a title.
pub(super) fn is_nested(lines: &Lines) -> bool {
    let Some((first, start)) = lines.peek().and_then(|first| Some((first.text, start_of_list(first.text)?)))
    else {
        return false;
    };
    let (before, inside) =
        (first[..start].rsplit('=').next().unwrap_or_default().trim(), &first[start + 1..]);
    let is_function = !before.starts_with(char::is_numeric)
        && before.chars().all(|c| c.is_alphanumeric() || "._!".contains(c));
    let opens = match first[start..].starts_with('(') {
        true => {
            is_function
                && (inside.is_empty()
                    || inside.starts_with(OPENING)
                    || before.is_empty() && inside.contains(','))
        }
        false => before.is_empty() || before.ends_with('!'),
    };
    opens && lines.clone().last().is_some_and(|last| last.text.ends_with(CLOSING))
}

struct Boards {
    has_origin: bool,
}

impl Dialect for Boards {
    /// Colours repeat, and rows seldom do.
    fn are_rows(&self, strings: &[String]) -> bool {
        let rows = Vec::from_iter(
            strings.iter().flat_map(|string| string.lines()).map(|row| Line::new(0, row).cells()),
        );
        let cells = Vec::from_iter(rows.iter().flatten());
        let is_alike = rows.iter().all(|row| row.len() == rows[0].len() && row.len() > 1);
        let do_rows_differ = 2 * HashSet::<_>::from_iter(&rows).len() > rows.len();
        let do_cells_repeat = 3 * HashSet::<_>::from_iter(&cells).len() <= 2 * cells.len();
        is_alike
            && do_rows_differ
            && do_cells_repeat
            && !strings.iter().all(|it| is_color_name(it) && !it.contains([' ', ',']))
    }

    fn objection(&self, key: &str, value: &str) -> Option<&'static str> {
        let parts = name_parts(key);
        let is_origin = (names_start(key) || parts.contains(&"origin".into()))
            && !parts.iter().any(|part| part.starts_with("colo"));
        let is_corner = !value.contains(|c| matches!(c, '1'..='9')) && !value.contains("cent");
        (is_origin && !is_corner && !self.has_origin)
            .then_some("may say where the flood starts; give that as --origin ROW,COL")
    }
}

/// All the boards that are left. `shape` is that of each which states none.
pub(super) fn read<'a>(
    lines: &mut Lines<'a>,
    shape: Option<(usize, usize)>,
    has_origin: bool,
    key: Option<&str>,
    skipped: &mut Skipped,
) -> Result<Vec<(Line<'a>, Entry)>> {
    let (dialect, mut boards) = (Boards { has_origin }, Vec::new());
    let mut nested = Nested::new(&dialect, key, skipped);
    while let Some(line) = lines.next() {
        let start = start_of_list(line.raw)
            .ok_or_else(|| line.error(format!("{} is outside the lists", quote(line.text))))?;
        lines.read_on(|text| nested.read(text, start, line.number, line.after_blank))?;
    }
    for block in nested.rows.chunk_by(|_, next| !next.starts_block) {
        let (mut cells, mut cols) = (Cells::new(), None);
        for (row, rows_left) in block.iter().zip((0..block.len()).rev()) {
            let (line, stated) = (Line::new(row.line, &row.text), row.shape.or(shape));
            let width = add_row(&mut cells, row, &line)?;
            let first = *cols.get_or_insert(width);
            if width != first {
                return Err(
                    line.error(format!("a row has {}, but the first has {first}", counted(width, "cell")))
                );
            }
            // A string of a square length is a board, as a line of `compact` is.
            let is_compact =
                row.is_string && (block.len() == 1 || width >= SHORTEST_SQUARE_LINE && block.len() != width);
            let stated = stated.or(side_of(width).filter(|_| is_compact).map(|side| (side, side)));
            let is_whole = stated.is_some_and(|(rows, cols)| rows.checked_mul(cols) == Some(width));
            if is_whole || rows_left == 0 {
                let cols = stated.filter(|_| is_whole).map_or(width, |(_, cols)| cols);
                let board = std::mem::replace(&mut cells, Cells::new()).into_board(cols)?;
                if let Some((rows, cols)) = stated.filter(|&stated| stated != (board.rows(), board.cols())) {
                    return Err(line.error(format!(
                        "the size is given as {rows}x{cols}, but the lists make {}x{}",
                        board.rows(),
                        board.cols()
                    )));
                }
                // Doubts ask only how a board's cells are parted.
                let like = Line::new(block[0].line, if line.is_spaced() { "[…, …]" } else { "…" });
                boards.push((like, Entry::new(board)));
            }
        }
    }
    Ok(boards)
}

/// Returns how many cells it has.
fn add_row(cells: &mut Cells, row: &Row, line: &Line) -> Result<usize> {
    if row.is_string {
        return cells.add_row(line);
    }
    let own = Vec::from_iter(row.text.split('\t').map(str::trim));
    if row.text.is_empty() || own.contains(&"...") {
        return Err(line.error("expected a whole row of cells in these brackets"));
    }
    cells.add(own.iter(), line).map(|()| own.len())
}
