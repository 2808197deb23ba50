//! What variants can be compared on, and what one run says about it.

use std::cmp::Ordering;
use std::str::FromStr;

use super::numbers::{bytes, duration, short};
use super::stats;
use crate::error::refuse;
use crate::experiment::results::RunResult;
use crate::words::{one_line, unknown};

/// The clock's resolution. No run is quicker, and a logarithm needs more than 0.
const LEAST_SECONDS: f64 = 1e-9;
const COUNTER_PREFIX: &str = "counter:";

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
    /// A named counter, spelled `counter:NAME`.
    Counter(&'static str),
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
    /// All but the counters.
    pub const ALL: [Self; 7] =
        [Self::Nodes, Self::Expanded, Self::Generated, Self::Work, Self::Seconds, Self::Memory, Self::Length];

    /// As options and columns spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nodes => "nodes",
            Self::Expanded => "expanded",
            Self::Generated => "generated",
            Self::Work => "work",
            Self::Seconds => "seconds",
            Self::Memory => "memory",
            Self::Length => "length",
            Self::Counter(spelling) => spelling,
        }
    }

    /// As the name of a plot's file has it.
    pub(super) fn file_name(self) -> &'static str {
        if self.counter().is_some() { "counter" } else { self.name() }
    }

    /// The name of the counter, if it is one.
    pub(super) fn counter(self) -> Option<&'static str> {
        self.name().strip_prefix(COUNTER_PREFIX)
    }

    /// As a sentence says it: "won on …".
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Nodes => "nodes before the last iteration",
            Self::Expanded => "nodes in all iterations",
            Self::Generated => "nodes generated",
            Self::Seconds => "time",
            Self::Length => "solution cost",
            Self::Work | Self::Memory => self.name(),
            Self::Counter(spelling) => &spelling[COUNTER_PREFIX.len()..],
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
            Self::Counter(_) => "the algorithm's own counter",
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
            Self::Counter(_) => run.counter.get(),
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

/// Whether most of these runs were too short for the one time that each was timed.
pub(super) fn are_brief<'a>(runs: impl Iterator<Item = &'a RunResult>) -> bool {
    /// Below this, a cold cache or one interrupt can double a run's time.
    const SHORTEST_STEADY_SECONDS: f64 = 1e-3;
    let seconds =
        runs.filter(|run| run.is_finished()).map(|run| run.repeat_spread.map_or(run.seconds, |_| f64::MAX));
    stats::median(seconds).is_some_and(|median| median < SHORTEST_STEADY_SECONDS)
}

impl FromStr for Metric {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        let text = text.trim().to_lowercase();
        let name = match text.as_str() {
            "time" => "seconds",
            "cost" => "length",
            // A process asks for one metric, and keeping its name for good lets a metric be copied.
            _ if text.len() > COUNTER_PREFIX.len() && text.starts_with(COUNTER_PREFIX) => {
                return Ok(Self::Counter(one_line(&text, 80).leak()));
            }
            name => name,
        };
        let names = Self::ALL.map(Self::name);
        match Self::ALL.into_iter().find(|metric| metric.name() == name) {
            Some(metric) => Ok(metric),
            None => refuse!(
                "{} (the metrics are {} and counter:NAME)",
                unknown("metric", name, names.into_iter()),
                names.join(", ")
            ),
        }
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
