//! `idalab diagnose`.

use std::path::PathBuf;

use clap::Args;

use super::plan_flags::PlanFlags;
use super::{Context, Exit};
use crate::Result;

/// Compare heuristics with the true distances of sampled positions, and say why one wins
///
/// It takes the sets and variants of a sweep, and looks at each variant's heuristic alone. The limits
/// are those of each search for a true distance. The exit status is 1 if a heuristic overestimates
/// that is not declared inadmissible.
#[derive(Args)]
#[command(after_help = "Examples:
  idalab diagnose --size 10 --boards 20 --variants colors,deadlines,layers
  idalab diagnose --domain tiles --size 3 --variants manhattan,conflicts --out reports/why")]
pub(super) struct Diagnose {
    /// The results folder [default: reports/NAME-diagnosis]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write paper/*.tex: booktabs tables and pgfplots figures for a two-column paper
    #[arg(long)]
    paper: bool,
    #[command(flatten)]
    flags: PlanFlags,
}

impl Diagnose {
    pub fn run(self, context: &Context) -> Result<Exit> {
        context.conclude(context.caller().diagnose(&self.flags.options(), self.out, self.paper)?)
    }
}
