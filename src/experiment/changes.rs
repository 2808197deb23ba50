//! Finds the variants that may no longer be what made a folder's rows.
//!
//! Versions and code are compared first. Where a user's code is the same, its data may not be, such as a
//! model's weights. So the start of every stored run is estimated again, and some runs are repeated whole.
//! What cannot be checked counts as changed. That costs time and no row, since old rows that prove the
//! same as the new ones are not kept apart.

use std::collections::{BTreeMap, HashSet};
use std::sync::Mutex;
use std::time::Duration;

use super::folder::rows::{RunName, RunRow};
use super::folder::{Claim, Design, Order, Shard, difference, limits_of};
use super::outside::{Program, program_of, run_variant};
use super::sets::{InstanceSet, for_each_due};
use crate::digest::word_of;
use crate::lab::{Bench, Instance, Record, RunStatus, Variant, short_hash};
use crate::search::Limits;
use crate::sorting::Arrange;
use crate::words::quote;
use crate::{Error, Result};

/// Of each variant, runs are repeated that took so many seconds together, or else this share of its time.
const REPEATED_SECONDS: f64 = 1.0;
const REPEATED_SHARE: f64 = 0.05;
/// What a run costs besides its search.
const SECONDS_OF_OVERHEAD: f64 = 1e-4;
/// Another program has changed if it takes this many times as long as it did, and some seconds more.
const PATIENCE: f64 = 10.0;
const SECONDS_OF_GRACE: f64 = 2.0;

/// By the places of variants in the plan, why they count as changed.
pub(super) type Causes = BTreeMap<usize, String>;

/// A stored run to hold a variant against.
struct Probe {
    variant: usize,
    instance_hash: u64,
    root_estimate: Option<f64>,
    /// The whole row, if the run is to be repeated.
    run: Option<Box<RunRow>>,
}

/// A stored run that should come out the same again.
struct Repeatable {
    place: u64,
    seconds: f64,
}

/// The stored runs of one variant.
#[derive(Default)]
struct Stored {
    repeatable: Vec<Repeatable>,
    /// Whether any is in this process's share. Each shard answers for its own.
    is_ours: bool,
}

pub(super) struct Inspection<'a> {
    pub claim: &'a Claim,
    pub old: &'a Design,
    pub sets: &'a [InstanceSet],
    pub variants: &'a [Variant],
    pub programs: &'a [Program],
    pub shard: Shard,
    pub bench: Bench<'a>,
}

impl Inspection<'_> {
    /// Looks at the `wanted` variants. In `design`, it clears the hashes of files that a program writes.
    pub fn run(&self, design: &mut Design, wanted: &dyn Fn(&String) -> bool) -> Result<Causes> {
        let (mut causes, mut suspects) = (Causes::new(), Vec::new());
        let stored =
            self.variants.iter().map(|it| &it.spelling).enumerate().filter(|it| self.old.has_variant(it.1));
        for (place, name) in stored.filter(|(_, name)| wanted(name)) {
            let facts = design.facts(name);
            match self.old.facts(name).difference(&facts) {
                Some(cause) => drop(causes.insert(place, cause)),
                None => suspects.extend(facts.code.map(|_| place)),
            }
        }
        if suspects.is_empty() {
            return Ok(causes);
        }
        let programs = suspects
            .iter()
            .filter_map(|&place| Some((place, program_of(&self.variants[place], self.programs)?)));
        let programs = Vec::from_iter(programs.map(|(place, solver)| (place, solver, solver.file_times())));
        let (probes, unchecked) = self.probes(design, &suspects)?;
        causes.extend(unchecked);
        let causes = Mutex::new(causes);
        for_each_due(self.sets, &probes, "stored runs", self.bench, &|set, instance, probes, bench| {
            for probe in probes {
                let causes = || causes.lock().expect("nothing panics under this lock");
                if !causes().contains_key(&probe.variant)
                    && let Some(found) = self.probe(probe, instance, bench)?
                {
                    causes().insert(
                        probe.variant,
                        format!("in set {} it gives {found}", quote(&self.sets[set].name)),
                    );
                }
            }
            Ok(())
        })?;
        let mut causes = causes.into_inner().expect("nothing panics under this lock");

        for (place, solver, times_before) in programs {
            let (old_files, files) = (self.old.facts(&solver.name).files, design.facts(&solver.name).files);
            let other_files =
                Vec::from_iter(files.keys().filter(|&word| old_files.get(word) != files.get(word)));
            // A file that changes while the program runs is its output, such as a log.
            let was_run = probes.values().flatten().any(|probe| probe.variant == place);
            if !other_files.is_empty() && !was_run && !causes.contains_key(&place) {
                self.try_once(&self.variants[place])?;
            }
            let times = solver.file_times();
            for word in other_files {
                if times.get(word) == times_before.get(word) {
                    causes.insert(place, format!("its file {} has changed", quote(word)));
                } else if let Some(facts) = design.facts.get_mut(&solver.name) {
                    facts.files.insert(word.clone(), String::new());
                }
            }
        }
        Ok(causes)
    }

    /// By instance, what to try on it. Also returns the variants that cannot be checked.
    fn probes(&self, design: &Design, suspects: &[usize]) -> Result<(BTreeMap<u64, Vec<Probe>>, Causes)> {
        let order = Order::of(&design.clone().inherit(self.old));
        let (mut probes, mut unchecked) = (BTreeMap::<u64, Vec<Probe>>::new(), Causes::new());
        let mut stored = BTreeMap::from_iter(suspects.iter().map(|&variant| (variant, Stored::default())));
        self.claim.visit_runs(design, &mut |place, row| {
            let variant = order.variant(place);
            let Some(stored) = stored.get_mut(&variant) else { return Ok(()) };
            let run = RunRow::read(row)?;
            stored.is_ours |= order.is_in_share(place, self.shard);
            if is_repeatable(&self.variants[variant], &run) {
                stored.repeatable.push(Repeatable { place, seconds: run.seconds + SECONDS_OF_OVERHEAD });
            }
            if !self.variants[variant].is_program() {
                let (instance_hash, root_estimate) = (word_of(&run.instance), run.root_estimate);
                let probe = Probe { variant, instance_hash, root_estimate, run: None };
                probes.entry(order.instance(place)).or_default().push(probe);
            }
            Ok(())
        })?;

        let mut chosen = HashSet::new();
        for (variant, stored) in stored {
            if stored.is_ours && stored.repeatable.is_empty() {
                let cause = "none of its stored runs can be repeated, and it states no version";
                unchecked.insert(variant, cause.into());
            }
            chosen.extend(stored.choose());
        }
        self.claim.visit_runs(design, &mut |place, row| {
            let variant = order.variant(place);
            if chosen.contains(&place)
                && let run = RunRow::read(row)?
                && is_repeatable(&self.variants[variant], &run)
            {
                chosen.remove(&place);
                let (instance_hash, root_estimate) = (word_of(&run.instance), run.root_estimate);
                let probe = Probe { variant, instance_hash, root_estimate, run: Some(run.into()) };
                probes.entry(order.instance(place)).or_default().push(probe);
            }
            Ok(())
        })?;
        Ok((probes, unchecked))
    }

    /// What differs from the stored run, if anything.
    fn probe(&self, probe: &Probe, instance: &dyn Instance, bench: Bench) -> Result<Option<&'static str>> {
        let variant = &self.variants[probe.variant];
        if probe.instance_hash != word_of(&short_hash(instance)) {
            return Ok(Some("another instance"));
        }
        // A run that may expand nothing still asks for the estimate of its start.
        let mut limits = Limits { nodes: Some(0), time: None, ..bench.limits.clone() };
        if let Some(old) = &probe.run {
            let was = limits_of(old, self.old);
            (limits.nodes, limits.memory) = (old.expanded, was.memory);
            if variant.is_program() {
                let patience = Duration::try_from_secs_f64(PATIENCE * old.seconds + SECONDS_OF_GRACE).ok();
                (limits.nodes, limits.time) = (was.nodes, patience);
            }
        }
        let new = run_variant(variant, self.programs, instance, Bench { limits: &limits, ..bench });
        limits.check_not_cancelled()?;
        let new = match new {
            Err(Error::Check(_)) => return Ok(Some("a result that fails its check")),
            new => new?,
        };
        if new.root_estimate != probe.root_estimate {
            return Ok(Some("another estimate of a start"));
        }
        Ok(probe.run.as_ref().and_then(|old| difference_of_repeat(old, instance, &new, &limits)))
    }

    fn try_once(&self, variant: &Variant) -> Result<()> {
        for numbered in self.sets.iter().flat_map(|set| set.instances(|_| true)).take(1) {
            run_variant(variant, self.programs, &*numbered?.1, self.bench)?;
        }
        self.bench.limits.check_not_cancelled()
    }
}

fn difference_of_repeat(
    old: &RunRow,
    instance: &dyn Instance,
    new: &Record,
    limits: &Limits,
) -> Option<&'static str> {
    let run = RunName {
        domain: &old.domain,
        set: &old.set,
        number: old.board,
        shape: &instance.shape(),
        hash: &old.instance,
        variant: &old.variant,
        limits: limits.into(),
    };
    let is_stopped_sooner =
        new.status.is_stopped() && (!old.status.is_stopped() || new.expanded < old.expanded);
    difference(old, &RunRow::of(&run, new))
        .or(is_stopped_sooner.then_some("no answer within a stored run's limits"))
}

fn is_repeatable(variant: &Variant, run: &RunRow) -> bool {
    use RunStatus::{Invalid, MemoryLimit, TimeLimit};
    !variant.facts.unrepeatable
        && match variant.is_program() {
            true => ![TimeLimit, MemoryLimit, Invalid].contains(&run.status),
            // A search with memory has other counts on several threads.
            false => variant.repeats_on_any_threads() || run.threads == 1,
        }
}

impl Stored {
    /// The places of a fair sample of the runs. If none fits the time, it is the quickest.
    fn choose(mut self) -> Vec<u64> {
        let total: f64 = self.repeatable.iter().map(|run| run.seconds).sum();
        let mut seconds_left = REPEATED_SECONDS.max(REPEATED_SHARE * total);
        self.repeatable.arrange(|run| word_of(&run.place.to_string()));
        let fits = |run: &&Repeatable| {
            let fits = run.seconds <= seconds_left;
            seconds_left -= if fits { run.seconds } else { 0.0 };
            fits
        };
        let chosen = Vec::from_iter(self.repeatable.iter().filter(fits).map(|run| run.place));
        let quickest = self.repeatable.iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds));
        if chosen.is_empty() && self.is_ours { Vec::from_iter(quickest.map(|run| run.place)) } else { chosen }
    }
}
