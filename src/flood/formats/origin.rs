//! Where the flood starts.

use std::fmt;
use std::str::FromStr;

use crate::error::refuse;
use crate::flood::Board;
use crate::words::quote;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Center,
    Cell(usize, usize),
}

impl Origin {
    pub fn apply(self, board: Board) -> Result<Board> {
        let (row, col) = match self {
            Self::Center => (board.rows() / 2, board.cols() / 2),
            Self::Cell(row, col) => (row, col),
        };
        board.with_origin(row, col)
    }
}

impl FromStr for Origin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let cell =
            |(row, col): (&str, &str)| Some(Self::Cell(row.trim().parse().ok()?, col.trim().parse().ok()?));
        match &*text.trim().to_lowercase() {
            "corner" => Ok(Self::Cell(0, 0)),
            "center" | "centre" => Ok(Self::Center),
            _ => match text.split_once(',').and_then(cell) {
                Some(origin) => Ok(origin),
                None => refuse!("an origin is corner, center or ROW,COL, not {}", quote(text)),
            },
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Center => f.write_str("center"),
            Self::Cell(row, col) => write!(f, "{row},{col}"),
        }
    }
}
