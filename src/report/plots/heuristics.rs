//! Plots of how well the heuristics bound a search.

use std::collections::BTreeMap;

use super::plotter::Plotter;
use crate::report::draw::axis::Scale;
use crate::report::draw::chart::{Chart, Dimension, Figure, Kind, Point, Series};
use crate::report::iterations::{Iterations, Profile};
use crate::report::metric::Metric;
use crate::report::numbers::short;
use crate::report::stats;

/// Of a longer series, only every so many points are drawn.
const MOST_POINTS: usize = 60;

pub(super) fn all(plotter: &Plotter, iterations: &Iterations) -> Vec<Figure> {
    let per_bound =
        iterations.profiles.iter().map(|(set, profiles)| nodes_per_bound(plotter, *set, profiles));
    [root_estimate(plotter)].into_iter().chain(per_bound).flatten().collect()
}

fn sparse<T>(items: impl ExactSizeIterator<Item = T>) -> impl Iterator<Item = T> {
    let step = items.len() / MOST_POINTS + 1;
    items.step_by(step)
}

/// A line that falls once is broken there. One that falls again would be a saw, and keeps only its points.
fn rising_parts(series: &Series) -> Vec<Series> {
    let mut parts = Vec::from_iter(series.points.chunk_by(|before, after| before.y <= after.y));
    if parts.len() > 2 {
        parts = series.points.chunks(1).collect();
    }
    let part = |points: &[Point]| Series { label: series.label.clone(), points: points.into(), ..*series };
    parts.into_iter().map(part).collect()
}

fn nodes_per_bound(plotter: &Plotter, set: usize, profiles: &[Profile]) -> Option<Figure> {
    let (study, cast) = (plotter.study, plotter.cast(Metric::Nodes));
    let points = |variant: usize, parity: u32| {
        let Profile { by_bound, first_stop, keeps_parity } = &profiles[variant];
        let by_bound =
            by_bound.iter().filter(|&(bound, _)| (if *keeps_parity { bound % 2 } else { 0 }) == parity);
        // From there on only the easier runs are left, and their mean would flatter the variant.
        let whole =
            Vec::from_iter(by_bound.filter(|&(&bound, _)| first_stop.is_none_or(|stop| bound < stop)));
        let points = sparse(whole.into_iter()).filter_map(|(&bound, nodes)| {
            let mean = nodes.geometric_mean()?;
            let name = format!("bound {bound}, {} on {}", short(mean), study.instances(nodes.count));
            Some(Point::new(f64::from(bound), mean).named(name))
        });
        points.collect()
    };
    let (x, y) = (
        Dimension::new("bound", Scale::Whole),
        Dimension::new("geometric mean of its nodes + 1", Scale::Log),
    );
    let title = format!("Nodes per bound, {}", study.set_name(set));
    let [even, odd] =
        [0, 1].map(|parity| plotter.series(&cast, Metric::Nodes, |variant| points(variant, parity)));
    let is_parted = odd.iter().any(|series| !series.points.is_empty());
    let parted = if is_parted {
        " Odd and even bounds come from different instances, so each have a line."
    } else {
        ""
    };
    let whole = Vec::from_iter(even.into_iter().zip(odd).flat_map(<[_; 2]>::from));
    let series = Vec::from_iter(whole.iter().flat_map(rising_parts));
    let broken = match series.len() > whole.iter().filter(|series| !series.points.is_empty()).count() {
        true => " Where the mean falls, the points rest on different instances, and are not joined.",
        false => "",
    };
    let mut chart = Chart::new(title, x, y, Kind::Lines, series);
    if profiles.iter().any(|profile| profile.first_stop.is_some()) {
        chart.levels = plotter.limits(Metric::Nodes);
    }
    let caption = format!(
        "The nodes expanded in one iteration on {}, over the {}s that completed it, so the last points rest on few. A line ends before the first bound at which a limit stopped one of its runs.{parted}{broken}{}",
        study.set_name(set),
        study.noun(),
        cast.remarks
    );
    Figure::new("nodes-per-bound", &study.results.sets[set].name, caption, chart)
}

fn root_estimate(plotter: &Plotter) -> Option<Figure> {
    let study = plotter.study;
    let points = |variant: usize| {
        let mut by_optimum: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
        for pooled in study.pool.of(variant) {
            if let Some((optimum, estimate)) =
                plotter.optima[pooled.place as usize].zip(pooled.run.root_estimate)
            {
                by_optimum.entry(optimum).or_default().push(estimate);
            }
        }
        let points = sparse(by_optimum.into_iter()).filter_map(|(optimum, estimates)| {
            let mean = stats::mean(estimates.iter().copied().map(f64::from))?;
            let name =
                format!("{} for the optimum {optimum}, on {}", short(mean), study.instances(estimates.len()));
            Some(Point::new(f64::from(optimum), mean).named(name))
        });
        points.collect()
    };
    // The root's estimate is the heuristic's own, so a variant that is not exact has a fair one too.
    let cast = plotter.cast(Metric::Expanded);
    let (x, y) = (
        Dimension::new("optimal cost", Scale::Whole),
        Dimension::new("mean estimate at the root", Scale::Whole),
    );
    let title = format!("Root estimate against optimum, {}", plotter.scope());
    let mut chart = Chart::new(title, x, y, Kind::Lines, plotter.series(&cast, Metric::Nodes, points));
    chart.has_diagonal = true;
    let caption = format!(
        "The heuristic's value before the first move, over the {}s whose optimum some variant proved. A perfect one would lie on the diagonal. Variants of one heuristic coincide.{}",
        study.noun(),
        cast.remarks
    );
    Figure::new("root-estimate", "", caption, chart)
}
