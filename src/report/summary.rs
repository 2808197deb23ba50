//! One variant on one set: a row of `summary.csv`.

use std::collections::BTreeMap;

use super::numbers::field;
use super::stats::{self, SHIFT};
use crate::experiment::results::RunResult;
use crate::experiment::rows::or_empty;

pub(super) const COLUMNS: &str = "set,variant,runs,solved,optimal,nodes_q1,nodes_median,nodes_q3,nodes_geomean,threads,timed_runs,seconds_q1,seconds_median,seconds_q3,seconds_geomean,branching_factor,root_h_ratio,total_length";

pub(super) struct Spread {
    pub quartiles: [Option<f64>; 3],
    pub geometric_mean: Option<f64>,
}

impl Spread {
    fn new(values: impl Iterator<Item = f64>, shift: f64) -> Self {
        let values = stats::sorted(values);
        Self {
            quartiles: [0.25, 0.5, 0.75].map(|fraction| stats::quantile(&values, fraction)),
            geometric_mean: stats::geometric_mean(values.into_iter(), shift),
        }
    }

    fn fields(&self) -> impl Iterator<Item = String> {
        self.quartiles.into_iter().chain([self.geometric_mean]).map(field)
    }
}

/// Everything but `runs` is taken over the solved runs: the others are only lower bounds.
pub(super) struct Summary {
    pub runs: usize,
    pub solved: usize,
    optimal: usize,
    pub nodes: Spread,
    /// The most common thread count and its runs, the only ones that `seconds` covers.
    pub timed: Option<(u16, usize)>,
    pub seconds: Spread,
    branching_factor: Option<f64>,
    root_ratio: Option<f64>,
    pub total_length: Option<u64>,
}

impl Summary {
    pub fn new(runs: &[RunResult]) -> Self {
        let solved = || runs.iter().filter(|run| run.is_solved());
        let with_moves = || runs.iter().filter_map(|run| Some((run, run.length.filter(|&moves| moves > 0)?)));
        let mut thread_counts = BTreeMap::new();
        solved().for_each(|run| *thread_counts.entry(run.threads).or_insert(0) += 1);
        let timed = thread_counts.into_iter().rev().max_by_key(|&(_, runs)| runs);
        let timed_runs = solved().filter(|run| timed.is_some_and(|(threads, _)| threads == run.threads));
        Self {
            runs: runs.len(),
            solved: solved().count(),
            optimal: solved().filter(|run| run.is_optimal).count(),
            nodes: Spread::new(solved().map(|run| run.nodes as f64), SHIFT),
            timed,
            seconds: Spread::new(timed_runs.map(|run| run.seconds), 0.0),
            branching_factor: stats::mean(
                with_moves()
                    .filter_map(|(run, length)| Some(stats::branching_factor(run.generated? as f64, length))),
            ),
            root_ratio: stats::mean(
                with_moves().map(|(run, length)| f64::from(run.root_estimate) / f64::from(length)),
            ),
            total_length: runs.iter().filter_map(|run| run.length).map(u64::from).reduce(|a, b| a + b),
        }
    }

    /// The columns after `set` and `variant`.
    pub fn fields(&self) -> Vec<String> {
        let mut fields = Vec::from([self.runs, self.solved, self.optimal].map(|count| count.to_string()));
        fields.extend(self.nodes.fields());
        fields.push(or_empty(self.timed.map(|(threads, _)| threads)));
        fields.push(self.timed.map_or(0, |(_, runs)| runs).to_string());
        fields.extend(self.seconds.fields());
        fields.extend([field(self.branching_factor), field(self.root_ratio), or_empty(self.total_length)]);
        fields
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limited_runs_and_other_thread_counts_are_counted_but_not_averaged() {
        let run = |length, nodes, threads, seconds| RunResult {
            length,
            nodes,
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
        assert_eq!(
            Summary::new(&runs).fields().join(","),
            "4,3,0,1.0,2.0,5.0,2.0,1,2,1.5,2.0,2.5,1.732050808,,0.0,9"
        );
        assert_eq!(Summary::new(&runs[3..]).fields().join(","), "1,0,0,,,,,,0,,,,,,,");
    }
}
