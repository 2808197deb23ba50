//! A folder's runs with all their statistics.

use std::path::Path;

use rayon::prelude::*;

use super::comparison::{self, Comparison};
use super::summary::{self, Summary};
use crate::error::refuse;
use crate::experiment::results::Results;
use crate::experiment::rows::{as_text, csv_text};
use crate::flood::Variant;
use crate::text;
use crate::words::{grouped, quote};
use crate::{Result, search::Threads};

pub(super) struct Analysis {
    pub results: Results,
    pub baseline: usize,
    /// By set, and then by variant.
    pub summaries: Vec<Vec<Summary>>,
    /// By set. The baseline is `against` in every pair that it is in.
    pub comparisons: Vec<Vec<Comparison>>,
}

fn find_variant(results: &Results, typed: &str) -> Result<usize> {
    let spelled =
        typed.parse::<Variant>().map_or_else(|_| typed.to_lowercase(), |variant| variant.to_string());
    match results.variants.iter().position(|variant| *variant == spelled) {
        Some(place) => Ok(place),
        None => refuse!(
            "the baseline {} is not one of the variants: {}",
            quote(typed),
            results.variants.join(", ")
        ),
    }
}

impl Analysis {
    pub fn new(results: Results, baseline: Option<&str>, threads: &Threads) -> Result<Self> {
        let planned = results.manifest.as_ref().and_then(|manifest| manifest.design.baseline.as_deref());
        let baseline = baseline.or(planned).map_or(Ok(0), |name| find_variant(&results, name))?;
        let mut order = Vec::from_iter(0..results.variants.len());
        order.sort_by_key(|&variant| variant != baseline);
        let (summaries, comparisons) = threads.pool()?.install(|| {
            let analysed = results.sets.par_iter().map(|set| {
                let mut family = Comparison::family(&[set], &order);
                family.par_iter_mut().for_each(|pair| pair.add_interval(&[set]));
                (set.runs.par_iter().map(|runs| Summary::new(runs)).collect(), family)
            });
            analysed.unzip()
        });
        Ok(Self { results, baseline, summaries, comparisons })
    }

    pub fn is_exact(&self, variant: usize) -> bool {
        Variant::spells_exact(&self.results.variants[variant])
    }

    /// What a reader must know if rows are missing.
    pub fn warning(&self, folder: &Path) -> Option<String> {
        let manifest = self.results.manifest.as_ref()?;
        let (found, planned) = (self.results.run_count(), manifest.design.runs());
        let share = format!("{} of its {} runs", grouped(found), grouped(planned));
        match (manifest.finished, folder.join("shards").exists()) {
            (true, _) if found == planned => None,
            (true, _) => Some(format!("Rows are missing: runs.csv has only {share}.")),
            (false, true) => Some(format!(
                "This sweep is unfinished: {share} are here. `idalab merge` takes in the shards' rows."
            )),
            (false, false) => {
                Some(format!("This sweep is unfinished: {share} are here. The same command resumes it."))
            }
        }
    }

    pub fn write_csv(&self, folder: &Path) -> Result<()> {
        let header = |columns: &str| vec![Vec::from_iter(columns.split(',').map(String::from))];
        let (mut summaries, mut comparisons) = (header(summary::COLUMNS), header(comparison::COLUMNS));
        let name = |variant: usize| as_text(&self.results.variants[variant]).into_owned();
        for (index, set) in self.results.sets.iter().enumerate() {
            let set = as_text(&set.name).into_owned();
            for (variant, summary) in self.summaries[index].iter().enumerate() {
                summaries.push([vec![set.clone(), name(variant)], summary.fields()].concat());
            }
            for pair in &self.comparisons[index] {
                let fields = pair.fields(self.is_exact(pair.variant) && self.is_exact(pair.against));
                comparisons
                    .push([vec![set.clone(), name(pair.variant), name(pair.against)], fields].concat());
            }
        }
        text::replace(&folder.join("summary.csv"), &csv_text(summaries))?;
        text::replace(&folder.join("comparison.csv"), &csv_text(comparisons))
    }
}
