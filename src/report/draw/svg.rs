//! Draws a chart as SVG.

use unicode_width::UnicodeWidthStr;

use super::axis::{At, Axis, TickLabel};
use super::chart::Legend;
use super::chart::{Chart, Kind, Mark, Series, Symbol};
use super::style::Style;
use crate::words::one_line;

/// Lengths are in pixels. The legend goes below, so that the text stays legible on a phone.
const WIDTH: f64 = 440.0;
const LEFT: f64 = 60.0;
const RIGHT: f64 = WIDTH - 14.0;
const TOP: f64 = 34.0;
const BOTTOM: f64 = TOP + 280.0;
const LEGEND_TOP: f64 = BOTTOM + 62.0;
const LINE_HEIGHT: f64 = 19.0;
/// A generous width for a character, since no font is at hand to measure.
const CHARACTER_WIDTH: f64 = 7.9;
const LONGEST_LABEL: usize = 52;
/// A title that is longer than a label gets smaller type.
const LONGEST_TITLE: usize = 76;
const SHADE: &str = "fill=\"#000\" fill-opacity=\".07\"";
const DOTTED: &str = "stroke=\"#222\" stroke-dasharray=\"2 3\"";
const MARKER_SIZE: f64 = 4.0;
const CLOUD_MARKER_SIZE: f64 = 2.8;

/// Users' text as XML or HTML holds it, in an element or between double quotes.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

struct Canvas<'a> {
    chart: &'a Chart,
    x: Axis,
    y: Axis,
    body: String,
}

pub(crate) fn draw(chart: &Chart) -> String {
    let [x, y] = chart.axes();
    let mut canvas = Canvas { chart, x, y, body: String::new() };
    canvas.grid();
    canvas.bands();
    canvas.guides();
    chart.series.iter().for_each(|series| canvas.shades(series));
    chart.series.iter().enumerate().for_each(|(place, series)| canvas.series(series, chart.emphasis(place)));
    canvas.titles();
    let height = canvas.legend();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         role=\"img\" aria-label=\"{}\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"13\" fill=\"#222\">\n\
         <rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
        escape(&one_line(&chart.title, 100)),
        canvas.body
    )
}

fn across(fraction: f64) -> f64 {
    LEFT + fraction * (RIGHT - LEFT)
}

fn up(fraction: f64) -> f64 {
    BOTTOM - fraction * (BOTTOM - TOP)
}

fn tick_text(label: &TickLabel) -> String {
    match label {
        TickLabel::Plain(text) => text.replace('-', "−"),
        TickLabel::PowerOfTen(power) => {
            format!("10<tspan dy=\"-5\" font-size=\"10\">{}</tspan>", power.to_string().replace('-', "−"))
        }
    }
}

fn label(text: &str) -> String {
    escape(&one_line(text, LONGEST_LABEL))
}

impl Canvas<'_> {
    fn add(&mut self, element: String) {
        self.body += &element;
        self.body.push('\n');
    }

    fn pixel(&self, x: At, y: At) -> [f64; 2] {
        [across(self.x.fraction(x)), up(self.y.fraction(y))]
    }

    fn text(&mut self, [x, y]: [f64; 2], attributes: &str, markup: &str) {
        self.add(format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{markup}</text>"));
    }

    fn line(&mut self, pixels: impl IntoIterator<Item = [f64; 2]>, attributes: &str) {
        let mut corners = Vec::from_iter(pixels.into_iter().map(|[x, y]| format!("{x:.1},{y:.1}")));
        corners.dedup();
        self.add(format!("<polyline points=\"{}\" fill=\"none\" {attributes}/>", corners.join(" ")));
    }

    fn rectangle(&mut self, [left, top]: [f64; 2], [right, bottom]: [f64; 2], attributes: &str) {
        let (width, height) = (right - left, bottom - top);
        self.add(format!(
            "<rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {attributes}/>"
        ));
    }

    fn bands(&mut self) {
        if let Some(start) = self.x.band_start() {
            self.rectangle([across(start), TOP], [RIGHT, BOTTOM], SHADE);
        }
        if let Some(start) = self.y.band_start() {
            self.rectangle([LEFT, TOP], [RIGHT, up(start)], SHADE);
            self.text([LEFT + 5.0, TOP + 14.0], "font-size=\"12\"", &label(&self.chart.band_label));
        }
    }

    fn grid(&mut self) {
        for tick in self.x.ticks() {
            let x = across(self.x.fraction(tick.value.into()));
            self.line([[x, TOP], [x, BOTTOM]], "stroke=\"#e2e2e2\"");
            self.text([x, BOTTOM + 18.0], "text-anchor=\"middle\"", &tick_text(&tick.label));
        }
        for tick in self.y.ticks().into_iter().filter(|_| self.chart.kind != Kind::Ratios) {
            let y = up(self.y.fraction(tick.value.into()));
            self.line([[LEFT, y], [RIGHT, y]], "stroke=\"#e2e2e2\"");
            self.text([LEFT - 5.0, y + 4.5], "text-anchor=\"end\"", &tick_text(&tick.label));
        }
        self.rectangle([LEFT, TOP], [RIGHT, BOTTOM], "fill=\"none\" stroke=\"#555\"");
    }

    fn guides(&mut self) {
        if self.chart.has_diagonal {
            let end = self.x.band_start().unwrap_or(1.0);
            self.line([[LEFT, BOTTOM], [across(end), up(end)]], "stroke=\"#777\"");
        }
        if self.chart.kind == Kind::Ratios {
            let x = across(self.x.fraction(At::Value(1.0)));
            self.line([[x, TOP], [x, BOTTOM]], "stroke=\"#777\"");
            for series in &self.chart.series {
                let y = up(self.y.fraction(series.points[0].y));
                self.line([[LEFT, y], [RIGHT, y]], "stroke=\"#e2e2e2\"");
                self.text([LEFT + 5.0, y - 6.0], "font-size=\"12\"", &label(&series.label));
            }
        }
        for level in &self.chart.levels {
            let y = up(self.y.fraction(level.value.into()));
            self.line([[LEFT, y], [RIGHT, y]], DOTTED);
        }
    }

    fn titles(&mut self) {
        let chart = self.chart;
        let title = one_line(&chart.title, LONGEST_TITLE);
        let size = 14.0 * (LONGEST_LABEL as f64 / title.width() as f64).min(1.0);
        self.text([8.0, 20.0], &format!("font-size=\"{size:.1}\" font-weight=\"bold\""), &escape(&title));
        self.text([across(0.5), BOTTOM + 37.0], "text-anchor=\"middle\"", &label(&chart.x.label));

        self.text(
            [-up(0.5), 15.0],
            "transform=\"rotate(-90)\" text-anchor=\"middle\"",
            &label(&chart.y.label),
        );
    }

    fn open_group(&mut self, style: Style) {
        let color = style.color;
        self.add(format!(
            "<g stroke=\"#{color:06x}\" fill=\"#{color:06x}\" stroke-width=\"1.3\" stroke-linejoin=\"round\">"
        ));
    }

    fn shades(&mut self, series: &Series) {
        for outline in Chart::shades(series) {
            let pixels = outline.into_iter().map(|[x, y]| self.pixel(x, y));
            let (corners, color) =
                (Vec::from_iter(pixels.map(|[x, y]| format!("{x:.1},{y:.1}"))).join(" "), series.style.color);
            self.add(format!("<polygon points=\"{corners}\" fill=\"#{color:06x}\" fill-opacity=\".13\"/>"));
        }
    }

    fn series(&mut self, series: &Series, emphasis: f64) {
        let chart = self.chart;
        self.open_group(series.style);
        for stretch in chart.stretches(series) {
            let pixels = Vec::from_iter(stretch.points.iter().map(|point| self.pixel(point.x, point.y)));
            let dashes = if stretch.is_dashed { " stroke-dasharray=\"4 3\"" } else { "" };
            self.line(pixels, &format!("stroke-width=\"{:.1}\"{dashes}", 1.6 * (2.4 * emphasis - 1.4)));
        }
        let size =
            if chart.kind == Kind::Markers && chart.has_diagonal { CLOUD_MARKER_SIZE } else { MARKER_SIZE };
        for point in chart.marked(series) {
            if let Some(ends) = chart.whisker(point, point.range) {
                self.line(ends.map(|[x, y]| self.pixel(x, y)), "");
            }
            self.marker(
                self.pixel(point.x, point.y),
                series.style,
                size * emphasis,
                point.mark,
                &point.description(series),
            );
        }
        self.add("</g>".into());
    }

    fn marker(&mut self, [x, y]: [f64; 2], style: Style, size: f64, mark: Mark, name: &str) {
        let fill = if mark == Mark::Measured { "" } else { " fill=\"#fff\" fill-opacity=\".6\"" };
        let title = if name.is_empty() { String::new() } else { format!("<title>{}</title>", escape(name)) };
        let size = if mark == Mark::Measured { size } else { size * 1.2 };
        if style.shape == Style::NEUTRAL.shape {
            self.add(format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{size:.1}\"{fill}>{title}</circle>"));
        } else {
            let corners =
                style.outline().map(|[dx, dy]| format!("{:.1} {:.1}", x + size * dx, y - size * dy));
            self.add(format!("<path d=\"M{}z\"{fill}>{title}</path>", Vec::from_iter(corners).join(" ")));
        }
        if mark == Mark::Estimate {
            self.add(format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\".8\" pointer-events=\"none\"/>"));
        }
    }

    /// Sets the keys in a corner, or else below in lines like words, and returns the height of the whole picture.
    fn legend(&mut self) -> f64 {
        const INDENT: f64 = 16.0;
        let (keys, [inner_width, inner_height]) = (self.chart.keys(), self.chart.legend_size());
        let (inside, [mut x, mut y]) = match self.chart.legend {
            Legend::Inside { is_right, is_top } => {
                let left = if is_right { 1.0 - inner_width } else { 0.0 };
                let top = if is_top { self.chart.legend_ceiling() } else { inner_height + 0.02 };
                (true, [across(left) + 14.0, up(top) + 17.0])
            }
            _ => (false, [INDENT, LEGEND_TOP]),
        };
        for key in &keys {
            let width = 28.0 + one_line(key.label, LONGEST_LABEL).width() as f64 * CHARACTER_WIDTH;
            if !inside && x > INDENT && x + width > WIDTH + INDENT {
                (x, y) = (INDENT, y + LINE_HEIGHT);
            }
            match key.symbol {
                Symbol::Marker(style, mark) => {
                    self.open_group(style);
                    self.marker([x, y - 4.5], style, MARKER_SIZE, mark, "");
                    self.add("</g>".into());
                }
                Symbol::Level => self.line([[x - 6.0, y - 4.5], [x + 7.0, y - 4.5]], DOTTED),
            }
            self.text([x + 10.0, y], "", &label(key.label));
            if inside { y += LINE_HEIGHT } else { x += width }
        }
        if keys.is_empty() || inside { LEGEND_TOP - 14.0 } else { y + 10.0 }
    }
}
