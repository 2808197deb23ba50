//! Runs what a folder still lacks.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::counts::Counts;
use super::design::{Design, LeftOut, RETIRED_MARK};
use super::estimates::Estimates;
use super::filling::fill;
use super::folder::{Done, Folder};
use super::format_1::InstanceHashes;
use super::frogs::{self, FrogJob};
use super::journal::Appender;
use super::manifest::{Manifest, Sitting};
use super::outside::Solver;
use super::plan::Plan;
use super::results::Results;
use super::schedule::Schedule;
use super::sets::InstanceSet;
use super::settings::Settings;
use super::shard::Shard;
use super::{keeper, runs_journal};
use crate::error::refuse;
use crate::lab::{Bench, Variant, VariantFacts, Watcher};
use crate::search::{Limits, Threads};
use crate::words::{counted, grouped};
use crate::{Error, Result};

/// The report compares variants in pairs.
const MOST_VARIANTS: usize = 1000;
const LONGEST_FOLDER_NAME: usize = 60;

/// What a sweep did, counted in runs and frog puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Swept {
    /// Those that the folder held already.
    pub kept: u64,
    /// Those that were run now.
    pub added: u64,
}

/// A plan whose sets are open and checked.
pub(crate) struct Sweep {
    pub plan: Plan,
    pub sets: Vec<InstanceSet>,
    pub design: Design,
}

/// How much of one process's share is done, and how much is left.
struct Share<'a> {
    runs_done: u64,
    /// By set.
    runs_left: Vec<u64>,
    frogs_done: u64,
    frogs_left: Vec<&'a FrogJob>,
}

impl Share<'_> {
    fn left(&self) -> u64 {
        self.runs_left.iter().sum::<u64>() + self.frogs_left.len() as u64
    }
}

fn facts_of(variant: &Variant) -> VariantFacts {
    VariantFacts { files: variant.engine().map(Solver::files).unwrap_or_default(), ..variant.facts.clone() }
}

fn design_of(plan: &Plan, sets: &[InstanceSet]) -> Design {
    Design {
        name: plan.name.clone(),
        variants: plan.variants.iter().map(|variant| variant.spelling.clone()).collect(),
        baseline: plan.baseline.as_ref().map(|baseline| baseline.variant.spelling.clone()),
        node_limit: plan.limits.nodes.map_or("none".into(), |nodes| nodes.to_string()),
        time_limit: plan
            .limits
            .time
            .map_or("none".into(), |time| humantime::format_duration(time).to_string()),
        memory: plan.limits.memory,
        custom: plan.variants.iter().flat_map(|variant| variant.fingerprints.clone()).collect(),
        sets: sets.iter().map(InstanceSet::design).collect(),
        frogs: plan.frogs.iter().map(FrogJob::design).collect(),
        repeat: Some(plan.repeat).filter(|&repeat| repeat > 1),
        domain: plan.lab.about().facts,
        facts: plan.variants.iter().map(|variant| (variant.spelling.clone(), facts_of(variant))).collect(),
        left_out: LeftOut::default(),
        labels: plan.labels.clone(),
    }
}

impl Sweep {
    pub fn new(plan: &Plan) -> Result<Self> {
        let mut plan = Plan { frogs: frogs::distinct(&plan.frogs), ..plan.clone() };
        let mut spellings = HashSet::new();
        plan.variants.retain(|variant| spellings.insert(variant.spelling.clone()));
        if plan.groups.is_empty() && plan.frogs.is_empty() {
            refuse!("the plan has no [[sets]] of instances and no [[frogs]]");
        }
        if !plan.groups.is_empty() && plan.variants.is_empty() {
            refuse!("the plan has instances but no `variants` to run on them");
        }
        if plan.variants.len() > MOST_VARIANTS {
            refuse!("the plan is past the limit of {} variants", grouped(MOST_VARIANTS));
        }
        if let Some(baseline) =
            plan.baseline.as_ref().filter(|baseline| !spellings.contains(&baseline.variant.spelling))
        {
            refuse!(
                "{}: the baseline `{}` is not one of the variants",
                baseline.named_by,
                baseline.variant.spelling
            );
        }
        let searches_frogs = plan.lab.about().facts.name == frogs::DOMAIN && !plan.variants.is_empty();
        let written = plan.frogs.iter().filter(|_| searches_frogs).map(FrogJob::as_instance);
        let sets = InstanceSet::open_all(&plan.lab, &plan.groups, written.collect())?;
        plan.groups = sets.iter().filter_map(InstanceSet::as_group).collect();
        Ok(Self { design: design_of(&plan, &sets), plan, sets })
    }

    /// `reports/` and the plan's name, or else a name that its content decides.
    pub fn default_folder(&self) -> PathBuf {
        let is_plain = |c: char| c.is_alphanumeric() || "-_ .".contains(c);
        let name = String::from_iter(
            self.design.name.iter().flat_map(|name| name.chars()).take(LONGEST_FOLDER_NAME),
        );
        let name = name.replace(|c| !is_plain(c), "_").trim_matches(['.', ' ']).to_owned();
        if !name.is_empty() {
            return Path::new("reports").join(name);
        }
        // `best` is hashed as it was first spelled, so that a command keeps its folder in every release.
        let first_best = self.plan.lab.about().former_bests.into_iter().next();
        let spelling = |variant: &Variant| {
            first_best.clone().filter(|_| variant.is_best).unwrap_or_else(|| variant.spelling.clone())
        };
        let variants = self.plan.variants.iter().map(spelling).collect();
        Path::new("reports").join(Design { variants, ..self.design.clone() }.content_name())
    }

    /// Lets `best` go on meaning what it did when the folder was begun.
    fn keep_former_best(&mut self, root: &Path, watcher: &dyn Watcher) -> Result<()> {
        let Some(Manifest { design: old, .. }) = Manifest::read(root)? else { return Ok(()) };
        let (former, current) = (&old.domain.best, &self.design.domain.best);
        let has_rows = |spelling: &str| {
            old.all_variants().any(|variant| variant.split(RETIRED_MARK).next() == Some(spelling))
        };
        let continues = has_rows(former) && !has_rows(current) && !self.design.variants.contains(former);
        if !continues
            || old.domain.name != self.design.domain.name
            || !self.plan.variants.iter().any(|variant| variant.is_best)
        {
            return Ok(());
        }
        watcher.note(&format!(
            "In this folder `best` stays {former}. Today's is {current}; name that to add it."
        ));
        let former_variant = self.plan.lab.variant(former)?;
        let baseline = self.plan.baseline.iter_mut().map(|baseline| &mut baseline.variant);
        for variant in
            self.plan.variants.iter_mut().chain(baseline).filter(|variant| variant.spelling == *current)
        {
            *variant = former_variant.clone();
        }
        self.design = design_of(&self.plan, &self.sets);
        self.design.domain.best.clone_from(former);
        Ok(())
    }

    /// The other programs among the variants.
    pub fn solvers(&self) -> impl Iterator<Item = &Solver> {
        self.plan.variants.iter().filter_map(Variant::engine)
    }

    /// A plan may come from anyone, so its commands run only with consent.
    pub fn check_consent(&self, may_run_solvers: bool) -> Result<()> {
        let commands =
            Vec::from_iter(self.solvers().map(|solver| format!("{}: {:?}", solver.name, solver.command)));
        if !may_run_solvers && !commands.is_empty() {
            refuse!(
                "the plan would start other programs; if you trust it, add --run-solvers\n  {}",
                commands.join("\n  ")
            );
        }
        Ok(())
    }

    /// Builds what the variants need, and refuses one that cannot run, before any folder is touched.
    pub fn prepare(&self, bench: Bench) -> Result<()> {
        let needy = Vec::from_iter(self.plan.variants.iter().filter(|variant| variant.needs_preparing()));
        for set in self.sets.iter().filter(|_| !needy.is_empty() || self.solvers().next().is_some()) {
            for (_, instance) in set.samples()? {
                needy.iter().try_for_each(|variant| instance.prepare(variant, bench))?;
                self.solvers().try_for_each(|solver| solver.check_fit(&*instance))?;
            }
        }
        if self.plan.estimate && self.plan.variants.iter().any(Variant::is_plain_ida_star) {
            self.sets
                .iter()
                .try_for_each(InstanceSet::check_sampling)
                .map_err(|error| error.within("--estimate"))?;
        }
        self.plan.frogs.iter().try_for_each(|job| job.check_size(bench))
    }

    /// Also returns the rows, which it has read back to check them.
    pub fn run(
        &mut self,
        root: &Path,
        settings: &Settings,
        watcher: &dyn Watcher,
    ) -> Result<(Swept, Results)> {
        self.check_consent(settings.run_solvers)?;
        self.keep_former_best(root, watcher)?;
        let (limits, plan) =
            (&Limits { cancel: settings.cancel.clone(), ..self.plan.limits.clone() }, self.plan.to_toml()?);
        let bench = Bench { limits, threads: &Threads::new(settings.threads), cpu: settings.cpu, watcher };
        self.prepare(bench)?;
        self.meet_stored_rows(root, &settings.redo, bench)?;

        if Manifest::read(root)?.is_some_and(|old| old.design.repeats() < self.design.repeats()) {
            watcher.note("`repeat` is raised, so the finished runs lose their rows and are timed afresh.");
        }

        let (mut folder, done) = Folder::open(root, &self.design, &self.sets, &plan, settings.shard)?;
        let design = folder.manifest.design.clone();
        let (order, shard) = (design.order(), settings.shard.unwrap_or(Shard::WHOLE));
        let share = self.share(&design, shard, &done);
        self.note_resuming(&share, &folder.manifest, settings, watcher);
        if share.left() > 0 {
            let is_due = &|place| {
                order.shard_of(place, shard.count) == shard && done.runs.binary_search(&place).is_err()
            };
            self.sit(&mut folder, settings, |runs, frogs| {
                let (domain, variants, repeat) = (&design.domain, &self.plan.variants, self.plan.repeat);
                watcher.start("runs", &share.runs_left);
                Schedule {
                    domain,
                    sets: &self.sets,
                    variants,
                    order,
                    is_due,
                    repeat,
                    limits,
                    settings,
                    journal: runs,
                    watcher,
                }
                .run()?;
                share.frogs_left.iter().try_for_each(|job| job.run(frogs, bench))
            })?;
            let mut now_done = folder.consolidate(&InstanceHashes::new(root, &design, &self.sets))?;
            if settings.shard.is_some() {
                now_done.include(done);
            }
            if self.share(&design, shard, &now_done).left() > 0 {
                let folder = folder.path.display();
                return Err(Error::Check(format!(
                    "{folder} lost rows while the sweep ran; the same command runs them again"
                )));
            }
        }
        if self.plan.estimate {
            let estimates =
                Estimates { variants: &self.plan.variants, best: &self.plan.lab.variant("best")? };
            if let Some(note) = estimates.note_on_others() {
                bench.watcher.note(&note);
            }
            fill(&estimates, &self.sets, &mut folder, bench)?;
        }
        if self.plan.count {
            fill(&Counts { best: &self.plan.lab.variant("best")? }, &self.sets, &mut folder, bench)?;
        }
        let results = Results::read(&folder.path)?;
        results.check_agreement()?;
        Ok((Swept { kept: share.runs_done + share.frogs_done, added: share.left() }, results))
    }

    fn share(&self, design: &Design, shard: Shard, done: &Done) -> Share<'_> {
        let (order, mut places) = (design.order(), design.order().planned());
        let mut share = Share { runs_done: 0, runs_left: Vec::new(), frogs_done: 0, frogs_left: Vec::new() };
        for set in &self.sets {
            let runs = places.by_ref().take(set.count as usize * design.variants.len());
            let own_runs = runs.filter(|&place| order.shard_of(place, shard.count) == shard);
            let mut left = 0;
            for place in own_runs {
                match done.runs.binary_search(&place) {
                    Ok(_) => share.runs_done += 1,
                    Err(_) => left += 1,
                }
            }
            share.runs_left.push(left);
        }
        for (job, place) in
            self.plan.frogs.iter().zip(0..).filter(|(_, place)| place % shard.count == shard.index)
        {
            match done.frogs.binary_search(&place) {
                Ok(_) => share.frogs_done += 1,
                Err(_) => share.frogs_left.push(job),
            }
        }
        share
    }

    fn note_resuming(&self, share: &Share, manifest: &Manifest, settings: &Settings, watcher: &dyn Watcher) {
        if share.runs_done + share.frogs_done == 0 {
            return;
        }
        let progress = |done, left, what| {
            (done + left > 0).then(|| format!("{} done, {} left", counted(done, what), grouped(left)))
        };
        let runs = progress(share.runs_done, share.runs_left.iter().sum(), "run");
        let frogs = progress(share.frogs_done, share.frogs_left.len() as u64, "frog puzzle");
        watcher.note(&format!("Resuming: {}.", Vec::from_iter(runs.into_iter().chain(frogs)).join("; ")));

        let now = Sitting::starting(settings);
        if let Some(other) =
            manifest.sittings.iter().find(|old| (old.threads, &old.parallel) != (now.threads, &now.parallel))
        {
            watcher.note(&format!(
                "The finished runs keep their times, taken on {} under `{}`. To compare thread counts, make them variants, as in V+threads=1,V+threads=2.",
                counted(other.threads, "thread"),
                other.parallel
            ));
        }
    }

    /// Records this process in the manifest, and gives `work` the journals of runs and of frogs.
    fn sit(
        &self,
        folder: &mut Folder,
        settings: &Settings,
        work: impl FnOnce(&Appender, &Appender) -> Result<()>,
    ) -> Result<()> {
        let started = Instant::now();
        folder.manifest.sittings.push(Sitting::starting(settings));
        folder.write_manifest()?;
        let journals = [
            Appender::open(&runs_journal::LAYOUT, &folder.path)?,
            Appender::open(&frogs::LAYOUT, &folder.path)?,
        ];
        let outcome =
            keeper::guard(folder, &journals, &settings.cancel, || work(&journals[0], &journals[1]))?;
        if let Some(sitting) = folder.manifest.sittings.last_mut() {
            sitting.seconds = Some(started.elapsed().as_millis() as f64 / 1000.0);
        }
        outcome.and(folder.write_manifest())
    }
}
