//! The statistics: their CSV files, and the part that tables show.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::comparison::{self, Comparison, Pair};
use super::growth::{self, Line};
use super::hardness::{self, Hardness};
use super::iterations::Iterations;
use super::pool::Pool;
use super::study::{Study, names};
use super::summary::{self, Context, Summary};
use crate::experiment::folder::rows::csv_text;
use crate::experiment::results::SetResults;
use crate::sorting::Arrange;

/// A table shows about this many rows. The CSV files have the rest.
pub(super) const MOST_ROWS: usize = 500;
/// The pairs grow with the square of the variants. Past either limit, each variant is compared
/// with the baseline only.
const MOST_PAIRED_VARIANTS: usize = 32;
const MOST_PAIRS: usize = 200_000;
/// Sets are analysed in batches of about this many rows, and only their text is kept.
const BATCH_ROWS: usize = 4096;

pub(super) struct Analysis {
    /// The first sets, as many as a table has room for.
    pub sets: Vec<SetAnalysis>,
    pub summary_csv: Vec<u8>,
    pub comparison_csv: Vec<u8>,
    pub growth: Vec<Line>,
    pub hardness: Vec<Hardness>,
}

pub(super) struct SetAnalysis {
    /// By variant.
    pub summaries: Vec<Summary>,
    /// The baseline's pairs come first, and it is `against` in each.
    comparisons: Vec<Comparison>,
}

pub(super) fn compares_all_pairs(study: &Study) -> bool {
    let variants = study.variants().len();
    let pairs = variants * variants.saturating_sub(1) / 2 * study.results.sets.len();
    variants <= 2 || variants <= MOST_PAIRED_VARIANTS && pairs <= MOST_PAIRS
}

/// Each pair as `[variant, against]`, where `against` is the baseline or else the earlier one.
fn pairs(study: &Study) -> Vec<[usize; 2]> {
    let mut order = Vec::from_iter(study.variants());
    order.arrange(|&variant| variant != study.baseline);
    let opponents = if compares_all_pairs(study) { order.len() } else { 1 };
    let mut pairs = Vec::new();
    for (place, &against) in order.iter().enumerate().take(opponents) {
        pairs.extend(order[place + 1..].iter().map(|&variant| [variant, against]));
    }
    pairs
}

impl Analysis {
    pub fn new(study: &Study, iterations: &Iterations) -> Self {
        let mut analysis = Self {
            sets: Vec::new(),
            summary_csv: format!("{}\n", summary::COLUMNS).into(),
            comparison_csv: format!("{}\n", comparison::COLUMNS).into(),
            growth: growth::lines(study),
            hardness: hardness::of_all(study),
        };
        let (pairs, sets) = (pairs(study), Vec::from_iter(0..study.results.sets.len()));
        for batch in sets.chunks(BATCH_ROWS / (pairs.len() + 1) + 1) {
            let analyse = |&set: &usize| {
                let analysed = SetAnalysis::new(study, set, &pairs, iterations);
                (analysed.summary_rows(study, set), analysed.comparison_rows(study, set), analysed)
            };
            for (summaries, comparisons, set) in batch.par_iter().map(analyse).collect::<Vec<_>>() {
                analysis.summary_csv.extend(summaries);
                analysis.comparison_csv.extend(comparisons);
                if analysis.sets.len() * study.variants().len() < MOST_ROWS {
                    analysis.sets.push(set);
                }
            }
        }
        analysis
    }

    /// Each with its name.
    pub fn files(self, study: &Study) -> [(&'static str, Vec<u8>); 4] {
        let below = |header: &str, rows: Vec<u8>| [format!("{header}\n").into_bytes(), rows].concat();
        [
            ("summary.csv", self.summary_csv),
            ("comparison.csv", self.comparison_csv),
            (
                "growth.csv",
                below(growth::COLUMNS, csv_text(self.growth.iter().map(|line| line.fields(study)))),
            ),
            (
                "hardness.csv",
                below(hardness::COLUMNS, csv_text(self.hardness.iter().flat_map(|it| it.rows(study)))),
            ),
        ]
    }
}

impl SetAnalysis {
    fn new(study: &Study, set: usize, pairs: &[[usize; 2]], iterations: &Iterations) -> Self {
        let runs = &study.results.sets[set];
        let cheapest = &cheapest_costs(runs);
        let summarise = |variant: usize| {
            let bound_growth = iterations.bound_growth(set, variant);
            Summary::new(&runs.runs[variant], &Context { metric: study.metric, cheapest, bound_growth })
        };
        let summaries = study.variants().into_par_iter().map(summarise).collect();

        // A lone set's pool is the study's own, and a large one is worth not making twice.
        let own_pool = (study.results.sets.len() > 1).then(|| Pool::new(study.results, [set]));
        let pool = own_pool.as_ref().unwrap_or(&study.pool);
        let compare =
            |&[variant, against]: &[usize; 2]| Comparison::new(Pair { study, pool, variant, against });
        let mut comparisons: Vec<_> = pairs.par_iter().map(compare).collect();
        Comparison::correct(&mut comparisons);
        Self { summaries, comparisons }
    }

    /// None for the baseline itself.
    pub fn against_baseline(&self, variant: usize, baseline: usize) -> Option<&Comparison> {
        (variant != baseline).then(|| &self.comparisons[variant - usize::from(variant > baseline)])
    }

    fn summary_rows(&self, study: &Study, set: usize) -> Vec<u8> {
        let row = |(variant, summary): (usize, &Summary)| {
            names(study, set, &[variant]).into_iter().chain(summary.fields(study.metric))
        };
        csv_text(self.summaries.iter().enumerate().map(row))
    }

    fn comparison_rows(&self, study: &Study, set: usize) -> Vec<u8> {
        let row = |pair: &Comparison| {
            names(study, set, &[pair.variant, pair.against]).into_iter().chain(pair.fields(study.metric))
        };
        csv_text(self.comparisons.iter().map(row))
    }
}

fn cheapest_costs(set: &SetResults) -> FxHashMap<u32, u32> {
    let mut cheapest: FxHashMap<u32, u32> = FxHashMap::default();
    for run in set.runs.iter().flatten() {
        if let Some(cost) = run.cost {
            cheapest.entry(run.board).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
        }
    }
    cheapest
}
