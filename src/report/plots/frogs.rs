//! The plot of the frog puzzles.

use std::cmp::Reverse;

use super::Plot;
use super::axis::Scale;
use super::chart::{Chart, Kind, Point, Series};
use crate::report::frogs::FrogResult;

const MOST_PUZZLES: usize = 8;

pub(super) fn lengths(frogs: &[FrogResult]) -> Option<Plot> {
    let mut shown = Vec::from_iter(frogs.iter().enumerate().filter(|(_, frog)| !frog.histogram.is_empty()));
    shown.sort_by_key(|(_, frog)| Reverse(frog.histogram.len()));
    let of_all = if shown.len() > MOST_PUZZLES {
        format!(", {MOST_PUZZLES} of {} puzzles", shown.len())
    } else {
        String::new()
    };
    shown.truncate(MOST_PUZZLES);
    shown.sort_by_key(|&(place, _)| place);
    let series = shown.into_iter().zip(0..).map(|((_, frog), style)| Series {
        label: frog.puzzle.clone(),
        style,
        points: frog.histogram.iter().map(|&(length, count)| Point::new(length, count)).collect(),
    });
    let chart = Chart {
        title: format!("Frog solutions by length{of_all}"),
        x: ("moves".into(), Scale::Linear),
        y: ("solutions".into(), Scale::Log),
        kind: Kind::Lines,
        has_diagonal: false,
        series: series.collect(),
    };
    Plot::new(
        "frog-lengths",
        "",
        "Exact counts, for up to eight puzzles: those whose solutions have the most lengths.",
        &chart,
    )
}
