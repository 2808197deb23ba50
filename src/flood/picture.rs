//! A board as a picture. Each cell keeps its symbol, for those who cannot tell the colours apart.

use unicode_width::UnicodeWidthStr;

use super::{Board, Color};
use crate::lab::Picture;

/// The words for the paints, in their order.
const PAINT_NAMES: [&str; 16] = [
    "red", "blue", "yellow", "green", "purple", "orange", "cyan", "pink", "white", "brown", "lime",
    "magenta", "teal", "gray", "grey", "black",
];

pub(crate) struct Painter<'a> {
    board: &'a Board,
    /// By colour. A colour word has its own paint.
    paints: Vec<usize>,
    cell_width: usize,
}

impl<'a> Painter<'a> {
    pub fn new(board: &'a Board) -> Self {
        let named = |symbol: &String| PAINT_NAMES.iter().position(|name| symbol.eq_ignore_ascii_case(name));
        let taken = Vec::from_iter(board.symbols().iter().filter_map(named));
        let mut free = (0..).filter(|paint| !taken.contains(paint));
        let paints =
            board.symbols().iter().filter_map(|symbol| named(symbol).or_else(|| free.next())).collect();
        Self {
            board,
            paints,
            cell_width: 1 + board.symbols().iter().map(|symbol| symbol.width()).max().unwrap_or(0),
        }
    }

    /// Rows of `per_row` colours.
    pub fn paint(&self, colors: &[Color], per_row: usize) -> Picture {
        let mut picture = Picture::new(self.cell_width);
        for row in colors.chunks(per_row.max(1)) {
            picture.row();
            for color in row.iter().map(|&color| usize::from(color)) {
                picture.block(self.cell_width, &self.board.symbols()[color], self.paints[color]);
            }
        }
        picture
    }

    /// The board at the start and after each move.
    pub fn steps(&self, moves: &[Color]) -> Vec<Picture> {
        let (mut cells, cols) = (self.board.cells().to_vec(), self.board.cols());
        let mut pictures = vec![self.paint(&cells, cols)];
        for &color in moves {
            let (row, col) = self.board.origin();
            let (old, mut pending) = (cells[row * cols + col], vec![(row, col)]);
            while let Some((row, col)) = pending.pop() {
                if row < self.board.rows() && col < cols && cells[row * cols + col] == old && old != color {
                    cells[row * cols + col] = color;
                    pending.extend([
                        (row.wrapping_sub(1), col),
                        (row + 1, col),
                        (row, col.wrapping_sub(1)),
                        (row, col + 1),
                    ]);
                }
            }
            pictures.push(self.paint(&cells, cols));
        }
        pictures
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_word_gets_its_own_paint() {
        let board = &crate::flood::parse_boards("Red,oak\noak,Red").unwrap()[0];
        assert_eq!((board.symbols().join(" "), Painter::new(board).paints), ("oak Red".into(), vec![1, 0]));
    }
}
