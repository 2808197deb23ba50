//! One row of `runs.csv`, small enough that a million fit in memory.

use std::num::NonZeroU64;

use crate::Result;
use crate::experiment::folder::rows::RunRow;
use crate::experiment::folder::sheet::Row;
use crate::lab::RunStatus;

/// An `Option<u64>` in half the space. It holds the count plus one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Count(Option<NonZeroU64>);

impl Count {
    pub fn get(self) -> Option<u64> {
        self.0.map(|stored| stored.get() - 1)
    }
}

impl From<Option<u64>> for Count {
    fn from(count: Option<u64>) -> Self {
        Self(count.map(|count| NonZeroU64::MIN.saturating_add(count)))
    }
}

/// `expanded_before_last` by sampling, and its 95% interval.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub nodes: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RunResult {
    pub board: u32,
    /// The same in every set and folder that holds this instance.
    pub instance: u64,
    /// False while `instance` is only a stand-in for a hash that the row lacks.
    pub has_instance_hash: bool,
    /// The place of its folder among the sources.
    pub source: u16,
    /// The place of its limits among its source's.
    pub limits: Option<u16>,
    pub status: RunStatus,
    /// Of the solution, if the run found one.
    pub length: Option<u32>,
    pub cost: Option<u32>,
    pub lower_bound: Option<u32>,
    pub root_estimate: Option<u32>,
    pub regions: Option<u16>,
    pub optimal_solutions: Option<f64>,
    /// `expanded_before_last`.
    pub nodes: Count,
    pub expanded: Count,
    pub generated: Count,
    pub work: Count,
    pub peak_bytes: Count,
    /// The counter that [`Results::read_counter`](super::Results::read_counter) was asked for.
    pub counter: Count,
    pub threads: u16,
    pub seconds: f64,
    pub cpu_seconds: Option<f64>,
    /// The slowest repeat less the fastest, as a share of `seconds`.
    pub repeat_spread: Option<f32>,
    /// Kept only where a limit stopped the run. Elsewhere the count itself is known.
    pub estimate: Option<Box<Estimate>>,
}

impl RunResult {
    /// Whether it has a solution.
    pub fn is_solved(&self) -> bool {
        matches!(self.status, RunStatus::Optimal | RunStatus::Solved)
    }

    /// Whether it gave an answer, so that its counts and its time are measurements.
    pub fn is_finished(&self) -> bool {
        self.status.is_finished()
    }

    /// Whether a limit stopped it, so that its counts and its time are lower bounds.
    pub fn is_stopped(&self) -> bool {
        self.status.is_stopped()
    }

    /// Of two runs of one variant on one instance, whether this one is the one to keep.
    pub fn got_further_than(&self, other: &Self) -> bool {
        let progress = |run: &Self| (run.is_finished(), run.is_stopped(), run.expanded.get());
        !other.is_finished() && progress(self) > progress(other)
    }

    /// Takes the answer from a run that this limit would have stopped.
    pub(super) fn stop(&mut self, limit: RunStatus) {
        if !matches!(self.status, RunStatus::Failed | RunStatus::Invalid) {
            self.status = limit;
            (self.length, self.cost, self.generated) = (None, None, Count::default());
        }
    }

    pub(super) fn keep_nodes_to(&mut self, most: u64) {
        for count in [&mut self.expanded, &mut self.nodes] {
            *count = count.get().map(|nodes| nodes.min(most)).into();
        }
    }

    /// Whether one search cannot have made both runs of an instance. With `counts_repeat`, their nodes are compared too.
    pub(super) fn contradicts(&self, other: &Self, counts_repeat: bool) -> bool {
        let differ = |ours: Option<u32>, theirs: Option<u32>| {
            ours.zip(theirs).is_some_and(|(ours, theirs)| ours != theirs)
        };
        let ends_sooner = |one: &Self, other: &Self| {
            let nodes = one.expanded.get().zip(other.expanded.get());
            one.is_finished() && nodes.is_some_and(|(ended_at, other)| ended_at < other)
        };
        differ(self.root_estimate, other.root_estimate)
            || counts_repeat
                && (differ(self.cost, other.cost) || ends_sooner(self, other) || ends_sooner(other, self))
    }

    /// The cost of its solution, if that is proved the least.
    pub fn optimum(&self) -> Option<u32> {
        self.cost.filter(|_| self.status == RunStatus::Optimal)
    }

    /// `row` is the text of `run`, for messages.
    pub(super) fn of(run: &RunRow, row: &Row) -> Result<Self> {
        const LONGEST_SECONDS: f64 = 1e12;
        let instance = u64::from_str_radix(&run.instance, 16).ok().filter(|_| run.instance.len() == 16);
        if instance.is_none() && !run.instance.is_empty() {
            return Err(row.bad("instance", "16 hex digits; in a spreadsheet, open that column as text"));
        }
        if run.seconds >= LONGEST_SECONDS {
            return Err(row.bad("seconds", "a time in seconds"));
        }
        let is_repeated = run.repeats.is_some_and(|repeats| repeats > 1) && run.seconds > 0.0;
        let spread = run.seconds_min.zip(run.seconds_max).filter(|_| is_repeated);
        let mut result = Self {
            status: run.status,
            board: row.whole("board")?,
            instance: instance.unwrap_or_default(),
            has_instance_hash: instance.is_some(),
            lower_bound: run.lower_bound,
            root_estimate: run.root_h,
            regions: run.regions.and_then(|regions| regions.try_into().ok()),
            optimal_solutions: run
                .optimal_solutions
                .as_ref()
                .and_then(|count| count.to_string().parse().ok()),
            nodes: run.expanded_before_last.into(),
            expanded: run.expanded.into(),
            generated: run.generated.into(),
            work: run.work.into(),
            peak_bytes: run.peak_bytes.into(),
            threads: row.whole("threads")?,
            seconds: run.seconds,
            cpu_seconds: run.cpu_seconds,
            repeat_spread: spread.map(|(least, most)| ((most - least) / run.seconds) as f32),
            ..Self::default()
        };
        if result.is_solved() {
            result.length = Some(row.whole("length")?);
            result.cost = run.cost.or(run.length);
        } else if let Some(nodes) = run.estimated_nodes.filter(|_| result.is_stopped()) {
            let (low, high) = (run.estimated_low.unwrap_or(nodes), run.estimated_high.unwrap_or(nodes));
            result.estimate = Some(Box::new(Estimate { nodes, low, high }));
        }
        Ok(result)
    }
}
