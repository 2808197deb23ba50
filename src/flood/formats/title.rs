//! Finds the title above the first board.

use std::collections::HashSet;

use super::grid::SHORTEST_SQUARE_LINE;
use super::nested::is_nested;
use super::tatham;
use crate::input::{Line, Lines};

const MOST_LINES: usize = 4;
const LONGEST_LINE: usize = 400;
/// Lines below a title from which the colours are learnt.
const SAMPLE: usize = 64;
/// Fewer cells say too little about the colours.
const FEWEST_CELLS: usize = 4;

fn is_prose(line: &Line) -> bool {
    let longest = if line.is_spaced() { LONGEST_LINE } else { SHORTEST_SQUARE_LINE };
    line.text.len() < longest && line.has_word() && !tatham::is_game(line)
}

/// How many lines at the top are a title.
pub(super) fn title_length(lines: &Lines) -> usize {
    let mut below = lines.clone();
    let mut prose = 0;
    while prose < MOST_LINES && !is_nested(&below) && below.next_if(is_prose).is_some() {
        prose += 1;
    }
    if prose == 0 || is_nested(&below) {
        return prose;
    }
    let head: Vec<Line> = lines.clone().take(MOST_LINES + SAMPLE).collect();
    (1..=prose).rev().find(|&length| is_title(&head[..length], &head[length..])).unwrap_or(0)
}

/// A title is words that are not colours, set apart from the rows by its shape or a blank line.
fn is_title(title: &[Line], body: &[Line]) -> bool {
    let (Some(last), Some(first_row)) = (title.last(), body.first()) else { return false };
    let cells: Vec<String> = body.iter().flat_map(Line::cells).map(|cell| cell.to_lowercase()).collect();
    let colors: HashSet<&String> = cells.iter().collect();
    let is_foreign = |line: &Line| {
        let cells = line.cells();
        2 * cells.iter().filter(|cell| !colors.contains(&cell.to_lowercase())).count() >= cells.len()
    };
    let shape = |line: &Line| (line.cells().len(), line.is_spaced());
    let is_board = title.len() > 1 && title.iter().all(|line| shape(line) == shape(last));
    let is_apart = first_row.after_blank || shape(last) != shape(first_row);
    let has_board = cells.len() >= FEWEST_CELLS || tatham::is_game(first_row);
    is_apart && !is_board && has_board && title.iter().all(is_foreign)
}
