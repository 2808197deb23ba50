//! Solutions as lists of named moves, and as pictures.

use std::fmt;

use super::grid::Grid;
use super::puzzle::{Leap, MAX_CELLS, Notation, Puzzle};
use crate::bits::ones;

/// A move. It displays in its puzzle's [`Notation`]: as `-1`, or `-1b` when backward, as `3>4`, or as `3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Left pieces are −1, −2, … and right pieces 1, 2, …, counted from the gap at the start.
    pub piece: i8,
    /// Whether it moves back towards its own side.
    pub backward: bool,
    /// The cell that it leaves. Cells count from 1 in reading order, and a wall is none.
    pub from: u8,
    /// The cell that it reaches.
    pub to: u8,
    pub(super) notation: Notation,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.notation {
            Notation::Pieces => write!(f, "{}{}", self.piece, if self.backward { "b" } else { "" }),
            Notation::Cells => write!(f, "{}>{}", self.from, self.to),
            Notation::Blank => write!(f, "{}", self.from),
        }
    }
}

/// The piece on each cell, or 0.
pub(super) struct Pieces {
    cells: [i8; MAX_CELLS],
    grid: Grid,
    notation: Notation,
}

impl Pieces {
    /// Numbers each side's pieces from the one nearest to the other side.
    pub fn at_start(puzzle: &Puzzle) -> Self {
        let (mut cells, start) = ([0; MAX_CELLS], puzzle.start);
        let left_pieces = start.left.count_ones() as i8;
        ones(start.left).zip(-left_pieces..).for_each(|(cell, piece)| cells[cell] = piece);
        ones(start.right).zip(1..).for_each(|(cell, piece)| cells[cell] = piece);
        Self { cells, grid: puzzle.grid, notation: puzzle.notation() }
    }

    pub fn name(&self, Leap { from, to, .. }: Leap) -> Move {
        let (piece, notation) = (self.cells[usize::from(from)], self.notation);
        let [from, to] = [from, to].map(|cell| self.grid.number(cell));
        Move { piece, backward: (piece < 0) != (from < to), from, to, notation }
    }

    /// Moves a piece from one cell to another, and returns it.
    #[inline]
    pub fn shift(&mut self, from: u8, to: u8) -> i8 {
        let piece = std::mem::take(&mut self.cells[usize::from(from)]);
        self.cells[usize::from(to)] = piece;
        piece
    }

    pub fn play(&mut self, leap: Leap) -> Move {
        let named = self.name(leap);
        self.shift(leap.from, leap.to);
        named
    }
}

pub(super) fn name_moves(puzzle: &Puzzle, leaps: &[Leap]) -> Vec<Move> {
    let mut pieces = Pieces::at_start(puzzle);
    leaps.iter().map(|&leap| pieces.play(leap)).collect()
}

pub(crate) fn spell(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// A solution position by position, each beside the move that led to it.
pub(crate) fn draw(puzzle: &Puzzle, moves: &[Move]) -> String {
    let (grid, mut position, mut text) = (puzzle.grid, puzzle.start, String::new());
    let bit = |number: u8| ones(grid.open).nth(usize::from(number) - 1).map_or(0, |cell| 1 << cell);
    for (number, step) in [None].into_iter().chain(moves.iter().map(Some)).enumerate() {
        if let Some(step) = step {
            *(if step.piece < 0 { &mut position.left } else { &mut position.right }) ^=
                bit(step.from) | bit(step.to);
        }
        let (mut before, mut after) = (number.to_string(), step.map(|step| format!("   {step}")));
        for line in grid.lines(position) {
            let cells = line.replace('L', " >").replace('R', " <").replace('.', " _").replace('#', " #");
            text +=
                &format!("{:>4} {cells}{}\n", std::mem::take(&mut before), after.take().unwrap_or_default());
        }
        text += if grid.rows > 1 { "\n" } else { "" };
    }
    text
}
