//! One variant on one set: a row of `summary.csv`.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::average::Statistic;
use super::metric::{Metric, are_brief};
use super::numbers::field;
use super::stats;
use crate::experiment::folder::rows::or_empty;
use crate::experiment::results::RunResult;
use crate::lab::RunStatus;

pub(super) const COLUMNS: &str = "set,variant,runs,solved,optimal,nodes_q1,nodes_median,nodes_q3,nodes_geomean,\
    threads,timed_runs,seconds_q1,seconds_median,seconds_q3,seconds_geomean,\
    branching_factor,root_h_ratio,total_length,unsolvable,stopped,bound_growth,total_cost,cost_to_cheapest,\
    root_h_mean,expanded_mean,generated_mean,seconds_mean,cpu_seconds_median,repeat_spread,peak_bytes_max,\
    estimated,estimated_nodes_geomean,metric,metric_q1,metric_median,metric_q3,metric_geomean";

/// The measurements of one metric.
pub(super) struct Spread {
    quartiles: [Option<f64>; 3],
    geometric_mean: Option<f64>,
    pub mean: Option<f64>,
}

impl Spread {
    fn new<'a>(metric: Metric, runs: impl Iterator<Item = &'a RunResult>) -> Self {
        let values = stats::sorted(runs.filter_map(|run| metric.measured(run)));
        Self {
            quartiles: [0.25, 0.5, 0.75].map(|fraction| stats::quantile(&values, fraction)),
            geometric_mean: metric.geometric_mean(values.iter().copied()),
            mean: stats::mean(values.into_iter()),
        }
    }

    pub fn average(&self, statistic: Statistic) -> Option<f64> {
        match statistic {
            Statistic::Median => self.quartiles[1],
            Statistic::Geomean => self.geometric_mean,
            Statistic::Mean => self.mean,
        }
    }

    fn fields(&self) -> impl Iterator<Item = String> {
        self.quartiles.into_iter().chain([self.geometric_mean]).map(field)
    }
}

/// What a summary needs beside the runs themselves.
pub(super) struct Context<'a> {
    pub metric: Metric,
    /// For each board of the set, the least cost that any variant found.
    pub cheapest: &'a FxHashMap<u32, u32>,
    pub bound_growth: Option<f64>,
}

/// The averages are over the finished runs. The others are at best lower bounds.
pub(super) struct Summary {
    pub runs: usize,
    pub solved: usize,
    optimal: usize,
    unsolvable: usize,
    stopped: usize,
    nodes: Spread,
    pub expanded: Spread,
    pub generated_mean: Option<f64>,
    /// On the report's metric.
    chosen: Spread,
    /// The most common thread count, and its runs: the only ones that the times cover.
    pub threads: Option<u16>,
    pub timed_runs: usize,
    pub seconds: Spread,
    /// Whether those are too rough for a table.
    pub is_brief: bool,
    pub generated_per_second: Option<f64>,
    pub cpu_seconds: Option<f64>,
    pub repeat_spread: Option<f64>,
    pub peak_bytes: Option<u64>,
    branching_factor: Option<f64>,
    pub bound_growth: Option<f64>,
    root_ratio: Option<f64>,
    pub root_mean: Option<f64>,
    total_length: Option<u64>,
    pub total_cost: Option<u64>,
    pub cost_to_cheapest: Option<f64>,
    /// The stopped runs that have an estimate.
    estimated: usize,
    /// The geometric mean of all runs, if estimates stand in for every one that did not finish.
    estimated_nodes: Option<f64>,
}

impl Summary {
    pub fn new(runs: &[RunResult], context: &Context) -> Self {
        let count = |is_one: &dyn Fn(&RunResult) -> bool| runs.iter().filter(|run| is_one(run)).count();
        let finished = || runs.iter().filter(|run| run.is_finished());
        let threads = commonest_threads(finished());
        let timed = || finished().filter(|run| Some(run.threads) == threads);
        let total = |value: fn(&RunResult) -> Option<u32>| {
            runs.iter().filter_map(value).map(u64::from).reduce(|sum, value| sum + value)
        };
        let cost_and_cheapest =
            |run: &RunResult| Some([run.cost?, context.cheapest[&run.board]].map(f64::from));
        let estimated = count(&|run| run.estimate.is_some());
        let filled_in = runs.iter().filter_map(|run| Metric::Nodes.measured_or_estimated(run));
        let is_filled_in = estimated > 0 && filled_in.clone().count() == runs.len();
        Self {
            runs: runs.len(),
            solved: count(&RunResult::is_solved),
            optimal: count(&|run| run.status == RunStatus::Optimal),
            unsolvable: count(&|run| run.status == RunStatus::Unsolvable),
            stopped: count(&RunResult::is_stopped),
            nodes: Spread::new(Metric::Nodes, finished()),
            expanded: Spread::new(Metric::Expanded, finished()),
            generated_mean: stats::mean(finished().filter_map(|run| Metric::Generated.value(run))),
            chosen: match context.metric {
                Metric::Seconds => Spread::new(Metric::Seconds, timed()),
                metric => Spread::new(metric, finished()),
            },
            threads,
            timed_runs: timed().count(),
            seconds: Spread::new(Metric::Seconds, timed()),
            is_brief: are_brief(timed()),
            generated_per_second: stats::ratio_of_totals(
                timed().filter_map(|run| Some([Metric::Generated.value(run)?, run.seconds])),
            ),
            cpu_seconds: stats::median(timed().filter_map(|run| run.cpu_seconds)),
            repeat_spread: stats::median(timed().filter_map(|run| run.repeat_spread).map(f64::from)),
            peak_bytes: finished().filter_map(|run| run.peak_bytes.get()).max(),
            branching_factor: stats::mean(finished().filter_map(branching_factor)),
            bound_growth: context.bound_growth,
            root_ratio: stats::mean(finished().filter_map(root_ratio)),
            root_mean: stats::mean(finished().filter_map(|run| run.root_estimate).map(f64::from)),
            total_length: total(|run| run.length),
            total_cost: total(|run| run.cost),
            cost_to_cheapest: stats::ratio_of_totals(finished().filter_map(cost_and_cheapest)),
            estimated,
            estimated_nodes: Metric::Nodes.geometric_mean(filled_in).filter(|_| is_filled_in),
        }
    }

    /// The runs that gave an answer: a solution, or a proof that there is none.
    pub fn finished(&self) -> usize {
        self.solved + self.unsolvable
    }

    /// The columns after `set` and `variant`.
    pub fn fields(&self, metric: Metric) -> Vec<String> {
        let mut fields = Vec::from([self.runs, self.solved, self.optimal].map(|count| count.to_string()));
        fields.extend(self.nodes.fields());
        fields.extend([or_empty(self.threads), self.timed_runs.to_string()]);
        fields.extend(self.seconds.fields());
        fields.extend([field(self.branching_factor), field(self.root_ratio), or_empty(self.total_length)]);
        fields.extend([self.unsolvable.to_string(), self.stopped.to_string(), field(self.bound_growth)]);
        fields.extend([or_empty(self.total_cost), field(self.cost_to_cheapest)]);
        fields
            .extend([self.root_mean, self.expanded.mean, self.generated_mean, self.seconds.mean].map(field));
        fields.push(field(self.cpu_seconds));
        fields.push(or_empty(self.repeat_spread.map(|spread| format!("{spread:.4}"))));
        fields.extend([or_empty(self.peak_bytes), self.estimated.to_string(), field(self.estimated_nodes)]);
        fields.push(metric.name().into());
        fields.extend(self.chosen.fields());
        fields
    }
}

/// Of two counts that are as common, the smaller.
fn commonest_threads<'a>(runs: impl Iterator<Item = &'a RunResult>) -> Option<u16> {
    let mut runs_by_threads = BTreeMap::new();
    for run in runs {
        *runs_by_threads.entry(run.threads).or_insert(0) += 1;
    }
    runs_by_threads.into_iter().rev().max_by_key(|&(_, runs)| runs).map(|(threads, _)| threads)
}

fn branching_factor(run: &RunResult) -> Option<f64> {
    let length = run.length.filter(|&moves| moves > 0)?;
    Some(stats::branching_factor(Metric::Generated.value(run)?, length))
}

fn root_ratio(run: &RunResult) -> Option<f64> {
    Some(f64::from(run.root_estimate?) / f64::from(run.cost.filter(|&cost| cost > 0)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limited_runs_and_other_thread_counts_are_counted_but_not_averaged() {
        let run = |length: Option<u32>, nodes, threads, seconds| RunResult {
            status: if length.is_some() { RunStatus::Solved } else { RunStatus::NodeLimit },
            length,
            nodes: Some(nodes).into(),
            threads,
            seconds,
            ..RunResult::default()
        };
        let runs = [
            run(Some(2), 0, 1, 1.0),
            run(Some(3), 8, 1, 3.0),
            run(Some(4), 2, 2, 50.0),
            run(None, 999, 1, 99.0),
        ];
        let context = Context { metric: Metric::Nodes, cheapest: &FxHashMap::default(), bound_growth: None };
        let fields = |runs| Summary::new(runs, &context).fields(Metric::Nodes)[..18].join(",");
        assert_eq!(fields(&runs), "4,3,0,1.0,2.0,5.0,2.0,1,2,1.5,2.0,2.5,1.732050808,,,9,0,1");
        assert_eq!(fields(&runs[3..]), "1,0,0,,,,,,0,,,,,,,,0,1");
    }
}
