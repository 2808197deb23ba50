//! Plots of the nodes that whole runs took.

use std::collections::BTreeMap;

use super::axis::Scale;
use super::chart::{Chart, Kind, Point, Series};
use super::{MOST_OF_A_KIND, Plot, by_variant, scope};
use crate::experiment::results::{RunResult, SetResults};
use crate::report::analysis::Analysis;
use crate::report::comparison::paired;
use crate::report::stats::{self, SHIFT};

const NODES: &str = "nodes before the last iteration + 1";
/// The most points in a curve.
const CURVE_POINTS: usize = 250;

/// The median of all runs. It is only a lower bound if longer runs in place of the stopped ones
/// could raise it.
fn median(runs: &[RunResult], x: u64) -> Option<Point> {
    let with = |stopped: fn(f64) -> f64| {
        let nodes =
            runs.iter().map(|run| if run.is_solved() { run.nodes as f64 } else { stopped(run.nodes as f64) });
        stats::quantile(&stats::sorted(nodes), 0.5)
    };
    let least = with(|nodes| nodes)?;
    Some(Point { x: x as f64, y: least + SHIFT, is_bound: with(|_| f64::MAX)? > least })
}

type Measure = fn(&SetResults) -> u64;

/// The sets that agree in `fixed`, in order of `x`, wherever they differ in `x`.
fn families(sets: &[SetResults], fixed: Measure, x: Measure) -> Vec<(u64, Vec<&SetResults>)> {
    let mut families: BTreeMap<u64, Vec<&SetResults>> = BTreeMap::new();
    sets.iter().filter(|set| set.cells > 0).for_each(|set| families.entry(fixed(set)).or_default().push(set));
    families.values_mut().for_each(|sets| sets.sort_by_key(|set| x(set)));
    families.retain(|_, sets| sets.iter().any(|set| x(set) != x(sets[0])));
    families.into_iter().take(MOST_OF_A_KIND).collect()
}

/// Nodes against board size, and against colours.
pub(super) fn growth(analysis: &Analysis) -> Vec<Plot> {
    let caption =
        "The median over all of a set's boards. A hollow marker is a lower bound, since limits stopped runs.";
    let (cells, colors): (Measure, Measure) = (|set| set.cells, |set| set.colors);
    let chart = |title: String, label: &str, x: Measure, sets: &[&SetResults], kind| Chart {
        title,
        x: (label.into(), Scale::Linear),
        y: (format!("median {NODES}"), Scale::Log),
        kind,
        has_diagonal: false,
        series: by_variant(analysis, |variant| {
            sets.iter().filter_map(|set| median(&set.runs[variant], x(set))).collect()
        }),
    };
    let (sets, mut plots) = (&analysis.results.sets, Vec::new());
    for (count, sets) in families(sets, colors, cells) {
        let chart =
            chart(format!("Nodes against board size, {count} colours"), "cells", cells, &sets, Kind::Lines);
        plots.extend(Plot::new("nodes-by-size", &format!("{count} colors"), caption, &chart));
    }
    if plots.is_empty() {
        let chart =
            chart("Nodes against board size".into(), "cells", cells, &Vec::from_iter(sets), Kind::Markers);
        plots.extend(Plot::new("nodes-by-size", "", caption, &chart));
    }
    for (count, sets) in families(sets, cells, colors) {
        let chart =
            chart(format!("Nodes against colours, {count} cells"), "colours", colors, &sets, Kind::Lines);
        plots.extend(Plot::new("nodes-by-colors", &format!("{count} cells"), caption, &chart));
    }
    plots
}

pub(super) fn cactus(analysis: &Analysis) -> Option<Plot> {
    let curve = |variant: usize| {
        let solved = analysis
            .results
            .distinct_sets()
            .into_iter()
            .flat_map(|set| &set.runs[variant])
            .filter(|run| run.is_solved());
        let nodes = stats::sorted(solved.map(|run| run.nodes as f64 + SHIFT));
        let mut ranks = Vec::from_iter((0..nodes.len()).step_by(nodes.len() / CURVE_POINTS + 1));
        ranks.extend(nodes.len().checked_sub(1));
        ranks.into_iter().map(|rank| Point::new(rank as f64 + 1.0, nodes[rank])).collect()
    };
    let chart = Chart {
        title: format!("Boards solved within a number of nodes, {}", scope(analysis)),
        x: ("boards solved".into(), Scale::Linear),
        y: (NODES.into(), Scale::Log),
        kind: Kind::Curves,
        has_diagonal: false,
        series: by_variant(analysis, curve),
    };
    let caption = "Each variant's solved boards, easiest first. Lower and further right is better.";
    Plot::new("cactus", "", caption, &chart)
}

/// Each variant against the baseline, board by board.
pub(super) fn scatters(analysis: &Analysis) -> Vec<Plot> {
    let caption = "Below the diagonal, the variant beats the baseline. An unsolved run lies on the top or right border, hollow. Boards that nearly coincide share a marker.";
    let (results, baseline) = (&analysis.results, analysis.baseline);
    let sets = results.distinct_sets();
    let place = |run: &RunResult| if run.is_solved() { run.nodes as f64 + SHIFT } else { f64::INFINITY };
    let scatter = |(variant, name): (usize, &String)| {
        let points = paired(&sets, variant, baseline).map(|(ours, theirs)| Point {
            x: place(theirs),
            y: place(ours),
            is_bound: !(ours.is_solved() && theirs.is_solved()),
        });
        let chart = Chart {
            title: format!("Nodes on each board, {}", scope(analysis)),
            x: (format!("nodes + 1, {}", results.variants[baseline]), Scale::Log),
            y: (format!("nodes + 1, {name}"), Scale::Log),
            kind: Kind::Markers,
            has_diagonal: true,
            series: vec![Series { label: String::new(), style: variant, points: points.collect() }],
        };
        Plot::new("scatter", name, caption, &chart)
    };
    results
        .variants
        .iter()
        .enumerate()
        .filter(|&(variant, _)| variant != baseline)
        .filter_map(scatter)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_median_is_a_bound_only_if_a_stopped_run_could_raise_it() {
        let run = |nodes, length| RunResult { nodes, length, ..RunResult::default() };
        let of = |stopped| {
            median(&[run(3, Some(1)), run(5, Some(1)), run(stopped, None)], 0).map(|at| (at.y, at.is_bound))
        };
        assert_eq!([of(9), of(4)], [Some((6.0, false)), Some((5.0, true))]);
    }
}
