//! Boards that are made from another: with moves played, with cells changed, or with something taken away.

use super::{Board, Color};
use crate::Result;
use crate::random::Random;

impl Board {
    fn with_cells(&self, cols: usize, cells: &[Color], (row, col): (usize, usize)) -> Result<Self> {
        Self::with_symbols(cols, cells, |color| self.symbols()[usize::from(color)].clone())?
            .with_origin(row, col)
    }

    /// The board as it looks after these moves.
    pub(super) fn after(&self, moves: &[Color]) -> Result<Self> {
        let (mut cells, cols, (row, col)) = (self.cells().to_vec(), self.cols(), self.origin());
        let origin = row * cols + col;
        for &color in moves {
            let (flooded, mut waiting) = (cells[origin], vec![origin]);
            while let Some(cell) = waiting.pop().filter(|_| flooded != color) {
                if cells.get(cell) == Some(&flooded) {
                    cells[cell] = color;
                    waiting.push(cell + cols);
                    waiting.extend(cell.checked_sub(cols));
                    waiting.extend((cell % cols > 0).then(|| cell - 1));
                    waiting.extend((cell % cols + 1 < cols).then_some(cell + 1));
                }
            }
        }
        self.with_cells(cols, &cells, (row, col))
    }

    /// A random board of so many `colors`, in which one or two cells have taken another.
    pub(super) fn recolored(&self, colors: usize, random: &mut Random) -> Result<Self> {
        let values = Vec::from_iter(self.symbols().iter().map(|symbol| symbol.parse().unwrap_or(0)));
        let (mut cells, (row, col)) =
            (Vec::from_iter(self.cells().iter().map(|&it| values[usize::from(it)])), self.origin());
        for _ in 0..=random.below(2) {
            let cell = random.below(cells.len());
            cells[cell] = ((usize::from(cells[cell]) + 1 + random.below(colors.max(2) - 1)) % colors) as u8;
        }
        Self::new(self.cols(), &cells)?.with_origin(row, col)
    }

    /// The boards that lack one row or one column, that have one move played, or one colour in place of two.
    pub(super) fn simpler(&self) -> Result<Vec<Self>> {
        let (rows, cols, (row, col)) = (self.rows(), self.cols(), self.origin());
        let without = |is_gone: &dyn Fn(usize) -> bool| {
            Vec::from_iter((0..rows * cols).filter(|&cell| !is_gone(cell)).map(|cell| self.cells()[cell]))
        };
        let mut boards = Vec::new();
        for gone in (0..rows).rev().filter(|&gone| gone != row) {
            let origin = (row - usize::from(gone < row), col);
            boards.push(self.with_cells(cols, &without(&|cell| cell / cols == gone), origin)?);
        }
        for gone in (0..cols).rev().filter(|&gone| gone != col) {
            let origin = (row, col - usize::from(gone < col));
            boards.push(self.with_cells(cols - 1, &without(&|cell| cell % cols == gone), origin)?);
        }
        for color in 0..self.symbols().len() as Color {
            boards.push(self.after(&[color])?);
            for kept in 0..color {
                let cells = self.cells().iter().map(|&cell| if cell == color { kept } else { cell });
                boards.push(self.with_cells(cols, &Vec::from_iter(cells), (row, col))?);
            }
        }
        Ok(boards)
    }
}
