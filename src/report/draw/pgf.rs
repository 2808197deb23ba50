//! Draws a chart for pgfplots, one column wide and without its title.

use std::collections::BTreeSet;

use super::axis::{At, Axis, Scale, TickLabel};
use super::chart::Legend;
use super::chart::{Chart, Kind, Mark, Point, Series, Symbol};
use super::style::Style;
use super::tex;
use crate::words::one_line;

/// About this many characters of the legend's type fit across a 3.3-inch column.
const COLUMN_CHARACTERS: usize = 58;
/// A key's marker and spacing, in characters.
const KEY_CHARACTERS: usize = 5;
const LONGEST_LABEL: usize = COLUMN_CHARACTERS - KEY_CHARACTERS;
/// The room at the left for the ticks and the label, and at the right for half a tick's label.
const MARGINS: &str = "48pt";

struct Picture<'a> {
    chart: &'a Chart,
    x: Axis,
    y: Axis,
    lines: Vec<String>,
}

pub(crate) fn draw(chart: &Chart) -> String {
    let [x, y] = chart.axes();
    let mut picture = Picture { chart, x, y, lines: vec![r"\begin{tikzpicture}".into()] };
    picture.declarations();
    picture.open_axis();
    picture.legend();
    picture.guides();
    chart.series.iter().for_each(|series| picture.shades(series));
    chart.series.iter().enumerate().for_each(|(place, series)| picture.series(series, chart.emphasis(place)));
    picture.lines.join("\n") + "\n\\end{axis}\n\\end{tikzpicture}%\n"
}

fn label(text: &str) -> String {
    tex::escape(&one_line(text, LONGEST_LABEL))
}

fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.5e}").parse().unwrap_or(value);
    format!("{rounded:?}")
}

/// A place in the band gets the value that would lie there.
fn coordinate(axis: &Axis, at: At) -> String {
    number(axis.value_at(axis.fraction(at)))
}

fn color(style: Style) -> String {
    format!("idalab{:06X}", style.color)
}

fn axis_options(name: char, axis: &Axis, title: &str, has_ticks: bool) -> String {
    let ticks = if has_ticks { axis.ticks() } else { Vec::new() };
    let values = Vec::from_iter(ticks.iter().map(|tick| number(tick.value))).join(",");
    let values = if has_ticks { format!("{{{values}}}") } else { r"\empty".into() };
    let labels = ticks.iter().map(|tick| match &tick.label {
        TickLabel::Plain(text) => format!("{{{}}}", text.replace('-', "$-$")),
        TickLabel::PowerOfTen(power) => format!("{{$10^{{{power}}}$}}"),
    });
    format!(
        "  {name}mode={}, {name}min={}, {name}max={}, {name}label={{{}}},\n  {name}tick={values}, {name}ticklabels={{{}}},",
        if axis.scale == Scale::Log { "log" } else { "normal" },
        number(axis.value_at(0.0)),
        number(axis.value_at(1.0)),
        label(title),
        Vec::from_iter(labels).join(",")
    )
}

/// The options of one layer of markers, or of two for an estimate and its dot.
fn marker_layers(style: Style, mark: Mark, size: f64) -> Vec<String> {
    let (color, shape) = (color(style), style.shape);
    let (fill, size) = if mark == Mark::Measured {
        (color.as_str(), size)
    } else {
        ("white, fill opacity=0.6", size * 1.25)
    };
    let mut layers = vec![format!(
        "only marks, color={color}, mark=idalab{shape}, mark size={size:.2}pt, mark options={{line join=round, fill={fill}}}"
    )];
    if mark == Mark::Estimate {
        layers.push(format!("only marks, color={color}, mark=*, mark size=0.4pt"));
    }
    layers
}

impl Picture<'_> {
    /// Each file declares its own colours and markers, so that it can be used alone.
    fn declarations(&mut self) {
        let styles =
            Vec::from_iter(self.chart.series.iter().map(|series| series.style).chain([Style::NEUTRAL]));
        for color in BTreeSet::from_iter(styles.iter().map(|style| style.color)) {
            self.lines.push(format!(r"\definecolor{{idalab{color:06X}}}{{HTML}}{{{color:06X}}}"));
        }
        for shape in BTreeSet::from_iter(styles.iter().map(|style| style.shape)) {
            let mut path = String::new();
            for [x, y] in (Style { shape, ..Style::NEUTRAL }).outline() {
                let step = if path.is_empty() { "moveto" } else { "lineto" };
                path += &format!(
                    r"\pgfpath{step}{{\pgfqpoint{{{x:.2}\pgfplotmarksize}}{{{y:.2}\pgfplotmarksize}}}}"
                );
            }
            self.lines.push(format!(
                r"\pgfdeclareplotmark{{idalab{shape}}}{{{path}\pgfpathclose\pgfusepathqfillstroke}}"
            ));
        }
    }

    fn open_axis(&mut self) {
        let chart = self.chart;
        let longest = chart.keys().iter().map(|key| key.label.chars().count()).max().unwrap_or(0);
        let (legend_columns, legend_place) = match chart.legend {
            Legend::Inside { is_right, is_top } => {
                let (x, side) = if is_right { (0.98, "east") } else { (0.02, "west") };
                let (y, end) =
                    if is_top { (chart.legend_ceiling() - 0.02, "north") } else { (0.02, "south") };
                (1, format!("at={{({x},{y:.3})}}, anchor={end} {side}, row sep=-2pt"))
            }
            _ => (
                (COLUMN_CHARACTERS / (longest + KEY_CHARACTERS)).max(1),
                "at={(0.5,0)}, anchor=north, xshift=-14pt, yshift=-28pt".into(),
            ),
        };
        let height = if chart.has_diagonal { "0.72" } else { "0.64" };
        self.lines.extend([
            format!(
                r"\begin{{axis}}[scale only axis, width=\columnwidth-{MARGINS}, height={height}\columnwidth,"
            ),
            axis_options('x', &self.x, &chart.x.label, true),
            axis_options('y', &self.y, &chart.y.label, chart.kind != Kind::Ratios),
            r"  scaled ticks=false, tick style={draw=none}, grid=major, grid style={black!12}, clip=false,"
                .into(),
            r"  font=\footnotesize, xlabel near ticks, ylabel near ticks,".into(),
            format!("  legend columns={legend_columns}, legend cell align=left,"),
            format!("  legend style={{{legend_place}, draw=none, fill=none, inner sep=0pt,"),
            r"    /tikz/every even column/.append style={column sep=6pt}}]".into(),
        ]);
    }

    fn legend(&mut self) {
        for key in self.chart.keys() {
            let draw = |options| format!(r"\draw[{options}] plot coordinates {{(0pt,0pt)}};");
            let mut image = match key.symbol {
                Symbol::Marker(style, mark) => {
                    marker_layers(style, mark, 1.9).into_iter().map(draw).collect()
                }
                Symbol::Level => String::from(r"\draw[densely dotted] (-4pt,0pt) -- (4pt,0pt);"),
            };
            image += r"\path (-4pt,0pt) (5pt,0pt);";
            self.lines.push(format!(r"\addlegendimage{{legend image code/.code={{{image}}}}}"));
            self.lines.push(format!(r"\addlegendentry{{{}}}", label(key.label)));
        }
    }

    fn guides(&mut self) {
        let corner = |x: f64, y: f64| format!("(rel axis cs:{x:.4},{y:.4})");
        let shade =
            |from: String| format!(r"\fill[black, opacity=0.08] {from} rectangle {};", corner(1.0, 1.0));
        if let Some(start) = self.x.band_start() {
            self.lines.push(shade(corner(start, 0.0)));
        }
        if let Some(start) = self.y.band_start() {
            self.lines.push(shade(corner(0.0, start)));
            let (top_left, text) = (corner(0.0, 1.0), label(&self.chart.band_label));
            self.lines.push(format!(
                r"\node[anchor=north west, inner sep=2pt, font=\scriptsize] at {top_left} {{{text}}};"
            ));
        }
        if self.chart.has_diagonal {
            let end = self.x.band_start().unwrap_or(1.0);
            self.lines.push(format!(r"\draw[black!60] {} -- {};", corner(0.0, 0.0), corner(end, end)));
        }
        if self.chart.kind == Kind::Ratios {
            let one = self.x.fraction(At::Value(1.0));
            self.lines.push(format!(r"\draw[black!60] {} -- {};", corner(one, 0.0), corner(one, 1.0)));
            for series in &self.chart.series {
                let (height, text) = (self.y.fraction(series.points[0].y), label(&series.label));
                self.lines.push(format!(
                    r"\draw[black!12] {} node[black, anchor=south west, inner sep=1.5pt, font=\scriptsize] {{{text}}} -- {};",
                    corner(0.0, height),
                    corner(1.0, height)
                ));
            }
        }
        for level in &self.chart.levels {
            let height = self.y.fraction(level.value.into());
            self.lines.push(format!(
                r"\draw[densely dotted] {} -- {};",
                corner(0.0, height),
                corner(1.0, height)
            ));
        }
    }

    fn plot(&mut self, options: &str, places: impl Iterator<Item = [At; 2]>) {
        let places = places.map(|[x, y]| format!("({},{})", coordinate(&self.x, x), coordinate(&self.y, y)));
        let places = Vec::from_iter(places);
        if !places.is_empty() {
            let rows = Vec::from_iter(places.chunks(6).map(|row| row.join(" "))).join("\n  ");
            self.lines.push(format!("\\addplot[forget plot, {options}] coordinates {{\n  {rows}}};"));
        }
    }

    fn shades(&mut self, series: &Series) {
        for outline in Chart::shades(series) {
            self.plot(
                &format!("draw=none, fill={}, fill opacity=0.13", color(series.style)),
                outline.into_iter(),
            );
        }
    }

    fn series(&mut self, series: &Series, emphasis: f64) {
        let (chart, color) = (self.chart, color(series.style));
        let place = |point: &Point| [point.x, point.y];
        if !series.label.is_empty() {
            self.lines.push(format!("% {}", label(&series.label)));
        }
        for stretch in chart.stretches(series) {
            let stroke = if stretch.is_dashed { "densely dashed" } else { "solid" };
            let width = 0.6 * (2.4 * emphasis - 1.4);
            self.plot(
                &format!("color={color}, line width={width:.2}pt, {stroke}"),
                stretch.points.iter().map(place),
            );
        }
        for point in chart.marked(series) {
            if let Some(ends) = chart.whisker(point, point.range) {
                self.plot(&format!("color={color}"), ends.into_iter());
            }
        }
        let size = if chart.kind == Kind::Markers && chart.has_diagonal { 1.2 } else { 1.9 };
        for mark in [Mark::Measured, Mark::Bound, Mark::Estimate] {
            for options in marker_layers(series.style, mark, size * emphasis) {
                self.plot(&options, chart.marked(series).filter(|point| point.mark == mark).map(place));
            }
        }
    }
}
