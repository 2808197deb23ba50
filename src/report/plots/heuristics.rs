//! Plots of how well the heuristics bound a search.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::axis::Scale;
use super::chart::{Chart, Kind, Point};
use super::{MOST_OF_A_KIND, Plot, by_variant, scope};
use crate::Result;
use crate::experiment::results::SetResults;
use crate::experiment::{sheet, values};
use crate::report::analysis::Analysis;
use crate::report::stats::SHIFT;

/// A mean for each whole `x`.
#[derive(Clone, Default)]
struct Means(BTreeMap<u32, (f64, f64)>);

impl Means {
    fn add(&mut self, x: u32, y: f64) {
        let (sum, count) = self.0.entry(x).or_default();
        (*sum, *count) = (*sum + y, *count + 1.0);
    }

    fn points(&self, shown: fn(f64) -> f64) -> Vec<Point> {
        self.0.iter().map(|(&x, (sum, count))| Point::new(x.into(), shown(sum / count))).collect()
    }
}

/// One plot for each of the hardest sets.
pub(super) fn nodes_per_bound(analysis: &Analysis, folder: &Path) -> Result<Vec<Plot>> {
    let (results, path) = (&analysis.results, folder.join("iterations.csv"));
    if !path.exists() {
        return Ok(Vec::new());
    }
    let mut means = vec![vec![Means::default(); results.variants.len()]; results.sets.len()];
    let columns = ["set", "variant", "bound", "completed", "expanded"];
    sheet::read(&path, &columns, results.is_growing(), &mut |row| {
        let is_completed =
            values::boolean(row.text("completed")).map_err(|_| row.bad("completed", "true or false"))?;
        // Without a manifest, `runs.csv` alone says which sets and variants there are.
        if let (true, Ok((set, variant))) = (is_completed, results.locate(row)) {
            means[set][variant].add(row.whole("bound")?, (row.whole::<u64>("expanded")? as f64 + SHIFT).ln());
        }
        Ok(())
    })?;

    let mut sets = Vec::from_iter(results.sets.iter().zip(&means));
    sets.sort_by_cached_key(|(set, _)| {
        Reverse(set.runs.iter().flatten().map(|run| u128::from(run.nodes)).sum::<u128>())
    });
    let plot = |(set, means): (&SetResults, &Vec<Means>)| {
        let chart = Chart {
            title: format!("Nodes per bound, {}", set.name),
            x: ("bound".into(), Scale::Linear),
            y: ("nodes expanded + 1, geometric mean".into(), Scale::Log),
            kind: Kind::Lines,
            has_diagonal: false,
            series: by_variant(analysis, |variant| means[variant].points(f64::exp)),
        };
        let caption = "Over the boards on which an iteration with that bound was completed, so the last points rest on few boards.";
        Plot::new("nodes-per-bound", &set.name, caption, &chart)
    };
    Ok(sets.into_iter().filter_map(plot).take(MOST_OF_A_KIND).collect())
}

pub(super) fn root_estimate(analysis: &Analysis) -> Option<Plot> {
    let mut means = vec![Means::default(); analysis.results.variants.len()];
    for set in analysis.results.distinct_sets() {
        let proved = set.runs.iter().flatten().filter(|run| run.is_optimal);
        let optima: HashMap<u32, u16> = proved.filter_map(|run| Some((run.board, run.length?))).collect();
        for (runs, means) in set.runs.iter().zip(&mut means) {
            for run in runs {
                optima
                    .get(&run.board)
                    .inspect(|&&optimum| means.add(optimum.into(), run.root_estimate.into()));
            }
        }
    }
    let chart = Chart {
        title: format!("Root estimate against optimum, {}", scope(analysis)),
        x: ("optimum, moves".into(), Scale::Linear),
        y: ("mean estimate at the root, moves".into(), Scale::Linear),
        kind: Kind::Lines,
        has_diagonal: true,
        series: by_variant(analysis, |variant| means[variant].points(|mean| mean)),
    };
    let caption = "Over the boards whose optimum some variant proved. A perfect heuristic would lie on the diagonal. Variants of one heuristic coincide.";
    Plot::new("root-estimate", "", caption, &chart)
}
