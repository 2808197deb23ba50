//! `idalab generate`.

use std::str::FromStr;

use clap::Args;

use super::{Exit, console};
use crate::experiment::values::{self, Size};
use crate::flood::formats::{Format, objection_of_game, write_99problems, write_random};
use crate::{Error, Result};

/// What to write: a format as it is read, or the strict form of `sized`.
#[derive(Clone, Copy)]
enum Output {
    Format(Format),
    NinetyNineProblems,
}

impl FromStr for Output {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("99problems") {
            return Ok(Self::NinetyNineProblems);
        }
        text.parse().map(Self::Format)
    }
}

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
    /// hdu, compact, grid, sized, origin, tatham, or 99problems (sized, with the cells on one line and colours from 1)
    #[arg(long, value_name = "F", default_value = "grid")]
    format: Output,
}

impl Generate {
    pub fn run(self) -> Result<Exit> {
        let Self { size: Size(rows, cols), colors, boards, seed, format } = self;
        let shape = (rows, cols);
        let text = match format {
            Output::Format(format) => write_random(shape, colors, seed, boards, format)?,
            Output::NinetyNineProblems => write_99problems(shape, colors, seed, boards)?,
        };
        if let (Output::Format(Format::Tatham), Some(reason)) = (format, objection_of_game(shape, colors)) {
            console::note(format!("warning: Simon Tatham's Flood will reject these IDs: {reason}."));
        }
        if matches!(format, Output::NinetyNineProblems) && boards > 1 {
            console::note(
                "warning: a 99problems file holds one board, so other programs may read only the first.",
            );
        }
        console::print(text)?;
        Ok(Exit::Done)
    }
}
