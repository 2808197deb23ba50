//! One share of a sweep.

use std::fmt;
use std::str::FromStr;

use crate::error::refuse;
use crate::values::whole;
use crate::words::quote;
use crate::{Error, Result};

/// Share `index`, from 0, of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shard {
    pub count: u64,
    pub index: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { count: 1, index: 0 };
    pub const MOST: u64 = 100_000;

    pub fn has_frog_puzzle(self, place: u64) -> bool {
        place % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, count)| (whole(index), whole(count))) {
            Some((Ok(index), Ok(count))) if index < count && count <= Self::MOST => Ok(Self { index, count }),
            _ => refuse!(
                "a shard is I/N, with I from 0 to N-1 and N at most {}, not {}",
                Self::MOST,
                quote(text)
            ),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
