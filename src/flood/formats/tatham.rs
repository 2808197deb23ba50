//! A game ID of Simon Tatham's Flood: `WxH:cells,limit`, perhaps with `c` and `m` parameters.

use super::lines::{Line, characters, number};
use super::palette::Cells;
use super::{Entry, shape};
use crate::Result;
use crate::words::quote;

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((number(&text[..text.len() - rest.len()])?, rest))
}

/// The width, the height and what follows the parameters.
fn parameters(text: &str) -> Option<(usize, usize, &str)> {
    let (width, rest) = leading_number(text)?;
    let (height, rest) = leading_number(rest.strip_prefix(['x', 'X'])?)?;
    Some((width, height, rest.trim_start_matches(|c| matches!(c, 'c' | 'm' | 'C' | 'M' | '0'..='9'))))
}

/// Whether a line starts `WxH` and goes on as no title or row of letters would.
pub(super) fn is_id(line: &Line) -> bool {
    parameters(line.text).is_some_and(|(.., rest)| rest.trim_start().starts_with([':', '#']))
}

pub(super) fn read(line: Line) -> Result<Entry> {
    let description =
        parameters(line.text).map(|(cols, rows, rest)| (cols, rows, rest.trim_start().split_at_checked(1)));
    let (cols, rows, description) = match description {
        Some((cols, rows, Some((":", description)))) => (cols, rows, description),
        Some((.., Some(("#", _)))) => {
            return Err(line.error(
                "this is a random seed, which does not hold the cells; copy the game ID (Game > Specific)",
            ));
        }
        _ => return Err(line.error(format!("expected `WxH:cells,limit`, found {}", quote(line.text)))),
    };
    shape(rows, cols, &line)?;
    let (symbols, move_limit) = match (Line { text: description, ..line }).words()[..] {
        [symbols] => (symbols, None),
        [symbols, limit] if number(limit).is_some() => (symbols, number(limit)),
        _ => return Err(line.error("expected the cells, a comma and the move limit after the colon")),
    };
    let mut cells = Cells::new();
    cells.extend(&characters(symbols), &line)?;
    if cells.len() != rows * cols {
        return Err(line.error(format!(
            "a {cols}x{rows} game has {} cells, not {}",
            rows * cols,
            cells.len()
        )));
    }
    Ok(Entry { move_limit, ..Entry::new(cells.into_board(cols)?) })
}
