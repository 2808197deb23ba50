//! `idalab diagnose`.

use std::path::PathBuf;

use clap::Args;

use super::instances::note_files;
use super::interrupt::Interrupt;
use super::plan_flags::PlanFlags;
use super::progress::Progress;
use super::{Exit, Session, console};
use crate::diagnose::diagnose;
use crate::experiment::Sweep;
use crate::lab::Bench;
use crate::search::{Limits, Threads};
use crate::{Registry, Result};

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
    pub fn run(self, registry: &Registry, interrupt: &Interrupt) -> Result<Exit> {
        let sweep = Sweep::new(&self.flags.plan(registry)?, &Progress::default())?;
        sweep.sets.iter().for_each(|set| note_files(set.files()));
        let folder =
            self.out.unwrap_or_else(|| format!("{}-diagnosis", sweep.default_folder().display()).into());
        let (search, progress) = (&self.flags.search, Progress::default());
        let threads = &Threads::new(search.threads());
        let limits = &Limits { cancel: interrupt.cancel.clone(), ..sweep.plan.limits.clone() };
        let bench = Bench { limits, threads, cpu: search.cpu(), watcher: &progress };
        let diagnosis = diagnose(&sweep, &folder, self.paper, bench)?;
        drop(progress);
        Session::conclude(&folder, diagnosis.verdict);
        console::offer(diagnosis.text)?;
        console::note(format!("{} has the CSV files, report.html and plots/*.svg.", folder.display()));
        Ok(if diagnosis.has_overestimate { Exit::Failed } else { Exit::Done })
    }
}
