//! The plot of the frog puzzles.

use std::cmp::Reverse;

use crate::report::draw::axis::Scale;
use crate::report::draw::chart::{Chart, Dimension, Figure, Kind, Point, Series};
use crate::report::draw::style::Style;
use crate::report::frogs::FrogResult;
use crate::report::numbers::short;
use crate::sorting::Arrange;

const MOST_PUZZLES: usize = 8;

pub(super) fn lengths(frogs: &[FrogResult]) -> Option<Figure> {
    let mut shown = Vec::from_iter(frogs.iter().enumerate().filter(|(_, frog)| !frog.histogram.is_empty()));
    shown.arrange(|(_, frog)| Reverse(frog.histogram.len()));
    let of_all = if shown.len() > MOST_PUZZLES {
        format!(", {MOST_PUZZLES} of {} puzzles", shown.len())
    } else {
        String::new()
    };
    shown.truncate(MOST_PUZZLES);
    shown.arrange(|&(place, _)| place);
    let series = shown.into_iter().zip(0..).map(|((_, frog), number)| Series {
        label: frog.puzzle.clone(),
        style: Style::numbered(number),
        points: frog
            .histogram
            .iter()
            .map(|&(length, count)| {
                Point::new(length, count).named(format!("{} of length {length}", short(count)))
            })
            .collect(),
    });
    let (x, y) = (Dimension::new("moves", Scale::Whole), Dimension::new("solutions", Scale::Log));
    let chart = Chart::new(format!("Frog solutions by length{of_all}"), x, y, Kind::Lines, series.collect());
    let caption = "Exact counts, for up to eight puzzles: those whose solutions have the most lengths.";
    Figure::new("frog-lengths", "", caption, chart)
}
