//! The cells below a header that gives their shape.

use super::palette::Cells;
use crate::flood::Board;
use crate::flood::board::check_shape;
use crate::input::{Line, Lines, Word};
use crate::{Error, Result};

/// A board's shape, and the line that states it.
#[derive(Clone, Copy)]
pub(super) struct Header<'a> {
    pub rows: usize,
    pub cols: usize,
    line: Line<'a>,
}

/// A board read as words, and what followed its last cell on the same line.
pub(super) struct Body<'a> {
    pub board: Board,
    pub last: Line<'a>,
    pub spare: Vec<Word<'a>>,
}

impl<'a> Header<'a> {
    /// Checks the shape, before anything is reserved for it.
    pub fn new(rows: usize, cols: usize, line: Line<'a>) -> Result<Self> {
        check_shape(rows, cols).map_err(|error| line.error(error))?;
        Ok(Self { rows, cols, line })
    }

    fn area(&self) -> usize {
        self.rows * self.cols
    }

    fn name(&self) -> String {
        format!("the {}x{} board of line {}", self.rows, self.cols, self.line.number)
    }

    pub fn too_many_cells(&self, line: &Line) -> Error {
        line.error(format!("there are more cells than {} holds", self.name()))
    }

    /// Reads a row from each line, or the whole board from one, spaced or not.
    pub fn read_rows(&self, lines: &mut Lines) -> Result<Board> {
        let mut cells = Cells::new();
        while cells.len() < self.area() {
            let line = lines.require(|| format!("row {} of {}", cells.len() / self.cols + 1, self.name()))?;
            // In a lone column, `12` is one cell. A longer line is more likely a row.
            let found = if self.cols == 1 && line.text.len() == 2 {
                cells.add([line.text].iter(), &line).map(|()| 1)?
            } else {
                cells.add_row(&line)?
            };
            let is_whole_board = found == self.area() && found == cells.len();
            if found != self.cols && !is_whole_board {
                return Err(line.error(format!("expected {} cells, found {found}", self.cols)));
            }
        }
        cells.into_board(self.cols)
    }

    /// Whether the cells are characters side by side, and not words, of which each line may have one.
    pub fn has_unspaced_rows(&self, lines: &Lines) -> bool {
        let unspaced = lines.clone().take(self.area()).take_while(|line| !line.is_spaced());
        lines.peek().is_some_and(|first| {
            !first.is_spaced() && self.cols > 1 && [self.cols, self.area()].contains(&first.cells().len())
        }) && unspaced.count() < self.area()
    }

    /// Reads the cells as words on any number of lines, starting with `words` from the header's own.
    pub fn read_words(&self, mut words: Vec<Word<'a>>, lines: &mut Lines<'a>) -> Result<Body<'a>> {
        let (mut cells, mut line) = (Cells::new(), self.line);
        // Where the cells come a row to a line, a row of another length would shift all after it.
        let full_rows = lines.clone().take(self.rows).filter(|line| line.words().len() == self.cols);
        let is_in_rows = words.is_empty() && 2 * full_rows.count() > self.rows;
        loop {
            let spare = words.split_off(words.len().min(self.area() - cells.len()));
            cells.add(words.iter(), &line)?;
            if cells.len() == self.area() {
                return Ok(Body { board: cells.into_board(self.cols)?, last: line, spare });
            }
            line = lines.require(|| format!("cell {} of {}", cells.len() + 1, self.name()))?;
            words = line.words();
            let is_last = cells.len() + self.cols == self.area();
            if is_in_rows && words.len() != self.cols && !(is_last && words.len() > self.cols) {
                return Err(line.error(format!("expected {} cells, found {}", self.cols, words.len())));
            }
        }
    }
}
