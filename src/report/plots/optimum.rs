//! The optimum against the side.

use crate::report::draw::axis::Scale;
use crate::report::draw::chart::{Chart, Dimension, Figure, Kind, Point, Series};
use crate::report::draw::style::Style;
use crate::report::growth::{Line, Side};
use crate::report::numbers::{short, with_commas};
use crate::report::stats;
use crate::report::study::Study;
use crate::words::counted;

const MOST_LINES: usize = 12;

pub(super) fn by_size(study: &Study, lines: &[Line]) -> Option<Figure> {
    let sets = &study.results.sets;
    let axis =
        if sets.iter().all(|set| set.side() == set.size) { &study.results.domain.size_unit } else { "side" };
    let point = |Side { side, values }: &Side| {
        let (mean, sorted) = (stats::mean(values.iter().copied())?, stats::sorted(values.iter().copied()));
        let name =
            format!("{axis} {side}, a mean optimum of {} on {}", short(mean), study.instances(values.len()));
        let quartiles = Some([stats::quantile(&sorted, 0.25)?, stats::quantile(&sorted, 0.75)?]);
        Some(Point { quartiles, ..Point::new(*side as f64, mean).named(name) })
    };
    let series = |(number, line): (usize, &Line)| Series {
        label: with_commas([
            &line.colors.map(|colors| counted(colors, "colour")).unwrap_or_default(),
            &line.rules,
        ]),
        style: Style::numbered(number),
        points: line.sides.iter().filter_map(point).collect(),
    };
    let series =
        lines.iter().filter(|line| line.variant.is_none()).take(MOST_LINES).enumerate().map(series).collect();
    let (x, y) = (Dimension::new(axis, Scale::Whole), Dimension::new("mean optimal cost", Scale::Whole));
    let caption = format!(
        "A shaded band spans the quartiles. A line ends before the first size at which some {}'s optimum is unproved.",
        study.noun()
    );
    Figure::new(
        "optimum-by-size",
        "",
        caption,
        Chart::new("The optimum against size", x, y, Kind::Lines, series),
    )
}
