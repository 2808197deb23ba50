//! `idalab sweep`.

use std::path::PathBuf;

use clap::Args;

use super::look::LookOptions;
use super::plan_flags::PlanFlags;
use super::{Context, Exit};
use crate::calls::SweepOptions;
use crate::{Result, values};

/// Run variants on many instances, write CSV and plots, and compare them
///
/// Flags override the plan, or else the domain's built-in one, where --size, --colors and --input also drop its
/// frog puzzles, and --variants its node limit and estimates. The same command resumes a sweep
/// that was stopped. On a folder that exists, flags change the folder's own plan, and what is out of date is run again.
#[derive(Args)]
#[command(after_help = "Examples:
  idalab sweep
  idalab sweep --size 10 --boards 50 --variants deadlines,layers --out reports/duel
  idalab sweep --domain tiles --size 3 --variants manhattan,manhattan+astar
  idalab sweep --input boards.txt --variants layers+table,best
  idalab sweep --size 14 --variants colors,layers --node-limit 1e5 --estimate
  idalab sweep plan.toml --redo theirs
  idalab sweep plan.toml --dry-run
  idalab sweep plan.toml --shard 0/4")]
pub(super) struct Sweep {
    /// The results folder [default: reports/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Run only share I, from 0, of N; `idalab merge` joins the shares
    #[arg(long, value_name = "I/N")]
    shard: Option<String>,
    /// Time each run N times, by turns with the other variants, and keep the median
    #[arg(long, value_name = "N", value_parser = values::repeats)]
    repeat: Option<usize>,
    /// Run these variants afresh, and keep their old rows as V@1, then V@2
    #[arg(long, value_name = "V,V")]
    redo: Vec<String>,
    /// Keep the stored rows of these variants, since what has changed does not touch them
    #[arg(long, value_name = "V,V")]
    keep: Vec<String>,
    /// Also estimate each run's nodes before its last iteration, by sampling, whether it finishes or not
    #[arg(long)]
    estimate: bool,
    /// Also count each instance's optimal solutions, outside the runs' time
    #[arg(long)]
    count: bool,
    /// Print the runs and their predicted nodes and time, from a sample, and write no folder
    #[arg(long)]
    dry_run: bool,
    /// Let the plan's [[solvers]] start other programs
    #[arg(long)]
    run_solvers: bool,
    #[command(flatten)]
    flags: PlanFlags,
    #[command(flatten)]
    look: LookOptions,
}

impl Sweep {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let Self { out, shard, repeat, redo, keep, estimate, count, dry_run, run_solvers, flags, look } =
            self;
        let (plan, look) = (flags.options(), look.look());
        let options =
            SweepOptions { plan, out, shard, repeat, redo, keep, estimate, count, run_solvers, look };
        let mut sweep = context.caller().plan_sweep(options)?;
        if dry_run {
            return context.print(sweep.dry_run()?).map(|()| Exit::Done);
        }
        context.interrupt.deferred(|| sweep.run())?;
        sweep.report()?.map_or(Ok(Exit::Done), |findings| context.conclude(findings))
    }
}
