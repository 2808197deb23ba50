//! What people put around a board, which must not be read as cells: titles, labels and spacing.

use std::collections::HashSet;

use super::lines::{Line, Lines, number};
use super::{Format, tatham};
use crate::Result;
use crate::error::refuse;
use crate::words::quote;

const LONGEST_TITLE: usize = 4;
/// Lines below a title from which the colours are learnt.
const SAMPLE: usize = 64;
/// A shorter count, such as `0 1 2 3`, is too often a true row.
const SHORTEST_COUNT: usize = 5;

fn colors_of(cells: &[&str]) -> HashSet<String> {
    cells.iter().map(|cell| cell.to_lowercase()).collect()
}

fn is_prose(line: &Line) -> bool {
    let longest_word = line.text.split(|c: char| !c.is_alphabetic()).map(|word| word.chars().count()).max();
    line.text.len() < if line.is_spaced() { 400 } else { 36 }
        && longest_word >= Some(3)
        && !tatham::is_id(line)
}

/// How many lines at the top are a title: words that are not colours, in another shape than
/// the rows below.
pub(super) fn title_length(lines: &Lines) -> usize {
    let head: Vec<Line> = lines.clone().take(LONGEST_TITLE + SAMPLE).collect();
    let prose = head.iter().take(LONGEST_TITLE).take_while(|line| is_prose(line)).count();
    let is_title = |&length: &usize| {
        let (title, body) = head.split_at(length);
        let Some(first) = body.first() else { return false };
        let cells: Vec<&str> = body.iter().flat_map(Line::cells).collect();
        let colors = colors_of(&cells);
        let is_foreign = |line: &Line| {
            let cells = line.cells();
            2 * cells.iter().filter(|cell| !colors.contains(&cell.to_lowercase())).count() >= cells.len()
        };
        let shape = |line: &Line| (line.cells().len(), line.is_spaced());
        let is_board = length > 1 && title.iter().all(|line| shape(line) == shape(&title[0]));
        let is_apart = first.after_blank || shape(&title[length - 1]) != shape(first);
        is_apart && !is_board && cells.len() >= 4 && title.iter().all(is_foreign)
    };
    (1..=prose).rev().find(is_title).unwrap_or(0)
}

/// Whether `edge`, a first row or column, names the others and is not part of the board.
fn are_labels(edge: &[&str], rest: &[&str]) -> bool {
    let colors = colors_of(rest);
    let foreign = edge.iter().filter(|cell| !colors.contains(&cell.to_lowercase())).count();
    let is_number = |cell: &&str| number(cell).is_some();
    let place = |cell: &str| number(cell).or_else(|| cell.chars().last().map(|letter| letter as usize));
    let counts_up = edge.windows(2).all(|pair| place(pair[0]).map(|n| n.saturating_add(1)) == place(pair[1]));
    let are_words = edge.iter().all(|cell| cell.chars().count() > 2)
        && edge.iter().collect::<HashSet<_>>().len() == edge.len();
    let are_names = edge.len() > 2
        && foreign == edge.len()
        && !edge.iter().any(is_number)
        && (are_words || rest.iter().all(is_number));
    // Numbers, single characters and words are three kinds of symbol, which one board seldom mixes.
    let kind = |cell: &&str| (is_number(cell), !is_number(cell) && cell.chars().count() > 1);
    let is_other_kind =
        rest.len() >= 4 && edge.iter().all(|label| rest.iter().all(|cell| kind(cell) != kind(label)));
    let is_long_count = counts_up && foreign > 0 && edge.len() >= SHORTEST_COUNT;
    counts_up && is_other_kind || 2 * colors.len() <= rest.len() && (are_names || is_long_count)
}

/// Whether a row is words that happen to be as wide as the board.
fn is_caption(line: &Line, rest: &[&str]) -> bool {
    let (colors, cells) = (colors_of(rest), line.cells());
    let foreign = colors_of(&cells).difference(&colors).count();
    is_prose(line)
        && foreign >= 3
        && 2 * foreign >= cells.len()
        && (1..=rest.len() / 2).contains(&colors.len())
}

/// Refuses a valid `grid` file that a person could well have meant as something else.
pub(super) fn check_plain_grid(lines: &Lines) -> Result<()> {
    const ADVICE: &str = "or confirm this reading with --format grid";
    let Some(first) = lines.peek() else { return Ok(()) };
    let caption = |line: &Line| {
        line.error(format!("{} looks like a caption; put `# ` before it, {ADVICE}", quote(line.text)))
    };
    let below = lines.clone().skip(1).take_while(|line| !line.after_blank);
    let rows: Vec<Vec<&str>> = std::iter::once(first).chain(below).map(|line| line.cells()).collect();
    if first.is_spaced() {
        let column: Vec<&str> = rows.iter().map(|row| row[0]).collect();
        let beside: Vec<&str> = rows.iter().flat_map(|row| &row[1..]).copied().collect();
        for (name, edge, rest) in [("row", &rows[0], rows[1..].concat()), ("column", &column, beside)] {
            if !rest.is_empty() && are_labels(edge, &rest) {
                return Err(first
                    .error(format!("the first {name} looks like labels, not cells; remove it, {ADVICE}")));
            }
        }
    }
    let last = lines.clone().nth(rows.len() - 1).unwrap_or(first);
    for (line, rest) in [(first, &rows[1..]), (last, &rows[..rows.len() - 1])] {
        if is_caption(&line, &rest.concat()) {
            return Err(caption(&line));
        }
    }
    let has_tall_board = lines.clone().skip(1).any(|line| !line.after_blank);
    let mut starts = lines.clone().filter(|line| line.after_blank || line.number == first.number).peekable();
    let mut ahead = lines.clone();
    while let Some(line) = ahead.next() {
        let is_alone = starts.next_if(|start| start.number == line.number).is_some()
            && ahead.peek().is_none_or(|next| next.after_blank);
        if is_alone && has_tall_board && is_prose(&line) {
            return Err(caption(&line));
        }
    }
    let shapes =
        Format::Grid.entries(lines.clone()).flatten().map(|entry| (entry.board.rows(), entry.board.cols()));
    let shapes: Vec<(usize, usize)> = shapes.take(SAMPLE).collect();
    let (height, width) = shapes[0];
    let is_double_spaced = shapes.len() > 2 && shapes.iter().all(|&shape| shape == (1, width));
    let is_split = shapes.iter().all(|shape| shape.1 == width)
        && shapes.iter().any(|shape| shape.0 != height)
        && (first.is_from_sheet() || shapes.iter().map(|shape| shape.0).sum::<usize>() == width);
    if is_double_spaced || is_split {
        let line = lines.clone().nth(height).map_or(first.number, |line| line.number) - 1;
        refuse!(
            "line {line}: an empty row starts a new board, yet these rows look like one board; remove it, {ADVICE}"
        );
    }
    Ok(())
}
