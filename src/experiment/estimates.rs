//! Fills in the estimates that a folder's rows lack, once the runs are done.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::folder::Folder;
use super::rows::{RUNS, RunRow};
use super::sets::{Due, InstanceSet, for_each_due};
use super::{runs_journal, sheet};
use crate::digest::word_of;
use crate::lab::{Bench, Instance, RunStatus, Variant};
use crate::search::{Limits, Sampling, TreeSize};
use crate::words::counted;
use crate::{Error, Result};

/// A low node limit is how one skips the runs. It should not also stop the search for the optimum.
const LEAST_NODES_FOR_BEST: u64 = 20_000_000;

/// The same for an instance and a variant in any set, folder or shard.
pub(super) fn seed_of(instance: &dyn Instance, variant: &Variant) -> u64 {
    let search = variant.spelling.split("+threads=").next().unwrap_or_default();
    word_of(&format!("{} {search}", instance.fingerprint()))
}

/// What the rows say about one instance.
#[derive(Default)]
struct Known {
    optimum: Option<u32>,
    is_unsolvable: bool,
    /// The variants whose rows lack an estimate.
    lacking: Vec<usize>,
}

#[derive(Default)]
struct Found {
    /// By the place of their rows.
    sizes: BTreeMap<u64, TreeSize>,
    /// How many instances of each set have no estimate, for each reason.
    gaps: BTreeMap<(usize, String), u64>,
}

pub(super) struct Estimates<'a> {
    pub sets: &'a [InstanceSet],
    pub variants: &'a [Variant],
    pub best: &'a Variant,
    pub bench: Bench<'a>,
}

impl Estimates<'_> {
    /// If it is stopped, the folder still gets the estimates so far.
    pub fn fill(&self, folder: &mut Folder) -> Result<()> {
        let others = self.variants.iter().filter(|variant| !variant.is_plain_ida_star());
        let others =
            Vec::from_iter(others.map(|variant| if variant.is_best { "best" } else { &variant.spelling }));
        if !others.is_empty() {
            let others = others.join(", ");
            self.bench
                .watcher
                .note(&format!("Only exact IDA* without memory is estimated, so not {others}."));
        }
        let found = Mutex::new(Found::default());
        let outcome = self.sample_all(folder, &self.read(folder)?, &found);
        let Found { sizes, gaps } = found.into_inner().expect("no sampler panicked");
        for ((set, reason), count) in gaps {
            let instances = counted(count, &folder.manifest.design.domain.noun);
            self.bench
                .watcher
                .note(&format!("set {}: no estimate for {instances}: {reason}.", self.sets[set].name));
        }
        if !sizes.is_empty() {
            folder.revise(&|result, row| {
                if let Some(size) = sizes.get(&result.place) {
                    RunRow::revise(row, |run| add_estimate(run, size));
                }
            })?;
        }
        outcome
    }

    /// The instances that have a row to fill, by their places among those of all sets.
    fn read(&self, folder: &Folder) -> Result<BTreeMap<u64, Known>> {
        let (design, path) = (&folder.manifest.design, folder.path.join(RUNS));
        let (journal, order) = (runs_journal::journal(design), design.order());
        let mut instances: BTreeMap<u64, Known> = BTreeMap::new();
        sheet::read(&path, &RunRow::READ, false, &mut |row| {
            let (run, Some(place)) = (RunRow::read(row)?, (journal.place_of)(row)) else { return Ok(()) };
            let (known, variant) =
                (instances.entry(order.instance(place)).or_default(), order.variant(place));
            if run.status == RunStatus::Optimal {
                known.optimum = run.cost;
            }
            known.is_unsolvable |= run.status == RunStatus::Unsolvable;
            if order.is_planned(place)
                && run.estimated_nodes.is_none()
                && self.variants[variant].is_plain_ida_star()
            {
                known.lacking.push(variant);
            }
            Ok(())
        })?;
        instances.retain(|_, known| !known.lacking.is_empty() && !known.is_unsolvable);
        Ok(instances)
    }

    fn sample_all(&self, folder: &Folder, due: &BTreeMap<u64, Known>, found: &Mutex<Found>) -> Result<()> {
        let order = folder.manifest.design.order();
        for_each_due((self.sets, due), "estimates", self.bench, |Due { set, place, instance }, bench| {
            let known = &due[&place];
            let outcome = self.sample(&*instance, known, bench);
            bench.limits.check_not_cancelled()?;
            let mut found = found.lock().expect("no sampler panicked");
            match outcome {
                Ok(sizes) => found
                    .sizes
                    .extend(known.lacking.iter().map(|&variant| order.place(place, variant)).zip(sizes)),
                Err(Error::Input(reason)) => *found.gaps.entry((set, reason)).or_default() += 1,
                Err(error) => return Err(error),
            }
            Ok(())
        })
    }

    /// One size for each variant that lacks it. An [`Error::Input`] says why there are none.
    fn sample(&self, instance: &dyn Instance, known: &Known, bench: Bench) -> Result<Vec<TreeSize>> {
        let optimum = known.optimum.map_or_else(|| self.find_optimum(instance, bench), Ok)?;
        let size = |&variant: &usize| {
            let variant = &self.variants[variant];
            let sampling = Sampling {
                optimum,
                seed: seed_of(instance, variant),
                is_rough: false,
                enough: f64::INFINITY,
            };
            instance.tree_size(variant, sampling, bench)
        };
        known.lacking.iter().map(size).collect()
    }

    fn find_optimum(&self, instance: &dyn Instance, bench: Bench) -> Result<u32> {
        let nodes = bench.limits.nodes.map(|nodes| nodes.max(LEAST_NODES_FOR_BEST));
        let record =
            instance.run(self.best, Bench { limits: &Limits { nodes, ..bench.limits.clone() }, ..bench })?;
        match (record.status, record.cost()) {
            (RunStatus::Optimal, Some(optimum)) => Ok(optimum),
            (RunStatus::Interrupted, _) => Err(Error::Interrupted),
            (RunStatus::Unsolvable, _) => Err(Error::Input("there is no solution".into())),
            (status, _) => Err(Error::Input(format!(
                "the optimum is unknown, since `best` ended with {}; raise that limit, or add a variant that finishes",
                status.name()
            ))),
        }
    }
}

/// A tree past the range of an `f64` gets no estimate.
fn add_estimate(run: &mut RunRow, size: &TreeSize) {
    if size.high.is_finite() {
        run.estimated_nodes = Some(size.nodes.round());
        (run.estimated_low, run.estimated_high) = (Some(size.low.floor()), Some(size.high.ceil()));
    }
}
