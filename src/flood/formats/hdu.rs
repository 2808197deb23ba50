//! `N`, then `N` rows of `N` numbers; repeated; a closing `0`.

use super::lines::{Line, Lines, number};
use super::palette::Cells;
use super::{Entry, shape};
use crate::Result;
use crate::words::quote;

pub(super) fn read(header: Line, lines: &mut Lines) -> Result<Option<Entry>> {
    let Some([size]) = header.numbers() else {
        return Err(header.error(format!("expected a board's size alone, found {}", quote(header.text))));
    };
    if size == 0 {
        return lines.next().map_or(Ok(None), |more| Err(more.error("there is more after the closing 0")));
    }
    shape(size, size, &header)?;
    let mut cells = Cells::new();
    for row in 1..=size {
        let line =
            lines.require(|| format!("row {row} of the {size}x{size} board of line {}", header.number))?;
        let words = line.words();
        if words.len() != size {
            return Err(line.error(format!("expected {size} cells, found {}", words.len())));
        }
        cells.extend(&words, &line)?;
        if let Some(word) = words.iter().find(|word| number(word).is_none()) {
            return Err(line.error(format!("{} is not a whole number", quote(word))));
        }
    }
    Ok(Some(Entry::new(cells.into_board(size)?)))
}
