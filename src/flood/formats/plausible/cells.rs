//! What the cells of one grid give away.

use crate::flood::formats::grid::{SHORTEST_SQUARE_LINE, side_of};
use crate::flood::formats::symbol::{Kind, identity, is_color_name};
use crate::flood::{Board, MAX_COLORS};
use crate::input::{Line, number};
use crate::words::quote;

const RULES: &str = "-=_*~:";
const FRAMES: &str = "-=_*~:+#@.!█▓▒░";

/// What the grid that starts at `first` looks like, if not like a board.
pub(super) fn doubt(board: &Board, first: &Line) -> Option<String> {
    const GIVE_SIZE: &str =
        "give the board's rows, or its size as --size ROWSxCOLS (in a sweep, --option shape=ROWSxCOLS)";
    let is_plain = |symbol: &String| matches!(symbol.as_bytes(), [byte] if byte.is_ascii_alphanumeric());
    let shown = || quote(first.text);
    Some(if board.rows() == 1 || board.cols() == 1 {
        let forms = "a flat list, several rows on one line, a row before an empty row, an ID, a caption or other text";
        format!(
            "these {} cells make a single row or column, so they may be {forms}; {GIVE_SIZE}",
            board.cells().len()
        )
    } else if first.is_spaced() && has_squares_for_rows(board) {
        format!("each row of {} cells may be a whole board; {GIVE_SIZE}", board.cols())
    } else if board.symbols().iter().all(is_plain) || has_hex_codes(board) {
        return None;
    } else if let Some(word) = board.symbols().iter().position(|symbol| splits_brackets(symbol)) {
        format!(
            "{} is part of a fact or a call, such as at(1,2,3); give the board's rows",
            locate(board, word)
        )
    } else if let Some(word) = word_among_numbers(board) {
        format!("{} is among numbers, like a gap, a caption or part of an ID; mend it", locate(board, word))
    } else if is_text(board) {
        format!("{} looks like text or labels, since hardly a cell repeats; give the board's rows", shown())
    } else if let Some(word) = misspelt(board) {
        format!(
            "{} differs from another colour only in a letter or in punctuation; mend it",
            locate(board, word)
        )
    } else if let Some(row) = rule(board) {
        format!("row {} of this board looks like a rule or a frame; remove it", row + 1)
    } else if is_image(board, first) {
        "these lists look like the pixels of an image; give each cell one symbol".into()
    } else {
        return None;
    })
}

fn has_squares_for_rows(board: &Board) -> bool {
    let (rows, cols) = (board.rows(), board.cols());
    side_of(cols).is_some_and(|side| side > 3)
        && if cols < SHORTEST_SQUARE_LINE { 3 * rows <= cols } else { rows != cols }
}

/// A colour's symbol, and where it first occurs.
fn locate(board: &Board, color: usize) -> String {
    let cell = board.cells().iter().position(|&cell| usize::from(cell) == color).unwrap_or(0);
    format!("{} in row {} of this board", quote(&board.symbols()[color]), cell / board.cols() + 1)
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
    board.symbols().iter().all(is_code)
        && board.symbols().iter().any(|symbol| Kind::of(symbol) != Kind::Number)
}

/// Whether at least half of the symbols are colours by name or by code.
fn has_named_colors(board: &Board) -> bool {
    2 * board.symbols().iter().filter(|symbol| is_color_name(symbol)).count() >= board.symbols().len()
}

fn word_among_numbers(board: &Board) -> Option<usize> {
    let kinds: Vec<Kind> = board.symbols().iter().map(|symbol| Kind::of(symbol)).collect();
    let word = kinds.iter().position(|&kind| kind == Kind::Word)?;
    let numbers = board.cells().iter().filter(|&&color| kinds[usize::from(color)] == Kind::Number);
    (2 * numbers.count() >= board.cells().len()).then_some(word)
}

/// `green.` or `**green**` beside `green`, or a rare `gren`.
fn misspelt(board: &Board) -> Option<usize> {
    const MOST_SLIPS: usize = 2;
    let bare = |symbol: &String| symbol.trim_matches(|c: char| c.is_ascii_punctuation()).to_lowercase();
    let words = Vec::from_iter(board.symbols().iter().map(bare));
    let uses = |color: usize| board.cells().iter().filter(|&&cell| usize::from(cell) == color).count();
    let is_slip_of = |slip: usize, color: usize| match strsim::osa_distance(&words[slip], &words[color]) {
        0 => {
            board.symbols()[slip].len() > board.symbols()[color].len()
                && Kind::of(&words[color]) == Kind::Word
        }
        1 => {
            is_long(&words[color])
                && !words[color].contains(char::is_numeric)
                && uses(slip) <= MOST_SLIPS.min(uses(color) - 1)
        }
        _ => false,
    };
    (0..words.len()).find(|&slip| (0..words.len()).any(|color| is_slip_of(slip, color)))
}

/// Whether it has long symbols, and a new one in more than three cells of four.
fn is_text(board: &Board) -> bool {
    4 * board.symbols().len() > 3 * board.cells().len()
        && board.symbols().iter().any(|symbol| is_long(symbol))
        && !has_named_colors(board)
}

/// The first row of dashes or the like, if they occur only in whole rows, or of any marks that only surround the rest.
fn rule(board: &Board) -> Option<usize> {
    let is_among = |marks: &str, cells: &[u8]| {
        cells.iter().all(|&color| marks.contains(&board.symbols()[usize::from(color)]))
    };
    let rows = Vec::from_iter(board.cells().chunks(board.cols()));
    let (top, inner) = (rows[0], &rows[1..rows.len() - 1]);
    let is_framed = |row: &&[u8]| {
        is_among(FRAMES, &[row[0], row[row.len() - 1]])
            && !row[1..row.len() - 1].iter().any(|cell| top.contains(cell))
    };
    if inner.len() > 1 && top.len() > 3 && is_among(FRAMES, top) && inner.iter().all(is_framed) {
        return Some(0);
    }
    let is_rule = |row: &[u8]| {
        is_among(RULES, row)
            && rows.iter().all(|&other| other == row || !other.iter().any(|cell| row.contains(cell)))
    };
    rows.iter().position(|row| row.iter().all(|&cell| cell == row[0]) && is_rule(row))
}

/// Whether the innermost lists are red, green, blue and perhaps alpha.
fn is_image(board: &Board, first: &Line) -> bool {
    let is_intensity = |symbol: &String| number(symbol).is_some_and(|value| value > MAX_COLORS);
    matches!(board.cols(), 3 | 4)
        && first.text.contains(['[', '('])
        && board.symbols().iter().any(is_intensity)
}
