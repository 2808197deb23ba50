//! Random boards that a seed names for good.

use super::board::{Board, MAX_COLORS, check_shape};
use crate::Result;
use crate::error::refuse;
use crate::random::Random;

/// Refuses a kind of board that cannot be generated.
pub(crate) fn check_kind(rows: usize, cols: usize, colors: usize) -> Result<()> {
    if !(1..=MAX_COLORS).contains(&colors) {
        refuse!("a board has 1 to {MAX_COLORS} colours, not {colors}");
    }
    check_shape(rows, cols)
}

impl Board {
    /// Board `number`, counted from 1, of a seed. Every cell is uniform over `colors` colours.
    /// The same arguments give the same board on every platform and in every release.
    ///
    /// # Errors
    /// If the shape or the number of colours is past a limit.
    pub fn random(rows: usize, cols: usize, colors: usize, seed: u64, number: u64) -> Result<Self> {
        check_kind(rows, cols, colors)?;
        let shape = (rows as u64) << 32 | cols as u64;
        let mut random = Random::new([seed, shape, colors as u64, number]);
        let cells: Vec<u8> = (0..rows * cols).map(|_| random.below(colors) as u8).collect();
        Self::new(cols, &cells)
    }
}
