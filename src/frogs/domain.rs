//! A frog puzzle as a domain of the search, with its lower bounds.

use std::fmt;

use super::notation::{Move, Pieces, name_moves};
use super::puzzle::{Jump, Leap, Position, Puzzle};
use crate::bits::ones;
use crate::search::{Domain, Keyed};
use crate::words::quote;
use crate::{Error, Result, lab};

/// A frog puzzle as an instance of the domain `frogs`, for heuristics of your own.
#[derive(Clone, Debug)]
pub struct Frogs {
    puzzle: Puzzle,
    /// Only a search for a position's true distance starts anywhere but at the puzzle's own start.
    start: Position,
    goal_progress: i32,
}

/// Rises by the length of each forward move.
fn progress(position: &Position) -> i32 {
    ones(position.left).sum::<usize>() as i32 - ones(position.right).sum::<usize>() as i32
}

impl Frogs {
    pub(super) fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, start: puzzle.start(), goal_progress: progress(&puzzle.goal()) }
    }

    /// Its pieces and rules.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The cells that the pieces have yet to travel, all together.
    pub(super) fn cells_left(&self, position: &Position) -> u32 {
        (self.goal_progress - progress(position)) as u32
    }

    /// The pairs of opposite pieces that have yet to pass each other.
    fn passes_left(position: &Position) -> u32 {
        ones(position.left).map(|cell| (position.right >> cell).count_ones()).sum()
    }

    /// Admissible, since no move gains more cells than the longest step.
    pub(super) fn distance(&self, position: &Position) -> u32 {
        self.cells_left(position).div_ceil(self.puzzle.longest_step() as u32)
    }

    /// Admissible, since a move of `k` cells passes at most `k - 1` pieces.
    pub(super) fn passes(&self, position: &Position) -> u32 {
        Self::passes_left(position).div_ceil(self.puzzle.longest_step().max(2) as u32 - 1)
    }

    /// Admissible, since under `opposite` a move of `k` cells passes exactly `k - 1` pieces of the
    /// other side, and so changes the difference by one.
    pub(super) fn balance(&self, position: &Position) -> u32 {
        match self.puzzle.jump {
            Jump::Opposite => self.cells_left(position) - Self::passes_left(position),
            Jump::Any => 0,
        }
    }
}

impl Domain for Frogs {
    type State = Position;
    type Move = Leap;

    fn start(&self) -> Position {
        self.start
    }

    fn is_goal(&self, position: &Position) -> bool {
        *position == self.puzzle.goal()
    }

    fn children(&self, position: &Position, mut child: impl FnMut(Leap, Position, u32)) {
        self.puzzle.moves(*position, |leap, after| child(leap, after, 1));
    }

    fn cost_ceiling(&self) -> u32 {
        if self.puzzle.backward { u32::MAX - 1 } else { self.cells_left(&self.start) }
    }
}

impl Keyed for Frogs {
    type Key = Position;

    fn key(&self, position: &Position) -> Position {
        *position
    }
}

impl Frogs {
    pub(super) fn named(&self, leaps: &[Leap]) -> Vec<Move> {
        name_moves(self.start, leaps)
    }

    /// Each piece points the way that it goes.
    pub(super) fn draw(&self, position: &Position) -> lab::Picture {
        const CELL_WIDTH: usize = 3;
        const BLUE: usize = 1;
        const ORANGE: usize = 5;
        let mut picture = lab::Picture::new(CELL_WIDTH);
        picture.row();
        for cell in 0..self.puzzle.cells() {
            match (position.left >> cell & 1, position.right >> cell & 1) {
                (1, _) => picture.block(CELL_WIDTH, ">", BLUE),
                (_, 1) => picture.block(CELL_WIDTH, "<", ORANGE),
                _ => picture.gap(CELL_WIDTH, "_"),
            };
        }
        picture
    }
}

impl lab::Puzzle for Frogs {
    fn size(&self) -> String {
        format!("{}+{}", self.puzzle.left, self.puzzle.right)
    }

    fn starting_at(&self, position: &Position) -> Self {
        Self { start: *position, ..*self }
    }

    fn rules(&self) -> Option<String> {
        let text = self.puzzle.to_string();
        Some(text.find("--").map_or("", |flags| &text[flags..]).into())
    }

    fn picture(&self, position: &Position) -> Option<lab::Picture> {
        Some(self.draw(position))
    }

    fn spell(&self, leaps: &[Leap]) -> Vec<String> {
        self.named(leaps).iter().map(Move::to_string).collect()
    }

    fn replay(&self, moves: &[&str]) -> Result<u32> {
        let (mut position, mut pieces) = (self.start, Pieces::at(self.start));
        for (word, number) in moves.iter().zip(1..) {
            let mut played = None;
            self.puzzle.moves(position, |leap, after| {
                if pieces.name(leap).to_string().eq_ignore_ascii_case(word) {
                    played = Some((leap, after));
                }
            });
            let Some((leap, after)) = played else {
                return Err(Error::Check(format!("move {number}, {}, is not legal there", quote(word))));
            };
            pieces.play(leap);
            position = after;
        }
        match self.is_goal(&position) {
            true => Ok(moves.len() as u32),
            false => {
                Err(Error::Check(format!("the sides have not swapped after move {}, the last", moves.len())))
            }
        }
    }
}

impl fmt::Display for Frogs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.puzzle.fmt(f)
    }
}

impl fmt::Display for Leap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}
