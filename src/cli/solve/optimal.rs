//! Counting the optimal solutions of an instance, and listing some.

use clap::{ArgGroup, Args};
use num_bigint::BigUint;

use crate::error::refuse;
use crate::lab::OptimalSolutions;
use crate::search::ways::{LARGEST_SAMPLE, sample_below};
use crate::values::whole;
use crate::words::grouped;
use crate::{Error, Result};

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Every optimal solution", group = ArgGroup::new("selection").conflicts_with("show"))]
pub(super) struct OptimalOptions {
    /// Count the optimal solutions
    #[arg(long)]
    count: bool,
    /// List them all, one a line, with an empty line between instances
    #[arg(long, group = "selection")]
    all: bool,
    /// List the first N
    #[arg(long, value_name = "N", group = "selection", value_parser = whole::<u64>)]
    first: Option<u64>,
    /// List N distinct ones, chosen uniformly, in the order of the full list
    #[arg(long, value_name = "N", group = "selection", value_parser = whole::<u64>)]
    sample: Option<u64>,
    /// The seed of the sample [default: 1]
    #[arg(long, value_name = "S", requires = "sample", value_parser = whole::<u64>)]
    seed: Option<u64>,
}

impl OptimalOptions {
    pub fn lists(self) -> bool {
        self.all || self.first.is_some() || self.sample.is_some()
    }

    pub fn counts(self) -> bool {
        self.count || self.lists()
    }

    pub fn check(self, output: super::Output) -> Result<()> {
        use super::Output::{Csv, Moves, Text};
        match output {
            _ if self.sample > Some(LARGEST_SAMPLE) => {
                refuse!("--sample is past the limit of {}", grouped(LARGEST_SAMPLE))
            }
            Text => Ok(()),
            _ if self.lists() && output != Moves => {
                refuse!("--all, --first and --sample print moves, so they go with no other --output")
            }
            _ if self.count && !self.lists() && output != Csv => {
                refuse!("--count goes with --output text or csv")
            }
            _ => Ok(()),
        }
    }

    /// Gives `print` the lines of the chosen solutions, some at a time, since they may be past counting.
    pub fn list(
        self,
        solutions: &OptimalSolutions,
        is_interrupted: &dyn Fn() -> bool,
        print: &dyn Fn(&[u8]) -> Result<()>,
    ) -> Result<()> {
        const LINES_AT_ONCE: usize = 1024;
        let end =
            self.first.map_or(solutions.total.clone(), |first| solutions.total.clone().min(first.into()));
        let mut numbers: Box<dyn Iterator<Item = BigUint>> = match self.sample {
            Some(count) => Box::new(sample_below(&end, count, self.seed.unwrap_or(1)).into_iter()),
            None => Box::new((0u64..).map(BigUint::from).take_while(|number| *number < end)),
        };
        while !is_interrupted() {
            let lines = numbers
                .by_ref()
                .take(LINES_AT_ONCE)
                .filter_map(|number| Some((solutions.get)(&number)? + "\n"));
            match String::from_iter(lines) {
                text if text.is_empty() => return Ok(()),
                text => print(text.as_bytes())?,
            }
        }
        Err(Error::Interrupted)
    }
}
