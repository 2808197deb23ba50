//! `rows cols`, `originRow originCol`, then the cells.

use super::body::Header;
use super::entry::Entry;
use super::lines::{Line, Lines};
use crate::Result;
use crate::words::quote;

pub(super) fn read<'a>(first: Line<'a>, lines: &mut Lines<'a>) -> Result<Entry> {
    let pair = |line: Line, what| {
        line.numbers().ok_or_else(|| line.error(format!("expected `{what}`, found {}", quote(line.text))))
    };
    let [rows, cols] = pair(first, "rows cols")?;
    let second = lines.require(|| "the origin".into())?;
    let [row, col] = pair(second, "originRow originCol")?;
    let header = Header::new(rows, cols, first)?;
    let board = if header.has_unspaced_rows(lines) {
        header.read_rows(lines)?
    } else {
        let body = header.read_words(Vec::new(), lines)?;
        if !body.spare.is_empty() {
            return Err(header.too_many_cells(&body.last));
        }
        body.board
    };
    Ok(Entry::new(board.with_origin(row, col).map_err(|error| second.error(error))?))
}
