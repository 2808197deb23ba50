//! A frog-swap puzzle and its rules.

use std::fmt;
use std::str::FromStr;

use super::grid::{Grid, Position, span};
use crate::bits::ones;
use crate::error::refuse;
use crate::words::{counted, quote};
use crate::{Error, Result};

/// The most cells that a puzzle may have: its pieces, gaps and walls together.
pub const MAX_CELLS: usize = 64;

/// What a piece may jump over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Jump {
    /// Pieces of either side.
    #[default]
    Any,
    /// Only pieces of the other side.
    Opposite,
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Any { "any" } else { "opposite" })
    }
}

impl FromStr for Jump {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match &*text.to_lowercase() {
            "any" => Ok(Self::Any),
            "opposite" => Ok(Self::Opposite),
            _ => refuse!("a jump rule is any or opposite, not {}", quote(text)),
        }
    }
}

/// How a move is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// By the piece that makes it, as in `-1`. It needs a single row.
    Pieces,
    /// By its two cells, as in `3>4`. They count from 1 in reading order, and a wall is none.
    Cells,
    /// By the cell that the gap moves to. It needs a single gap.
    Blank,
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = [Self::Pieces, Self::Cells, Self::Blank]
            .into_iter()
            .find(|it| it.to_string().eq_ignore_ascii_case(text));
        named.ok_or_else(|| {
            Error::Input(format!("moves are named by pieces, cells or blank, not {}", quote(text)))
        })
    }
}

/// Left pieces, which head right and down, and right pieces, which head left and up.
///
/// A piece moves along its row or its column to the nearest gap, if that is an allowed number of cells off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) grid: Grid,
    pub(super) start: Position,
    pub(super) goal: Position,
    /// Unless it is the usual one.
    pub(crate) notation: Option<Notation>,
    pub(crate) jump: Jump,
    /// Bit `k` allows a move of `k` cells.
    pub(super) steps: u64,
    pub(crate) backward: bool,
}

/// How many cells hold what.
#[derive(Clone, Copy)]
pub(crate) struct Counts {
    pub left: usize,
    pub right: usize,
    pub gaps: usize,
}

/// A move between two cells.
#[derive(Clone, Copy, Debug)]
pub struct Leap {
    pub(crate) from: u8,
    pub(crate) to: u8,
    /// In cells, along its row or its column.
    pub(crate) length: u8,
}

impl Puzzle {
    /// One row, whose sides are to swap, under the classic rules: forward slides, and jumps over one piece of either side.
    ///
    /// # Errors
    /// Past [`MAX_CELLS`].
    pub fn new(left: usize, right: usize, gaps: usize) -> Result<Self> {
        if left.saturating_add(right).saturating_add(gaps) > MAX_CELLS {
            let gaps = counted(gaps, "gap");
            refuse!("{left} and {right} pieces with {gaps} are past the limit of {MAX_CELLS} cells");
        }
        let start = Position { left: span(0, left), right: span(left + gaps, right) };
        let grid = Grid::new(1, left + gaps + right, 0);
        Ok(Self::between(grid, start, grid.turned(start)))
    }

    pub(super) fn between(grid: Grid, start: Position, goal: Position) -> Self {
        Self { grid, start, goal, notation: None, jump: Jump::Any, steps: 0b110, backward: false }
    }

    /// With another way to name its moves.
    ///
    /// # Errors
    /// If that way would not tell its moves apart.
    pub fn with_notation(self, notation: Notation) -> Result<Self> {
        match notation {
            Notation::Pieces if self.grid.rows > 1 => {
                refuse!("pieces name the moves of a single row only; take cells")
            }
            Notation::Blank if self.counts().gaps != 1 => {
                refuse!(
                    "the blank names the moves of a puzzle with one gap, and this has {}",
                    self.counts().gaps
                )
            }
            _ => Ok(Self { notation: Some(notation).filter(|&it| it != self.usual_notation()), ..self }),
        }
    }

    /// How its moves are named.
    pub fn notation(&self) -> Notation {
        self.notation.unwrap_or_else(|| self.usual_notation())
    }

    fn usual_notation(&self) -> Notation {
        if self.starts_as_row() { Notation::Pieces } else { Notation::Cells }
    }

    pub(crate) fn counts(&self) -> Counts {
        let [left, right, open] =
            [self.start.left, self.start.right, self.grid.open].map(|it| it.count_ones() as usize);
        Counts { left, right, gaps: open - left - right }
    }

    /// Whether its start is one that [`new`](Self::new) gives.
    fn starts_as_row(&self) -> bool {
        let Counts { left, right, gaps } = self.counts();
        Self::new(left, right, gaps).is_ok_and(|row| (row.grid, row.start) == (self.grid, self.start))
    }

    /// The pictures of its start and its goal, where its counts do not say them.
    pub(crate) fn pictures(&self) -> [Option<String>; 2] {
        let has_goal = !self.grid.is_symmetric() || self.goal != self.grid.turned(self.start);
        [(has_goal || !self.starts_as_row()).then_some(self.start), has_goal.then_some(self.goal)]
            .map(|position| Some(self.grid.picture(position?)))
    }

    /// With another rule for what may be jumped.
    pub fn with_jump(self, jump: Jump) -> Self {
        Self { jump, ..self }
    }

    /// With these lengths of move in place of 1 and 2.
    ///
    /// # Errors
    /// Unless they are distinct, and from 1 to 63.
    pub fn with_steps(self, lengths: &[usize]) -> Result<Self> {
        let valid = lengths.iter().filter(|length| (1..MAX_CELLS).contains(length));
        let steps = valid.fold(0u64, |steps, length| steps | 1 << length);
        if steps == 0 || steps.count_ones() as usize != lengths.len() {
            refuse!("steps are distinct lengths from 1 to {}", MAX_CELLS - 1);
        }
        Ok(Self { steps, ..self })
    }

    /// With or without backward moves. With them there are endless solutions, so only the
    /// shortest are counted and listed.
    pub fn with_backward(self, backward: bool) -> Self {
        Self { backward, ..self }
    }

    /// What a piece may jump over.
    pub fn jump(&self) -> Jump {
        self.jump
    }

    /// Whether a piece may move backward.
    pub fn is_backward(&self) -> bool {
        self.backward
    }

    /// The lengths that a move may have.
    pub fn steps(&self) -> impl Iterator<Item = usize> {
        ones(self.steps)
    }

    pub(crate) fn longest_step(&self) -> usize {
        self.steps.ilog2() as usize
    }

    /// The pieces, the gaps and the walls together.
    pub fn cells(&self) -> usize {
        self.grid.rows * self.grid.cols
    }

    /// The cells in a row.
    pub fn cols(&self) -> usize {
        self.grid.cols
    }

    /// The cells that nothing enters, one bit each.
    pub fn walls(&self) -> u64 {
        span(0, self.cells()) & !self.grid.open
    }

    /// The position to be reached.
    pub fn goal(&self) -> Position {
        self.goal
    }
}

/// As a line of a file of the domain `frogs`.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Counts { left, right, gaps }, [picture, goal]) = (self.counts(), self.pictures());
        f.write_str(&picture.unwrap_or_else(|| format!("{left} {right} --gaps {gaps}")))?;
        goal.iter().try_for_each(|goal| write!(f, " --goal {goal}"))?;
        self.notation.iter().try_for_each(|notation| write!(f, " --moves {notation}"))?;
        if self.jump != Jump::Any {
            write!(f, " --jump {}", self.jump)?;
        }
        if !self.steps().eq([1, 2]) {
            write!(
                f,
                " --steps {}",
                self.steps().map(|step| step.to_string()).collect::<Vec<_>>().join(",")
            )?;
        }
        f.write_str(if self.backward { " --backward" } else { "" })
    }
}
