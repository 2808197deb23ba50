//! One board of a file.

use crate::flood::{Answer, Board};
use crate::{Error, Result};

/// A board and what its file says about it.
pub(crate) struct Entry {
    pub board: Board,
    pub optimum: Option<usize>,
    pub move_limit: Option<usize>,
}

impl Entry {
    pub fn new(board: Board) -> Self {
        Self { board, optimum: None, move_limit: None }
    }

    /// Fails if the answer contradicts the optimum that the file states.
    pub fn check(&self, answer: &Answer) -> Result<()> {
        let Some(stated) = self.optimum else { return Ok(()) };
        let lower = answer.outcome.lower_bound as usize;
        let found = match &answer.outcome.moves {
            Some(moves) if moves.len() < stated => format!("{} moves solve it", moves.len()),
            _ if lower > stated => format!("it needs at least {lower} moves"),
            _ => return Ok(()),
        };
        Err(Error::Check(format!("the file states an optimum of {stated}, but {found}")))
    }
}
