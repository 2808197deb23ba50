//! Flood-It's parts, and a variant of them.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::{Board, heuristics, learn};
use crate::lab::{Catalog, Parts, Recipe, Standing, built_in_algorithms};
use crate::search::{Parameter, TABLE};
use crate::{Error, Result};

/// What `best` stands for.
pub(crate) const BEST: &str = "layers+forced+order+learn+lazy+jump+climb+forget+shrink+meet+frugal+tally";

/// Every algorithm takes this option, since it only changes what a move is.
pub(super) const FORCED: Parameter =
    Parameter::switch("forced", "Finish a colour as soon as possible, and skip moves that uncover nothing");
const SLEEP: Parameter = Parameter::switch("sleep", "Skip reorderings of moves that have already failed");

pub(super) static PARTS: LazyLock<Parts> = LazyLock::new(|| {
    let mut algorithms = built_in_algorithms::<Board>();
    // Both rules hold only between closed positions.
    let ida_star = &mut algorithms[0].about;
    *ida_star = ida_star.clone().option(SLEEP.implies("forced")).option(TABLE.implies("forced"));
    algorithms.insert(1, learn::algorithm());
    Parts {
        domain: "flood".into(),
        heuristics: Catalog::new(heuristics::built_in()),
        algorithms: Catalog::new(algorithms),
        best: BEST.into(),
        leading_options: &["forced", "order", "sleep", "table"],
        has_way_back: false,
        counts_table_hits_as_cuts: |_| true,
        is_built_in: true,
        version: None,
    }
});

/// A heuristic and options, such as `layers+forced+table`.
///
/// Parse one of the built-in heuristics from a string, or any other with
/// [`Registry::variant`](crate::Registry::variant). It displays in one spelling, whatever was typed.
#[derive(Clone, Debug)]
pub struct Variant {
    pub(crate) recipe: Arc<Recipe>,
    // The options that are asked about at every node.
    pub(crate) forced: bool,
    pub(crate) order: bool,
    pub(crate) sleep: bool,
    pub(crate) learn: bool,
    pub(crate) lazy: bool,
    pub(crate) jump: bool,
    pub(crate) climb: bool,
    pub(crate) forget: bool,
    pub(crate) shrink: bool,
    pub(crate) meet: bool,
    pub(crate) frugal: bool,
    pub(crate) tally: bool,
}

impl Variant {
    pub(crate) fn parse(text: &str, parts: &Parts) -> Result<Self> {
        Ok(Self::of(Arc::new(parts.recipe(text)?)))
    }

    pub(super) fn of(recipe: Arc<Recipe>) -> Self {
        // An added algorithm may have options of these names that mean something else.
        let has = |name| !recipe.algorithm.is_added && recipe.options.has(name);
        Self {
            forced: recipe.options.has(FORCED.name()),
            order: has("order"),
            sleep: has("sleep"),
            learn: has("learn"),
            lazy: has("lazy"),
            jump: has("jump"),
            climb: has("climb"),
            forget: has("forget"),
            shrink: has("shrink"),
            meet: has("meet"),
            frugal: has("frugal"),
            tally: has("tally"),
            recipe,
        }
    }

    /// Whether its solutions are proved shortest.
    pub fn is_exact(&self) -> bool {
        self.recipe.standing() == Standing::Exact
    }

    /// Whether it is IDA* without options.
    pub(super) fn is_bare(&self) -> bool {
        self.recipe.is_ida_star && self.recipe.options.chosen().count() == 1
    }
}

/// Variants are equal when they are spelled alike.
impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.recipe.spelling == other.recipe.spelling
    }
}

impl Eq for Variant {}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &PARTS)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.recipe.spelling)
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
