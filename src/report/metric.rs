//! What variants can be compared on, and what one run says about it.

use std::cmp::Ordering;

use super::numbers::{bytes, duration, short};
use super::stats;
use crate::experiment::results::RunResult;

/// The clock's resolution. No run is quicker, and a logarithm needs more than 0.
const LEAST_SECONDS: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    /// `expanded_before_last`.
    Nodes,
    Expanded,
    Generated,
    Work,
    Seconds,
    Memory,
    /// The solution's cost.
    Length,
}

/// What a run says about a metric.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reading {
    Measured(f64),
    /// A limit stopped the run here.
    AtLeast(f64),
    Unknown,
}

impl Metric {
    pub const ALL: [Self; 7] =
        [Self::Nodes, Self::Expanded, Self::Generated, Self::Work, Self::Seconds, Self::Memory, Self::Length];

    /// As options, columns and file names spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nodes => "nodes",
            Self::Expanded => "expanded",
            Self::Generated => "generated",
            Self::Work => "work",
            Self::Seconds => "seconds",
            Self::Memory => "memory",
            Self::Length => "length",
        }
    }

    /// As a sentence says it: "won on …".
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Expanded => "nodes expanded",
            Self::Generated => "nodes generated",
            Self::Seconds => "time",
            Self::Length => "solution cost",
            Self::Nodes | Self::Work | Self::Memory => self.name(),
        }
    }

    pub(super) fn definition(self) -> &'static str {
        match self {
            Self::Nodes => "the expansions before the last iteration",
            Self::Expanded => "the expansions in all iterations",
            Self::Generated => "the nodes generated in all iterations",
            Self::Work => "the expansions on all threads",
            Self::Seconds => "the wall-clock time",
            Self::Memory => "the search's peak memory",
            Self::Length => "the solution's cost",
        }
    }

    /// Added to a value before its logarithm is taken, since a count may be 0.
    pub(super) fn shift(self) -> f64 {
        if matches!(self, Self::Seconds | Self::Length) { 0.0 } else { 1.0 }
    }

    /// The value as a logarithm can take it. A solution of no moves counts as one of cost 1.
    pub(super) fn shifted(self, value: f64) -> f64 {
        if self == Self::Length { value.max(1.0) } else { value + self.shift() }
    }

    pub(super) fn geometric_mean(self, values: impl Iterator<Item = f64>) -> Option<f64> {
        stats::geometric_mean(values.map(|value| self.shifted(value))).map(|mean| mean - self.shift())
    }

    pub(super) fn spell(self, value: f64) -> String {
        match self {
            Self::Seconds => duration(value),
            Self::Memory => bytes(value),
            _ => short(value),
        }
    }

    /// The number in the run's row, whatever became of the run.
    pub(super) fn value(self, run: &RunResult) -> Option<f64> {
        let count = match self {
            Self::Seconds => return Some(run.seconds.max(LEAST_SECONDS)),
            Self::Nodes => run.nodes.get(),
            Self::Expanded => run.expanded.get(),
            Self::Generated => run.generated.get(),
            Self::Work => run.work.get(),
            Self::Memory => run.peak_bytes.get(),
            Self::Length => run.cost.map(u64::from),
        };
        count.map(|count| count as f64)
    }

    pub(super) fn read(self, run: &RunResult) -> Reading {
        match self.value(run) {
            Some(value) if run.is_finished() => Reading::Measured(value),
            Some(value) if run.is_stopped() => Reading::AtLeast(value),
            _ => Reading::Unknown,
        }
    }

    pub(super) fn measured(self, run: &RunResult) -> Option<f64> {
        self.value(run).filter(|_| run.is_finished())
    }

    /// The sampled value of a run that a limit stopped. It is never below what the run counted.
    pub(super) fn estimated(self, run: &RunResult) -> Option<f64> {
        let estimate = run.estimate.as_ref().filter(|_| self == Self::Nodes)?;
        Some(estimate.nodes.max(self.value(run).unwrap_or(0.0)))
    }

    pub(super) fn measured_or_estimated(self, run: &RunResult) -> Option<f64> {
        self.measured(run).or_else(|| self.estimated(run))
    }
}

impl Reading {
    /// A stopped run would have counted at least what it did, so it can lose but not win.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Measured(ours), Self::Measured(theirs)) => ours.partial_cmp(&theirs),
            (Self::Measured(ours), Self::AtLeast(theirs)) if ours < theirs => Some(Ordering::Less),
            (Self::AtLeast(ours), Self::Measured(theirs)) if ours > theirs => Some(Ordering::Greater),
            _ => None,
        }
    }
}
