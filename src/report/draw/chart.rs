//! What a chart shows, whatever draws it.

use std::collections::BTreeMap;

use super::axis::{At, Axis, Scale};
use super::style::{SHAPE_COUNT, Style};
use crate::words::grouped;

/// Of a cloud of points, one is kept in each cell of a grid this fine.
const GRID: f64 = 44.0;
/// A curve has about this many markers.
const CURVE_MARKERS: usize = 4;

/// How much a point can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    /// Filled.
    Measured,
    /// Hollow: some of its runs did not finish.
    Bound,
    /// Hollow, with a dot.
    Estimate,
}

impl Mark {
    pub fn name(self) -> &'static str {
        match self {
            Self::Measured => "measured",
            Self::Bound => "stopped",
            Self::Estimate => "estimated",
        }
    }

    fn key(self) -> Option<&'static str> {
        match self {
            Self::Measured => None,
            Self::Bound => Some("only a bound"),
            Self::Estimate => Some("estimate"),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub x: At,
    pub y: At,
    pub mark: Mark,
    /// The ends of its whisker.
    pub range: Option<[f64; 2]>,
    /// The lower and the upper one, between which a band is shaded.
    pub quartiles: Option<[f64; 2]>,
    /// What it is, for a reader who points at it.
    pub name: String,
}

impl Point {
    pub fn new(x: impl Into<At>, y: impl Into<At>) -> Self {
        Self {
            x: x.into(),
            y: y.into(),
            mark: Mark::Measured,
            range: None,
            quartiles: None,
            name: String::new(),
        }
    }

    pub fn named(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// Its name, with that of its series and how far it can be trusted.
    pub fn description(&self, series: &Series) -> String {
        let trust = self.mark.name();
        match &*series.label {
            "" => format!("{} ({trust})", self.name),
            label => format!("{label}: {} ({trust})", self.name),
        }
    }
}

pub(crate) struct Series {
    /// Its line in the legend, unless it is empty.
    pub label: String,
    pub style: Style,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Markers,
    Lines,
    /// Lines through many points, of which a few have markers.
    Curves,
    /// Each series is a row with one point, whose whisker lies level and whose label stands above it.
    Ratios,
}

/// What an axis measures.
pub(crate) struct Dimension {
    pub label: String,
    pub scale: Scale,
    /// Values that it must reach, whatever the points are.
    pub reaches: Vec<f64>,
    /// What has been added to each value, so that it has a logarithm.
    pub shift: f64,
}

impl Dimension {
    pub fn new(label: impl Into<String>, scale: Scale) -> Self {
        Self { label: label.into(), scale, reaches: Vec::new(), shift: 0.0 }
    }

    pub fn reaching(mut self, value: f64) -> Self {
        self.reaches.push(value);
        self
    }
}

/// A horizontal line, such as a limit, which the legend names.
pub(crate) struct Level {
    pub label: String,
    pub value: f64,
}

pub(crate) struct Chart {
    pub title: String,
    pub x: Dimension,
    pub y: Dimension,
    pub kind: Kind,
    /// Gives both axes one range, and draws the line where they are equal.
    pub has_diagonal: bool,
    pub levels: Vec<Level>,
    /// What it means to lie in the band past the values.
    pub band_label: String,
    pub legend: Legend,
    pub series: Vec<Series>,
}

/// A chart with the name of its file, less the extension, and the text that goes below it.
pub(crate) struct Figure {
    pub name: String,
    pub caption: String,
    pub chart: Chart,
}

/// A run of neighbouring points. It is dashed where it leads to or from one that was not measured.
pub(crate) struct Stretch<'a> {
    pub is_dashed: bool,
    pub points: &'a [Point],
}

/// A line of the legend.
pub(crate) struct Key<'a> {
    pub label: &'a str,
    pub symbol: Symbol,
}

pub(crate) enum Symbol {
    Marker(Style, Mark),
    /// The dotted line of a level.
    Level,
}

impl Figure {
    /// `subject` tells the figures of one kind apart. A chart without points makes no figure.
    pub fn new(kind: &str, subject: &str, caption: impl Into<String>, chart: Chart) -> Option<Self> {
        let words =
            subject.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').filter(|word| !word.is_empty());
        let ending: String = words.flat_map(|word| "-".chars().chain(word.chars())).take(80).collect();
        let has_points = chart.points().next().is_some();
        has_points.then(|| Self {
            name: format!("{kind}{}", ending.to_lowercase()),
            caption: caption.into(),
            chart,
        })
    }

    /// Numbers the figures whose names would clash.
    pub fn name_apart(figures: &mut [Self]) {
        for place in 0..figures.len() {
            let (wanted, mut copy) = (figures[place].name.clone(), 1);
            while figures[..place].iter().any(|earlier| earlier.name == figures[place].name) {
                copy += 1;
                figures[place].name = format!("{wanted}-{copy}");
            }
        }
    }
}

impl Chart {
    pub fn new(
        title: impl Into<String>,
        x: Dimension,
        y: Dimension,
        kind: Kind,
        mut series: Vec<Series>,
    ) -> Self {
        series.retain(|series| !series.points.is_empty());
        let (title, band_label) = (title.into(), String::new());
        Self {
            title,
            x,
            y,
            kind,
            has_diagonal: false,
            levels: Vec::new(),
            band_label,
            legend: Legend::Below,
            series,
        }
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    /// The line between two values of a point.
    pub fn whisker(&self, point: &Point, ends: Option<[f64; 2]>) -> Option<[[At; 2]; 2]> {
        Some(
            ends?.map(
                |end| if self.kind == Kind::Ratios { [end.into(), point.y] } else { [point.x, end.into()] },
            ),
        )
    }

    pub fn axes(&self) -> [Axis; 2] {
        let places = self.points().flat_map(|point| {
            let ends =
                [point.range, point.quartiles].into_iter().filter_map(|ends| self.whisker(point, ends));
            ends.flatten().chain([[point.x, point.y]])
        });
        let (mut xs, mut ys): (Vec<At>, Vec<At>) = places.map(|[x, y]| (x, y)).unzip();
        xs.extend(self.x.reaches.iter().copied().map(At::Value));
        ys.extend(
            self.levels.iter().map(|level| &level.value).chain(&self.y.reaches).copied().map(At::Value),
        );
        let (xs, ys) = (xs.into_iter(), ys.into_iter());
        if self.has_diagonal {
            [Axis::around(self.x.scale, xs.chain(ys)); 2]
        } else {
            [Axis::around(self.x.scale, xs), Axis::around(self.y.scale, ys)]
        }
    }

    /// The series, and then the marks and lines that need explaining.
    pub fn keys(&self) -> Vec<Key<'_>> {
        if self.legend == Legend::Absent {
            return Vec::new();
        }
        // Neighbours with one label and one style are parts of one series.
        let wholes = self
            .series
            .chunk_by(|one, other| (&one.label, one.style) == (&other.label, other.style))
            .map(|parts| &parts[0]);
        let labelled = wholes.filter(|series| !series.label.is_empty() && self.kind != Kind::Ratios);
        let mut keys = Vec::from_iter(labelled.map(|series| Key {
            label: &series.label,
            symbol: Symbol::Marker(series.style, Mark::Measured),
        }));
        for mark in [Mark::Bound, Mark::Estimate] {
            let label = if self.kind == Kind::Ratios {
                Some("without runs that a limit stopped")
            } else {
                mark.key()
            };
            if let Some(label) = label.filter(|_| self.points().any(|point| point.mark == mark)) {
                keys.push(Key { label, symbol: Symbol::Marker(Style::NEUTRAL, mark) });
            }
        }
        keys.extend(self.levels.iter().map(|level| Key { label: &level.label, symbol: Symbol::Level }));
        keys
    }

    /// No line leads into the band, where it would seem to level off.
    pub fn stretches<'a>(&self, series: &'a Series) -> Vec<Stretch<'a>> {
        let points = &series.points;
        let mut stretches: Vec<Stretch> = Vec::new();
        if self.kind == Kind::Markers {
            return stretches;
        }
        let is_in_band = |point: &Point| matches!(point.y, At::Beyond(_));
        for points in points.split(is_in_band) {
            let mut start = 0;
            for end in 1..points.len() {
                let is_dashed = points[end - 1..=end].iter().any(|point| point.mark != Mark::Measured);
                if end > 1 && stretches.last().is_some_and(|last| last.is_dashed == is_dashed) {
                    stretches.pop();
                } else {
                    start = end - 1;
                }
                stretches.push(Stretch { is_dashed, points: &points[start..=end] });
            }
        }
        stretches
    }

    /// The outlines of the bands between a series' quartiles.
    pub fn shades(series: &Series) -> impl Iterator<Item = Vec<[At; 2]>> {
        series.points.split(|point| point.quartiles.is_none()).filter(|points| points.len() > 1).map(
            |points| {
                let edge = |end: usize| {
                    points.iter().filter_map(move |point| Some([point.x, point.quartiles?[end].into()]))
                };
                edge(0).chain(edge(1).rev()).collect()
            },
        )
    }

    /// How many times its usual size a series is drawn, so that it shows around the later ones that lie on it.
    pub fn emphasis(&self, place: usize) -> f64 {
        const NEAR: f64 = 0.012;
        const MOST_LAYERS: usize = 4;
        let ([x, y], own) = (self.axes(), &self.series[place].points);
        let is_near = |one: &Point, other: &Point| {
            (x.fraction(one.x) - x.fraction(other.x)).abs() < NEAR
                && (y.fraction(one.y) - y.fraction(other.y)).abs() < NEAR
        };
        let covers = |later: &&Series| {
            2 * own.iter().filter(|point| later.points.iter().any(|other| is_near(point, other))).count()
                > own.len()
        };
        1.0 + 0.55 * self.series[place + 1..].iter().filter(covers).take(MOST_LAYERS).count() as f64
    }

    /// The points of a series that get a marker. On a curve the last one does, and a few at places
    /// that depend on its marker, so that curves which coincide all show.
    pub fn marked<'a>(&self, series: &'a Series) -> impl Iterator<Item = &'a Point> + use<'a> {
        let count = series.points.len();
        let step = if self.kind == Kind::Curves { count.div_ceil(CURVE_MARKERS).max(1) } else { 1 };
        let offset = series.style.shape * step / SHAPE_COUNT;
        let is_marked = move |&place: &usize| place % step == offset || place + 1 == count;
        (0..count).filter(is_marked).map(|place| &series.points[place])
    }
}

/// One point for each cell of a grid, so that a cloud of a million stays small. `name` is asked
/// only about the points that are kept.
pub(crate) fn thinned<T>(
    scales: [Scale; 2],
    cloud: impl Iterator<Item = (Point, T)> + Clone,
    name: impl Fn(T) -> String,
) -> Vec<Point> {
    struct Cell<T> {
        point: Point,
        subject: T,
        others: u64,
    }
    let x = Axis::around(scales[0], cloud.clone().map(|(point, _)| point.x));
    let y = Axis::around(scales[1], cloud.clone().map(|(point, _)| point.y));
    let mut cells: BTreeMap<([u8; 2], Mark), Cell<T>> = BTreeMap::new();
    for (point, subject) in cloud {
        let place = [x.fraction(point.x), y.fraction(point.y)].map(|fraction| (fraction * GRID) as u8);
        let cell = cells.entry((place, point.mark));
        cell.and_modify(|cell| cell.others += 1).or_insert(Cell { point, subject, others: 0 });
    }
    let named = |cell: Cell<T>| match cell.others {
        0 => cell.point.named(name(cell.subject)),
        others => cell.point.named(format!("{} (+{} near)", name(cell.subject), grouped(others))),
    };
    cells.into_values().map(named).collect()
}

/// Where the keys of the series stand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Legend {
    #[default]
    Below,
    Inside {
        is_right: bool,
        is_top: bool,
    },
    Absent,
}
