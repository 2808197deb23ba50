//! `idalab report` and `idalab merge`.

use std::path::PathBuf;

use clap::Args;

use super::look::LookOptions;
use super::{Context, Exit};
use crate::Result;
use crate::calls::ReportOptions;

/// Write the statistics, plots and page of one sweep or of several, also while they are unfinished
///
/// Runs are paired by instance. No option changes a folder's measurements.
#[derive(Args)]
#[command(after_help = "Examples:
  idalab report reports/default --baseline colors
  idalab report reports/default --variants colors,layers --sets 7x7c6,8x8c6 --paper --out figures
  idalab report reports/ours reports/theirs --metric seconds --out reports/both")]
pub(super) struct Report {
    /// The sweeps' folders
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Where to write [default: the folder itself, or reports/A+B for the folders A and B]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Only these variants, in this order; V@1 is what `sweep --redo V` kept
    #[arg(long, alias = "variant", value_name = "V,V")]
    variants: Vec<String>,
    /// Only these sets, in this order
    #[arg(long, alias = "set", value_name = "S,S")]
    sets: Vec<String>,
    /// The variant to compare the others with [default: the plan's, or else the first]
    #[arg(long, value_name = "V")]
    baseline: Option<String>,
    #[command(flatten)]
    look: LookOptions,
}

impl Report {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let Self { folders, out, variants, sets, baseline, look } = self;
        let options = ReportOptions { folders, out, variants, sets, baseline, look: look.look() };
        context.conclude(context.caller().report(options)?)
    }
}

/// Join the shards of a sweep, and write its report
#[derive(Args)]
#[command(after_help = "Example:\n  idalab merge reports/ablation")]
pub(super) struct Merge {
    /// The folder that the shards wrote to
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Merge {
    pub fn run(self, context: &Context) -> Result<Exit> {
        context.conclude(context.caller().merge(&self.folder)?)
    }
}
