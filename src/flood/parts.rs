//! Flood-It's heuristics and algorithms, as variants name them.

use std::str::FromStr;
use std::sync::LazyLock;

use super::{Board, heuristics, learn};
use crate::lab::{Catalog, Origin, Parts, Variant, built_in_algorithms};
use crate::search::{Parameter, TABLE};
use crate::{Error, Result};

/// What `best` stands for.
pub(crate) const BEST: &str = "layers+forced+order+learn+lazy+jump+climb+forget+shrink+meet+frugal+tally";

const SLEEP: Parameter = Parameter::switch("sleep", "Skip reorderings of moves that have already failed");

pub(super) static PARTS: LazyLock<Parts> = LazyLock::new(|| {
    let mut algorithms = built_in_algorithms::<Board>();
    // Both rules hold only between closed positions.
    let ida_star = &mut algorithms[0].about;
    *ida_star = ida_star.clone().option(SLEEP.implies("forced")).option(TABLE.implies("forced"));
    algorithms.insert(1, learn::algorithm());
    Parts {
        domain: Origin { name: "flood".into(), is_built_in: true, version: None },
        heuristics: Catalog::new(heuristics::built_in()),
        algorithms: Catalog::new(algorithms),
        best: BEST.into(),
        leading_options: &["forced", "order", "sleep", "table"],
        has_way_back: false,
    }
});

/// Reads a variant of Flood-It.
impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        PARTS.variant(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        text.parse::<Variant>().map_or_else(|error| error.to_string(), |variant| variant.to_string())
    }

    #[test]
    fn a_variant_has_one_spelling() {
        assert_eq!(read(" Layers + TABLE+order"), "layers+forced+order+table");
        assert_eq!(read("best"), BEST);
        assert_eq!(read("max+shrink+climb"), "max+forced+learn+jump+climb+shrink");
        assert_eq!(read("max+weight=1.50+sleep"), "max+forced+sleep+weight=1.5");
        assert_eq!(read("max+weight=1"), "max");
        assert_eq!(read("max+weight=2+astar+forced"), "max+forced+astar+weight=2");
        assert_eq!(read("MAX (zero, max(max,colors), zero) + beam = 07"), "max(colors,max,zero)+beam=7");
        assert_eq!(read("max(layers,layers)"), "layers");
    }

    #[test]
    fn mistakes_are_named() {
        assert!(read("colours").contains("the nearest is `colors`"));
        assert!(read("max+tabel").contains("the nearest is `table`"));
        for text in ["best+sleep", "max+table+learn", "max+learn+weight=1"] {
            assert!(read(text).contains("cannot go with"));
        }
        for text in
            ["best+astar", "max+order+astar", "max+beam=2+table", "max+sleep+astar", "max+beam=2+weight=2"]
        {
            assert!(read(text).contains("cannot go with"), "{text}");
        }
        assert!(read("max(colors,zero+astar").contains("closing bracket"));
        assert!(read("max()").contains("unknown heuristic"));
        assert!(read("max(best,zero)").contains("has options"));
        assert!(read(&"max(".repeat(100_000)).contains("past the limit"));
        for text in ["max+weight=0.9", "max+weight=nan", "max+weight=inf", "max+weight="] {
            assert!(read(text).contains("from 1 to 1000"));
        }
    }
}
