//! Board files: six formats, told from their content.

mod compact;
mod decoration;
mod detect;
mod file;
mod grid;
mod hdu;
mod lines;
mod origin;
mod palette;
mod sized;
mod solutions;
mod tatham;
mod write;

use std::fmt;
use std::str::FromStr;

pub(crate) use file::{BoardFile, Origin, ReadOptions, files_in};
pub use file::{parse_boards, read_boards};
use lines::{Line, Lines};
use palette::Cells;
pub(crate) use solutions::{Solutions, write_solution};
pub(crate) use write::write_random;

use super::board::check_shape;
use super::{Answer, Board};
use crate::words::quote;
use crate::{Error, Result};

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

    /// The boards of `lines`. Stop at the first error.
    fn entries(self, mut lines: Lines<'_>) -> impl Iterator<Item = Result<Entry>> + Send {
        std::iter::from_fn(move || {
            let first = lines.next()?;
            Some(match self {
                Self::Hdu => hdu::read(first, &mut lines).transpose()?,
                Self::Compact => compact::read(first),
                Self::Grid => grid::read(first, &mut lines),
                Self::Sized => sized::read(first, &mut lines),
                Self::Origin => origin::read(first, &mut lines),
                Self::Tatham => tatham::read(first),
            })
        })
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
        let found = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(text));
        let names = Self::ALL.map(Self::name).join(", ");
        found.ok_or_else(|| {
            Error::Input(format!("{} is none of the formats {names}; a spreadsheet is a grid", quote(text)))
        })
    }
}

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
        let (lower, length) =
            (answer.outcome.lower_bound as usize, answer.outcome.moves.as_ref().map(Vec::len));
        let found = match (self.optimum, length) {
            (Some(stated), Some(length)) if length < stated => (stated, format!("{length} moves solve it")),
            (Some(stated), _) if lower > stated => (stated, format!("it needs at least {lower} moves")),
            _ => return Ok(()),
        };
        Err(Error::Check(format!("the file states an optimum of {}, but {}", found.0, found.1)))
    }
}

/// Checks a header's shape, before anything is reserved for it.
fn shape(rows: usize, cols: usize, header: &Line) -> Result<()> {
    check_shape(rows, cols).map_err(|error| header.error(error))
}

/// Reads a board's cells as words, on any number of lines, starting with `words`. Returns the
/// last line read as well, and the words left over on it.
fn read_words<'a>(
    (rows, cols): (usize, usize),
    header: Line<'a>,
    mut words: Vec<&'a str>,
    lines: &mut Lines<'a>,
) -> Result<(Board, Line<'a>, Vec<&'a str>)> {
    shape(rows, cols, &header)?;
    let (mut cells, mut line) = (Cells::new(), header);
    // Where the cells come a row to a line, a row of another length would shift all after it.
    let is_in_rows = words.is_empty()
        && lines.clone().take(rows).filter(|line| line.words().len() == cols).count() * 2 > rows;
    loop {
        let spare = words.split_off(words.len().min(rows * cols - cells.len()));
        cells.extend(&words, &line)?;
        if cells.len() == rows * cols {
            return Ok((cells.into_board(cols)?, line, spare));
        }
        line = lines.require(|| {
            format!("cell {} of the {rows}x{cols} board of line {}", cells.len() + 1, header.number)
        })?;
        words = line.words();
        let is_last = cells.len() + cols == rows * cols;
        if is_in_rows && words.len() != cols && !(is_last && words.len() > cols) {
            return Err(line.error(format!("expected {cols} cells, found {}", words.len())));
        }
    }
}
