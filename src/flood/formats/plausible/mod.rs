//! Refuses a guessed reading that a person would doubt.
//!
//! Nearly any text is a valid `grid` of one row, so being valid proves little. A board has few
//! colours, of one kind, and they repeat. Each doubt here names its cause, and the user who names
//! the format is never asked.

mod cells;
mod edges;

use super::format::Format;
use super::layout::Layout;
use super::lines::{Comments, Line, Lines};
use super::list::is_list;
use super::symbol::number;
use super::title::is_prose;
use crate::flood::Board;
use crate::words::quote;
use crate::{Error, Result};

/// The lines or boards at the top of a file that are compared with each other.
const SAMPLE: usize = 64;
/// Marks that join the parts of links, IDs and dates.
const JOINING_MARKS: &str = ".:/\\-_=?&%+'()[]{}<>";

fn refusal(line: &Line, doubt: &str, format: Format) -> Error {
    line.error(format!("{doubt}, or confirm this reading with --format {format}"))
}

/// Checks one board of a guessed `format`. `first` is its first line.
pub(super) fn check_board(board: &Board, first: &Line, format: Format) -> Result<()> {
    let doubt = if format == Format::Grid { cells::doubt(board, first) } else { None };
    doubt.map_or(Ok(()), |doubt| Err(refusal(first, &doubt, format)))
}

/// Checks what only the top of a file, or its boards side by side, can show.
pub(super) fn check_file(text: &str, layout: Layout) -> Result<()> {
    match layout.format {
        Format::Grid => check_not_joined(text, layout).and_then(|()| check_grids(text, layout)),
        Format::Compact => check_not_joined(text, layout),
        Format::Sized | Format::Origin => check_order_of_size(text, layout),
        _ => Ok(()),
    }
}

/// A mark among letters or digits that keeps its places from line to line is no colour.
fn check_not_joined(text: &str, layout: Layout) -> Result<()> {
    let lines: Vec<Line> = layout.lines(text).take(SAMPLE).collect();
    let Some(first) = lines.first() else { return Ok(()) };
    if first.is_spaced()
        || is_list(&layout.lines(text))
        || !first.text.contains(|c: char| c.is_ascii_alphanumeric())
    {
        return Ok(());
    }
    let keeps_places = |&mark: &char| {
        let places = || first.text.match_indices(mark);
        places().next().is_some() && lines.iter().all(|line| line.text.match_indices(mark).eq(places()))
    };
    let Some(mark) = JOINING_MARKS.chars().find(keeps_places) else { return Ok(()) };
    let doubt = format!(
        "{} looks like a link or an ID, in which `{mark}` is no colour; give the board's rows",
        quote(first.text)
    );
    Err(refusal(first, &doubt, layout.format))
}

/// Words may wrap anywhere, but lines as long as the stated height suggest that the width came first.
fn check_order_of_size(text: &str, layout: Layout) -> Result<()> {
    let Some(Ok((header, entry))) = layout.boards(text).next() else { return Ok(()) };
    let (rows, cols) = (entry.board.rows(), entry.board.cols());
    let header_lines = if layout.format == Format::Origin { 2 } else { 1 };
    let mut body = layout.lines(text).skip(header_lines).take(cols).map(|line| line.words().len());
    if rows != cols && rows > 1 && cols > 1 && body.next() == Some(rows) && body.all(|length| length == rows)
    {
        let doubt =
            format!("this says {rows} rows of {cols}, but {cols} lines of {rows} follow; swap the two");
        return Err(refusal(&header, &doubt, layout.format));
    }
    Ok(())
}

fn check_grids(text: &str, layout: Layout) -> Result<()> {
    let sample: Vec<(Line, Board)> =
        layout.boards(text).flatten().take(SAMPLE).map(|(line, entry)| (line, entry.board)).collect();
    let Some((first, board)) = sample.first() else { return Ok(()) };
    let refuse = |line: &Line, doubt: &str| Err(refusal(line, doubt, Format::Grid));

    // A head that named the columns is not among the cells.
    let has_head = layout.lines(text).nth(1).is_some_and(|second| second.after_rule)
        && first.cells().first().is_some_and(|cell| **cell == board.symbols()[usize::from(board.cells()[0])]);
    if let Some(doubt) = edges::doubt(board, first, has_head) {
        return refuse(first, doubt);
    }
    if let Some(row) = row_among_comments(text, board) {
        return refuse(
            &row,
            "this comment looks like a row that starts with the colour `#`; rename that colour",
        );
    }
    if let Some((_, tall)) = sample.iter().find(|(_, board)| board.rows() > 1) {
        let states_size = |line: &Line| {
            let size: Vec<usize> = line.words().iter().take(2).filter_map(|word| number(word)).collect();
            line.number == first.number
                && (size == [tall.rows(), tall.cols()] || size == [tall.cols(), tall.rows()])
        };
        let is_caption =
            |line: &Line, board: &Board| board.rows() == 1 && (is_prose(line) || states_size(line));
        if let Some((line, _)) =
            layout.boards(text).flatten().find(|(line, entry)| is_caption(line, &entry.board))
        {
            return refuse(&line, &format!("{} looks like a caption; put `# ` before it", quote(line.text)));
        }
    }
    if is_one_board_with_gaps(&sample) {
        let gap = Line { number: sample[1].0.number - 1, ..*first };
        return refuse(
            &gap,
            "an empty row starts a new board, yet these rows look like one board; remove it",
        );
    }
    Ok(())
}

/// A comment that has the board's width and, apart from `#`, only its colours.
fn row_among_comments<'a>(text: &'a str, board: &Board) -> Option<Line<'a>> {
    if !text.contains('#') {
        return None;
    }
    let is_cell = |word: &str| word == "#" || board.symbols().iter().any(|symbol| symbol == word);
    let mut comments = Lines::new(text, Comments::None).filter(|line| Comments::WithSpace.include(line.text));
    comments.find(|line| {
        let words = line.words();
        board.cols() > 1 && words.len() == board.cols() && words.iter().all(|word| is_cell(word))
    })
}

/// Whether boards of one width are double-spaced rows, or the unequal parts of a sheet or a square.
fn is_one_board_with_gaps(boards: &[(Line, Board)]) -> bool {
    let (first, board) = &boards[0];
    let heights: Vec<usize> = boards.iter().map(|(_, board)| board.rows()).collect();
    let is_double_spaced = heights.len() > 2 && heights.iter().all(|&height| height == 1);
    let is_split = heights.iter().any(|&height| height != board.rows())
        && (first.is_from_sheet() && !first.text.contains(['|', '['])
            || heights.iter().sum::<usize>() == board.cols());
    boards.iter().all(|(_, other)| other.cols() == board.cols()) && (is_double_spaced || is_split)
}
