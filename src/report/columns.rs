//! The further columns that a reader asks for.

use super::average::Statistic;
use super::metric::Metric;
use super::numbers::listed;
use crate::Result;
use crate::error::refuse;
use crate::experiment::results::{Results, RunResult};
use crate::words::quote;

const SOLUTIONS: &str = "optimal_solutions";

pub(super) struct Extra {
    pub name: String,
    /// By set and variant, over the finished runs.
    pub averages: Vec<Vec<Option<f64>>>,
}

/// Gives each run its value of the metric, if that is a counter.
pub(super) fn read_counter(results: &mut Results, metric: Metric) -> Result<()> {
    let Some(counter) = metric.counter() else { return Ok(()) };
    let known = results.read_counter(counter)?;
    if !known.iter().any(|name| name.eq_ignore_ascii_case(counter)) {
        let others = if known.is_empty() { "none".into() } else { listed(known.iter()) };
        refuse!("no run here has the counter {}; they have {others}", quote(counter));
    }
    Ok(())
}

impl Extra {
    /// `name` is a metric, a counter or `optimal_solutions`.
    pub fn read(results: &mut Results, name: &str, statistic: Statistic) -> Result<Self> {
        let name = name.trim().to_lowercase();
        let is_solutions = name == SOLUTIONS;
        let metric = match is_solutions {
            true => Metric::Nodes,
            false => name.parse().or_else(|_| format!("counter:{name}").parse())?,
        };
        read_counter(results, metric)?;
        let value = |run: &RunResult| match is_solutions {
            true => run.optimal_solutions.filter(|_| run.is_finished()),
            false => metric.measured(run),
        };
        let average = |runs: &Vec<RunResult>| statistic.of(metric, runs.iter().filter_map(value));
        let averages =
            Vec::from_iter(results.sets.iter().map(|set| Vec::from_iter(set.runs.iter().map(average))));
        if is_solutions && averages.iter().flatten().all(Option::is_none) {
            refuse!("no run here has `{SOLUTIONS}`; sweep with --count");
        }
        Ok(Self { name: metric.counter().unwrap_or(&name).into(), averages })
    }
}
