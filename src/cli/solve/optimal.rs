//! The flags that count the optimal solutions of an instance, and list some.

use clap::{ArgGroup, Args};

use super::answer::Output;
use crate::Result;
use crate::calls::Selection;
use crate::error::refuse;
use crate::values::whole;

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Every optimal solution", group = ArgGroup::new("selection").conflicts_with("show"))]
pub(super) struct OptimalOptions {
    /// Count the optimal solutions
    #[arg(long)]
    pub count: bool,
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
    pub fn selection(self, output: Output) -> Result<Option<Selection>> {
        match (Selection::of(self.all, self.first, self.sample, self.seed)?, output) {
            (Some(_), output) if output != Output::Text && output != Output::Moves => {
                refuse!("--all, --first and --sample print moves, so they go with no other --output")
            }
            (None, output) if self.count && output != Output::Text && output != Output::Csv => {
                refuse!("--count goes with --output text or csv")
            }
            (selection, _) => Ok(selection),
        }
    }
}
