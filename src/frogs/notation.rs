//! Solutions as lists of named pieces, and as pictures.

use std::fmt;

use super::puzzle::{Leap, MAX_CELLS, Puzzle};

/// A move, by the piece that makes it. It displays as `-1`, or `-1b` when backward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Left pieces are −1, −2, … and right pieces 1, 2, …, counted from the gap at the start.
    pub piece: i8,
    /// Whether it moves back towards its own side.
    pub backward: bool,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.piece, if self.backward { "b" } else { "" })
    }
}

/// The piece on each cell, or 0.
pub(super) struct Pieces([i8; MAX_CELLS]);

impl Pieces {
    pub fn at_start(puzzle: &Puzzle) -> Self {
        let mut cells = [0; MAX_CELLS];
        (0..puzzle.left).for_each(|cell| cells[cell] = cell as i8 - puzzle.left as i8);
        (0..puzzle.right).for_each(|piece| cells[puzzle.left + puzzle.gaps + piece] = piece as i8 + 1);
        Self(cells)
    }

    #[inline]
    pub fn play(&mut self, Leap { from, to }: Leap) -> Move {
        let piece = std::mem::take(&mut self.0[usize::from(from)]);
        self.0[usize::from(to)] = piece;
        Move { piece, backward: (piece < 0) != (from < to) }
    }

    #[inline]
    pub fn undo(&mut self, Leap { from, to }: Leap) {
        self.play(Leap { from: to, to: from });
    }
}

pub(super) fn name_moves(puzzle: &Puzzle, leaps: &[Leap]) -> Vec<Move> {
    let mut pieces = Pieces::at_start(puzzle);
    leaps.iter().map(|&leap| pieces.play(leap)).collect()
}

pub(crate) fn spell(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// A solution with one position a line, each beside the move that led to it.
pub(crate) fn draw(puzzle: &Puzzle, moves: &[Move]) -> String {
    let mut pieces = Pieces::at_start(puzzle);
    let row = |pieces: &Pieces| -> String {
        let picture = |&piece: &i8| [" >", " _", " <"][(piece.signum() + 1) as usize];
        pieces.0[..puzzle.cells()].iter().map(picture).collect()
    };
    let mut text = format!("{:>4} {}\n", 0, row(&pieces));
    for (step, number) in moves.iter().zip(1..) {
        let cells = &pieces.0[..puzzle.cells()];
        let from =
            cells.iter().position(|&piece| piece == step.piece).expect("the solution is this puzzle's");
        let is_ahead = |&to: &usize| cells[to] == 0 && (from < to) == ((step.piece < 0) != step.backward);
        let to =
            (0..cells.len()).filter(is_ahead).min_by_key(|to| to.abs_diff(from)).expect("the move is legal");
        pieces.play(Leap { from: from as u8, to: to as u8 });
        text += &format!("{number:>4} {}   {step}\n", row(&pieces));
    }
    text
}
