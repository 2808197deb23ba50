//! The board formats, and what they can say.

use std::fmt;
use std::str::FromStr;

use crate::flood::Board;
use crate::words::quote;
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Hdu,
    Compact,
    Grid,
    Sized,
    Origin,
    Tatham,
}

impl Format {
    pub const ALL: [Self; 6] =
        [Self::Hdu, Self::Compact, Self::Grid, Self::Sized, Self::Origin, Self::Tatham];

    fn name(self) -> &'static str {
        ["hdu", "compact", "grid", "sized", "origin", "tatham"][self as usize]
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("99problems") {
            return Ok(Self::Sized);
        }
        let found = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(text));
        let names = Self::ALL.map(Self::name).join(", ");
        found.ok_or_else(|| {
            Error::Input(format!("{} is none of the formats {names}; a spreadsheet is a grid", quote(text)))
        })
    }
}
