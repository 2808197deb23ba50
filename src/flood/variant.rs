//! A heuristic with its options, and their one spelling.

use std::fmt;
use std::str::FromStr;

use super::heuristics::{Heuristic, Registry};
use crate::error::refuse;
use crate::words::{quote, unknown};
use crate::{Error, Result};

/// What `best` stands for.
pub(crate) const BEST: &str = "layers+forced+order+learn+lazy+jump+climb+forget+shrink+frugal";

/// Every option and its effect, in the order in which a variant spells them.
pub(crate) const OPTIONS: [(&str, &str); 12] = [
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
    ("weight=W", "Estimate floor(W*h), with W from 1 to 1000; above 1 the result is not claimed optimal"),
];

/// A heuristic and options, such as `layers+forced+table`.
///
/// Parse one of the built-in heuristics from a string, or any other with
/// [`Registry::variant`]. It displays in one spelling, whatever was typed.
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
    /// Above 1, or else absent.
    pub(crate) weight: Option<Weight>,
}

impl Variant {
    pub(crate) fn parse(text: &str, registry: &Registry) -> Result<Self> {
        let text = text.to_lowercase();
        let mut parts = text.split('+').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let mut variant = match registry.heuristics.iter().find(|known| known.name() == name) {
            Some(heuristic) => Self::bare(heuristic.clone()),
            None if name == "best" => Self::parse(BEST, registry)?,
            None => {
                let names = registry.heuristics.iter().map(Heuristic::name).chain(["best"]);
                return Err(Error::Input(unknown("heuristic", name, names)));
            }
        };
        for option in parts {
            match (option, option.split_once('=')) {
                ("forced", _) => variant.forced = true,
                ("order", _) => variant.order = true,
                ("sleep", _) => variant.sleep = true,
                ("table", _) => variant.table = true,
                ("learn", _) => variant.learn = true,
                ("lazy", _) => variant.lazy = true,
                ("jump", _) => variant.jump = true,
                ("climb", _) => variant.climb = true,
                ("forget", _) => variant.forget = true,
                ("shrink", _) => variant.shrink = true,
                ("frugal", _) => variant.frugal = true,
                (_, Some((key, value))) if key.trim() == "weight" => {
                    if variant.weight.replace(value.trim().parse()?).is_some() {
                        refuse!("{} has two weights", quote(&text));
                    }
                }
                _ => {
                    return Err(Error::Input(unknown(
                        "option",
                        option,
                        OPTIONS.iter().map(|option| option.0),
                    )));
                }
            }
        }
        variant.jump |= variant.climb;
        variant.learn |= variant.lazy || variant.jump || variant.forget || variant.shrink || variant.frugal;
        // Learning needs a true reason from every child, which these options do not supply.
        if variant.learn && (variant.sleep || variant.table || variant.weight.is_some()) {
            refuse!("{}: +learn, which `best` has, cannot go with +sleep, +table or +weight", quote(&text));
        }
        variant.forced |= variant.sleep || variant.table || variant.learn;
        variant.weight.take_if(|weight| weight.0 == Weight::ONE);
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
            weight: None,
        }
    }

    /// Whether its solutions are proved shortest.
    pub fn is_exact(&self) -> bool {
        self.weight.is_none()
    }

    pub(crate) fn is_bare(&self) -> bool {
        !self.forced && !self.order && self.weight.is_none()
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
        Registry::default().variant(text)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.heuristic.name())?;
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
        self.weight.map_or(Ok(()), |weight| write!(f, "+weight={}", weight.0 as f64 / Weight::ONE as f64))
    }
}

/// A weight in millionths, since in floating point `1.15 * 20` rounds down to 22.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weight(u64);

impl Weight {
    const ONE: u64 = 1_000_000;

    #[inline(always)]
    pub fn times(self, estimate: u32) -> u32 {
        u32::try_from(u64::from(estimate) * self.0 / Self::ONE).unwrap_or(u32::MAX)
    }

    /// The least length whose weighted value can reach `bound`.
    pub fn divide(self, bound: u32) -> u32 {
        (u64::from(bound) * Self::ONE).div_ceil(self.0) as u32
    }
}

impl FromStr for Weight {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse::<f64>() {
            Ok(weight @ 1.0..=1000.0) => Ok(Self((weight * Self::ONE as f64).round() as u64)),
            _ => refuse!("a weight is a number from 1 to 1000, such as 1.5, not {}", quote(text)),
        }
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
    }

    #[test]
    fn mistakes_are_named() {
        assert!(read("colours").contains("the nearest is `colors`"));
        assert!(read("max+tabel").contains("the nearest is `table`"));
        for text in ["best+sleep", "max+table+learn", "max+learn+weight=1"] {
            assert!(read(text).contains("cannot go with"));
        }
        for text in ["max+weight=0.9", "max+weight=nan", "max+weight=inf", "max+weight="] {
            assert!(read(text).contains("from 1 to 1000"));
        }
    }

    #[test]
    fn weights_multiply_exactly() {
        assert_eq!("1.15".parse::<Weight>().unwrap().times(20), 23);
    }
}
