//! A heuristic with its options, and their one spelling.

use std::fmt;
use std::str::FromStr;

use super::heuristics::{Catalog, Heuristic};
use crate::error::refuse;
use crate::search::Strategy;
use crate::words::{quote, split_outside_brackets, unknown};
use crate::{Error, Result};

/// What `best` stands for.
pub(crate) const BEST: &str = "layers+forced+order+learn+lazy+jump+climb+forget+shrink+frugal";

/// Flood-It's own options and their effects, in the order in which a variant spells them.
const OPTIONS: [(&str, &str); 11] = [
    ("forced", "Finish a colour as soon as possible, and skip moves that uncover nothing"),
    ("order", "Try the most promising child first"),
    ("sleep", "Skip reorderings of moves that have already failed; implies +forced"),
    ("table", "Remember failed positions, within --memory; implies +forced"),
    (
        "learn",
        "Learn why subtrees fail, within --memory; implies +forced; not with +sleep, +table or +weight",
    ),
    ("lazy", "Use the heuristic for the first bound only, and leave the cutting to nogoods; implies +learn"),
    (
        "jump",
        "Find a solution with a beam, and refute one move less without the bounds between; implies +learn",
    ),
    ("climb", "Refute the beam's positions before the start, deepest first; implies +jump"),
    ("forget", "Keep only the nogoods that were used last; implies +learn"),
    ("shrink", "Drop needless regions from the nogoods that are used most; implies +learn"),
    ("frugal", "Make each nogood from a choice of 8 earlier ones, not 16; implies +learn"),
];

/// Every option and its effect.
pub(super) fn options() -> Vec<(&'static str, &'static str)> {
    [&OPTIONS[..], &Strategy::OPTIONS].concat()
}

/// A heuristic and options, such as `layers+forced+table`.
///
/// Parse one of the built-in heuristics from a string, or any other with
/// [`Registry::variant`](crate::Registry::variant). It displays in one spelling, whatever was typed.
#[derive(Clone, Debug)]
pub struct Variant {
    pub(crate) heuristic: Heuristic,
    pub(crate) forced: bool,
    pub(crate) order: bool,
    pub(crate) sleep: bool,
    pub(crate) table: bool,
    pub(crate) learn: bool,
    pub(crate) lazy: bool,
    pub(crate) jump: bool,
    pub(crate) climb: bool,
    pub(crate) forget: bool,
    pub(crate) shrink: bool,
    pub(crate) frugal: bool,
    pub(crate) strategy: Strategy,
}

impl Variant {
    pub(crate) fn parse(text: &str, catalog: &Catalog) -> Result<Self> {
        let text = text.to_lowercase();
        let mut parts = Vec::from_iter(split_outside_brackets(&text, '+'));
        let is_best = parts[0] == "best";
        if is_best {
            parts.splice(..1, BEST.split('+'));
        }
        let mut variant = Self::bare(catalog.choose(parts[0], is_best)?);
        for &option in &parts[1..] {
            match option {
                "forced" => variant.forced = true,
                "order" => variant.order = true,
                "sleep" => variant.sleep = true,
                "table" => variant.table = true,
                "learn" => variant.learn = true,
                "lazy" => variant.lazy = true,
                "jump" => variant.jump = true,
                "climb" => variant.climb = true,
                "forget" => variant.forget = true,
                "shrink" => variant.shrink = true,
                "frugal" => variant.frugal = true,
                _ if variant.strategy.take(option)? => {}
                _ => {
                    let names = options().into_iter().map(|(name, _)| name);
                    return Err(Error::Input(unknown("option", option, names)));
                }
            }
        }
        variant.jump |= variant.climb;
        variant.learn |= variant.lazy || variant.jump || variant.forget || variant.shrink || variant.frugal;
        if (variant.order || variant.sleep || variant.table || variant.learn)
            && !variant.strategy.is_ida_star()
        {
            refuse!(
                "{}: +order, +sleep, +table and +learn, which `best` has, are for IDA*, so they cannot go \
                 with +astar or +beam",
                quote(&text)
            );
        }
        // Learning needs a true reason from every child, which these options do not supply.
        if variant.learn && (variant.sleep || variant.table || !variant.strategy.is_plain()) {
            refuse!("{}: +learn, which `best` has, cannot go with +sleep, +table or +weight", quote(&text));
        }
        variant.forced |= variant.sleep || variant.table || variant.learn;
        Ok(variant)
    }

    fn bare(heuristic: Heuristic) -> Self {
        Self {
            heuristic,
            forced: false,
            order: false,
            sleep: false,
            table: false,
            learn: false,
            lazy: false,
            jump: false,
            climb: false,
            forget: false,
            shrink: false,
            frugal: false,
            strategy: Strategy::default(),
        }
    }

    /// Whether its solutions are proved shortest.
    pub fn is_exact(&self) -> bool {
        self.strategy.is_exact()
    }

    pub(crate) fn is_bare(&self) -> bool {
        !self.forced && !self.order && self.strategy.is_ida_star() && self.is_exact()
    }

    /// Whether its node counts are the same on any number of threads.
    pub(crate) fn repeats_on_any_threads(&self) -> bool {
        !self.table && !self.learn
    }
}

/// Variants are equal when they are spelled alike.
impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Variant {}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &Catalog::default())
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.heuristic.spelling)?;
        let Self { forced, order, sleep, table, learn, lazy, jump, climb, forget, shrink, frugal, .. } =
            *self;
        let switches = [
            (forced, "+forced"),
            (order, "+order"),
            (sleep, "+sleep"),
            (table, "+table"),
            (learn, "+learn"),
            (lazy, "+lazy"),
            (jump, "+jump"),
            (climb, "+climb"),
            (forget, "+forget"),
            (shrink, "+shrink"),
            (frugal, "+frugal"),
        ];
        switches.into_iter().filter(|&(is_on, _)| is_on).try_for_each(|(_, option)| f.write_str(option))?;
        self.strategy.fmt(f)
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
