//! `rows cols colours`, the cells, then perhaps the known optimum (0 for unknown). Or only the
//! size, above the rows.

use super::body::Header;
use super::entry::Entry;
use super::lines::{Line, Lines};
use super::symbol::number;
use crate::Result;
use crate::flood::Board;
use crate::words::quote;

pub(super) const TIMES: [char; 3] = ['x', 'X', '×'];

/// The two numbers of a line such as `4 6` or `4x6`.
pub(super) fn bare_size(line: &Line) -> Option<[usize; 2]> {
    match line.text.split_once(TIMES) {
        Some((rows, cols)) => Some([number(rows.trim())?, number(cols.trim())?]),
        None => line.numbers(),
    }
}

pub(super) fn read<'a>(line: Line<'a>, lines: &mut Lines<'a>) -> Result<Entry> {
    if let Some([rows, cols]) = bare_size(&line) {
        // Programs differ on which comes first, and the rows show it.
        let is_width_first =
            lines.peek().is_some_and(|row| row.cells().len() == rows) && rows > 1 && cols > 1;
        let header =
            if is_width_first { Header::new(cols, rows, line) } else { Header::new(rows, cols, line) };
        let board = header?.read_rows(lines)?;
        // Contests close a file with a size of zero.
        lines.next_if(|next| bare_size(next) == Some([0, 0]));
        return Ok(Entry::new(board));
    }
    let mut words = line.words();
    let cells = words.split_off(words.len().min(3));
    let sizes: Option<Vec<usize>> = words.iter().map(|word| number(word)).collect();
    let Some(&[rows, cols, colors]) = sizes.as_deref() else {
        return Err(line.error(format!("expected `rows cols colours`, found {}", quote(line.text))));
    };
    let header = Header::new(rows, cols, line)?;
    let (board, optimum) = if cells.is_empty() && header.has_unspaced_rows(lines) {
        let board = header.read_rows(lines)?;
        if let Some(row) = lines.peek().filter(|next| is_unspaced_row(next, &board)) {
            return Err(header.too_many_cells(&row));
        }
        (board, take_optimum(lines))
    } else {
        let body = header.read_words(cells, lines)?;
        let optimum = match &body.spare[..] {
            [] => take_optimum(lines),
            [word] if number(word).is_some() => number(word),
            _ => return Err(header.too_many_cells(&body.last)),
        };
        (body.board, optimum)
    };
    if board.symbols().len() > colors {
        let found = board.symbols().len();
        return Err(line.error(format!("{colors} colours are declared, but the cells have {found}")));
    }
    Ok(Entry { optimum: optimum.filter(|&moves| moves > 0), ..Entry::new(board) })
}

/// Whether a line is one more row. No optimum has as many digits as the board has columns.
fn is_unspaced_row(line: &Line, board: &Board) -> bool {
    !line.is_spaced() && line.text.len() == board.cols() && board.cols() > 2
}

fn take_optimum(lines: &mut Lines) -> Option<usize> {
    let [optimum] = lines.next_if(|line| line.numbers::<1>().is_some())?.numbers()?;
    Some(optimum)
}
