//! The plots of a diagnosis, over all its sets.

use std::collections::BTreeMap;

use super::examine::{Findings, Position, positions_of};
use super::tally::mean;
use crate::report::draw::axis::Scale;
use crate::report::draw::chart::{Chart, Dimension, Figure, Kind, Point, Series};
use crate::report::draw::style::Style;
use crate::report::numbers::short;
use crate::words::counted;

/// The first shows why one of the rivals wins.
pub(super) fn figures(findings: &Findings, rivals: Option<[usize; 2]>) -> Vec<Figure> {
    let figure = |kind, title: &str, [x, y]: [&str; 2], caption, points: &dyn Fn(usize) -> Vec<Point>| {
        let styled = findings.names.iter().zip(Style::of_names(findings.names.iter().copied())).enumerate();
        let series =
            styled.map(|(index, (&name, style))| Series { label: name.into(), style, points: points(index) });
        let (x, y) = (Dimension::new(x, Scale::Whole), Dimension::new(y, Scale::Linear).reaching(0.0));
        Figure::new(kind, "", caption, Chart::new(title, x, y, Kind::Lines, series.collect()))
    };
    let error = "mean absolute error";
    let by_distance = figure(
        "error-by-distance",
        "Error against true distance",
        ["true distance", error],
        "How far the unrounded estimate is from the true distance, either way. A perfect heuristic would lie at 0.",
        &|heuristic| errors(findings, heuristic, |position| position.distance.unwrap_or(0)),
    );
    let by_depth = figure(
        "error-by-depth",
        "Error against depth",
        ["cost from the start", error],
        "All heuristics on the same positions: those along a cheapest solution, and those of every tree.",
        &|heuristic| errors(findings, heuristic, |position| position.sampled.depth),
    );
    let in_tree = figure(
        "h-in-tree",
        "Estimates in the tree",
        ["estimate", "share of sampled nodes"],
        "Each heuristic on the nodes of its own tree under the last bound. Every instance counts about alike.",
        &|heuristic| distribution(findings, heuristic),
    );
    [rivals.and_then(|pair| differences(findings, pair)), by_distance, by_depth, in_tree]
        .into_iter()
        .flatten()
        .collect()
}

fn differences(findings: &Findings, pair: [usize; 2]) -> Option<Figure> {
    let (mut counts, [first, second]) = (BTreeMap::<i64, u32>::new(), pair.map(|it| findings.names[it]));
    positions_of(&findings.instances)
        .for_each(|position| *counts.entry(position.difference(pair)).or_default() += 1);
    let total = f64::from(counts.values().sum::<u32>());
    let bar = |(difference, count): (i64, u32)| {
        let (share, name) =
            (100.0 * f64::from(count) / total, format!("{difference} on {}", counted(count, "position")));
        Point { range: Some([0.0, share]), ..Point::new(difference as f64, share).named(name) }
    };
    let style = Style::of_names([first])[0];
    let series = vec![Series { label: String::new(), style, points: counts.into_iter().map(bar).collect() }];
    let x = Dimension::new(format!("{first} less {second}"), Scale::Whole).reaching(-1.0).reaching(1.0);
    let y = Dimension::new("positions, in percent", Scale::Linear).reaching(0.0);
    let caption = format!("Both on the same sampled positions. Right of 0, {first} is the higher.");
    Figure::new(
        "difference",
        "",
        caption,
        Chart::new("How the estimates differ", x, y, Kind::Markers, series),
    )
}

fn errors(findings: &Findings, heuristic: usize, x_of: fn(&Position) -> u32) -> Vec<Point> {
    let mut by_x: BTreeMap<u32, Vec<f64>> = BTreeMap::new();
    for position in positions_of(&findings.instances) {
        if let Some(error) = position.absolute_error(heuristic) {
            by_x.entry(x_of(position)).or_default().push(error);
        }
    }
    let point = |(x, errors): (u32, Vec<f64>)| {
        let (count, error) = (counted(errors.len(), "position"), mean(errors.into_iter())?);
        let name = format!("{} at {x}, on {count}", short(error));
        Some(Point::new(f64::from(x), error).named(name))
    };
    by_x.into_iter().filter_map(point).collect()
}

fn distribution(findings: &Findings, heuristic: usize) -> Vec<Point> {
    let mut counts: BTreeMap<u32, u32> = BTreeMap::new();
    for position in
        positions_of(&findings.instances).filter(|position| position.sampled.tree == Some(heuristic))
    {
        *counts.entry(position.estimate(heuristic)).or_default() += 1;
    }
    let total = f64::from(counts.values().sum::<u32>());
    let point = |(estimate, count): (u32, u32)| {
        let name = format!("{estimate} on {}", counted(count, "node"));
        Point::new(f64::from(estimate), f64::from(count) / total).named(name)
    };
    counts.into_iter().map(point).collect()
}
