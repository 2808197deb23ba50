//! A line that states the size of instances, or their number.

use super::List;
use crate::input::{number, shape};

#[derive(Clone)]
pub(super) struct Count {
    pub line: usize,
    /// One number, or rows and columns.
    pub numbers: Vec<usize>,
}

impl Count {
    pub fn of(list: &List, may_be_pair: bool) -> Option<Self> {
        let numbers = match list.trimmed() {
            _ if list.is_nested => return None,
            [only] => {
                shape(only).map(|sides| <[_; 2]>::from(sides).into()).or_else(|| Some(vec![number(only)?]))?
            }
            [rows, cols] if may_be_pair => vec![number(rows)?, number(cols)?],
            _ => return None,
        };
        Some(Self { line: list.line, numbers })
    }

    /// Of a line with the number of instances and their size, that number.
    pub fn without(mut self, size: &str) -> Self {
        if let (2, Some(place)) =
            (self.numbers.len(), self.numbers.iter().position(|&it| Some(it) == number(size)))
        {
            self.numbers.remove(place);
        }
        self
    }

    /// Whether it is the size, a square's side, or the number of its cells or of its tiles.
    pub fn describes(&self, size: &str) -> bool {
        match (&self.numbers[..], shape(size)) {
            (&[count], Some((rows, cols))) => {
                [rows, cols] == [count; 2] || (rows * cols).wrapping_sub(count) <= 1
            }
            (&[rows, cols], sides) => sides == Some((rows, cols)),
            (numbers, _) => numbers.first().copied() == number(size),
        }
    }
}
