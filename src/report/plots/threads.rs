//! Plots of what more threads gain and waste.

use crate::report::draw::axis::Scale;
use crate::report::draw::chart::{Chart, Dimension, Figure, Kind, Level, Point, Series};
use crate::report::draw::style::Style;
use crate::report::numbers::short;
use crate::report::threads::{Family, Member, Scaling};
use crate::words::counted;

const MOST_SERIES: usize = 16;

pub(super) fn all(families: &[Family]) -> Vec<Figure> {
    let families = &families[..families.len().min(MOST_SERIES)];
    let mut speedup = against_threads(families, "Speed-up", "speed-up", |scaling| {
        (scaling.time.ratio, scaling.time.shown_interval())
    });
    speedup.has_diagonal = true;
    let mut efficiency =
        against_threads(families, "Efficiency", "speed-up / threads", |scaling| (scaling.efficiency, None));
    efficiency.y.reaches.push(0.0);
    let overhead =
        against_threads(families, "Search overhead", "extra work / work on one thread", |scaling| {
            (scaling.overhead, None)
        });

    let figures = [
        (
            "speedup",
            "The time on one thread against the time on more: the geometric mean over the runs, with its 95% interval. The diagonal is a perfect speed-up.",
            speedup,
        ),
        ("efficiency", "The speed-up for each thread. 1 is perfect.", efficiency),
        (
            "overhead",
            "The expansions on all threads beyond those of one thread, as a share of those. Below 0, threads found the solution sooner.",
            overhead,
        ),
        (
            "by-iteration",
            "The speed-up of completed iterations, grouped by the power of ten of their nodes: the geometric mean of each group.",
            by_iteration(families),
        ),
    ];
    figures
        .into_iter()
        .filter_map(|(subject, caption, chart)| Figure::new("threads", subject, caption, chart))
        .collect()
}

/// Picks a value, and its interval if it has one.
type Measure = fn(&Scaling) -> (Option<f64>, Option<[f64; 2]>);

fn against_threads(families: &[Family], title: &str, label: &str, measure: Measure) -> Chart {
    let styles = Style::of_names(families.iter().map(|family| family.search.as_str()));
    let series = |(family, style): (&Family, Style)| {
        let point = |member: &Member| {
            let (value, range) = measure(&member.scaling);
            let value = value?;
            let name = format!("{} on {}", short(value), counted(member.threads, "thread"));
            Some(Point { range, ..Point::new(f64::from(member.threads), value).named(name) })
        };
        Series {
            label: family.search.clone(),
            style,
            points: family.members.iter().filter_map(point).collect(),
        }
    };
    let (x, y) = (Dimension::new("threads", Scale::Whole), Dimension::new(label, Scale::Linear));
    Chart::new(
        format!("{title} against threads"),
        x,
        y,
        Kind::Lines,
        families.iter().zip(styles).map(series).collect(),
    )
}

fn by_iteration(families: &[Family]) -> Chart {
    let members =
        families.iter().flat_map(|family| family.members[1..].iter().map(move |member| (family, member)));
    let members = Vec::from_iter(members.take(MOST_SERIES));
    let names = Vec::from_iter(
        members.iter().map(|(family, member)| format!("{}+threads={}", family.search, member.threads)),
    );
    let styles = Style::of_names(names.iter().map(String::as_str));
    let mut series = Vec::new();
    for (((_, member), label), style) in members.into_iter().zip(names).zip(styles) {
        let points = member.by_size.iter().filter_map(|(&power, class)| {
            let speedup = class.speedup.geometric_mean()?;
            let name = format!("{} over {}", short(speedup), counted(class.speedup.count, "iteration"));
            // In the middle of its decade.
            Some(Point::new(10f64.powf(f64::from(power) + 0.5), speedup).named(name))
        });
        series.push(Series { points: points.collect(), label, style });
    }
    let x = Dimension::new("nodes expanded in the iteration", Scale::Log);
    let y = Dimension::new("speed-up", Scale::Linear).reaching(0.0);
    let mut chart = Chart::new("Speed-up by the size of an iteration", x, y, Kind::Lines, series);
    chart.levels.push(Level { label: "one thread".into(), value: 1.0 });
    chart
}
