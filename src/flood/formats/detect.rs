//! Tells a file's layout from its content. A header is believed if the cells below agree with it.

use super::format::{Entry, Format};
use super::grid::{SHORTEST_SQUARE_LINE, side_of};
use super::layout::{Layout, Outline, ReadOptions, Survey};
use super::title::title_length;
use super::{nested, plausible, tatham};
use crate::flood::MAX_CELLS;
use crate::input::{Comments, Line, Lines, number, shape};
use crate::{Error, Result};

/// The first layout under which the whole text holds. Failing that, the fault of the one that got furthest.
pub(super) fn detect(text: &str, options: &ReadOptions, may_have_title: bool) -> Result<(Layout, Survey)> {
    let chosen = options.format.or(options.shape.map(|_| Format::Grid));
    let mut furthest = Fault { progress: 0, error: Error::Input("there is no board in it".into()) };
    // Where a header vouches for the cells, a comment needs no space after its `#`.
    for comments in [Comments::All, Comments::WithSpace].into_iter().skip(usize::from(!text.contains('#'))) {
        let title_lines = if may_have_title { title_length(&Lines::new(text, comments)) } else { 0 };
        let titled = Layout { format: Format::Grid, comments, title_lines, has_count: false };
        for layout in candidates(text, titled, chosen) {
            if comments == Comments::All && matches!(layout.format, Format::Grid | Format::Compact) {
                continue;
            }
            match survey(text, layout, options, chosen.is_none()) {
                Ok(survey) if chosen.is_none() => {
                    return check_unambiguous(text, layout).map(|()| (layout, survey));
                }
                Ok(survey) => return Ok((layout, survey)),
                Err(fault)
                    if fault.progress > furthest.progress
                        && (chosen.is_some() || describes_faults(text, layout)) =>
                {
                    furthest = fault
                }
                Err(_) => {}
            }
        }
    }
    Err(furthest.error)
}

fn candidates(text: &str, titled: Layout, chosen: Option<Format>) -> Vec<Layout> {
    let mut tops = vec![titled];
    let may_be_true = |count: &Line| number(count.text).is_none_or(|boards| boards < text.len());
    if let Some(first) =
        titled.lines(text).next().filter(|first| is_count(first, titled.lines(text)) && may_be_true(first))
    {
        // `1` is more often a count than the size of a board.
        tops.insert(usize::from(first.text != "1"), Layout { has_count: true, ..titled });
    }
    // A row of letters that reads as a board of the chosen format is one, and no title.
    let untitled = Layout { title_lines: 0, ..titled };
    if chosen.is_some()
        && titled.title_lines > 0
        && untitled.lines(text).next().is_some_and(|first| !first.is_spaced())
    {
        tops.insert(0, untitled);
    }
    let formats =
        |top: Layout| chosen.map_or_else(|| formats_for(top.lines(text)).to_vec(), |format| vec![format]);
    tops.into_iter()
        .flat_map(|top| formats(top).into_iter().map(move |format| Layout { format, ..top }))
        .collect()
}

/// Whether the first of `lines` is a lone number, and no row like those below it.
fn is_count(first: &Line, lines: Lines) -> bool {
    const MOST_DIGITS: usize = 15;
    let is_padded = first.text.len() > 1 && first.text.starts_with('0');
    let is_alike =
        |line: Line| !line.is_spaced() && (is_padded || line.text.chars().count() == first.text.len());
    // One ragged row does not make a long number above its like a count.
    let compared = if first.text.len() > 2 { 2 } else { MAX_CELLS };
    first.text.len() <= MOST_DIGITS && first.numbers::<1>().is_some() && !lines.take(compared).all(is_alike)
}

/// The formats that begin as these lines do, the likeliest first.
fn formats_for(lines: Lines) -> &'static [Format] {
    // A whole `sized` file on one line is also a strip of cells, which nobody means if it is this long.
    const LONGEST_STRIP: usize = 12;
    let (Some(first), second) = (lines.peek(), lines.clone().nth(1)) else { return &[] };
    let width = first.cells().len();
    match second {
        _ if nested::is_nested(&lines) => &[Format::Grid],
        _ if tatham::is_game(&first) => &[Format::Tatham],
        _ if is_count(&first, lines) => &[Format::Hdu, Format::Grid],
        Some(second) if shape(first.text).is_some() && !second.text.contains(char::is_alphabetic) => {
            &[Format::Sized]
        }
        // Column labels start one cell in, above the row labels.
        Some(second) if first.indent > second.indent => &[Format::Grid],
        Some(_) if first.numbers::<2>().is_some() => &[Format::Origin, Format::Sized, Format::Grid],
        Some(_) if first.numbers::<3>().is_some() || shape(first.text).is_some() => {
            &[Format::Sized, Format::Grid]
        }
        None if first.is_spaced() && width > LONGEST_STRIP => &[Format::Grid, Format::Sized],
        _ if first.is_spaced() || side_of(width).is_none() => &[Format::Grid],
        Some(_) if width < SHORTEST_SQUARE_LINE => &[Format::Grid],
        _ => &[Format::Compact],
    }
}

/// Whether the top of a text looks as a layout has it: a header is of another width than the rows, and a row is not.
fn describes_faults(text: &str, layout: Layout) -> bool {
    let top = Vec::from_iter(layout.lines(text).take(3));
    let is_rectangle = top.iter().all(|line| line.is_spaced() && line.cells().len() == top[0].cells().len());
    match layout.format {
        Format::Sized | Format::Origin => !is_rectangle,
        Format::Grid => !top
            .first()
            .is_some_and(|first| is_count(first, layout.lines(text)) && top.iter().any(Line::is_spaced)),
        _ => true,
    }
}

/// Refuses a text that is a rectangle of cells too.
fn check_unambiguous(text: &str, layout: Layout) -> Result<()> {
    let (lines, format) = (layout.lines(text), layout.format);
    let (Some(first), Some(_)) = (lines.peek(), lines.clone().nth(1)) else { return Ok(()) };
    let width = first.cells().len();
    let is_grid = match format {
        Format::Sized | Format::Origin => {
            first.is_spaced()
                && shape(first.text).is_none()
                && lines.clone().all(|line| line.words().len() == width)
        }
        Format::Compact if !layout.has_count => {
            1 + lines.clone().skip(1).take_while(|line| !line.after_blank).count() == width
                || lines.count() == width
        }
        _ => false,
    };
    let dilemma =
        format!("this could be `{format}` or `grid`; choose with --format {format} or --format grid");
    if is_grid { Err(first.error(dilemma)) } else { Ok(()) }
}

struct Fault {
    /// The lines that had been read.
    progress: usize,
    error: Error,
}

/// Reads every board. What is only guessed must also look like boards.
fn survey(text: &str, layout: Layout, options: &ReadOptions, is_guess: bool) -> Result<Survey, Fault> {
    let (mut boards, mut outlines, format) = (layout.boards(text, options), Vec::new(), layout.format);
    boards.skipped.titles(layout.title_lines);
    let read = boards.by_ref().try_for_each(|found| {
        let (line, Entry { board, .. }) =
            found.map_err(|error| Error::Input(format!("{error} (read as `{format}`)")))?;
        let (shape, (row, col)) = ([board.rows(), board.cols()].map(|side| side as u16), board.origin());
        outlines.push(Outline {
            line: line.number as u32,
            shape,
            origin: [row as u16, col as u16],
            colors: board.symbols().len() as u16,
        });
        if is_guess && format == Format::Grid {
            plausible::check_board(&board, &line, outlines.len())
        } else {
            Ok(())
        }
    });
    let checked = read.and_then(|()| match outlines.is_empty() {
        true => Err(Error::Input("there is no board in it".into())),
        false if layout.has_count => check_count(text, layout, &outlines),
        false => Ok(()),
    });
    let checked = checked.and_then(|()| {
        if is_guess && !boards.is_nested { plausible::check_file(text, layout, &outlines) } else { Ok(()) }
    });
    checked.map_err(|error| Fault { progress: boards.lines.read, error })?;
    for (is_skipped, remark) in
        [(layout.has_count, "below a count"), (boards.lines.has_met_rule, "without its frame or rules")]
    {
        if is_skipped {
            boards.skipped.add(remark);
        }
    }
    Ok(Survey { boards: outlines, skipped: boards.skipped })
}

/// Fails unless the stated count is that of the boards, or of the rows of a lone grid.
fn check_count(text: &str, layout: Layout, boards: &[Outline]) -> Result<()> {
    let mut lines = Layout { has_count: false, ..layout }.lines(text);
    let (count, first) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    let ([stated], [rows, cols]) = (count.numbers().unwrap_or([0]), boards[0].shape.map(usize::from));
    let may_be_boards = !first.is_spaced() && side_of(cols).is_some_and(|side| side > 2);
    let counts_rows = layout.format == Format::Grid && boards.len() == 1 && rows == stated && !may_be_boards;
    if stated == boards.len() || counts_rows {
        return Ok(());
    }
    Err(count.error(format!("this announces {stated} boards, but the file has {}", boards.len())))
}
