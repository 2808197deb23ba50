//! The one average of tables and figures, over runs of which some may not have finished.

use std::str::FromStr;

use super::draw::table::Cell;
use super::metric::{Metric, Reading};
use super::numbers::roughly;
use super::stats;
use crate::error::refuse;
use crate::experiment::results::RunResult;
use crate::words::quote;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Statistic {
    /// It stays known while under half of the runs are stopped.
    #[default]
    Median,
    Geomean,
    Mean,
}

impl FromStr for Statistic {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        Ok(match &*text.trim().to_lowercase() {
            "median" => Self::Median,
            "geomean" => Self::Geomean,
            "mean" => Self::Mean,
            _ => refuse!("a statistic is median, geomean or mean, not {}", quote(text)),
        })
    }
}

impl Statistic {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Median => "median",
            Self::Geomean => "geometric mean",
            Self::Mean => "mean",
        }
    }

    pub(super) fn of(self, metric: Metric, values: impl Iterator<Item = f64>) -> Option<f64> {
        match self {
            Self::Median => stats::median(values),
            Self::Geomean => metric.geometric_mean(values),
            Self::Mean => stats::mean(values),
        }
    }
}

/// What a stopped run counted says little, since a weak heuristic reaches a limit as soon as a strong one. So it
/// ranks above all others, unless it has an estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Average {
    Measured(f64),
    /// With its 95% interval.
    Estimated(f64, [f64; 2]),
    /// A median that the stopped runs could move.
    Between([f64; 2]),
    /// Too many runs are unfinished: from 0 if just too many, to 1 if all.
    AtLeast {
        value: f64,
        excess: f64,
    },
}

impl Average {
    /// What a table says below the marks of its [cells](Self::cell).
    pub const MARKS: [(char, &str); 3] = [
        ('~', "With sampled estimates for the runs that a limit stopped."),
        ('≤', "At most: the runs that a limit stopped may lower it."),
        ('≥', "At least: a limit stopped too many runs."),
    ];

    pub fn of(statistic: Statistic, metric: Metric, runs: &[&RunResult]) -> Option<Self> {
        let runs = || runs.iter().filter(|run| !run.is_finished() || metric.value(run).is_some());
        let average = |value: &dyn Fn(&RunResult) -> Option<f64>| {
            statistic.of(metric, runs().map(|run| value(run).unwrap_or(f64::MAX)))
        };
        let at_least = average(&|run| match metric.read(run) {
            Reading::Measured(value) | Reading::AtLeast(value) => Some(value),
            Reading::Unknown => Some(0.0),
        })?;
        let at_most = average(&|run| metric.measured(run))?;
        let unknown = runs().filter(|run| metric.measured_or_estimated(run).is_none()).count();
        let share = unknown as f64 / runs().count() as f64;
        let excess = if statistic == Statistic::Median { 2.0 * share - 1.0 } else { share };
        Some(if unknown > 0 && excess >= 0.0 {
            Self::AtLeast { value: at_least, excess }
        } else if at_least == at_most {
            Self::Measured(at_most)
        } else if runs().any(|run| metric.estimated(run).is_some()) {
            let value = average(&|run| metric.measured_or_estimated(run))?;
            let [low, high] = [0, 1].map(|end| {
                average(&|run| {
                    metric.measured(run).or(run.estimate.as_ref().map(|it| [it.low, it.high][end]))
                })
            });
            Self::Estimated(value, [low?.max(at_least), high?.max(value)])
        } else {
            Self::Between([at_least, at_most])
        })
    }

    pub fn cell(self, metric: Metric) -> Cell {
        let marked = |mark, value| Cell::number(value, |value| format!("{mark}{}", metric.spell(value)));
        match self {
            Self::Measured(value) => marked("", Some(value)),
            Self::Estimated(value, _) => Cell::number(Some(value), roughly),
            Self::Between([_, most]) => marked("≤", Some(most)),
            Self::AtLeast { value, .. } => {
                marked("≥", Some(value).filter(|&it| it > 0.0 && metric != Metric::Length))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::RunStatus;

    fn average(statistic: Statistic, solved: &[u64], stopped: &[u64]) -> Average {
        let run =
            |status, nodes: &u64| RunResult { status, nodes: Some(*nodes).into(), ..RunResult::default() };
        let solved = solved.iter().map(|nodes| run(RunStatus::Optimal, nodes));
        let runs = Vec::from_iter(solved.chain(stopped.iter().map(|nodes| run(RunStatus::NodeLimit, nodes))));
        Average::of(statistic, Metric::Nodes, &Vec::from_iter(&runs)).unwrap()
    }

    #[test]
    fn a_median_is_a_bound_only_if_a_stopped_run_could_move_it() {
        let median = |solved, stopped| average(Statistic::Median, solved, stopped);
        assert_eq!(median(&[3, 5], &[9]), Average::Measured(5.0));
        assert_eq!(median(&[3, 5], &[4]), Average::Between([4.0, 5.0]));
        assert_eq!(median(&[3, 5], &[1, 1]), Average::AtLeast { value: 2.0, excess: 0.0 });
        assert_eq!(median(&[3], &[1, 1, 1]), Average::AtLeast { value: 1.0, excess: 0.5 });
    }

    #[test]
    fn one_stopped_run_makes_a_mean_a_bound() {
        assert_eq!(average(Statistic::Mean, &[3, 5], &[]), Average::Measured(4.0));
        assert_eq!(average(Statistic::Mean, &[3, 5, 7], &[9]), Average::AtLeast { value: 6.0, excess: 0.25 });
    }
}
