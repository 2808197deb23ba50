//! A sweep, in three steps: plan it, run it, and report on it.

use std::path::{Path, PathBuf};

use super::{Budget, Caller, Findings, Look, PlanOptions, dry_run};
use crate::experiment::folder::{SetDesign, conclude_redo};
use crate::experiment::results::Results;
use crate::experiment::{Plan, Settings, Sweep};
use crate::report::Options;
use crate::words::counted;
use crate::{Error, Result, grid};

#[derive(Clone, Default)]
pub struct SweepOptions {
    pub plan: PlanOptions,
    pub out: Option<PathBuf>,
    /// As `I/N`.
    pub shard: Option<String>,
    pub repeat: Option<usize>,
    pub redo: Vec<String>,
    pub keep: Vec<String>,
    pub estimate: bool,
    pub count: bool,
    pub run_solvers: bool,
    pub look: Look,
}

/// A sweep whose options have been checked, and whose files have been read.
pub struct Planned<'a> {
    caller: Caller<'a>,
    sweep: Sweep,
    folder: PathBuf,
    settings: Settings,
    budget: Budget,
    look: Options,
    results: Option<Results>,
}

impl SweepOptions {
    /// The plan that was named, or else the folder's own, or else the built-in one.
    fn chosen_plan(&self, caller: Caller) -> Result<Plan> {
        if let Some(folder) = &self.out
            && let Some(stored) = self.plan.stored_plan(folder, caller)?
        {
            return Ok(stored);
        }
        let mut plan = self.plan.plan(caller)?;
        // A built-in plan keeps its name only while no option changes the work.
        let changes_repeat = self.repeat.is_some_and(|asked| asked != plan.repeat);
        plan.name.take_if(|_| self.plan.plan.is_none() && changes_repeat);
        match plan.name.as_ref().filter(|_| self.out.is_none()) {
            Some(name) => {
                Ok(self.plan.stored_plan(&Path::new("reports").join(name), caller)?.unwrap_or(plan))
            }
            None => Ok(plan),
        }
    }
}

impl<'a> Caller<'a> {
    pub fn plan_sweep(self, options: SweepOptions) -> Result<Planned<'a>> {
        let (look, budget) = (options.look.options()?, options.plan.budget);
        let shard =
            options.shard.as_deref().map(str::parse).transpose().map_err(|it: Error| it.within("--shard"))?;
        let mut plan = options.chosen_plan(self)?;
        plan.repeat = options.repeat.unwrap_or(plan.repeat);
        plan.estimate |= options.estimate;
        plan.count |= options.count;
        let sweep = self.open_plan(&plan)?;
        let (folder, design) = (options.out.unwrap_or_else(|| sweep.default_folder()), &sweep.design);
        let frogs =
            (!design.frogs.is_empty()).then(|| format!(", {}", counted(design.frogs.len(), "frog puzzle")));
        let has_own = |has: fn(&SetDesign) -> bool| design.sets.iter().any(has);
        self.watcher.note(&format!(
            "{}: {} × {}{}{}; node limit {}, time limit {}{}",
            folder.display(),
            counted(design.boards(), &design.domain.noun),
            if has_own(|set| set.variants.is_some()) { "up to " } else { "" },
            counted(design.variants.len(), "variant"),
            frogs.unwrap_or_default(),
            design.node_limit,
            design.time_limit,
            if has_own(|set| set.node_limit.is_some() || set.time_limit.is_some()) {
                ", or a set's own"
            } else {
                ""
            },
        ));
        let settings = Settings {
            threads: budget.threads(),
            parallel: budget.parallel,
            cancel: self.cancel.clone(),
            run_solvers: options.run_solvers,
            redo: grid::variants(&options.redo).map_err(|error| error.within("--redo"))?,
            keep: grid::variants(&options.keep).map_err(|error| error.within("--keep"))?,
            shard,
            cpu: budget.cpu(),
        };
        Ok(Planned { caller: self, sweep, folder, settings, budget, look, results: None })
    }
}

impl Planned<'_> {
    /// The runs with their predicted nodes and time, laid out for people. It writes nothing.
    pub fn dry_run(&self) -> Result<String> {
        let shards = self.settings.shard.map_or(1, |shard| shard.count);
        self.budget.with_bench(&self.sweep.plan.limits, self.caller, |bench| {
            dry_run::predict(&self.sweep, shards, bench)
        })
    }

    pub fn run(&mut self) -> Result<()> {
        let outcome = self.sweep.run(&self.folder, &self.settings, self.caller.watcher);
        if let Err(Error::Interrupted | Error::Io { .. }) = outcome {
            self.caller.watcher.note("The finished runs are kept. The same command resumes the sweep.");
        }
        outcome.map(|(_, results)| self.results = Some(results))
    }

    /// Nothing for a shard, or before it has run.
    pub fn report(self) -> Result<Option<Findings>> {
        if let Some(shard) = self.settings.shard {
            let folder = self.folder.display();
            self.caller
                .watcher
                .note(&format!("Shard {shard} is done. When all are, run `idalab merge` on {folder}."));
            return Ok(None);
        }
        let Some(results) = self.results else { return Ok(None) };
        let findings = self.caller.report_on(results, self.look, self.settings.threads)?;
        conclude_redo(&self.folder).map(|()| Some(findings))
    }
}
