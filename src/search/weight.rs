//! The factor by which a weighted search multiplies its estimates.

use super::{Choices, Node, Parameter};

/// A value with its fraction, by which nodes are ordered. Lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    /// A value without a fraction.
    #[inline(always)]
    pub fn whole(value: u32) -> Self {
        Self(u64::from(value) << u32::BITS)
    }

    /// Any value from 0 up.
    pub fn real(value: f64) -> Self {
        Self((value * (1u64 << u32::BITS) as f64) as u64)
    }

    /// Its whole part.
    #[inline(always)]
    pub fn floor(self) -> u32 {
        (self.0 >> u32::BITS) as u32
    }
}

/// The option `+weight=W`. It is held in millionths, since in floating point `1.15 * 20` rounds down to 22.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight(u64);

impl Weight {
    /// No weight.
    pub const ONE: Self = Self(1_000_000);

    /// The option, for the [`About`](super::About) of an algorithm that takes it.
    pub const OPTION: Parameter = Parameter::decimal(
        "weight",
        "Estimate floor(W*h), with W from 1 to 1000; above 1 the result is not claimed optimal",
        1.0..=1000.0,
    )
    .usually(1.0)
    .inexact();

    /// The weight that a variant chose.
    pub fn of(options: &Choices) -> Self {
        let weight = options.number(Self::OPTION.name()).unwrap_or(1.0);
        Self((weight * Self::ONE.0 as f64).round() as u64)
    }

    /// A node's cost plus its weighted estimate.
    #[inline(always)]
    pub fn value<S, M, C>(self, node: &Node<S, M, C>) -> u32 {
        if node.is_goal { node.cost } else { self.unsolved_value(node.cost, node.estimate) }
    }

    /// [`value`](Self::value), or the same for the `real` estimate that [`Run::expand_ranked`](super::Run::expand_ranked) gave.
    #[inline(always)]
    pub fn rank<S, M, C>(self, node: &Node<S, M, C>, real: Option<f64>) -> Rank {
        match real {
            None => Rank::whole(self.value(node)),
            Some(real) => Rank::real(f64::from(node.cost) + real * self.0 as f64 / Self::ONE.0 as f64),
        }
    }

    /// The least cost of a solution, once every node of a value below `bound` has been expanded.
    /// Some node on a cheapest path is left, and its value is at most the weight times the optimum.
    #[inline]
    pub fn proved_by(self, bound: u32) -> u32 {
        if self == Self::ONE { bound } else { (u64::from(bound) * Self::ONE.0).div_ceil(self.0) as u32 }
    }

    /// An unsolved position needs at least one move.
    #[inline(always)]
    pub(super) fn unsolved_value(self, cost: u32, estimate: u32) -> u32 {
        cost.saturating_add(self.times(estimate).max(1))
    }

    #[inline(always)]
    pub(super) fn times(self, estimate: u32) -> u32 {
        match self {
            Self::ONE => estimate,
            _ => u32::try_from(u64::from(estimate) * self.0 / Self::ONE.0).unwrap_or(u32::MAX),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Algorithm;
    use crate::search::algorithms::IdaStar;

    #[test]
    fn weights_multiply_exactly() {
        assert_eq!(Weight::of(&IdaStar.about().choose(&["weight=1.15"]).unwrap()).times(20), 23);
    }
}
