//! A board as a plain grid, and the replay that every solution must pass.

use std::fmt::{self, Write};

use crate::Result;
use crate::digest::sha256;
use crate::error::refuse;

/// The most cells that a board may have.
pub const MAX_CELLS: usize = 16_384;
/// The most colours that a board may have.
pub const MAX_COLORS: usize = 64;

/// A colour, as its place among the board's symbols in ascending order.
pub type Color = u8;

/// A rectangle of coloured cells, and the cell from which the flood starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    cols: usize,
    cells: Vec<Color>,
    symbols: Vec<String>,
    origin: usize,
}

/// Refuses a shape that no board may have.
pub(crate) fn check_shape(rows: usize, cols: usize) -> Result<()> {
    match rows.saturating_mul(cols) {
        0 => refuse!("a board needs at least one row and one column"),
        1..=MAX_CELLS => Ok(()),
        _ => refuse!("a {rows}x{cols} board is past the limit of {MAX_CELLS} cells"),
    }
}

impl Board {
    /// A board from its cells, row by row, with the origin top left. Each number is a colour's
    /// symbol.
    ///
    /// # Errors
    /// If the cells do not fill rows of `cols`, or the board is past a limit.
    pub fn new(cols: usize, cells: &[u8]) -> Result<Self> {
        Self::with_symbols(cols, cells, |value| value.to_string())
    }

    /// Like [`Board::new`], with `symbol` naming each value that occurs.
    pub(crate) fn with_symbols(cols: usize, cells: &[u8], symbol: impl Fn(u8) -> String) -> Result<Self> {
        if !cells.len().is_multiple_of(cols) {
            refuse!("{} cells do not fill rows of {cols}", cells.len());
        }
        check_shape(cells.len() / cols.max(1), cols)?;
        let mut occurs = [false; 256];
        cells.iter().for_each(|&value| occurs[usize::from(value)] = true);
        let mut color_of = [0; 256];
        let mut symbols = Vec::new();
        for value in (0..=u8::MAX).filter(|&value| occurs[usize::from(value)]) {
            color_of[usize::from(value)] = symbols.len() as Color;
            symbols.push(symbol(value));
        }
        if symbols.len() > MAX_COLORS {
            refuse!("{} colours are past the limit of {MAX_COLORS}", symbols.len());
        }
        let cells = cells.iter().map(|&value| color_of[usize::from(value)]).collect();
        Ok(Self { cols, cells, symbols, origin: 0 })
    }

    /// The same board, flooded from another cell. Rows and columns count from 0.
    ///
    /// # Errors
    /// If that cell is outside the board.
    pub fn with_origin(self, row: usize, col: usize) -> Result<Self> {
        if row >= self.rows() || col >= self.cols {
            let (rows, cols) = (self.rows(), self.cols);
            refuse!("the origin {row},{col} is outside the {rows}x{cols} board (it counts from 0,0)");
        }
        Ok(Self { origin: row * self.cols + col, ..self })
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[Color] {
        &self.cells
    }

    /// The symbol of each [`Color`] that occurs.
    pub fn symbols(&self) -> &[String] {
        &self.symbols
    }

    /// The row and column from which the flood starts.
    pub fn origin(&self) -> (usize, usize) {
        (self.origin / self.cols, self.origin % self.cols)
    }

    /// Whether `moves` flood the whole board, played cell by cell.
    pub fn is_solved_by(&self, moves: &[Color]) -> bool {
        self.cells_left_after(moves) == 0
    }

    pub(crate) fn cells_left_after(&self, moves: &[Color]) -> usize {
        // A margin of cells that count as reached stands in for the edges.
        const REACHED: usize = MAX_COLORS;
        let stride = self.cols + 1;
        let mut grid = vec![REACHED as Color; (self.rows() + 2) * stride];
        for (row, cells) in self.cells.chunks(self.cols).enumerate() {
            grid[(row + 1) * stride..][..self.cols].copy_from_slice(cells);
        }
        // The cells beside the flood wait in one linked list per colour. Cell 0 ends a list.
        let mut waiting = [0; REACHED + 1];
        let mut after = vec![0; grid.len()];
        let (row, col) = self.origin();
        let (start, start_color) = ((row + 1) * stride + col, self.cells[self.origin]);
        waiting[usize::from(start_color)] = start;
        grid[start] = REACHED as Color;

        let mut left = self.cells.len();
        let played = std::iter::once(&start_color).chain(moves).map(|&color| usize::from(color));
        for color in played.filter(|&color| color < REACHED) {
            while waiting[color] != 0 {
                let cell = waiting[color];
                waiting[color] = after[cell];
                left -= 1;
                for beside in [cell - stride, cell - 1, cell + 1, cell + stride] {
                    let list = usize::from(std::mem::replace(&mut grid[beside], REACHED as Color));
                    let beside = std::hint::select_unpredictable(list == REACHED, 0, beside);
                    after[beside] = std::mem::replace(&mut waiting[list], beside);
                }
            }
        }
        left
    }

    /// Colours as their symbols, joined by `separator`.
    pub(crate) fn spell(&self, colors: &[Color], separator: &str) -> String {
        let symbols: Vec<&str> = colors.iter().map(|&color| &*self.symbols[usize::from(color)]).collect();
        symbols.join(separator)
    }

    /// SHA-256 of `rows cols originRow originCol` and the cells' colours, as space-separated
    /// decimal numbers. Stored proofs and sweeps hold it, so it must never change.
    pub(crate) fn fingerprint(&self) -> String {
        let (row, col) = self.origin();
        let mut text = format!("{} {} {row} {col}", self.rows(), self.cols);
        for color in &self.cells {
            let _ = write!(text, " {color}");
        }
        sha256(&text)
    }
}

/// One row a line, with spaces between the symbols.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells.chunks(self.cols).try_for_each(|row| writeln!(f, "{}", self.spell(row, " ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replay_counts_the_cells_that_a_solution_leaves() {
        let board = Board::new(3, &[0, 1, 2, 1, 1, 2, 2, 2, 1]).unwrap();
        let left = |moves: &[Color]| board.cells_left_after(moves);
        assert_eq!([left(&[]), left(&[2]), left(&[1]), left(&[1, 2]), left(&[1, 2, 1])], [8, 8, 5, 1, 0]);
        assert_eq!(left(&[200, 64]), 8);
        assert!(board.with_origin(2, 2).unwrap().is_solved_by(&[2, 1, 0]));
    }

    #[test]
    fn the_flood_does_not_wrap_around_an_edge() {
        assert_eq!(Board::new(2, &[0, 1, 1, 0]).unwrap().with_origin(0, 1).unwrap().cells_left_after(&[]), 3);
    }

    #[test]
    fn impossible_boards_are_refused() {
        let many: Vec<u8> = (0..65).collect();
        for (cols, cells) in
            [(0, &[][..]), (0, &[1]), (2, &[]), (2, &[1, 2, 3]), (1, &[0; 16_385]), (5, &many)]
        {
            assert!(Board::new(cols, cells).is_err());
        }
    }
}
