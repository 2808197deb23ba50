//! Where a chart's legend goes.

use std::str::FromStr;

use super::axis::At;
use super::chart::{Chart, Kind, Legend};
use crate::error::refuse;
use crate::words::quote;

/// What a key takes, as shares of the plot's width and height. They hold for SVG and for TeX.
const CHARACTER_WIDTH: f64 = 0.0195;
const MARKER_WIDTH: f64 = 0.09;
const KEY_HEIGHT: f64 = 0.068;
const MARGIN: f64 = 0.04;
/// How often the vertical axis is lengthened, and how far, to make room. The data keep four fifths of the height.
const MOST_LENGTHENINGS: usize = 2;
const LENGTHENING: f64 = 1.1;

impl FromStr for Legend {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        Ok(match &*text.trim().to_lowercase() {
            "below" => Self::Below,
            "inside" => Self::Inside { is_right: false, is_top: true },
            "none" => Self::Absent,
            _ => refuse!("a legend is below, inside or none, not {}", quote(text)),
        })
    }
}

impl Chart {
    /// One that is to be inside goes to a free corner. If none can be made free, it stays below.
    pub fn place_legend(&mut self, wish: Legend) {
        self.legend = wish;
        if !matches!(wish, Legend::Inside { .. }) {
            return;
        }
        if self.kind == Kind::Ratios {
            return self.legend = Legend::Below;
        }
        let reaches = self.y.reaches.len();
        for _ in 0..=MOST_LENGTHENINGS {
            if let Some(corner) = self.free_corner() {
                return self.legend = corner;
            }
            let [_, y] = self.axes();
            self.y.reaches.push(y.value_at(LENGTHENING * y.band_start().unwrap_or(1.0)));
        }
        self.y.reaches.truncate(reaches);
        self.legend = Legend::Below;
    }

    /// The legend's width and height, as shares of the plot's.
    pub fn legend_size(&self) -> [f64; 2] {
        let keys = self.keys();
        let longest = keys.iter().map(|key| key.label.chars().count()).max().unwrap_or(0);
        [MARKER_WIDTH + CHARACTER_WIDTH * longest as f64, KEY_HEIGHT * keys.len() as f64]
    }

    /// The height, as a share of the plot's, below which a legend at the top starts.
    pub fn legend_ceiling(&self) -> f64 {
        self.axes()[1].band_start().unwrap_or(1.0)
    }

    fn free_corner(&self) -> Option<Legend> {
        let ([width, height], ceiling, ink) =
            (self.legend_size().map(|size| size + MARGIN), self.legend_ceiling(), self.ink());
        let is_free = |&(is_right, is_top): &(bool, bool)| {
            let across = if is_right { 1.0 - width..1.0 } else { 0.0..width };
            let up = if is_top { ceiling - height..ceiling } else { 0.0..height };
            width <= 1.0
                && height <= ceiling
                && !ink.iter().any(|[x, y]| across.contains(x) && up.contains(y))
        };
        let corners = [(false, true), (true, false), (true, true), (false, false)];
        corners.into_iter().find(is_free).map(|(is_right, is_top)| Legend::Inside { is_right, is_top })
    }

    /// Places along everything that is drawn.
    fn ink(&self) -> Vec<[f64; 2]> {
        const STEPS: u32 = 12;
        let ([x, y], mut ink) = (self.axes(), Vec::new());
        let mut draw = |from: [f64; 2], to: [f64; 2]| {
            let shares = (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
            ink.extend(shares.map(|share| [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))));
        };
        let place = |across: At, up: At| [x.fraction(across), y.fraction(up)];
        for series in &self.series {
            for point in &series.points {
                let ends = point.range.into_iter().chain(point.quartiles).flatten().map(At::Value);
                ends.chain([point.y]).for_each(|end| draw(place(point.x, point.y), place(point.x, end)));
            }
            for pair in self.stretches(series).iter().flat_map(|stretch| stretch.points.windows(2)) {
                draw(place(pair[0].x, pair[0].y), place(pair[1].x, pair[1].y));
            }
        }
        for height in self.levels.iter().map(|level| y.fraction(level.value.into())) {
            draw([0.0, height], [1.0, height]);
        }
        ink
    }
}
