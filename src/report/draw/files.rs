//! The plots of a report, as files.

use super::axis::At;
use super::chart::{Chart, Dimension, Figure, Kind, Point, Series};
use super::svg;
use crate::experiment::folder::ReportFiles;
use crate::experiment::folder::rows::csv_text;
use crate::report::numbers::field;
use crate::words::as_text;

const STAMP: &str =
    "<!-- Drawn by idalab report, which may replace or remove this file unless you change it. -->\n";
const POINT_COLUMNS: &str = "series,x,y,mark,low,high,q1,q3,point\n";

/// Adds `plots/NAME.svg` and `plots/NAME.csv` for each figure.
pub(crate) fn add_plots(files: &mut ReportFiles, figures: &[Figure]) {
    for Figure { name, chart, .. } in figures {
        add_picture(files, name, &svg::draw(chart));
        let rows = chart
            .series
            .iter()
            .flat_map(|series| series.points.iter().map(|point| row(chart, series, point)));
        files.add(&format!("plots/{name}.csv"), [POINT_COLUMNS.as_bytes(), &csv_text(rows)].concat());
    }
}

pub(crate) fn add_picture(files: &mut ReportFiles, name: &str, svg: &str) {
    files.add(&format!("plots/{name}.svg"), [STAMP, svg].concat());
}

/// Its values are those of `runs.csv`, without the 1 that a logarithmic axis adds.
fn row(chart: &Chart, series: &Series, point: &Point) -> Vec<String> {
    let value = |axis: &Dimension, at: Option<At>| match at {
        Some(At::Value(value)) => field(Some(value - axis.shift)),
        _ => String::new(),
    };
    let mut row =
        vec![as_text(&series.label).into(), value(&chart.x, Some(point.x)), value(&chart.y, Some(point.y))];
    row.push(point.mark.name().into());
    let along = if chart.kind == Kind::Ratios { &chart.x } else { &chart.y };
    for ends in [point.range, point.quartiles] {
        row.extend([0, 1].map(|end| value(along, ends.map(|ends| ends[end].into()))));
    }
    row.push(as_text(&point.name).into());
    row
}
