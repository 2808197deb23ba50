//! The factor by which a weighted search multiplies its estimates.

use std::fmt;
use std::str::FromStr;

use crate::error::refuse;
use crate::words::quote;
use crate::{Error, Result};

/// In millionths, since in floating point `1.15 * 20` rounds down to 22.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Weight(u64);

impl Weight {
    pub const ONE: Self = Self(1_000_000);

    #[inline(always)]
    pub fn times(self, estimate: u32) -> u32 {
        u32::try_from(u64::from(estimate) * self.0 / Self::ONE.0).unwrap_or(u32::MAX)
    }

    /// The least cost whose weighted value can reach `bound`.
    pub fn divide(self, bound: u32) -> u32 {
        (u64::from(bound) * Self::ONE.0).div_ceil(self.0) as u32
    }
}

impl FromStr for Weight {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse::<f64>() {
            Ok(weight @ 1.0..=1000.0) => Ok(Self((weight * Self::ONE.0 as f64).round() as u64)),
            _ => refuse!("a weight is a number from 1 to 1000, such as 1.5, not {}", quote(text)),
        }
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 as f64 / Self::ONE.0 as f64).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_multiply_exactly() {
        assert_eq!("1.15".parse::<Weight>().unwrap().times(20), 23);
    }
}
