//! A frog puzzle as a domain of the search, with its lower bounds.

use std::fmt;

use super::Position;
use super::grid::Grid;
use super::notation::{Move, Pieces, name_moves};
use super::puzzle::{Counts, Jump, Leap, Notation, Puzzle};
use crate::bits::ones;
use crate::search::{Domain, Keyed};
use crate::words::quote;
use crate::{Error, Result, lab};

/// A frog puzzle as an instance of the domain `frogs`, for heuristics of your own.
#[derive(Clone, Debug)]
pub struct Frogs {
    puzzle: Puzzle,
    goal_progress: [i32; 2],
    goal_crossings: i32,
}

/// The pairs of opposite pieces that have yet to pass each other.
fn crossings(position: &Position) -> i32 {
    ones(position.left).map(|cell| (position.right >> cell).count_ones()).sum::<u32>() as i32
}

impl Frogs {
    pub(super) fn new(puzzle: Puzzle) -> Self {
        let this = Self { puzzle, goal_progress: [0; 2], goal_crossings: crossings(&puzzle.goal) };
        Self { goal_progress: this.progress(&puzzle.goal), ..this }
    }

    /// Its pieces and rules.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Of each side. It rises by the length of each forward move.
    pub(super) fn progress(&self, position: &Position) -> [i32; 2] {
        let grid = &self.puzzle.grid;
        [grid.distance_from_corner(position.left), -grid.distance_from_corner(position.right)]
    }

    /// The cells that each side has yet to travel forward. It is below 0 where the goal lies behind.
    fn cells_left(&self, position: &Position) -> [i32; 2] {
        let progress = self.progress(position);
        [0, 1].map(|side| self.goal_progress[side] - progress[side])
    }

    /// Nothing in two dimensions, where pieces can walk round each other.
    fn passes_left(&self, position: &Position) -> Option<i32> {
        let Grid { rows, cols, .. } = self.puzzle.grid;
        (rows == 1 || cols == 1).then(|| crossings(position) - self.goal_crossings)
    }

    /// Admissible, since no move gains more cells than the longest step.
    pub(super) fn distance(&self, position: &Position) -> u32 {
        let cells: u32 = self.cells_left(position).map(i32::unsigned_abs).iter().sum();
        cells.div_ceil(self.puzzle.longest_step() as u32)
    }

    /// Admissible, since a move of `k` cells passes at most `k - 1` pieces.
    pub(super) fn passes(&self, position: &Position) -> u32 {
        let passes = self.passes_left(position).map_or(0, i32::unsigned_abs);
        passes.div_ceil(self.puzzle.longest_step().max(2) as u32 - 1)
    }

    /// Admissible, since under `opposite` a move of `k` cells passes exactly `k - 1` pieces of the
    /// other side, and so changes the difference by one.
    pub(super) fn balance(&self, position: &Position) -> u32 {
        let passes = (self.puzzle.jump == Jump::Opposite).then(|| self.passes_left(position)).flatten();
        passes.map_or(0, |passes| self.cells_left(position).iter().sum::<i32>().abs_diff(passes))
    }
}

impl Domain for Frogs {
    type State = Position;
    type Move = Leap;

    fn start(&self) -> Position {
        self.puzzle.start
    }

    fn is_goal(&self, position: &Position) -> bool {
        *position == self.puzzle.goal()
    }

    fn children(&self, position: &Position, mut child: impl FnMut(Leap, Position, u32)) {
        self.puzzle.moves(*position, |leap, after| child(leap, after, 1));
    }

    fn cost_ceiling(&self) -> u32 {
        if self.puzzle.backward {
            u32::MAX - 1
        } else {
            self.cells_left(&self.puzzle.start).iter().sum::<i32>().max(0) as u32
        }
    }
}

impl Keyed for Frogs {
    type Key = Position;

    fn key(&self, position: &Position) -> Position {
        *position
    }
}

impl Frogs {
    /// Each piece points the way that it goes.
    pub(super) fn draw(&self, position: &Position) -> lab::Picture {
        const CELL_WIDTH: usize = 3;
        const BLUE: usize = 1;
        const ORANGE: usize = 5;
        const GREY: usize = 13;
        let mut picture = lab::Picture::new(CELL_WIDTH);
        for line in self.puzzle.grid.lines(*position) {
            picture.row();
            for cell in line.chars() {
                match cell {
                    'L' => picture.block(CELL_WIDTH, ">", BLUE),
                    'R' => picture.block(CELL_WIDTH, "<", ORANGE),
                    '.' => picture.gap(CELL_WIDTH, "_"),
                    _ => picture.block(CELL_WIDTH, "#", GREY),
                };
            }
        }
        picture
    }
}

impl lab::Puzzle for Frogs {
    fn size(&self) -> String {
        let Counts { left, right, .. } = self.puzzle.counts();
        format!("{left}+{right}")
    }

    fn starting_at(&self, position: &Position) -> Self {
        Self::new(Puzzle { start: *position, ..self.puzzle })
    }

    /// Two cells change what they hold.
    fn nudged(&self, random: &mut lab::Random) -> Option<Self> {
        let cells = Vec::from_iter(ones(self.puzzle.grid.open));
        let [one, other] = [(); 2].map(|()| cells.get(random.below(cells.len().max(1))).copied());
        let (one, other, Position { left, right }) = (one?, other?, self.puzzle.start);
        let both = (1 << one) | (1 << other);
        let swapped =
            |side: u64| if (side & both).count_ones() == 1 && one != other { side ^ both } else { side };
        Some(self.starting_at(&Position { left: swapped(left), right: swapped(right) }))
    }

    /// The same however its moves are named.
    fn hashed_text(&self) -> Option<String> {
        Some(format!("frogs\n{}", Puzzle { notation: None, ..self.puzzle }))
    }

    fn rules(&self) -> Option<String> {
        let text = Puzzle { notation: None, ..self.puzzle }.to_string();
        Some(text.find("--gaps").map_or(text.clone(), |flags| text[flags..].into()))
    }

    fn picture(&self, position: &Position) -> Option<lab::Picture> {
        Some(self.draw(position))
    }

    fn spell(&self, leaps: &[Leap]) -> Vec<String> {
        name_moves(&self.puzzle, leaps).iter().map(Move::to_string).collect()
    }

    fn replay(&self, moves: &[&str]) -> Result<u32> {
        let (mut position, mut pieces) = (self.puzzle.start, Pieces::at_start(&self.puzzle));
        for (word, number) in moves.iter().zip(1..) {
            let mut played = None;
            self.puzzle.moves(position, |leap, after| {
                // Two cells name a move beyond doubt, whatever the notation is.
                let named = pieces.name(leap);
                if [named, Move { notation: Notation::Cells, ..named }]
                    .iter()
                    .any(|it| it.to_string().eq_ignore_ascii_case(word))
                {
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
                Err(Error::Check(format!("the goal is not reached after move {}, the last", moves.len())))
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
