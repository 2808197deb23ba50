//! A puzzle as flags, a plan, a file or Python describe it.

use super::{Jump, Notation, Puzzle};
use crate::Result;
use crate::error::refuse;

/// What is absent is as in the classic puzzle.
#[doc(hidden)]
#[derive(Clone, Default)]
pub struct Rules {
    pub left: Option<usize>,
    pub right: Option<usize>,
    pub gaps: Option<usize>,
    pub board: Option<String>,
    pub goal: Option<String>,
    pub jump: Jump,
    pub steps: Option<Vec<usize>>,
    pub backward: bool,
    pub moves: Option<Notation>,
}

impl Rules {
    pub fn puzzle(&self) -> Result<Puzzle> {
        const USUAL_PIECES: usize = 3;
        let puzzle = match (&self.board, self.left.or(self.right).or(self.gaps)) {
            (Some(_), Some(_)) => {
                refuse!("a board shows its own pieces and gaps, so it takes no counts of them")
            }
            (Some(board), None) => Puzzle::of_picture(board, self.goal.as_deref())?,
            (None, _) => {
                let left = self.left.unwrap_or(USUAL_PIECES);
                let row = Puzzle::new(left, self.right.unwrap_or(left), self.gaps.unwrap_or(1))?;
                self.goal.as_ref().map_or(Ok(row), |goal| row.with_goal(goal))?
            }
        };
        let puzzle = puzzle.with_jump(self.jump).with_backward(self.backward);
        let puzzle = self.steps.as_ref().map_or(Ok(puzzle), |steps| puzzle.with_steps(steps))?;
        self.moves.map_or(Ok(puzzle), |notation| puzzle.with_notation(notation))
    }
}
