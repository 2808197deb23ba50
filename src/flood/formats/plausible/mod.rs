//! Refuses a guessed reading that a person would doubt.
//!
//! Nearly any text is a valid `grid`, so being valid proves little. A board has several rows, and few colours of one
//! kind, which repeat. Each doubt here names its cause, and the user who names the format is never asked.

mod cells;
mod edges;

use super::format::Format;
use super::layout::{Layout, Outline};
use crate::flood::Board;
use crate::input::{Comments, Line, Lines};
use crate::words::quote;
use crate::{Error, Result};

/// The lines at the top of a file that get a closer look.
const SAMPLE: usize = 64;
/// Marks that join the parts of links, IDs and dates.
const JOINING_MARKS: &str = ".:/\\-_=?&%+'()[]{}<>";

fn refuse_if(doubt: Option<String>, line: usize, format: Format) -> Result<()> {
    doubt.map_or(Ok(()), |doubt| {
        Err(Error::Input(format!("line {line}: {doubt}, or confirm this reading with --format {format}")))
    })
}

/// Checks the grid with this number, from 1. `first` is its first line.
pub(super) fn check_board(board: &Board, first: &Line, number: usize) -> Result<()> {
    let doubt = cells::doubt(board, first)
        .or_else(|| (number == 1).then(|| edges::doubt(board, first))?.map(String::from));
    refuse_if(doubt, first.number, Format::Grid)
}

/// Checks what only the text of a file, or its boards side by side, can show.
pub(super) fn check_file(text: &str, layout: Layout, boards: &[Outline]) -> Result<()> {
    let lines = Vec::from_iter(layout.lines(text).take(SAMPLE));
    let (first, format) = (&lines[0], layout.format);
    match format {
        Format::Sized | Format::Origin => {
            refuse_if(swapped_size(layout.lines(text), format, boards[0]), first.number, format)
        }
        Format::Compact => refuse_if(joined(&lines), first.number, format),
        Format::Grid => {
            refuse_if(joined(&lines), first.number, format)?;
            let doubt = "this comment looks like a row that starts with the colour `#`; rename that colour";
            row_among_comments(text, &lines)
                .map_or(Ok(()), |row| refuse_if(Some(doubt.into()), row.number, format))?;
            let doubt =
                "an empty row starts a new board, yet these rows may be one board; remove it or give --size";
            let gap = second_part(boards, first.is_from_sheet()).filter(|_| !layout.has_count);
            gap.map_or(Ok(()), |below| refuse_if(Some(doubt.into()), below.line as usize - 1, format))
        }
        _ => Ok(()),
    }
}

/// A mark among letters or digits that keeps its places from line to line is no colour.
fn joined(lines: &[Line]) -> Option<String> {
    let first = lines
        .first()
        .filter(|first| !first.is_spaced() && first.text.contains(|c: char| c.is_ascii_alphanumeric()))?;
    let keeps_places = |&mark: &char| {
        let places = || first.text.match_indices(mark);
        places().next().is_some() && lines.iter().all(|line| line.text.match_indices(mark).eq(places()))
    };
    let mark = JOINING_MARKS.chars().find(keeps_places)?;
    Some(format!(
        "{} looks like a link or an ID, in which `{mark}` is no colour; give the board's rows",
        quote(first.text)
    ))
}

/// Words may wrap anywhere, but lines as long as the stated height suggest that the width came first.
fn swapped_size(lines: Lines, format: Format, board: Outline) -> Option<String> {
    let [rows, cols] = board.shape.map(usize::from);
    let body = lines.skip(if format == Format::Origin { 2 } else { 1 }).take(cols);
    (rows != cols && rows > 1 && cols > 1 && body.filter(|line| line.words().len() == rows).count() == cols)
        .then(|| format!("this says {rows} rows of {cols}, but {cols} lines of {rows} follow; swap the two"))
}

/// A comment that is as wide as the `rows` and, apart from `#`, has only their cells.
fn row_among_comments<'a>(text: &'a str, rows: &[Line]) -> Option<Line<'a>> {
    let cells = text.contains('#').then(|| Vec::from_iter(rows.iter().flat_map(Line::words)))?;
    let mut comments =
        Lines::new(text, Comments::None).take(SAMPLE).filter(|line| Comments::WithSpace.include(line.text));
    comments.find(|line| {
        let words = line.words();
        words.len() > 1
            && words.len() == rows[0].words().len()
            && words.iter().all(|word| word == "#" || cells.contains(word))
    })
}

/// Where boards of one width may be the parts of one. Squares are not, and in plain text neither are equal boards,
/// unless they are a few flat ones.
fn second_part(boards: &[Outline], is_from_sheet: bool) -> Option<Outline> {
    let may_be_one = |run: &&[Outline]| {
        let ([rows, cols], height) =
            (run[0].shape, run.iter().map(|board| usize::from(board.shape[0])).sum::<usize>());
        let are_equal = run.iter().all(|board| board.shape[0] == rows);
        run.len() > 1
            && (!are_equal
                || rows != cols && (is_from_sheet || 2 * rows <= cols && height <= 2 * usize::from(cols)))
    };
    let run = boards.chunk_by(|above, below| above.shape[1] == below.shape[1]).find(may_be_one)?;
    Some(run.windows(2).find(|pair| pair[0].shape[0] != pair[0].shape[1]).map_or(run[1], |pair| pair[1]))
}
