//! The rules of the frog-swap puzzle.

use std::fmt;
use std::str::FromStr;

use crate::bits::ones;
use crate::error::refuse;
use crate::words::{counted, quote};
use crate::{Error, Result};

/// The most cells, pieces and gaps together, that a puzzle may have.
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

/// Left pieces, gaps and right pieces in a row, to be swapped.
///
/// A piece moves to the nearest gap on its way, if that is an allowed number of cells off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) left: usize,
    pub(crate) right: usize,
    pub(crate) gaps: usize,
    pub(crate) jump: Jump,
    /// Bit `k` allows a move of `k` cells.
    steps: u64,
    pub(crate) backward: bool,
}

/// The cells of each side's pieces, one bit each. Pieces of one side are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Position {
    /// Those that began on the left. The lowest bit is the leftmost cell.
    pub left: u64,
    /// Those that began on the right.
    pub right: u64,
}

/// A move between two cells.
#[derive(Clone, Copy, Debug)]
pub struct Leap {
    pub(crate) from: u8,
    pub(crate) to: u8,
}

impl Leap {
    pub(crate) fn length(self) -> usize {
        self.from.abs_diff(self.to).into()
    }
}

fn span(start: usize, cells: usize) -> u64 {
    (((1u128 << cells) - 1) << start) as u64
}

impl Puzzle {
    /// The classic rules: forward slides, and jumps over one piece of either side.
    ///
    /// # Errors
    /// Past [`MAX_CELLS`].
    pub fn new(left: usize, right: usize, gaps: usize) -> Result<Self> {
        if left.saturating_add(right).saturating_add(gaps) > MAX_CELLS {
            let gaps = counted(gaps, "gap");
            refuse!("{left} and {right} pieces with {gaps} are past the limit of {MAX_CELLS} cells");
        }
        Ok(Self { left, right, gaps, jump: Jump::Any, steps: 0b110, backward: false })
    }

    pub(crate) fn with_gaps(self, gaps: usize) -> Result<Self> {
        Self::new(self.left, self.right, gaps).map(|_| Self { gaps, ..self })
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

    /// The pieces and the gaps together.
    pub fn cells(&self) -> usize {
        self.left + self.gaps + self.right
    }

    pub(crate) fn start(&self) -> Position {
        Position { left: span(0, self.left), right: span(self.left + self.gaps, self.right) }
    }

    /// The position with the sides swapped.
    pub fn goal(&self) -> Position {
        Position { left: span(self.right + self.gaps, self.left), right: span(0, self.right) }
    }

    /// Visits each move and where it leads: leftmost piece first, forward before backward.
    #[inline]
    pub(crate) fn moves(&self, position: Position, visit: impl FnMut(Leap, Position)) {
        self.leaps(position, true, self.backward, visit);
    }

    /// Visits the moves that undo one, and so the positions from which `position` is reached.
    #[inline]
    pub(crate) fn unmoves(&self, position: Position, visit: impl FnMut(Leap, Position)) {
        self.leaps(position, self.backward, true, visit);
    }

    #[inline]
    fn leaps(
        &self,
        position: Position,
        forward: bool,
        backward: bool,
        mut visit: impl FnMut(Leap, Position),
    ) {
        let Position { left, right } = position;
        let empty = span(0, self.cells()) & !(left | right);
        let pieces = |ahead, behind| (if forward { ahead } else { 0 }) | (if backward { behind } else { 0 });
        let rightward = self.movers(position, empty, |cells, step| cells >> step) & pieces(left, right);
        let leftward = self.movers(position, empty, |cells, step| cells << step) & pieces(right, left);
        for from in ones(rightward | leftward) {
            let is_left = left >> from & 1 == 1;
            for goes_right in [is_left, !is_left] {
                let to = match goes_right {
                    true if rightward >> from & 1 == 1 => from + (empty >> from).trailing_zeros() as usize,
                    false if leftward >> from & 1 == 1 => (empty & span(0, from)).ilog2() as usize,
                    _ => continue,
                };
                let change = 1 << from | 1 << to;
                let after = if is_left {
                    Position { left: left ^ change, right }
                } else {
                    Position { left, right: right ^ change }
                };
                visit(Leap { from: from as u8, to: to as u8 }, after);
            }
        }
    }

    /// The pieces that can move one way. `ahead(cells, k)` marks what has one of `cells` `k` cells on.
    #[inline]
    fn movers(
        &self,
        Position { left, right }: Position,
        empty: u64,
        ahead: impl Fn(u64, usize) -> u64,
    ) -> u64 {
        let (left_passes, right_passes) =
            if self.jump == Jump::Any { (left | right, left | right) } else { (right, left) };
        let (mut unblocked, mut movers) = (left | right, 0);
        for step in 1..=self.longest_step() {
            if self.steps >> step & 1 == 1 {
                movers |= unblocked & ahead(empty, step);
            }
            unblocked &= left & ahead(left_passes, step) | right & ahead(right_passes, step);
        }
        movers
    }
}

/// As the arguments of `idalab frogs`.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} --gaps {}", self.left, self.right, self.gaps)?;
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
