//! The cells of a frog puzzle, as bits in reading order.

use crate::bits::ones;

/// The cells of each side's pieces, one bit each. Pieces of one side are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Position {
    /// Those that began on the left. Bits follow the cells in reading order, walls included.
    pub left: u64,
    /// Those that began on the right.
    pub right: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub rows: usize,
    pub cols: usize,
    /// The cells that are no walls.
    pub open: u64,
    pub first_column: u64,
    pub last_column: u64,
}

pub(super) fn span(start: usize, cells: usize) -> u64 {
    (((1u128 << cells) - 1) << start) as u64
}

impl Grid {
    pub fn new(rows: usize, cols: usize, walls: u64) -> Self {
        let first_column = (0..rows).fold(0, |column, row| column | 1 << (row * cols));
        let last_column = first_column << cols.saturating_sub(1);
        Self { rows, cols, open: span(0, rows * cols) & !walls, first_column, last_column }
    }

    fn turn(&self, cells: u64) -> u64 {
        cells.reverse_bits().unbounded_shr((64 - self.rows * self.cols) as u32)
    }

    /// A position turned half round.
    pub fn turned(&self, Position { left, right }: Position) -> Position {
        Position { left: self.turn(left), right: self.turn(right) }
    }

    pub fn is_symmetric(&self) -> bool {
        self.turn(self.open) == self.open
    }

    /// The sum of the rows and the columns of some cells.
    pub fn distance_from_corner(&self, cells: u64) -> i32 {
        match self.rows {
            1 => ones(cells).sum::<usize>() as i32,
            _ => ones(cells).map(|cell| cell / self.cols + cell % self.cols).sum::<usize>() as i32,
        }
    }

    /// From 1, without the walls.
    pub fn number(&self, cell: u8) -> u8 {
        (self.open & span(0, cell.into())).count_ones() as u8 + 1
    }

    /// Each row as `L`, `R`, `.` and `#`.
    pub fn lines(&self, Position { left, right }: Position) -> impl Iterator<Item = String> {
        let symbol = move |cell: usize| match [left, right, self.open].map(|cells| cells >> cell & 1 == 1) {
            [true, _, _] => 'L',
            [_, true, _] => 'R',
            [_, _, true] => '.',
            _ => '#',
        };
        (0..self.rows).map(move |row| (row * self.cols..(row + 1) * self.cols).map(symbol).collect())
    }

    pub fn picture(&self, position: Position) -> String {
        Vec::from_iter(self.lines(position)).join("/")
    }
}
