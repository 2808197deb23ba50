//! Solutions as lists of named pieces, and as pictures.

use std::fmt;

use super::puzzle::{Leap, MAX_CELLS, Position, Puzzle};
use crate::bits::ones;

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
    /// Numbers each side's pieces from the one nearest to the other side.
    pub fn at(start: Position) -> Self {
        let mut cells = [0; MAX_CELLS];
        let left_pieces = start.left.count_ones() as i8;
        ones(start.left).zip(-left_pieces..).for_each(|(cell, piece)| cells[cell] = piece);
        ones(start.right).zip(1..).for_each(|(cell, piece)| cells[cell] = piece);
        Self(cells)
    }

    #[inline]
    pub fn name(&self, Leap { from, to }: Leap) -> Move {
        let piece = self.0[usize::from(from)];
        Move { piece, backward: (piece < 0) != (from < to) }
    }

    #[inline]
    pub fn play(&mut self, leap: Leap) -> Move {
        let named = self.name(leap);
        self.0[usize::from(leap.from)] = 0;
        self.0[usize::from(leap.to)] = named.piece;
        named
    }

    #[inline]
    pub fn undo(&mut self, Leap { from, to }: Leap) {
        self.play(Leap { from: to, to: from });
    }
}

pub(super) fn name_moves(start: Position, leaps: &[Leap]) -> Vec<Move> {
    let mut pieces = Pieces::at(start);
    leaps.iter().map(|&leap| pieces.play(leap)).collect()
}

pub(crate) fn spell(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// A solution with one position a line, each beside the move that led to it.
pub(crate) fn draw(puzzle: &Puzzle, moves: &[Move]) -> String {
    let mut pieces = Pieces::at(puzzle.start());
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
