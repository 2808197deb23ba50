//! Boards and moves in colour, for a terminal. Each cell keeps its symbol, for those who cannot
//! tell the colours apart.

use unicode_width::UnicodeWidthStr;

use crate::flood::{Board, Color};

/// Colours of the 256-colour palette on which black text is legible, with the words for them.
const PAINTS: [(&str, u8); 16] = [
    ("red", 203),
    ("blue", 75),
    ("yellow", 227),
    ("green", 77),
    ("purple", 141),
    ("orange", 214),
    ("cyan", 123),
    ("pink", 218),
    ("white", 231),
    ("brown", 137),
    ("lime", 154),
    ("magenta", 207),
    ("teal", 37),
    ("gray", 250),
    ("grey", 250),
    ("black", 243),
];

/// Each colour's symbol on its paint, all of one width, with `padding` spaces around it.
fn tiles(board: &Board, padding: usize) -> Vec<String> {
    let named = |symbol: &String| {
        PAINTS.iter().find(|(name, _)| symbol.eq_ignore_ascii_case(name)).map(|paint| paint.1)
    };
    let taken = Vec::from_iter(board.symbols().iter().filter_map(named));
    let mut free = PAINTS[..14].iter().map(|paint| paint.1).filter(|paint| !taken.contains(paint)).cycle();
    let tile = |symbol: &String| {
        let paint = named(symbol).or_else(|| free.next()).unwrap_or(PAINTS[0].1);
        let [before, after] = [padding / 2, padding.div_ceil(2) + symbol_width(board) - symbol.width()]
            .map(|spaces| " ".repeat(spaces));
        format!("\x1b[38;5;16;48;5;{paint}m{before}{symbol}{after}\x1b[0m")
    };
    board.symbols().iter().map(tile).collect()
}

fn symbol_width(board: &Board) -> usize {
    board.symbols().iter().map(|symbol| symbol.width()).max().unwrap_or(0)
}

/// The board and the moves, unless the board is wider than the terminal.
pub(super) fn paint(board: &Board, moves: &[Color]) -> Option<(String, String)> {
    let columns = terminal_size::terminal_size().map_or(usize::MAX, |(width, _)| width.0.into());
    let tiles = tiles(board, (columns / board.cols()).checked_sub(symbol_width(board))?.min(2));
    let row = |colors: &[Color]| String::from_iter(colors.iter().map(|&color| &*tiles[usize::from(color)]));
    Some((board.cells().chunks(board.cols()).map(|cells| row(cells) + "\n").collect(), row(moves)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flood::parse_boards;

    #[test]
    fn a_colour_word_gets_its_own_paint_and_keeps_its_text() {
        let tiles = tiles(&parse_boards("Red,oak\noak,Red").unwrap()[0], 2);
        assert!(tiles.iter().any(|tile| tile.contains(";203m Red ")), "{tiles:?}");
        assert!(tiles.iter().any(|tile| tile.contains(";75m oak ")), "{tiles:?}");
    }
}
