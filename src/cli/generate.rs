//! `idalab generate`.

use std::ops::RangeInclusive;

use clap::Args;

use super::instances::DomainOptions;
use super::{Context, Exit, console};
use crate::calls::InstanceOptions;
use crate::error::refuse;
use crate::flood::formats::{Format, objection_of_game, write_99problems, write_random};
use crate::flood::supply::{DEFAULT_COLORS, read_colors, read_size};
use crate::lab::Options;
use crate::registry::DEFAULT_DOMAIN;
use crate::text::MAX_FILE_BYTES;
use crate::{Result, values};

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
    pub fn run(self, context: &Context) -> Result<Exit> {
        let mut options = self.domain.with(&[("size", &self.size), ("colors", &self.colors)]);
        let (lab, numbers) =
            (options.lab(context.registry)?, self.board.map_or(1..=self.boards, |number| number..=number));
        let text = if lab.name() == DEFAULT_DOMAIN {
            self.boards(&options.for_seeds(&lab)?, numbers)
        } else {
            options.settings.extend(self.format.clone().map(|format| ("format".into(), format)));
            self.instances(context, &options, numbers)
        };
        console::print(text?).map(|()| Exit::Done)
    }

    fn instances(
        &self,
        context: &Context,
        options: &InstanceOptions,
        numbers: RangeInclusive<u64>,
    ) -> Result<String> {
        let (count, mut text) = (numbers.end() - numbers.start() + 1, String::new());
        for (instance, made) in context.caller().generate(options, self.seed, numbers)?.zip(1..) {
            let instance = instance?.0;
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
