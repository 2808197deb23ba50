//! The choice of algorithm that every domain offers, and its spelling in a variant.

use std::fmt;

use super::Weight;
use crate::Result;
use crate::error::refuse;
use crate::words::quote;

const WIDEST_BEAM: usize = 100_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Algorithm {
    #[default]
    IdaStar,
    AStar,
    Beam {
        width: usize,
    },
}

/// An algorithm, and the weight on its estimates.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strategy {
    pub algorithm: Algorithm,
    /// As it was typed, so it may be 1.
    typed_weight: Option<Weight>,
}

impl Strategy {
    /// Each option and its effect, in the order in which a variant spells them.
    pub const OPTIONS: [(&str, &str); 3] = [
        (
            "astar",
            "A* with duplicate detection in place of IDA*, within --memory; ties go to the deeper node",
        ),
        ("beam=N", "Beam search that keeps the N best positions of each depth; seldom proved optimal"),
        ("weight=W", "Estimate floor(W*h), with W from 1 to 1000; above 1 the result is not claimed optimal"),
    ];

    /// Takes one option of a variant, and returns whether it is one of [`OPTIONS`](Self::OPTIONS).
    pub fn take(&mut self, option: &str) -> Result<bool> {
        let setting = option.split_once('=').map(|(key, value)| (key.trim(), value.trim()));
        match (option, setting) {
            ("astar", _) => self.choose(Algorithm::AStar)?,
            (_, Some(("beam", width))) => match width.parse() {
                Ok(width @ 1..=WIDEST_BEAM) => self.choose(Algorithm::Beam { width })?,
                _ => {
                    refuse!("a beam's width is a whole number from 1 to {WIDEST_BEAM}, not {}", quote(width))
                }
            },
            (_, Some(("weight", _))) if self.typed_weight.is_some() => {
                refuse!("a variant has one weight, not two weights")
            }
            (_, Some(("weight", weight))) => self.typed_weight = Some(weight.parse()?),
            _ => return Ok(false),
        }
        if self.is_beam() && self.typed_weight.is_some() {
            refuse!("+beam ranks by the estimate alone, so it cannot go with +weight");
        }
        Ok(true)
    }

    fn choose(&mut self, algorithm: Algorithm) -> Result<()> {
        if ![Algorithm::IdaStar, algorithm].contains(&self.algorithm) {
            refuse!("a variant has one algorithm: +astar, or one +beam");
        }
        self.algorithm = algorithm;
        Ok(())
    }

    fn is_beam(&self) -> bool {
        matches!(self.algorithm, Algorithm::Beam { .. })
    }

    pub fn is_ida_star(&self) -> bool {
        self.algorithm == Algorithm::IdaStar
    }

    /// Whether no option of this kind was given.
    pub fn is_plain(&self) -> bool {
        self.is_ida_star() && self.typed_weight.is_none()
    }

    /// Above 1, or else absent.
    pub fn weight(&self) -> Option<Weight> {
        self.typed_weight.filter(|&weight| weight != Weight::ONE)
    }

    pub fn is_exact(&self) -> bool {
        self.weight().is_none() && !self.is_beam()
    }

    /// Whether the work before the last iteration means anything.
    pub fn has_iterations(&self) -> bool {
        self.is_ida_star() || self.is_exact()
    }
}

/// Its options, each with its `+`.
impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.algorithm {
            Algorithm::IdaStar => {}
            Algorithm::AStar => f.write_str("+astar")?,
            Algorithm::Beam { width } => write!(f, "+beam={width}")?,
        }
        self.weight().map_or(Ok(()), |weight| write!(f, "+weight={weight}"))
    }
}
