//! `idalab generate`.

use std::ops::RangeInclusive;

use clap::Args;

use super::instances::{DomainOptions, Setting, given};
use super::{Exit, console};
use crate::error::refuse;
use crate::flood::formats::{Format, objection_of_game, write_99problems, write_random};
use crate::flood::lab::{DEFAULT_COLORS, read_colors, read_size};
use crate::lab::{AnyLab, Options};
use crate::registry::DEFAULT_DOMAIN;
use crate::text::MAX_FILE_BYTES;
use crate::{Registry, Result, values};

const DEFAULT_BOARD_SIZE: &str = "14";

/// Print random instances: the same that a sweep with this seed runs
#[derive(Args)]
#[command(after_help = "Examples:
  idalab generate --size 12x16 --colors 6 --boards 100 --seed 7 > boards.txt
  idalab generate --size 10 --board 37
  idalab generate --domain pancakes --size 20 --boards 5")]
pub(super) struct Generate {
    /// A side or ROWSxCOLS, or what else the domain counts [default: 14 for flood]
    #[arg(long)]
    size: Option<String>,
    /// Colours to draw each cell from [default: 6]
    #[arg(long, alias = "colours", value_name = "N")]
    colors: Option<String>,
    /// How many instances
    #[arg(long, alias = "instances", value_name = "N", default_value = "1", value_parser = values::boards)]
    boards: u64,
    /// Only the instance with this number, as in the `board` column of a sweep
    #[arg(long, value_name = "N", value_parser = values::boards)]
    board: Option<u64>,
    /// Gives the same instances on every machine and in every release
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::whole::<u64>)]
    seed: u64,
    /// For flood: hdu, compact, grid, sized, origin, tatham, or 99problems (sized, with the cells on one
    /// line and colours from 1) [default: grid]
    #[arg(long, value_name = "F")]
    format: Option<String>,
    #[command(flatten)]
    domain: DomainOptions,
}

impl Generate {
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        let lab = self.domain.lab(registry)?;
        let is_flood = lab.about().facts.name == DEFAULT_DOMAIN;
        let default_size = if is_flood { Some(DEFAULT_BOARD_SIZE.into()) } else { lab.about().default_size };
        let other_format = self.format.clone().filter(|_| !is_flood);
        let flags = [
            ("size", &self.size.clone().or(default_size)),
            ("colors", &self.colors),
            ("format", &other_format),
        ];
        let mut settings = given(&lab, &flags)?;
        settings.extend(self.domain.settings(&lab)?);
        let (options, numbers) =
            (Setting::into_options(settings)?, self.board.map_or(1..=self.boards, |number| number..=number));
        console::print(if is_flood {
            self.boards(&options, numbers)
        } else {
            self.instances(&lab, &options, numbers)
        }?)?;
        Ok(Exit::Done)
    }

    fn instances(&self, lab: &AnyLab, options: &Options, numbers: RangeInclusive<u64>) -> Result<String> {
        let (kind, mut text) = (lab.supply.random(options, self.seed)?, String::new());
        if let Some(most) = kind.most.filter(|most| most < numbers.end()) {
            refuse!("this domain has only {most} instance of each size");
        }
        let count = numbers.end() - numbers.start() + 1;
        for (number, made) in numbers.zip(1..) {
            let instance = (kind.make)(number)?;
            text.extend((made == 1).then(|| instance.header()));
            text += &instance.for_solver(None)?.text;
            if (text.len() as u64).saturating_mul(count) / made > MAX_FILE_BYTES {
                refuse!("--boards {count} would pass the limit of {} MiB for a file", MAX_FILE_BYTES >> 20);
            }
        }
        Ok(text)
    }

    fn boards(&self, options: &Options, numbers: RangeInclusive<u64>) -> Result<String> {
        let shape = read_size(options.get("size").unwrap_or_default())?;
        let colors = options.get("colors").map_or(Ok(DEFAULT_COLORS), read_colors)?;
        let format = self.format.as_deref().unwrap_or("grid");
        if format.eq_ignore_ascii_case("99problems") {
            if numbers.end() > numbers.start() {
                console::note(
                    "warning: a 99problems file holds one board, so other programs may read only the first.",
                );
            }
            return write_99problems(shape, colors, self.seed, numbers);
        }
        let format: Format = format.parse().map_err(|error: crate::Error| error.within("--format"))?;
        if let (Format::Tatham, Some(reason)) = (format, objection_of_game(shape, colors)) {
            console::note(format!("warning: Simon Tatham's Flood will reject these IDs: {reason}."));
        }
        write_random(shape, colors, self.seed, numbers, format)
    }
}
