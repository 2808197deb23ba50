//! One board of a file.

use crate::flood::Board;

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
}
