//! The colour and the marker of a series.

use std::collections::HashSet;
use std::f64::consts::TAU;

/// From Paul Tol's schemes, whose colours stay apart under colour blindness.
const COLORS: [u32; 12] = [
    0x332288, 0xcc6677, 0x999933, 0x33bbee, 0xee7733, 0x009988, 0x555555, 0x882255, 0xcc3311, 0xddaa33,
    0x0077bb, 0xaa4499,
];
/// Chosen so that the built-in heuristics of a domain all differ in colour.
const HASH_SEED: u64 = 2_374_737;

/// A polygon with its corners on a circle. In a star, every other corner is drawn in.
struct Shape {
    corners: u32,
    /// From the top to the first corner, as a share of a full turn.
    turn: f64,
    radius: f64,
    inner_radius: f64,
}

const fn polygon(corners: u32, turn: f64, radius: f64) -> Shape {
    Shape { corners, turn, radius, inner_radius: radius }
}

const fn star(points: u32, turn: f64) -> Shape {
    Shape { corners: 2 * points, turn, radius: 1.55, inner_radius: 0.65 }
}

/// Their radii make them look equally large.
const SHAPES: [Shape; 10] = [
    polygon(12, 0.0, 1.0),
    polygon(4, 0.125, 1.25),
    polygon(3, 0.0, 1.4),
    polygon(4, 0.0, 1.3),
    polygon(3, 0.5, 1.4),
    star(5, 0.0),
    star(4, 0.125),
    polygon(3, 0.25, 1.4),
    star(4, 0.0),
    polygon(3, 0.75, 1.4),
];

pub(super) const SHAPE_COUNT: usize = SHAPES.len();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    /// As `0xRRGGBB`.
    pub color: u32,
    /// The number of its marker.
    pub shape: usize,
}

impl Style {
    /// For the keys of a legend, which belong to no series.
    pub const NEUTRAL: Self = Self { color: 0x000000, shape: 0 };

    /// A name has the same colour and marker in every report, unless an earlier name has taken them. So
    /// series differ in both, while they last, and can be told apart in greyscale too.
    pub fn of_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<Self> {
        let (mut colors, mut shapes) = (HashSet::new(), HashSet::new());
        let style = |name: &str| {
            let hash = name.bytes().fold(HASH_SEED, |hash, byte| {
                let mixed = (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                mixed ^ (mixed >> 29)
            });
            Self {
                color: COLORS[first_free((hash >> 32) as usize, COLORS.len(), &mut colors)],
                shape: first_free(usize::from(hash as u16), SHAPES.len(), &mut shapes),
            }
        };
        names.into_iter().map(style).collect()
    }

    /// For series that have no name outside their own chart.
    pub fn numbered(number: usize) -> Self {
        Self { color: COLORS[number % COLORS.len()], shape: number % SHAPES.len() }
    }

    /// The marker's corners around the origin, with y upwards, for a marker of size 1.
    pub fn outline(self) -> impl Iterator<Item = [f64; 2]> {
        let shape = &SHAPES[self.shape];
        (0..shape.corners).map(move |corner| {
            let (sine, cosine) =
                (TAU * (shape.turn + f64::from(corner) / f64::from(shape.corners))).sin_cos();
            let radius = if corner % 2 == 0 { shape.radius } else { shape.inner_radius };
            [radius * sine, radius * cosine]
        })
    }
}

/// Takes the first free one of `count` things from the `preferred` on. Once all are taken, all are free again.
fn first_free(preferred: usize, count: usize, taken: &mut HashSet<usize>) -> usize {
    if taken.len() == count {
        taken.clear();
    }
    (preferred..).map(|place| place % count).find(|&place| taken.insert(place)).expect("one is free")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_their_colours_and_share_none() {
        let names = ["zero", "untouched", "colors", "distance", "max", "deadlines", "layers"];
        let styles = Style::of_names(names);
        for (name, style) in names.into_iter().zip(&styles) {
            assert_eq!(Style::of_names([name])[0].color, style.color);
        }
        assert_eq!(HashSet::<u32>::from_iter(styles.iter().map(|style| style.color)).len(), names.len());
        let frogs =
            Style::of_names(["distance", "distance+table", "zero+astar", "passes+astar", "distance+astar"]);
        assert_eq!(HashSet::<u32>::from_iter(frogs.iter().map(|style| style.color)).len(), 5);
        assert_eq!(HashSet::<usize>::from_iter(styles.iter().map(|style| style.shape)).len(), names.len());
    }
}
