//! A solution, position by position.

use super::terminal;
use crate::Result;
use crate::error::refuse;
use crate::lab::{Instance, Picture, Solution};
use crate::report::draw::canvas::Canvas;
use crate::words::{counted, grouped};

/// Over all the steps of one solution.
const MOST_CELLS: usize = 250_000;
/// In pixels.
const FIGURE_WIDTH: f64 = 960.0;
const LARGEST_UNIT: f64 = 7.0;
const SMALLEST_UNIT: f64 = 2.0;
const WIDEST_STEP: f64 = 220.0;
const MARGIN: f64 = 14.0;
const CAPTION_HEIGHT: f64 = 20.0;

pub struct Steps {
    pictures: Vec<Picture>,
    captions: Vec<String>,
}

impl Steps {
    pub fn new(instance: &dyn Instance, solution: &Solution) -> Result<Self> {
        let shape = instance.shape();
        let cells = shape.rows.zip(shape.cols).map_or(0, |(rows, cols)| rows * cols);
        if cells * (solution.length + 1) > MOST_CELLS {
            let steps = counted(solution.length + 1, "step");
            refuse!(
                "{steps} of {} cells are too many to draw; the limit is {} cells in all",
                grouped(cells),
                grouped(MOST_CELLS)
            );
        }
        let Some(pictures) = instance.pictures(&solution.moves) else {
            refuse!("this domain draws no pictures")
        };
        let moves =
            solution.moves.split_whitespace().zip(1..).map(|(word, number)| format!("move {number}: {word}"));
        Ok(Self { pictures, captions: std::iter::once("start".into()).chain(moves).collect() })
    }

    /// Each step as text for a terminal.
    pub fn frames(&self) -> Vec<String> {
        let has_color = terminal::wants_color();
        let steps = self.captions.iter().zip(&self.pictures);
        steps.map(|(caption, picture)| format!("{caption}\n{}", terminal::text(picture, has_color))).collect()
    }

    /// All the steps in rows, as one figure.
    pub fn figure(&self, title: &str) -> String {
        const NARROWEST_STEP: f64 = 78.0;
        let columns = self.pictures.iter().map(Picture::width).max().unwrap_or(1) as f64;
        let lines =
            self.pictures.iter().map(|picture| picture.rows.len() * picture.row_height).max().unwrap_or(1)
                as f64;
        let unit = (WIDEST_STEP / columns).clamp(SMALLEST_UNIT, LARGEST_UNIT);
        let (width, height) =
            ((columns * unit).max(NARROWEST_STEP) + MARGIN, lines * unit + CAPTION_HEIGHT + MARGIN);
        let per_row = ((FIGURE_WIDTH / width) as usize).clamp(1, self.pictures.len());

        let mut canvas = Canvas::default();
        for (step, (picture, caption)) in self.pictures.iter().zip(&self.captions).enumerate() {
            let middle = (MARGIN + width) / 2.0 + (step % per_row) as f64 * width;
            let top = MARGIN / 2.0 + (step / per_row) as f64 * height;
            canvas.text((middle, top + CAPTION_HEIGHT / 2.0), 12.0, "middle", caption);
            canvas.picture(picture, (middle - columns * unit / 2.0, top + CAPTION_HEIGHT), unit);
        }
        canvas.finish(
            title,
            per_row as f64 * width + MARGIN,
            self.pictures.len().div_ceil(per_row) as f64 * height + MARGIN / 2.0,
        )
    }
}
