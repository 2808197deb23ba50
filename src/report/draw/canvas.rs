//! Pictures and captions as SVG.

use std::fmt::Write;

use super::paints::web_color;
use super::svg::escape;
use crate::lab::Picture;

/// A smaller label could not be read, so it is left out.
const SMALLEST_FONT: f64 = 5.0;

/// Its coordinates are pixels from the top left.
#[derive(Default)]
pub(crate) struct Canvas(String);

impl Canvas {
    pub fn element(&mut self, element: std::fmt::Arguments) {
        let _ = writeln!(self.0, "{element}");
    }

    /// `y` is the middle of the line, and `anchor` is `start` or `middle`.
    pub fn text(&mut self, (x, y): (f64, f64), size: f64, anchor: &str, text: &str) {
        let baseline = y + 0.35 * size;
        self.element(format_args!(
            r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size:.1}" text-anchor="{anchor}">{}</text>"#,
            escape(text)
        ));
    }

    /// `unit` is the width of one of the picture's columns.
    pub fn picture(&mut self, picture: &Picture, (left, top): (f64, f64), unit: f64) {
        let height = picture.row_height as f64 * unit;
        for (row, y) in picture.rows.iter().zip((0..).map(|row| top + f64::from(row) * height)) {
            let mut x = left;
            for block in row {
                let width = block.width as f64 * unit;
                if let Some(fill) = block.paint.map(web_color) {
                    self.element(format_args!(
                        r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}" stroke="white" stroke-width="{:.2}"/>"#,
                        height / 24.0
                    ));
                }
                let font = (0.7 * height).min(1.6 * width / (1 + block.label.chars().count()) as f64);
                if font >= SMALLEST_FONT && !block.label.is_empty() {
                    self.text((x + width / 2.0, y + height / 2.0), font, "middle", &block.label);
                }
                x += width;
            }
        }
    }

    pub fn finish(self, title: &str, width: f64, height: f64) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"sans-serif\" fill=\"#222\">\n<title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
            escape(title),
            self.0
        )
    }
}

/// One picture, with lines of text below it.
pub(crate) fn captioned(picture: &Picture, lines: &[String]) -> String {
    const SIDE: f64 = 300.0;
    const LARGEST_UNIT: f64 = 14.0;
    const MARGIN: f64 = 14.0;
    const FONT: f64 = 13.0;
    let [columns, rows] =
        [picture.width(), picture.rows.len() * picture.row_height].map(|count| count as f64);
    let unit = (SIDE / columns.max(rows)).min(LARGEST_UNIT);
    let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0) as f64;
    let width = (columns * unit).max(0.6 * FONT * longest) + 2.0 * MARGIN;
    let (mut canvas, mut bottom) = (Canvas::default(), MARGIN + rows * unit);
    canvas.picture(picture, ((width - columns * unit) / 2.0, MARGIN), unit);
    for line in lines {
        bottom += 1.4 * FONT;
        canvas.text((width / 2.0, bottom), FONT, "middle", line);
    }
    canvas.finish(&lines.join(" "), width, bottom + MARGIN)
}
