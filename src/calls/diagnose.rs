//! Heuristics against true distances, and positions with their distances as training data.

use std::path::PathBuf;

use super::{AnyPuzzle, Caller, Findings, PlanOptions};
use crate::Result;
use crate::diagnose::{Diagnosis, Examiner, diagnose, heuristics_of};
use crate::lab::Bench;

/// Unsolved positions of one instance.
pub struct Labelled {
    pub instance: AnyPuzzle,
    /// Each as an instance that starts there, with its true distance.
    pub positions: Vec<(AnyPuzzle, u32)>,
}

impl Caller<'_> {
    pub fn diagnose(self, options: &PlanOptions, out: Option<PathBuf>, paper: bool) -> Result<Findings> {
        let sweep = self.open_plan(&options.plan(self)?)?;
        let folder = out.unwrap_or_else(|| format!("{}-diagnosis", sweep.default_folder().display()).into());
        let Diagnosis { text, verdict, has_overestimate } =
            options
                .budget
                .with_bench(&sweep.plan.limits, self, |bench| diagnose(&sweep, &folder, paper, bench))?;
        let contents = format!("{} has the CSV files, report.html and plots/*.svg.", folder.display());
        Ok(Findings { folder, text, verdict, contents, has_overestimate })
    }

    /// Samples as a diagnosis does, up to `samples` from each instance's trees, but on random instances that no
    /// sweep meets. A position whose distance a limit left unknown is left out.
    pub fn positions(self, options: &PlanOptions, samples: usize) -> Result<Vec<Labelled>> {
        let sweep = self.open_plan(&options.plan(self)?.for_training())?;
        options.budget.with_bench(&sweep.plan.limits, self, |bench| {
            let (heuristics, lab) =
                (&heuristics_of(&sweep, Bench { watcher: &(), ..bench })?, &*sweep.plan.lab);
            let examiner = Examiner {
                heuristics,
                lab,
                per_tree: samples.div_ceil(heuristics.len()),
                is_timed: false,
                bench,
            };
            examiner.map(&sweep.sets, &|examiner, _, _, instance| {
                let sampled = examiner.sample(&*instance)?.positions.into_iter();
                let positions =
                    sampled.filter_map(|(position, puzzle)| Some((AnyPuzzle(puzzle), position.distance?)));
                Ok(Labelled { positions: positions.collect(), instance: AnyPuzzle(instance) })
            })
        })
    }
}
