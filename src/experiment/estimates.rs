//! The estimated sizes of IDA*'s trees.

use super::filling::{Filler, Found, Known, Lacking};
use super::folder::rows::RunRow;
use crate::digest::word_of;
use crate::lab::{AnyLab, Bench, Instance, RunStatus, Spelling, Variant};
use crate::search::{Limits, Sampling, TreeSize};
use crate::{Error, Result};

/// A low node limit is how one skips the runs. It should not also stop the search for the optimum.
const LEAST_NODES_FOR_BEST: u64 = 20_000_000;

/// The same for an instance and a variant in any set, folder or shard.
pub(super) fn seed_of(instance: &dyn Instance, variant: &Variant) -> u64 {
    let search = Spelling::of(&variant.spelling).search;
    word_of(&format!("{} {search}", instance.fingerprint()))
}

pub(super) struct Estimates<'a> {
    pub variants: &'a [Variant],
    pub lab: &'a AnyLab,
}

impl Filler for Estimates<'_> {
    type Value = TreeSize;
    const STEPS: &'static str = "estimates";
    const NAME: &'static str = "estimate";

    fn is_lacking(&self, run: &RunRow, variant: Option<usize>) -> bool {
        run.estimated_nodes.is_none()
            && variant.is_some_and(|variant| self.variants[variant].is_plain_ida_star())
    }

    fn find(&self, instance: &dyn Instance, known: &Known, bench: Bench) -> Result<Found<TreeSize>> {
        if known.is_unsolvable() {
            return Ok(Vec::new());
        }
        let optimum = match known.optimum() {
            Some(optimum) => optimum,
            None => match self.run_best(instance, bench)? {
                (RunStatus::Optimal, Some(optimum)) => optimum,
                (RunStatus::Interrupted, _) => return Err(Error::Interrupted),
                (status, _) => return Ok(vec![Err(why_no_optimum(status))]),
            },
        };
        let size = |row: &Lacking| {
            let variant = &self.variants[row.variant];
            let sampling = Sampling {
                optimum,
                seed: seed_of(instance, variant),
                is_rough: false,
                enough: f64::INFINITY,
            };
            match instance.tree_size(variant, sampling, bench) {
                Err(Error::Input(reason)) => Ok(Err(format!("under {}, {reason}", variant.spelling))),
                size => size.map(Ok),
            }
        };
        known.lacking.iter().map(size).collect()
    }

    /// A tree past the range of an `f64` gets no estimate.
    fn write(size: &TreeSize, run: &mut RunRow) {
        if size.high.is_finite() {
            run.estimated_nodes = Some(size.nodes.round());
            (run.estimated_low, run.estimated_high) = (Some(size.low.floor()), Some(size.high.ceil()));
        }
    }
}

impl Estimates<'_> {
    /// Says which variants get none, unless that is only `best`, whose search the estimates need.
    pub fn note_on_others(&self) -> Option<String> {
        let others = self.variants.iter().filter(|variant| !variant.is_plain_ida_star());
        let others =
            Vec::from_iter(others.map(|variant| if variant.is_best { "best" } else { &variant.spelling }));
        (!others.is_empty() && (others != ["best"] || self.variants.len() == 1))
            .then(|| format!("Only exact IDA* without memory is estimated, so not {}.", others.join(", ")))
    }

    /// How it ended, and the cost.
    fn run_best(&self, instance: &dyn Instance, bench: Bench) -> Result<(RunStatus, Option<u32>)> {
        let nodes = bench.limits.nodes.map(|nodes| nodes.max(LEAST_NODES_FOR_BEST));
        let record = instance.run(
            &self.lab.best_for(instance, bench)?,
            Bench { limits: &Limits { nodes, ..bench.limits.clone() }, ..bench },
        )?;
        Ok((record.status, record.cost()))
    }
}

fn why_no_optimum(status: RunStatus) -> String {
    match status {
        RunStatus::Unsolvable => "there is no solution".into(),
        _ => format!(
            "the optimum is unknown, since `best` ended with {}; raise that limit, or add a variant that finishes",
            status.name()
        ),
    }
}
