//! How effort grows with the size of an instance, its colours and its optimum.

use std::collections::{BTreeMap, BTreeSet};

use super::plotter::{MOST_OF_A_KIND, Plotter, capitalised, dimension};
use crate::experiment::results::{RunResult, SetResults};
use crate::report::draw::axis::{At, Scale};
use crate::report::draw::chart::{Chart, Dimension, Figure, Kind, Mark, Point};
use crate::report::metric::{Metric, Reading};
use crate::report::numbers::{roughly, with_commas};
use crate::report::pool::Pool;
use crate::report::stats;
use crate::report::study::{Kin, Measure, SetsBy};
use crate::words::grouped;

/// With more optima than this, neighbouring ones share a point.
const MOST_OPTIMA: u32 = 40;

/// The median of runs of which some may not have finished.
///
/// What a stopped run counted says little, since a weak heuristic reaches a limit as soon as a
/// strong one. So an unfinished run ranks above all others, unless it has an estimate. A variant
/// that does worse on every instance then never gets a lower point. Where half are unfinished the
/// median has no value, and the point lies in the band, the higher the more of them there are.
fn median(metric: Metric, x: f64, runs: &[&RunResult]) -> Option<Point> {
    let median_of = |value: &dyn Fn(&RunResult) -> f64| stats::median(runs.iter().map(|run| value(run)));
    let at_least = median_of(&|run| match metric.read(run) {
        Reading::Measured(value) | Reading::AtLeast(value) => value,
        Reading::Unknown => 0.0,
    })?;
    let at_most = median_of(&|run| metric.measured(run).unwrap_or(f64::MAX))?;
    let estimated = median_of(&|run| metric.measured_or_estimated(run).unwrap_or(f64::MAX))?;
    let unknown = runs.iter().filter(|run| metric.measured_or_estimated(run).is_none()).count();
    let solved = runs.iter().filter(|run| run.is_finished()).count();
    let known =
        stats::sorted(runs.iter().map(|run| metric.measured_or_estimated(run).unwrap_or(f64::INFINITY)));
    let quartiles =
        stats::quantile(&known, 0.25).zip(stats::quantile(&known, 0.75)).filter(|(_, high)| high.is_finite());
    let point = |y: At, mark, range: Option<[f64; 2]>, value: String| Point {
        mark,
        quartiles: quartiles.map(|ends| <[f64; 2]>::from(ends).map(|end| metric.shifted(end))),
        range: range.map(|ends| ends.map(|end| metric.shifted(end))),
        ..Point::new(x, y).named(format!("{value}; solved {} of {}", grouped(solved), grouped(runs.len())))
    };
    let at = |value| At::Value(metric.shifted(value));

    Some(if 2 * unknown >= runs.len() {
        let share = unknown as f64 / runs.len() as f64;
        point(At::Beyond(2.0 * share - 1.0), Mark::Bound, None, "no median".into())
    } else if at_least == at_most {
        point(at(at_most), Mark::Measured, None, metric.spell(at_most))
    } else if runs.iter().any(|run| metric.estimated(run).is_some()) {
        let [low, high] = [0, 1].map(|end| {
            let estimate =
                |run: &RunResult| run.estimate.as_ref().map(|estimate| [estimate.low, estimate.high][end]);
            median_of(&|run| metric.measured(run).or_else(|| estimate(run)).unwrap_or(f64::MAX))
        });
        point(
            at(estimated),
            Mark::Estimate,
            Some([low?.max(at_least), high?.max(estimated)]),
            roughly(estimated),
        )
    } else {
        let value = format!("{} to {}", metric.spell(at_least), metric.spell(at_most));
        point(at(at_most), Mark::Bound, Some([at_least, at_most]), value)
    })
}

/// Each variant's runs, by their place on the horizontal axis.
type Columns<'a> = Vec<BTreeMap<u64, Vec<&'a RunResult>>>;

/// What tells one plot of growth from another.
struct Growth<'a> {
    /// In the file's name.
    axis_name: &'a str,
    /// In the title, and below the axis.
    axis_title: &'a str,
    axis_label: &'a str,
    /// What its sets have in common.
    subject: String,
    /// For the caption.
    remark: String,
    columns: Columns<'a>,
}

/// The sets of one figure or several.
#[derive(Clone, Copy)]
struct Scope<'a> {
    plotter: &'a Plotter<'a>,
    kin: &'a Kin,
    /// Whether the names of its files have its rules.
    is_named: bool,
}

fn figure(Scope { plotter, kin, is_named }: Scope, growth: Growth) -> Option<Figure> {
    let (study, metric) = (plotter.study, plotter.study.metric);
    let cast = plotter.cast(metric);
    let points = |variant: usize| {
        let medians = growth.columns[variant].iter().filter_map(|(&x, runs)| {
            let point = median(metric, x as f64, runs)?;
            let name = format!("{} {x}, {}", growth.axis_label, point.name);
            Some(point.named(name))
        });
        medians.collect()
    };
    let series = plotter.series(&cast, metric, points);
    let has = |is_one: fn(&Point) -> bool| series.iter().flat_map(|series| &series.points).any(is_one);
    let mut caption =
        format!("The median of {}, over the {}s at each point.", metric.definition(), study.noun());
    caption += &growth.remark;
    if has(|point| point.quartiles.is_some()) {
        caption += " A shaded band spans the quartiles, where those are known.";
    }
    if has(|point| point.mark == Mark::Bound && point.range.is_some()) {
        caption += " Where runs are unsolved, a hollow marker is the most that the median can be, and its whisker reaches the least.";
    }
    if has(|point| matches!(point.y, At::Beyond(_))) {
        caption += " In the grey band half the runs or more are unsolved, and the higher a marker, the more of them.";
    }
    if has(|point| point.mark == Mark::Estimate) {
        caption += " A marker with a dot takes estimates for the runs that a limit stopped.";
    }
    let title = format!("{} against {}", capitalised(metric.noun()), growth.axis_title);
    let title = with_commas([&title, &growth.subject.replace("colors", "colours"), &kin.rules]);
    let x = Dimension::new(growth.axis_label, Scale::Whole);
    let mut chart = Chart::new(title, x, dimension("median ", metric), Kind::Lines, series);
    chart.levels = plotter.limits(metric);
    chart.band_label = "half or more unsolved".into();
    Figure::new(
        &format!("{}-by-{}", metric.file_name(), growth.axis_name),
        &with_commas([&growth.subject, if is_named { or_usual(&kin.rules) } else { "" }]),
        caption + &cast.remarks,
        chart,
    )
}

fn or_usual(rules: &str) -> &str {
    if rules.is_empty() { "usual rules" } else { rules }
}

/// The runs by `x`, for each value of `fixed` at which the sets differ in `x`.
fn families<'a>(scope: Scope<'a>, fixed: Measure, x: Measure) -> Vec<(Option<u64>, Columns<'a>)> {
    let study = scope.plotter.study;
    let columns = |sets_by_x: SetsBy| {
        let mut columns = vec![BTreeMap::new(); study.variants().len()];
        for (x, sets) in sets_by_x {
            let pool = Pool::new(study.results, sets);
            for (variant, column) in columns.iter_mut().enumerate() {
                column.insert(x, pool.runs(variant).collect());
            }
        }
        columns
    };
    let varied = scope.kin.families(study, fixed, x).into_iter().take(MOST_OF_A_KIND);
    varied.map(|(fixed, sets_by_x)| (fixed, columns(sets_by_x))).collect()
}

/// The runs by the optimum of their instance, if there are several optima, and how many optima share a point.
fn by_optimum<'a>(Scope { plotter, kin, .. }: Scope<'a>) -> Option<(Columns<'a>, u32)> {
    let study = plotter.study;
    let with_optimum = |variant| {
        let own =
            study.pool.of(variant).iter().filter(|it| kin.sets.binary_search(&(it.set as usize)).is_ok());
        own.filter_map(|pooled| Some((plotter.optima[pooled.place as usize]?, pooled.run)))
    };
    let mut optima = BTreeSet::new();
    optima.extend(study.variants().flat_map(with_optimum).map(|(optimum, _)| optimum));
    let span = *optima.last()? - *optima.first()?;
    let width = if optima.len() <= MOST_OPTIMA as usize { 1 } else { span / MOST_OPTIMA + 1 };
    let column = |variant| {
        let mut column: BTreeMap<u64, Vec<&RunResult>> = BTreeMap::new();
        for (optimum, run) in with_optimum(variant) {
            let middle = u64::from(optimum - optimum % width) + u64::from(width / 2);
            column.entry(middle).or_default().push(run);
        }
        column
    };
    // An exact variant's cost is the optimum.
    let says_more =
        study.metric != Metric::Length || study.variants().any(|variant| !study.is_exact(variant));
    (span > 0 && says_more).then(|| (study.variants().map(column).collect(), width))
}

pub(super) fn all(plotter: &Plotter) -> Vec<Figure> {
    let kins = plotter.study.kins();
    let scopes = kins.iter().enumerate().map(|(place, kin)| Scope { plotter, kin, is_named: place > 0 });
    scopes.take(MOST_OF_A_KIND).flat_map(all_within).collect()
}

fn all_within(scope: Scope) -> Vec<Figure> {
    let plotter = scope.plotter;
    let unit = plotter.study.results.domain.size_unit.as_str();
    let (size, colors): (Measure, Measure) = (|set| set.size, |set| set.colors);
    let sets = &plotter.study.results.sets;
    let are_squares = sets
        .iter()
        .all(|set| set.size.is_none() || set.side().is_some_and(|side| side.checked_mul(side) == set.size))
        && sets.iter().any(|set| set.side() != set.size);
    let (x, axis_label): (Measure, _) = if are_squares { (SetResults::side, "side") } else { (size, unit) };
    let mut by_size = families(scope, colors, x);
    if by_size.is_empty() {
        by_size = families(scope, |_| None, x);
    }
    let mut figures = Vec::new();
    for (colors, columns) in by_size {
        let subject = colors.map(|colors| format!("{colors} colors")).unwrap_or_default();
        let growth = Growth {
            axis_name: "size",
            axis_title: "size",
            axis_label,
            subject,
            remark: String::new(),
            columns,
        };
        figures.extend(figure(scope, growth));
    }
    for (size, columns) in families(scope, size, colors) {
        let subject = size.map(|size| format!("{size} {unit}")).unwrap_or_default();
        let growth = Growth {
            axis_name: "colors",
            axis_title: "colours",
            axis_label: "colours",
            subject,
            remark: String::new(),
            columns,
        };
        figures.extend(figure(scope, growth));
    }
    if let Some((columns, width)) = by_optimum(scope) {
        let remark = (width > 1)
            .then(|| format!(" A point pools a range of {} optima, and lies at its middle.", grouped(width)));
        let subject = String::new();
        let growth = Growth {
            axis_name: "optimum",
            axis_title: "the optimum",
            axis_label: "optimal cost",
            subject,
            remark: remark.unwrap_or_default(),
            columns,
        };
        figures.extend(figure(scope, growth));
    }
    figures
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::RunStatus;

    fn median_of(solved: &[u64], stopped: &[u64]) -> (At, Mark, Option<[f64; 2]>) {
        let run =
            |status, nodes: &u64| RunResult { status, nodes: Some(*nodes).into(), ..RunResult::default() };
        let solved = solved.iter().map(|nodes| run(RunStatus::Optimal, nodes));
        let runs = Vec::from_iter(solved.chain(stopped.iter().map(|nodes| run(RunStatus::NodeLimit, nodes))));
        let point = median(Metric::Nodes, 0.0, &Vec::from_iter(&runs)).unwrap();
        (point.y, point.mark, point.range)
    }

    #[test]
    fn a_median_is_a_bound_only_if_a_stopped_run_could_move_it() {
        assert_eq!(median_of(&[3, 5], &[9]), (At::Value(6.0), Mark::Measured, None));
        assert_eq!(median_of(&[3, 5], &[4]), (At::Value(6.0), Mark::Bound, Some([5.0, 6.0])));
    }

    #[test]
    fn the_fewer_are_solved_the_higher_a_point_lies_in_the_band() {
        assert_eq!(median_of(&[3, 5], &[1, 1]), (At::Beyond(0.0), Mark::Bound, None));
        assert_eq!(median_of(&[3], &[1, 1, 1]).0, At::Beyond(0.5));
        assert_eq!(median_of(&[], &[1, 1, 1, 1]).0, At::Beyond(1.0));
    }
}
