//! How effort grows with the size of an instance, its colours and its optimum.

use std::collections::{BTreeMap, BTreeSet};

use super::plotter::{MOST_OF_A_KIND, MOST_SERIES, Plotter};
use crate::experiment::results::{RunResult, SetResults};
use crate::report::draw::axis::Scale;
use crate::report::draw::chart::{Dimension, Figure, Series};
use crate::report::draw::style::Style;
use crate::report::metric::Metric;
use crate::report::numbers::with_commas;
use crate::report::pool::Pool;
use crate::report::study::{Kin, Measure, SetsBy};
use crate::words::{capitalised, counted, grouped};

/// With more optima than this, neighbouring ones share a point.
const MOST_OPTIMA: u32 = 40;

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
    let metric = plotter.study.metric;
    let cast = plotter.cast(metric);
    let points = |variant: usize| {
        let columns = growth.columns[variant].iter();
        columns.filter_map(|(&x, runs)| plotter.average(growth.axis_label, x as f64, runs)).collect()
    };
    let series = plotter.series(&cast, metric, points);
    let title = format!("{} against {}", capitalised(metric.noun()), growth.axis_title);
    let title = with_commas([&title, &growth.subject.replace("colors", "colours"), &kin.rules]);
    let x = Dimension::new(growth.axis_label, Scale::Whole);
    let (chart, caption) = plotter.chart_of_averages(title, x, series);
    Figure::new(
        &format!("{}-by-{}", metric.file_name(), growth.axis_name),
        &with_commas([&growth.subject, if is_named { or_usual(&kin.rules) } else { "" }]),
        caption + &growth.remark + &cast.remarks,
        chart,
    )
}

/// A lone variant leaves room for a line for each number of colours.
fn across_colors(
    Scope { plotter, kin, is_named }: Scope,
    axis_label: &str,
    by_size: &[(Option<u64>, Columns)],
) -> Option<Figure> {
    let (study, metric) = (plotter.study, plotter.study.metric);
    let ([variant], [_, _, ..]) = (&plotter.cast(metric).variants[..], by_size) else { return None };
    let series = by_size.iter().enumerate().map(|(number, (colors, columns))| {
        let points =
            columns[*variant].iter().filter_map(|(&x, runs)| plotter.average(axis_label, x as f64, runs));
        let label = colors.map(|colors| counted(colors, "colour")).unwrap_or_default();
        Series { label, style: Style::numbered(number), points: points.collect() }
    });
    let title = format!("{} against size", capitalised(metric.noun()));
    let title = with_commas([&title, &study.label(*variant), &kin.rules]);
    let (chart, caption) =
        plotter.chart_of_averages(title, Dimension::new(axis_label, Scale::Whole), series.collect());
    let subject = if is_named { or_usual(&kin.rules) } else { "" };
    Figure::new(&format!("{}-by-size", metric.file_name()), subject, caption, chart)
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
    let varied = scope.kin.families(study, fixed, x).into_iter().take(MOST_SERIES);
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
    let mut figures = Vec::from_iter(across_colors(scope, axis_label, &by_size));
    for (colors, columns) in by_size.into_iter().take(MOST_OF_A_KIND) {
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
    for (size, columns) in families(scope, size, colors).into_iter().take(MOST_OF_A_KIND) {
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
