//! Draws series of points as SVG.

use std::collections::HashSet;
use std::f64::consts::TAU;

use plotters::coord::Shift;
use plotters::coord::ranged1d::Ranged;
use plotters::prelude::*;

use super::axis::{Axis, Scale};
use crate::words::one_line;

/// Paul Tol's "muted" scheme, whose colours stay apart under colour blindness.
const COLORS: [u32; 9] =
    [0x332288, 0xcc6677, 0x117733, 0x88ccee, 0x882255, 0xddcc77, 0x44aa99, 0xaa4499, 0x999933];
/// Markers are regular polygons: their corners, the turn to the first, and their radius.
const SHAPES: [(u32, f64, f64); 5] =
    [(0, 0.0, 4.0), (4, 0.125, 5.5), (3, 0.75, 6.0), (4, 0.0, 5.5), (3, 0.25, 6.0)];
const FONT: &str = "sans-serif";
const PLOT_WIDTH: i32 = 560;
const HEIGHT: i32 = 440;
const LEGEND_TOP: i32 = 60;
const LEGEND_LINE: i32 = 22;
const LONGEST_LABEL: usize = 48;
/// A series keeps one marker in each cell of a grid this fine, so that a plot stays small.
const GRID: f64 = 56.0;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
    /// Drawn hollow, to show that a limit stopped the runs.
    pub is_bound: bool,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y, is_bound: false }
    }
}

pub(super) struct Series {
    /// Its line in the legend, unless it is empty.
    pub label: String,
    /// Picks the colour and the marker. A variant has the same one in every plot.
    pub style: usize,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Markers,
    Lines,
    /// Lines through many points, with a marker at the end only.
    Curves,
}

pub(super) struct Chart {
    pub title: String,
    pub x: (String, Scale),
    pub y: (String, Scale),
    pub kind: Kind,
    /// Gives both axes one range, and draws the line where they are equal.
    pub has_diagonal: bool,
    pub series: Vec<Series>,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

fn color(style: usize) -> RGBColor {
    let [_, red, green, blue] = COLORS[style % COLORS.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

fn draw_marker(area: &Area, (x, y): (i32, i32), style: usize, is_hollow: bool) -> Drawn {
    let (corners, turn, radius) = SHAPES[style % SHAPES.len()];
    let paint = if is_hollow { color(style).stroke_width(2) } else { color(style).filled() };
    if corners == 0 {
        return area.draw(&Circle::new((x, y), radius, paint));
    }
    let outline = Vec::from_iter((0..=corners).map(|corner| {
        let (sine, cosine) = (TAU * (turn + f64::from(corner) / f64::from(corners))).sin_cos();
        (x + (radius * cosine).round() as i32, y + (radius * sine).round() as i32)
    }));
    if is_hollow {
        area.draw(&PathElement::new(outline, paint))
    } else {
        area.draw(&Polygon::new(outline, paint))
    }
}

impl Chart {
    pub fn svg(&self) -> String {
        let labels = self.series.iter().map(|series| series.label.chars().count().min(LONGEST_LABEL));
        let width = PLOT_WIDTH + 45 + labels.max().unwrap_or(0) as i32 * 15 / 2;
        let height = HEIGHT.max(LEGEND_TOP + LEGEND_LINE * self.series.len() as i32);
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, (width as u32, height as u32)).into_drawing_area();
        self.draw(&area).expect("a string can be written to");
        drop(area);
        svg
    }

    fn axes(&self) -> (Axis, Axis) {
        let points = || self.series.iter().flat_map(|series| &series.points);
        if self.has_diagonal {
            let both = Axis::around(self.x.1, points().flat_map(|point| [point.x, point.y]));
            return (both, both);
        }
        (
            Axis::around(self.x.1, points().map(|point| point.x)),
            Axis::around(self.y.1, points().map(|point| point.y)),
        )
    }

    fn draw(&self, area: &Area) -> Drawn {
        area.fill(&WHITE)?;
        area.draw(&Text::new(one_line(&self.title, 70), (16, 14), (FONT, 20)))?;
        let (x, y) = self.axes();
        let mut plot = ChartBuilder::on(&area.clone().shrink((0, 40), (PLOT_WIDTH, HEIGHT - 40)))
            .margin(10)
            .x_label_area_size(46)
            .y_label_area_size(64)
            .build_cartesian_2d(x, y)?;
        plot.configure_mesh()
            .x_desc(one_line(&self.x.0, 64))
            .y_desc(one_line(&self.y.0, 50))
            .label_style((FONT, 17))
            .axis_desc_style((FONT, 17))
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.12))
            .draw()?;
        if self.has_diagonal {
            let (start, end) = (x.range().start, x.range().end);
            plot.draw_series(LineSeries::new([(start, start), (end, end)], BLACK.mix(0.6)))?;
            plot.draw_series(LineSeries::new([(start, end), (end, end), (end, start)], BLACK.mix(0.6)))?;
        }
        for (series, row) in self.series.iter().zip(0..) {
            let pixel = |point: &Point| plot.backend_coord(&(point.x, point.y));
            if self.kind != Kind::Markers {
                let mut line = Vec::from_iter(series.points.iter().map(pixel));
                line.dedup();
                area.draw(&PathElement::new(line, color(series.style).stroke_width(2)))?;
            }
            let skipped = if self.kind == Kind::Curves { series.points.len().saturating_sub(1) } else { 0 };
            let mut taken = HashSet::new();
            for point in &series.points[skipped..] {
                let cell = [x.fraction(point.x), y.fraction(point.y)].map(|fraction| (fraction * GRID) as u8);
                if taken.insert((cell, point.is_bound)) {
                    draw_marker(area, pixel(point), series.style, point.is_bound)?;
                }
            }
            if series.label.is_empty() {
                continue;
            }
            let top = LEGEND_TOP + LEGEND_LINE * row;
            draw_marker(area, (PLOT_WIDTH + 12, top), series.style, false)?;
            area.draw(&Text::new(
                one_line(&series.label, LONGEST_LABEL),
                (PLOT_WIDTH + 26, top - 6),
                (FONT, 16),
            ))?;
        }
        area.present()
    }
}
