//! The formats in which a header gives the board's size: `hdu`, `sized` and `origin`.

use super::body::Header;
use super::format::Entry;
use super::symbol::plain_number;
use crate::Result;
use crate::flood::Board;
use crate::input::{Line, Lines, number, shape};
use crate::words::quote;

fn expect<'a, const COUNT: usize>(lines: &mut Lines<'a>, what: &str) -> Result<([usize; COUNT], Line<'a>)> {
    let line = lines.require(|| what.into())?;
    let numbers =
        line.numbers().ok_or_else(|| line.error(format!("expected {what}, found {}", quote(line.text))))?;
    Ok((numbers, line))
}

/// `N`, then `N` rows of `N` cells. Nothing at the closing `0`.
pub(super) fn read_hdu(lines: &mut Lines) -> Result<Option<Entry>> {
    let ([size], line) = expect(lines, "a board's size alone")?;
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

/// `rows cols`, `originRow originCol`, then the cells.
pub(super) fn read_origin(lines: &mut Lines) -> Result<Entry> {
    let (([rows, cols], first), ([row, col], second)) =
        (expect(lines, "`rows cols`")?, expect(lines, "`originRow originCol`")?);
    let board = read_of_shape((rows, cols), first, lines)?;
    Ok(Entry::new(board.with_origin(row, col).map_err(|error| second.error(error))?))
}

/// Cells in rows, or as words on any number of lines.
pub(super) fn read_of_shape<'a>(
    (rows, cols): (usize, usize),
    line: Line<'a>,
    lines: &mut Lines<'a>,
) -> Result<Board> {
    let header = Header::new(rows, cols, line)?;
    if header.has_unspaced_rows(lines) {
        return header.read_rows(lines);
    }
    let body = header.read_words(Vec::new(), lines)?;
    if body.spare.is_empty() { Ok(body.board) } else { Err(header.too_many_cells(&body.last)) }
}

/// `rows cols colours`, the cells, then perhaps the optimum (0 for unknown). Or only the size, above the rows.
pub(super) fn read_sized(lines: &mut Lines) -> Result<Entry> {
    let bare_size = |line: &Line| shape(line.text).or_else(|| line.numbers().map(Into::into));
    let line = lines.require(|| "a board".into())?;
    if let Some((rows, cols)) = bare_size(&line) {
        // Programs differ on which comes first, and the rows show it.
        let is_width_first =
            lines.peek().is_some_and(|row| row.cells().len() == rows) && rows > 1 && cols > 1;
        let (rows, cols) = if is_width_first { (cols, rows) } else { (rows, cols) };
        let board = Header::new(rows, cols, line)?.read_rows(lines)?;
        // Contests close a file with a size of zero.
        lines.next_if(|next| bare_size(next) == Some((0, 0)));
        return Ok(Entry::new(board));
    }
    let mut words = line.words();
    let cells = words.split_off(words.len().min(3));
    let Some(&[rows, cols, colors]) =
        words.iter().map(|word| number(word)).collect::<Option<Vec<_>>>().as_deref()
    else {
        return Err(line.error(format!("expected `rows cols colours`, found {}", quote(line.text))));
    };
    let header = Header::new(rows, cols, line)?;
    let (board, spare, last) = if cells.is_empty() && header.has_unspaced_rows(lines) {
        let board = header.read_rows(lines)?;
        // No optimum has as many digits as the board has columns.
        let further_row =
            lines.peek().filter(|next| !next.is_spaced() && next.text.len() == cols && cols > 2);
        (board, further_row.map(|row| row.cells()).unwrap_or_default(), further_row.unwrap_or(line))
    } else {
        header.read_words(cells, lines).map(|body| (body.board, body.spare, body.last))?
    };
    let optimum = match &spare[..] {
        [] => lines.next_if(|line| line.numbers::<1>().is_some()).and_then(|line| number(line.text)),
        [word] if number(word).is_some() => number(word),
        _ => return Err(header.too_many_cells(&last)),
    };
    match board.symbols().len() {
        found if found > colors => {
            Err(line.error(format!("{colors} colours are declared, but the cells have {found}")))
        }
        _ => Ok(Entry { optimum: optimum.filter(|&moves| moves > 0), ..Entry::new(board) }),
    }
}
