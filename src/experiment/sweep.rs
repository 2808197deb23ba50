//! Runs what a folder still lacks.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::changes::Inspection;
use super::checks::Checks;
use super::counts::Counts;
use super::estimates::Estimates;
use super::filling::fill;
use super::folder::{
    Change, Changes, Claim, Design, Folder, Manifest, Order, RETIRED_MARK, Request, Shard, Sitting, Writer,
    variant_of,
};
use super::format_1::InstanceHashes;
use super::frogs::{self, FrogJob};
use super::outside::{Program, program_of};
use super::pauses::Pauses;
use super::plan::{Plan, spell_nodes, spell_time};
use super::results::Results;
use super::schedule::Schedule;
use super::sets::InstanceSet;
use super::settings::Settings;
use crate::bits::Cpu;
use crate::error::refuse;
use crate::lab::{Bench, Variant, VariantFacts, Watcher};
use crate::search::{Limits, Threads};
use crate::words::{counted, grouped, quote};
use crate::{Error, Result};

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
    /// Each with its place.
    frogs_left: Vec<(u64, &'a FrogJob)>,
}

impl Share<'_> {
    fn left(&self) -> u64 {
        self.runs_left.iter().sum::<u64>() + self.frogs_left.len() as u64
    }
}

/// What a folder records of a variant. Its code and its files take a while to hash.
fn facts_of(variant: &Variant, programs: &[Program]) -> VariantFacts {
    match program_of(variant, programs) {
        Some(solver) => VariantFacts { files: solver.files(), ..variant.facts.clone() },
        None => VariantFacts { code: variant.code(), ..variant.facts.clone() },
    }
}

fn design_of(plan: &Plan, sets: &[InstanceSet]) -> Design {
    Design {
        name: plan.name.clone(),
        variants: plan.variants.iter().map(|variant| variant.spelling.clone()).collect(),
        baseline: plan.baseline.as_ref().map(|baseline| baseline.variant.spelling.clone()),
        node_limit: spell_nodes(plan.limits.nodes),
        time_limit: spell_time(plan.limits.time),
        memory: plan.limits.memory,
        sets: sets.iter().map(InstanceSet::design).collect(),
        frogs: plan.frogs.iter().map(FrogJob::design).collect(),
        repeat: Some(plan.repeat).filter(|&repeat| repeat > 1),
        domain: plan.lab.about().facts,
        facts: plan
            .variants
            .iter()
            .map(|variant| (variant.spelling.clone(), variant.facts.clone()))
            .collect(),
        left_out: Default::default(),
        editions: Default::default(),
        undecided: Default::default(),
        labels: plan.labels.clone(),
    }
}

impl Sweep {
    pub fn new(plan: &Plan, watcher: &dyn Watcher) -> Result<Self> {
        let mut plan = Plan { frogs: frogs::distinct(&plan.frogs), ..plan.clone() };
        if plan.groups.is_empty() && plan.frogs.is_empty() {
            refuse!("the plan has no [[sets]] of instances and no [[frogs]]");
        }
        if plan.variants.is_empty() && plan.groups.iter().any(|group| group.own.variants.is_none()) {
            refuse!("the plan has instances but no `variants` to run on them");
        }
        plan.gather_variants();
        let searches_frogs = plan.lab.name() == frogs::DOMAIN && !plan.variants.is_empty();
        let written = plan.frogs.iter().filter(|_| searches_frogs).map(FrogJob::as_instance);
        let written = written.collect();
        if plan.may_lose.sets {
            plan.drop_unfit_sets(watcher)?;
        }
        let mut sets = InstanceSet::open_all(&plan.lab, &plan.groups, written)?;
        plan.choose_best(&mut sets)?;
        if plan.may_lose.variants {
            let (limits, threads) = (&plan.limits.clone(), &Threads::new(1));
            plan.drop_unfit_variants(&sets, Bench { limits, threads, cpu: Cpu::detect(), watcher })?;
        }
        plan.settle(&mut sets, watcher)?;
        if let Some(baseline) =
            plan.baseline.as_ref().filter(|baseline| !plan.variants.contains(&baseline.variant))
        {
            refuse!(
                "{}: the baseline `{}` is not one of the variants",
                baseline.named_by,
                baseline.variant.spelling
            );
        }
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
        // A command keeps its folder when `best` changes its meaning.
        let spelling =
            |variant: &Variant| variant.typed_with_best.clone().unwrap_or_else(|| variant.spelling.clone());
        let variants = self.plan.variants.iter().map(spelling).collect();
        Path::new("reports").join(Design { variants, ..self.design.clone() }.content_name())
    }

    /// Lets `best` go on meaning what it did when the folder was begun.
    fn keep_former_best(&mut self, root: &Path, watcher: &dyn Watcher) -> Result<()> {
        let Some(Manifest { design: old, .. }) = Manifest::read(root)? else { return Ok(()) };
        let (former, current) = (&old.domain.best, &self.design.domain.best);
        let has_rows = |spelling: &str| old.all_variants().any(|variant| variant_of(variant) == spelling);
        let continues = has_rows(former) && !has_rows(current) && !self.design.variants.contains(former);
        if !continues
            || self.plan.lab.variant(former).is_err()
            || old.domain.name != self.design.domain.name
            || !self.plan.variants.iter().any(|variant| variant.is_best)
        {
            return Ok(());
        }
        watcher.note(&format!(
            "In this folder `best` stays {former}. Today's is {current}; name that to add it."
        ));
        self.plan.mean_by_best(former.clone(), &mut self.sets)?;
        self.plan.settle(&mut self.sets, watcher)?;
        self.design = design_of(&self.plan, &self.sets);
        Ok(())
    }

    /// The other programs among the variants.
    pub fn solvers(&self) -> impl Iterator<Item = &Program> {
        self.plan.variants.iter().filter_map(|variant| program_of(variant, &self.plan.solvers))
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
                needy.iter().filter(|it| set.own.runs(it)).try_for_each(|it| instance.prepare(it, bench))?;
                let mut solvers = self.solvers().filter(|solver| set.own.runs(&solver.variant()));
                solvers.try_for_each(|solver| solver.check_fit(&*instance))?;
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
        let limits = &Limits { cancel: settings.cancel.clone(), ..self.plan.limits.clone() };
        let bench = Bench { limits, threads: &Threads::new(settings.threads), cpu: settings.cpu, watcher };
        // Before any of it runs, since a heuristic may fill caches of its own.
        self.design.facts = self
            .plan
            .variants
            .iter()
            .map(|it| (it.spelling.clone(), facts_of(it, &self.plan.solvers)))
            .collect();
        self.prepare(bench)?;
        let folder = &mut loop {
            if let Some(folder) = self.open(root, settings, bench)? {
                break folder;
            }
        };
        let swept = self.run_what_is_due(folder, settings, bench)?;
        self.fill_in(folder, bench)?;
        if settings.shard.is_none() {
            folder.decide_on_old_rows(&[], watcher)?;
        }
        let results = Results::read(&folder.path)?;
        results.check_agreement().map(|()| (swept, results))
    }

    /// Nothing, if another shard has changed the folder in the meantime. A refusal leaves it as it was.
    fn open(&self, root: &Path, settings: &Settings, bench: Bench) -> Result<Option<Folder>> {
        let (plan, mut design) = (&self.plan.to_toml()?, self.design.clone());
        let claim = Claim::new(root, settings.shard)?;
        claim.check_fit(&design)?;
        let old = claim.stored.as_ref().map(|stored| &stored.design);
        let spell = |flag: &str, typed: &[String]| -> Result<Vec<String>> {
            let spellings =
                typed.iter().map(|typed| self.stored_spelling(typed, old).map_err(|it| it.within(flag)));
            Ok(Vec::from_iter(spellings.collect::<Result<BTreeSet<_>>>()?))
        };
        let (redo, keep) = (spell("--redo", &settings.redo)?, spell("--keep", &settings.keep)?);
        if let Some(both) = redo.iter().find(|variant| keep.contains(variant)) {
            refuse!("`{both}` is given to both --redo and --keep");
        }
        let mut found = Vec::new();
        if let Some(Manifest { design: old, redo: under_way, .. }) = &claim.stored {
            // The new rows of a redo that was cut off are checked like any others.
            let wanted =
                |it: &String| !keep.contains(it) && (!redo.contains(it) || under_way.begun.contains_key(it));
            let (sets, variants, shard) =
                (&self.sets, &self.plan.variants, settings.shard.unwrap_or(Shard::WHOLE));
            let causes =
                Inspection { claim: &claim, old, sets, variants, programs: &self.plan.solvers, shard, bench }
                    .run(&mut design, &wanted)?;
            let change =
                |(place, cause): (usize, _)| Change { variant: variants[place].spelling.clone(), cause };
            found.extend(causes.into_iter().map(change));
        }
        let whole = old.map_or_else(|| design.clone(), |old| design.clone().inherit(old));
        let hashes = InstanceHashes::new(root, &whole, &self.sets);
        claim.open(&Request {
            design: &design,
            plan,
            changes: &Changes { found, redo, keep },
            hash_of: &|set, number| hashes.get(set, number).map(String::from),
            watcher: bench.watcher,
        })
    }

    /// The spelling of a variant that is in the plan or in the folder.
    fn stored_spelling(&self, typed: &str, old: Option<&Design>) -> Result<String> {
        let is_stored = |spelling: &str| old.is_some_and(|old| old.has_variant(spelling));
        let spelling = typed.trim().to_lowercase();
        if is_stored(&spelling) && !spelling.contains(RETIRED_MARK) {
            return Ok(spelling);
        }
        let variant = self.plan.variant(typed)?;
        // `best` may mean what it did when the folder was begun.
        let spelling = if variant.is_best { self.design.domain.best.clone() } else { variant.spelling };
        if !is_stored(&spelling) && !self.design.variants.contains(&spelling) {
            refuse!("{} is neither in the plan nor in the folder", quote(typed));
        }
        Ok(spelling)
    }

    fn run_what_is_due(&self, folder: &mut Folder, settings: &Settings, bench: Bench) -> Result<Swept> {
        let (order, shard) = (&Order::of(&folder.manifest.design), settings.shard.unwrap_or(Shard::WHOLE));
        let share =
            self.share(order, shard, &|place| folder.runs.is_due(place), &|place| folder.frogs.is_due(place));
        let sitting = Sitting::starting(settings.threads, settings.parallel, settings.shard, settings.cpu);
        note_resuming(&share, &folder.manifest, &sitting, bench.watcher);
        let swept = Swept { kept: share.runs_done + share.frogs_done, added: share.left() };
        if swept.added == 0 {
            return Ok(swept);
        }
        folder.sit(sitting, &settings.cancel, &|Writer { runs, frogs }| {
            bench.watcher.start("runs", &share.runs_left);
            let is_due = |place| order.is_in_share(place, shard) && runs.standing.is_due(place);
            let schedule = |pauses: &Pauses| {
                Schedule {
                    pauses,
                    domain: &self.design.domain,
                    sets: &self.sets,
                    variants: &self.plan.variants,
                    programs: &self.plan.solvers,
                    order,
                    is_due: &is_due,
                    repeat: self.plan.repeat,
                    limits: bench.limits,
                    settings,
                    journals: runs,
                    watcher: bench.watcher,
                }
                .run()
            };
            Pauses::watch(schedule)?;
            frogs.iter().try_for_each(|frogs| {
                share.frogs_left.iter().try_for_each(|&(place, job)| job.run(frogs.at(place), bench))
            })
        })?;
        if self
            .share(order, shard, &|place| !folder.runs.has(place), &|place| !folder.frogs.has(place))
            .left()
            > 0
        {
            let folder = folder.path.display();
            return Err(Error::Check(format!(
                "{folder} lost rows while the sweep ran; the same command runs them again"
            )));
        }
        Ok(swept)
    }

    /// Adds what needs the other runs of an instance.
    fn fill_in(&self, folder: &mut Folder, bench: Bench) -> Result<()> {
        let (variants, lab) = (&self.plan.variants, &*self.plan.lab);
        if variants.iter().any(|variant| variant.is_doubted) {
            fill(&Checks { variants, lab }, &self.sets, folder, bench)?;
        }
        if self.plan.estimate {
            let estimates = Estimates { variants, lab };
            estimates.note_on_others().iter().for_each(|note| bench.watcher.note(note));
            fill(&estimates, &self.sets, folder, bench)?;
        }
        if self.plan.count {
            fill(&Counts { lab }, &self.sets, folder, bench)?;
        }
        Ok(())
    }

    fn share(
        &self,
        order: &Order,
        shard: Shard,
        is_run_left: &dyn Fn(u64) -> bool,
        is_frog_puzzle_left: &dyn Fn(u64) -> bool,
    ) -> Share<'_> {
        let mut places = order.planned();
        let mut share = Share { runs_done: 0, runs_left: Vec::new(), frogs_done: 0, frogs_left: Vec::new() };
        for set in &self.design.sets {
            let runs = places.by_ref().take(self.design.runs_in(set) as usize);
            let mut left = 0;
            for place in runs.filter(|&place| order.is_in_share(place, shard)) {
                *(if is_run_left(place) { &mut left } else { &mut share.runs_done }) += 1;
            }
            share.runs_left.push(left);
        }
        for (place, job) in (0..).zip(&self.plan.frogs).filter(|&(place, _)| shard.has_frog_puzzle(place)) {
            match is_frog_puzzle_left(place) {
                true => share.frogs_left.push((place, job)),
                false => share.frogs_done += 1,
            }
        }
        share
    }
}

fn note_resuming(share: &Share, manifest: &Manifest, now: &Sitting, watcher: &dyn Watcher) {
    if share.runs_done + share.frogs_done == 0 {
        return;
    }
    let progress = |done, left, what| {
        (done + left > 0).then(|| format!("{} done, {} left", counted(done, what), grouped(left)))
    };
    let runs = progress(share.runs_done, share.runs_left.iter().sum(), "run");
    let frogs = progress(share.frogs_done, share.frogs_left.len() as u64, "frog puzzle");
    watcher.note(&format!("Resuming: {}.", Vec::from_iter(runs.into_iter().chain(frogs)).join("; ")));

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
