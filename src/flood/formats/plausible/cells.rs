//! What the cells of one grid give away.

use crate::flood::formats::compact;
use crate::flood::formats::lines::Line;
use crate::flood::formats::symbol::{Kind, identity, is_color_name, number};
use crate::flood::{Board, MAX_COLORS};
use crate::words::quote;

/// What the grid that starts at `first` looks like, if not like a board.
pub(super) fn doubt(board: &Board, first: &Line) -> Option<String> {
    let is_plain = |symbol: &String| matches!(symbol.as_bytes(), [byte] if byte.is_ascii_alphanumeric());
    let is_strip = board.rows() == 1;
    if !is_strip && board.symbols().iter().all(is_plain) || has_hex_codes(board) {
        return None;
    }
    let shown = quote(first.text);
    Some(if is_strip && mixes_numbers(board) {
        format!(
            "{shown} mixes numbers and other symbols, like a link, an ID or a caption; give the board's rows"
        )
    } else if is_strip && has_rows_for_cells(board, first) {
        format!("{shown} looks like several rows; put each on a line of its own")
    } else if let Some(word) = board.symbols().iter().position(|symbol| splits_brackets(symbol)) {
        format!(
            "{} is part of a fact or a call, such as at(1,2,3); give the board's rows",
            locate(board, word)
        )
    } else if let Some(word) = word_among_numbers(board) {
        format!("{} is among numbers, like a gap, a caption or part of an ID; mend it", locate(board, word))
    } else if let Some(word) = word_with_stray_mark(board) {
        format!("{} differs from another colour only in punctuation; mend it", locate(board, word))
    } else if is_text(board) {
        format!("{shown} looks like text or labels, since hardly a cell repeats; give the board's rows")
    } else if let Some(row) = rule(board) {
        format!("row {} of this board looks like a rule; remove it", row + 1)
    } else if is_image(board, first) {
        "these lists look like the pixels of an image; give each cell one symbol".into()
    } else {
        return None;
    })
}

/// A colour's symbol, and where it first occurs.
fn locate(board: &Board, color: usize) -> String {
    let cell = board.cells().iter().position(|&cell| usize::from(cell) == color).unwrap_or(0);
    format!("{} in row {} of this board", quote(&board.symbols()[color]), cell / board.cols() + 1)
}

fn is_number(symbol: &str) -> bool {
    Kind::of(symbol) == Kind::Number
}

fn splits_brackets(symbol: &str) -> bool {
    symbol.contains(char::is_alphanumeric) && symbol.contains('(') != symbol.contains(')')
}

fn is_long(symbol: &str) -> bool {
    let identity = identity(symbol);
    identity.chars().count() > 2 && Kind::of(&identity) != Kind::Character
}

/// Whether the symbols are codes such as `ff0000` and `000080`, of which some look like numbers.
fn has_hex_codes(board: &Board) -> bool {
    let is_code = |symbol: &String| symbol.len() == 6 && symbol.bytes().all(|byte| byte.is_ascii_hexdigit());
    board.symbols().iter().all(is_code) && board.symbols().iter().any(|symbol| !is_number(symbol))
}

/// Whether at least half of the symbols are colours by name or by code.
fn has_named_colors(board: &Board) -> bool {
    2 * board.symbols().iter().filter(|symbol| is_color_name(symbol)).count() >= board.symbols().len()
}

/// Whether there are numbers and other symbols. Hexadecimal digits pass for numbers.
fn mixes_numbers(board: &Board) -> bool {
    let is_digit = |symbol: &str| matches!(symbol.as_bytes(), [byte] if byte.is_ascii_hexdigit());
    let symbols = || board.symbols().iter();
    symbols().any(|symbol| is_number(symbol))
        && !symbols().all(|symbol| is_number(symbol) || is_digit(symbol))
}

/// Whether a strip is a board on one line, as in `012 120 201`, `1,0;2,0` or 196 spaced digits.
fn has_rows_for_cells(strip: &Board, line: &Line) -> bool {
    let symbols = strip.symbols();
    let are_equally_long = symbols.iter().all(|symbol| is_long(symbol) && symbol.len() == symbols[0].len());
    symbols.iter().any(|symbol| is_number(symbol) && is_long(symbol))
        || are_equally_long && symbols.len() > 1 && !has_named_colors(strip)
        || line.text.contains(';') && line.text.contains(',')
        || line.is_spaced() && symbols.iter().all(|symbol| symbol.len() == 1) && fills_shape(strip)
}

/// Whether a strip has the cells of a large square, or a size and then as many cells.
fn fills_shape(strip: &Board) -> bool {
    const LONGEST_UNDOUBTED: usize = 16;
    let length = strip.cells().len();
    if length <= LONGEST_UNDOUBTED {
        return false;
    }
    let value = |index: usize| number(&strip.symbols()[usize::from(strip.cells()[index])]).unwrap_or(0);
    length >= compact::SHORTEST_LINE && compact::side_of(length).is_some()
        || value(0) * value(0) == length - 1
        || value(0) * value(1) == length - 2
}

fn word_among_numbers(board: &Board) -> Option<usize> {
    let kinds: Vec<Kind> = board.symbols().iter().map(|symbol| Kind::of(symbol)).collect();
    let word = kinds.iter().position(|&kind| kind == Kind::Word)?;
    let numbers = board.cells().iter().filter(|&&color| kinds[usize::from(color)] == Kind::Number);
    (2 * numbers.count() >= board.cells().len()).then_some(word)
}

/// `green.` or `**green**` beside `green`.
fn word_with_stray_mark(board: &Board) -> Option<usize> {
    let symbols = board.symbols();
    symbols.iter().position(|symbol| {
        let bare = symbol.trim_matches(|c: char| c.is_ascii_punctuation());
        bare.len() < symbol.len()
            && Kind::of(bare) == Kind::Word
            && symbols.iter().any(|other| other.eq_ignore_ascii_case(bare))
    })
}

/// Whether it has long symbols, and a new one in more than three cells of four.
fn is_text(board: &Board) -> bool {
    4 * board.symbols().len() > 3 * board.cells().len()
        && board.symbols().iter().any(|symbol| is_long(symbol))
        && !has_named_colors(board)
}

/// The first row of dashes or the like, if they occur only in whole rows.
fn rule(board: &Board) -> Option<usize> {
    let rows = || board.cells().chunks(board.cols());
    let mut colors =
        board.symbols().iter().zip(0..).filter(|(symbol, _)| symbol.chars().all(|c| "-=_*~:".contains(c)));
    let is_whole = |row: &[u8], color: u8| row.iter().all(|&cell| cell == color);
    let (_, mark) =
        colors.find(|&(_, color)| rows().all(|row| is_whole(row, color) || !row.contains(&color)))?;
    rows().position(|row| is_whole(row, mark)).filter(|_| board.cols() > 1)
}

/// Whether the innermost lists are red, green, blue and perhaps alpha.
fn is_image(board: &Board, first: &Line) -> bool {
    let is_intensity = |symbol: &String| number(symbol).is_some_and(|value| value > MAX_COLORS);
    matches!(board.cols(), 3 | 4)
        && first.text.contains(['[', '('])
        && board.symbols().iter().any(is_intensity)
}
