//! `idalab sweep`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::instances::note_files;
use super::interrupt::Interrupt;
use super::look::LookOptions;
use super::plan_flags::PlanFlags;
use super::progress::Progress;
use super::{Exit, console, dry_run, report};
use crate::experiment::folder::{Shard, conclude_redo};
use crate::experiment::{self, Plan, Settings};
use crate::words::{counted, split_outside_brackets};
use crate::{Error, Registry, Result, values};

/// Run variants on many instances, write CSV and plots, and compare them
///
/// With no plan and no flag it runs a tour of the domain. Flags override the plan, or else a built-in one, where --size, --colors and
/// --input also drop its frog puzzles, and --variants its node limit. The same command resumes a sweep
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
    shard: Option<Shard>,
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
    /// The plan that was named, or else the folder's own, or else a built-in one.
    fn plan(&self, registry: &Registry) -> Result<Plan> {
        if let Some(folder) = &self.out
            && let Some(stored) = self.flags.stored_plan(folder, registry)?
        {
            return Ok(stored);
        }
        let mut plan = self.flags.plan(registry)?;
        if self.flags.has_plan() {
            return Ok(plan);
        }
        // A built-in plan keeps its name only while no flag changes the work.
        let repeat = plan.repeat;
        plan.name.take_if(|_| self.repeat.is_some_and(|asked| asked != repeat));
        let Some(name) = &plan.name else { return Ok(plan) };
        if self.out.is_none()
            && let Some(stored) = self.flags.stored_plan(&Path::new("reports").join(name), registry)?
        {
            return Ok(stored);
        }
        match plan.lab.about().first_run {
            Some(toml) => Ok(Plan { baseline: plan.baseline, ..Plan::parse(toml, registry)? }),
            None => Ok(plan),
        }
    }

    pub fn run(self, registry: &Registry, interrupt: &Interrupt) -> Result<Exit> {
        let mut plan = self.plan(registry)?;
        plan.repeat = self.repeat.unwrap_or(plan.repeat);
        plan.estimate |= self.estimate;
        plan.count |= self.count;
        let mut sweep = experiment::Sweep::new(&plan, &Progress::default())?;
        let folder = self.out.unwrap_or_else(|| sweep.default_folder());
        sweep.sets.iter().for_each(|set| note_files(set.files()));
        let design = &sweep.design;
        let frogs =
            (!design.frogs.is_empty()).then(|| format!(", {}", counted(design.frogs.len(), "frog puzzle")));
        console::note(format!(
            "{}: {} × {}{}; node limit {}, time limit {}",
            folder.display(),
            counted(design.boards(), &design.domain.noun),
            counted(design.variants.len(), "variant"),
            frogs.unwrap_or_default(),
            design.node_limit,
            design.time_limit
        ));
        let search = &self.flags.search;
        let settings = Settings {
            threads: search.threads(),
            parallel: search.parallel(),
            cancel: interrupt.cancel.clone(),
            run_solvers: self.run_solvers,
            redo: each_of(&self.redo),
            keep: each_of(&self.keep),
            shard: self.shard,
            cpu: search.cpu(),
        };
        if self.dry_run {
            return dry_run::print(&sweep, &settings);
        }
        let outcome = interrupt.deferred(|| sweep.run(&folder, &settings, &Progress::default()));
        if let Err(Error::Interrupted | Error::Io { .. }) = outcome {
            console::note("The finished runs are kept. The same command resumes the sweep.");
        }
        let (_, results) = outcome?;
        let Some(shard) = self.shard else {
            let report = report::write(results, self.look.options(), registry, settings.threads)?;
            return conclude_redo(&folder).and_then(|()| report::print(&report));
        };
        console::note(format!(
            "Shard {shard} is done. When all are, run `idalab merge` on {}.",
            folder.display()
        ));
        Ok(Exit::Done)
    }
}

fn each_of(lists: &[String]) -> Vec<String> {
    lists.iter().flat_map(|list| split_outside_brackets(list, ',')).map(String::from).collect()
}
