//! Plots of the effort on single instances.

use super::plotter::{Plotter, dimension};
use crate::experiment::results::RunResult;
use crate::report::draw::axis::{At, Scale};
use crate::report::draw::chart::{Chart, Dimension, Figure, Kind, Mark, Point, Series, thinned};
use crate::report::metric::Metric;
use crate::report::numbers::roughly;
use crate::report::pool::Pooled;
use crate::report::stats;
use crate::words::capitalised;
use crate::words::grouped;

/// The most points in a curve.
const CURVE_POINTS: usize = 150;
const MOST_SCATTERS: usize = 32;
const LONGEST_AXIS_LABEL: usize = 44;

/// How many instances each variant solves within an effort.
pub(super) fn cactus(plotter: &Plotter, metric: Metric, subject: &str) -> Option<Figure> {
    // An instance is not solved until its last iteration is paid for too.
    let metric = if metric == Metric::Nodes { Metric::Expanded } else { metric };
    let (study, cast) = (plotter.study, plotter.cast(metric));
    let curve = |variant: usize| {
        let values = stats::sorted(study.pool.runs(variant).filter_map(|run| metric.measured(run)));
        let step = values.len() / CURVE_POINTS + 1;
        let ranks = (0..values.len()).filter(|rank| rank % step == 0 || rank + 1 == values.len());
        let point = |rank: usize| {
            let name = format!("{} within {}", grouped(rank + 1), metric.spell(values[rank]));
            Point::new(rank as f64 + 1.0, metric.shifted(values[rank])).named(name)
        };
        ranks.map(point).collect()
    };
    let solved = format!("{}s solved", study.noun());
    let title = format!("{}, by {}", capitalised(&solved), metric.noun());
    let x = Dimension::new(format!("{solved}, of {}", grouped(study.pool.instances)), Scale::Whole);
    let x = x.reaching(0.0).reaching(study.pool.instances as f64);
    let mut chart =
        Chart::new(title, x, dimension("", metric), Kind::Curves, plotter.series(&cast, metric, curve));
    chart.levels = plotter.limits(metric);
    let caption = format!(
        "Each variant's solved {}s, in order of {}. Lower and further right is better.{}{}",
        study.noun(),
        metric.definition(),
        plotter.stops_in_words(),
        cast.remarks
    );
    Figure::new("cactus", subject, caption, chart)
}

/// Each variant against the baseline, instance by instance.
pub(super) fn scatters(plotter: &Plotter) -> Vec<Figure> {
    let study = plotter.study;
    let others = study
        .variants()
        .filter(|&variant| variant != study.baseline && !study.is_repeat(variant, study.metric));
    others.filter_map(|variant| scatter(plotter, variant)).take(MOST_SCATTERS).collect()
}

fn place(metric: Metric, run: &RunResult) -> (At, Mark) {
    match (metric.measured(run), metric.estimated(run)) {
        (Some(value), _) => (At::Value(metric.shifted(value)), Mark::Measured),
        (None, Some(value)) => (At::Value(metric.shifted(value)), Mark::Estimate),
        (None, None) => (At::Beyond(0.5), Mark::Bound),
    }
}

/// A long name leaves no room for the unit, which the other axis and the caption give too.
fn axis_label(variant: &str, unit: &str) -> String {
    let both = format!("{variant}: {unit}");
    if both.chars().count() <= LONGEST_AXIS_LABEL { both } else { variant.into() }
}

fn scatter(plotter: &Plotter, variant: usize) -> Option<Figure> {
    let (study, baseline) = (plotter.study, plotter.study.baseline);
    let metric = study.metric_between(variant, baseline);
    if metric == Metric::Length && study.is_exact(variant) && study.is_exact(baseline) {
        return None;
    }
    let comparable = study.comparable(metric, [variant, baseline]);
    let pairs =
        study.pool.paired(variant, baseline).filter(|[ours, theirs]| comparable(ours.run, theirs.run));
    let cloud = pairs.map(|sides| {
        let [(y, our_mark), (x, their_mark)] = sides.map(|side| place(metric, side.run));
        (Point { mark: our_mark.max(their_mark), ..Point::new(x, y) }, sides)
    });
    let spell = |run: &RunResult| match (metric.measured(run), metric.estimated(run)) {
        (Some(value), _) => metric.spell(value),
        (None, estimate) => estimate.map_or("unsolved".into(), roughly),
    };
    let name = |[ours, theirs]: [Pooled; 2]| {
        let [ours_said, theirs_said] = [(variant, ours), (baseline, theirs)]
            .map(|(side, pooled)| format!("{} {}", study.label(side), spell(pooled.run)));
        format!("{}: {ours_said}, {theirs_said}", study.instance_name(ours.set, ours.run))
    };
    let axis = dimension("", metric);
    let points = thinned([axis.scale; 2], cloud, name);

    let [x, y] = [baseline, variant].map(|side| Dimension {
        shift: axis.shift,
        ..Dimension::new(axis_label(&study.label(side), &axis.label), axis.scale)
    });
    let has_unsolved =
        points.iter().any(|point| matches!((point.x, point.y), (At::Beyond(_), _) | (_, At::Beyond(_))));
    let band = if has_unsolved { " An unsolved run lies in a grey band." } else { "" };
    let title = format!("{} on each {}, {}", capitalised(metric.noun()), study.noun(), plotter.scope());
    let series = vec![Series { label: String::new(), style: plotter.styles[variant], points }];
    let mut chart = Chart::new(title, x, y, Kind::Markers, series);
    chart.has_diagonal = true;
    chart.band_label = "unsolved".into();
    let caption = format!(
        "The axes show {}. Below the diagonal, {} has less than the baseline.{band} {}s that nearly coincide share a marker.",
        metric.definition(),
        study.name(variant),
        capitalised(study.noun()),
    );
    Figure::new("scatter", &study.results.variants[variant].name, caption, chart)
}
