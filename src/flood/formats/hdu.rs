//! `N`, then `N` rows of `N` cells; repeated; a closing `0`.

use super::body::Header;
use super::entry::Entry;
use super::lines::{Line, Lines};
use super::symbol::plain_number;
use crate::Result;
use crate::words::quote;

/// The next board, or none at the closing `0`.
pub(super) fn read(line: Line, lines: &mut Lines) -> Result<Option<Entry>> {
    let Some([size]) = line.numbers() else {
        return Err(line.error(format!("expected a board's size alone, found {}", quote(line.text))));
    };
    if size == 0 {
        return lines.next().map_or(Ok(None), |more| Err(more.error("there is more after the closing 0")));
    }
    let mut rows = lines.clone();
    let board = Header::new(size, size, line)?.read_rows(lines)?;
    // Among spaced numbers, anything else is a slip of the hand.
    let is_number = |symbol: &&String| plain_number(symbol).is_some();
    if let Some(slip) = board.symbols().iter().find(|symbol| !is_number(symbol))
        && board.symbols().iter().any(|symbol| is_number(&symbol))
        && rows.peek().is_some_and(|row| row.is_spaced())
    {
        let row = rows.find(|row| row.text.contains(slip)).unwrap_or(line);
        return Err(row.error(format!("{} is not a whole number", quote(slip))));
    }
    Ok(Some(Entry::new(board)))
}
