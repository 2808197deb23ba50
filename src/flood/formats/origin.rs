//! `rows cols`, `originRow originCol`, then the cells as words.

use super::lines::{Line, Lines};
use super::{Entry, read_words};
use crate::Result;
use crate::words::quote;

pub(super) fn read<'a>(header: Line<'a>, lines: &mut Lines<'a>) -> Result<Entry> {
    let pair = |line: Line, what| {
        line.numbers().ok_or_else(|| line.error(format!("expected `{what}`, found {}", quote(line.text))))
    };
    let [rows, cols] = pair(header, "rows cols")?;
    let second = lines.require(|| "the origin".into())?;
    let [row, col] = pair(second, "originRow originCol")?;
    let (board, last, spare) = read_words((rows, cols), header, Vec::new(), lines)?;
    if !spare.is_empty() {
        return Err(
            last.error(format!("there are more cells than the {rows}x{cols} of line {}", header.number))
        );
    }
    Ok(Entry::new(board.with_origin(row, col).map_err(|error| second.error(error))?))
}
