//! What one run found and cost, in terms of no puzzle.

use num_bigint::BigUint;

use crate::search::{Iteration, Outcome, Status};

/// How a run ended: the `status` column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum RunStatus {
    /// With a solution that is proved cheapest.
    #[default]
    Optimal,
    /// With a solution that is not.
    Solved,
    /// It showed that there is no solution.
    Unsolvable,
    /// At the node limit.
    NodeLimit,
    /// At the time limit.
    TimeLimit,
    /// At the memory limit.
    MemoryLimit,
    /// It gave up, as a beam does that runs out of positions.
    DeadEnd,
    /// Another program crashed, or gave no answer.
    Failed,
    /// Another program gave a wrong answer.
    Invalid,
    /// It was told to stop. A folder holds no such row.
    Interrupted,
}

impl RunStatus {
    /// Those that a folder's rows can have.
    pub(crate) const STORED: [Self; 9] = [
        Self::Optimal,
        Self::Solved,
        Self::Unsolvable,
        Self::NodeLimit,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::DeadEnd,
        Self::Failed,
        Self::Invalid,
    ];

    /// Its word in the column, such as `node_limit`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::NodeLimit => "node_limit",
            Self::TimeLimit => "time_limit",
            Self::MemoryLimit => "memory_limit",
            Self::Interrupted => "interrupted",
            Self::DeadEnd => "dead_end",
            Self::Failed => "failed",
            Self::Invalid => "invalid",
        }
    }

    /// From its word in any letter case.
    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::STORED.into_iter().find(|status| status.name().eq_ignore_ascii_case(word))
    }

    /// Whether a limit stopped the run.
    pub fn is_stopped(self) -> bool {
        matches!(self, Self::NodeLimit | Self::TimeLimit | Self::MemoryLimit)
    }

    pub(super) fn of(status: Status) -> Self {
        match status {
            Status::Solved => Self::Solved,
            Status::Unsolvable => Self::Unsolvable,
            Status::NodeLimit => Self::NodeLimit,
            Status::TimeLimit => Self::TimeLimit,
            Status::MemoryLimit => Self::MemoryLimit,
            Status::Cancelled => Self::Interrupted,
            Status::DeadEnd => Self::DeadEnd,
        }
    }

    /// Whether the run ended with its answer.
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Optimal | Self::Solved | Self::Unsolvable)
    }
}

/// What a run may claim. A referee may yet take that back.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    pub status: RunStatus,
    pub lower_bound: Option<u32>,
    pub note: Option<String>,
}

/// Moves that have passed their replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solution {
    /// With spaces between them.
    pub moves: String,
    pub length: usize,
    pub cost: u32,
}

/// The spread of a run that was timed several times.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timings {
    pub repeats: usize,
    pub least: f64,
    pub most: f64,
}

/// What is unknown, or has no meaning for the variant, is `None`.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub status: RunStatus,
    pub solution: Option<Solution>,
    pub lower_bound: Option<u32>,
    /// Before it is rounded.
    pub root_estimate: Option<f64>,
    /// The parts that the search merged the instance into.
    pub regions: Option<usize>,
    pub iterations: Vec<Iteration>,
    pub counters: Vec<(&'static str, u64)>,
    pub expanded: Option<u64>,
    pub generated: Option<u64>,
    pub expanded_before_last: Option<u64>,
    pub generated_before_last: Option<u64>,
    /// Every expansion on every thread.
    pub work: Option<u64>,
    pub threads: Option<usize>,
    pub seconds: f64,
    pub cpu_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
    pub timings: Option<Timings>,
    pub optimal_solutions: Option<BigUint>,
    /// What a reader of the row should know.
    pub note: Option<String>,
}

impl Record {
    /// The record of a run about which nothing else is known.
    pub fn bare(status: RunStatus, seconds: f64) -> Self {
        Self {
            status,
            solution: None,
            lower_bound: None,
            root_estimate: None,
            regions: None,
            iterations: Vec::new(),
            counters: Vec::new(),
            expanded: None,
            generated: None,
            expanded_before_last: None,
            generated_before_last: None,
            work: None,
            threads: None,
            seconds,
            cpu_seconds: None,
            peak_bytes: None,
            timings: None,
            optimal_solutions: None,
            note: None,
        }
    }

    /// What a search itself has counted.
    pub fn of<M>(outcome: &Outcome<M>) -> Self {
        Self {
            lower_bound: Some(outcome.lower_bound),
            iterations: outcome.iterations.clone(),
            counters: outcome.counters.clone(),
            expanded: Some(outcome.expanded()),
            generated: outcome.generated(),
            expanded_before_last: Some(outcome.expanded_before_last()),
            generated_before_last: Some(outcome.generated_before_last()),
            threads: Some(outcome.threads),
            ..Self::bare(RunStatus::of(outcome.status), outcome.seconds)
        }
    }

    /// The same record with its answer.
    pub fn concluded(
        self,
        solution: Option<Solution>,
        Judgement { status, lower_bound, note }: Judgement,
    ) -> Self {
        Self { status, solution, lower_bound, note, ..self }
    }

    pub fn cost(&self) -> Option<u32> {
        self.solution.as_ref().map(|solution| solution.cost)
    }
}
