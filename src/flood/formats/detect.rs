//! Tells a file's layout from its content. A header is believed if the cells below agree with it.

use super::format::Format;
use super::layout::Layout;
use super::lines::{Comments, Line, Lines};
use super::list::is_list;
use super::title::title_length;
use super::{compact, sized, tatham};
use crate::flood::MAX_CELLS;
use crate::{Error, Result};

/// The layout of a text in the `chosen` format, or else in any.
pub(super) fn detect(text: &str, chosen: Option<Format>, may_have_title: bool) -> Result<Layout> {
    let with_comments = |comments| {
        let title_lines = if may_have_title { title_length(&Lines::new(text, comments)) } else { 0 };
        let layout = Layout { format: Format::Grid, comments, title_lines, has_count: false };
        match chosen {
            Some(format) => Ok(in_chosen_format(text, layout.with_format(format))),
            None => by_first_line(text, layout),
        }
    };
    // Where a header vouches for the cells, a comment needs no space after its `#`.
    if text.contains('#')
        && let Ok(layout) = with_comments(Comments::All)
        && !matches!(layout.format, Format::Grid | Format::Compact)
        && layout.fits(text)
    {
        return Ok(layout);
    }
    with_comments(Comments::WithSpace)
}

fn in_chosen_format(text: &str, layout: Layout) -> Layout {
    // A row of letters that reads as a board is one, and no title.
    let untitled = Layout { title_lines: 0, ..layout };
    let is_unspaced = untitled.lines(text).next().is_some_and(|first| !first.is_spaced());
    if layout.title_lines > 0 && is_unspaced && untitled.fits(text) {
        return untitled;
    }
    let counted = Layout { has_count: true, ..layout };
    let may_have_count = layout.lines(text).next().is_some_and(|first| is_lone_number(&first));
    if may_have_count && !starts_well(text, layout) && counted.fits(text) { counted } else { layout }
}

fn is_lone_number(line: &Line) -> bool {
    // Enough for any size or count, and less than a board on one line.
    const MOST_DIGITS: usize = 15;
    line.text.len() <= MOST_DIGITS && line.numbers::<1>().is_some()
}

/// Whether the first boards read, which spares reading a long file once more.
fn starts_well(text: &str, layout: Layout) -> bool {
    layout.boards(text).take(3).all(|board| board.is_ok())
}

fn ambiguous(line: &Line, other: Format) -> Error {
    line.error(format!("this could be `{other}` or `grid`; choose with --format {other} or --format grid"))
}

/// `grid` is the layout to fall back on.
fn by_first_line(text: &str, grid: Layout) -> Result<Layout> {
    let lines = grid.lines(text);
    let Some(first) = lines.peek().filter(|_| !is_list(&lines)) else { return Ok(grid) };
    if tatham::is_game(&first) {
        return Ok(grid.with_format(Format::Tatham));
    }
    if is_lone_number(&first)
        && let Some(layout) = by_lone_number(text, grid, &first)
    {
        return Ok(layout);
    }
    let format = if first.is_spaced() || sized::bare_size(&first).is_some() {
        by_header(text, grid, &first)?
    } else {
        by_length(&lines, &first, grid.has_count)?
    };
    Ok(grid.with_format(format))
}

/// A lone number is a board's size, the count of boards, or else an unspaced row.
fn by_lone_number(text: &str, grid: Layout, first: &Line) -> Option<Layout> {
    let below = || grid.lines(text).skip(1).take(MAX_CELLS);
    let is_alike = |line: &Line| !line.is_spaced() && line.text.chars().count() == first.text.len();
    let is_padded = first.text.len() > 1 && first.text.starts_with('0');
    if below().all(|line| is_alike(&line) || is_padded && !line.is_spaced()) {
        return None;
    }
    let hdu = grid.with_format(Format::Hdu);
    let is_hdu = starts_well(text, hdu);
    // `1` is more often a count than the size of a board.
    if grid.has_count || is_hdu && first.text != "1" {
        return is_hdu.then_some(hdu);
    }
    let counted = by_first_line(text, Layout { has_count: true, ..grid }).ok();
    if counted.is_some_and(|counted| counted.fits(text)) {
        return counted;
    }
    if is_hdu {
        return Some(hdu);
    }
    // No header agrees with what follows, so choose the reading that best describes the fault.
    let second = below().next()?;
    let rows_alike = below().take_while(|line| !line.after_blank && is_alike(line)).count();
    let is_row = !second.is_spaced() && first.text.len() + rows_alike > 2;
    match counted {
        Some(counted) if counted.format != Format::Grid && !is_row && starts_well(text, counted) => {
            Some(counted)
        }
        _ => (!is_row).then_some(hdu),
    }
}

/// Two or three numbers may be the header of `sized` or `origin`.
fn by_header(text: &str, grid: Layout, first: &Line) -> Result<Format> {
    // A whole `sized` file on one line is also a strip, which nobody means if it is this long.
    const LONGEST_STRIP: usize = 12;
    let below = || grid.lines(text).skip(1);
    let fits = |format| grid.with_format(format).fits(text);
    let width = first.words().len();
    let Some(second) = below().next() else {
        return Ok(if width > LONGEST_STRIP && fits(Format::Sized) { Format::Sized } else { Format::Grid });
    };
    let bare_size = sized::bare_size(first);
    // Column labels start one cell in, above the row labels.
    if first.indent > second.indent || bare_size.is_none() && first.numbers::<3>().is_none() {
        return Ok(Format::Grid);
    }
    if first.text.contains(sized::TIMES) && !second.text.contains(char::is_alphabetic) {
        return Ok(Format::Sized);
    }
    let has_origin = first.numbers::<2>().is_some() && second.numbers::<2>().is_some();
    let format = if has_origin { Format::Origin } else { Format::Sized };
    let is_rectangular =
        || !first.text.contains(sized::TIMES) && below().all(|line| line.words().len() == width);
    if fits(format) {
        return if is_rectangular() { Err(ambiguous(first, format)) } else { Ok(format) };
    }
    // In a board of two columns, the first row would pass for an origin.
    if has_origin && bare_size == Some([below().count(), 2]) && below().count() > 1 && is_rectangular() {
        return Err(ambiguous(first, Format::Sized));
    }
    // Where the cells start at another width, a broken file is better described by its header.
    let mut cells = below().skip(usize::from(has_origin)).take(2).peekable();
    let is_set_apart = cells.peek().is_some() && cells.all(|line| line.cells().len() > first.cells().len());
    Ok(if is_set_apart { format } else { Format::Grid })
}

/// Unspaced lines are rows, or whole boards if their length is a square.
fn by_length(lines: &Lines, first: &Line, has_count: bool) -> Result<Format> {
    let ahead = || lines.clone().take(MAX_CELLS + 1);
    let width = first.cells().len();
    let is_alone = ahead().nth(1).is_none();
    if compact::side_of(width).is_none() || !is_alone && width < compact::SHORTEST_LINE {
        return Ok(Format::Grid);
    }
    let first_block = 1 + ahead().skip(1).take_while(|line| !line.after_blank).count();
    if !is_alone && !has_count && (first_block == width || ahead().count() == width) {
        return Err(ambiguous(first, Format::Compact));
    }
    Ok(Format::Compact)
}
