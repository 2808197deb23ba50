//! `idalab generate`.

use clap::Args;

use super::{Exit, console};
use crate::Result;
use crate::experiment::values::{self, Size};
use crate::flood::formats::{Format, write_random};

/// Print random boards: the same that a sweep with this seed runs
#[derive(Args)]
#[command(
    after_help = "Example:\n  idalab generate --size 12x16 --colors 6 --boards 100 --seed 7 > boards.txt"
)]
pub(super) struct Generate {
    /// A side, or ROWSxCOLS
    #[arg(long, default_value = "14")]
    size: Size,
    /// Colours to draw each cell from
    #[arg(long, alias = "colours", value_name = "N", default_value = "6", value_parser = values::colors)]
    colors: usize,
    /// How many boards
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::boards)]
    boards: u64,
    /// Gives the same boards on every machine and in every release
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::whole::<u64>)]
    seed: u64,
    /// hdu, compact, grid, sized, origin or tatham
    #[arg(long, value_name = "F", default_value = "grid")]
    format: Format,
}

impl Generate {
    pub fn run(self) -> Result<Exit> {
        let Self { size: Size(rows, cols), colors, boards, seed, format } = self;
        console::print(write_random((rows, cols), colors, seed, boards, format)?)?;
        Ok(Exit::Done)
    }
}
