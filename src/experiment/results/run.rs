//! One row of `runs.csv`, small enough that a million fit in memory.

use std::num::NonZeroU64;

use crate::Result;
use crate::experiment::sheet::Row;

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ending {
    #[default]
    Optimal,
    Solved,
    Unsolvable,
    NodeLimit,
    TimeLimit,
    MemoryLimit,
    DeadEnd,
    Failed,
    Invalid,
}

impl Ending {
    /// Each with its word in the `status` column.
    pub const ALL: [(Self, &str); 9] = [
        (Self::Optimal, "optimal"),
        (Self::Solved, "solved"),
        (Self::Unsolvable, "unsolvable"),
        (Self::NodeLimit, "node_limit"),
        (Self::TimeLimit, "time_limit"),
        (Self::MemoryLimit, "memory_limit"),
        (Self::DeadEnd, "dead_end"),
        (Self::Failed, "failed"),
        (Self::Invalid, "invalid"),
    ];

    fn read(row: &Row) -> Result<Self> {
        let status = row.text("status");
        match Self::ALL.iter().find(|(_, word)| word.eq_ignore_ascii_case(status)) {
            Some(&(ending, _)) => Ok(ending),
            None => Err(row.bad("status", &format!("one of {}", Self::ALL.map(|(_, word)| word).join(", ")))),
        }
    }
}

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

impl Estimate {
    fn read(row: &Row) -> Result<Option<Self>> {
        let Some(nodes) = row.amount_or_empty("estimated_nodes")? else { return Ok(None) };
        Ok(Some(Self {
            nodes,
            low: row.amount_or_empty("estimated_low")?.unwrap_or(nodes),
            high: row.amount_or_empty("estimated_high")?.unwrap_or(nodes),
        }))
    }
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
    pub ending: Ending,
    /// Of the solution, if the run found one.
    pub length: Option<u32>,
    pub cost: Option<u32>,
    pub lower_bound: Option<u32>,
    pub root_estimate: Option<u32>,
    /// `expanded_before_last`.
    pub nodes: Count,
    pub expanded: Count,
    pub generated: Count,
    pub work: Count,
    pub peak_bytes: Count,
    pub threads: u16,
    pub seconds: f64,
    pub cpu_seconds: Option<f64>,
    /// The slowest repeat less the fastest, as a share of `seconds`.
    pub repeat_spread: Option<f32>,
    /// Kept only where a limit stopped the run. Elsewhere the count itself is known.
    pub estimate: Option<Box<Estimate>>,
}

impl RunResult {
    pub(super) const COLUMNS: [&str; 10] = [
        "board",
        "status",
        "length",
        "lower_bound",
        "root_h",
        "expanded",
        "generated",
        "expanded_before_last",
        "threads",
        "seconds",
    ];
    /// Format 1 lacks these.
    pub(super) const LATER_COLUMNS: [&str; 11] = [
        "instance",
        "cost",
        "work",
        "cpu_seconds",
        "peak_bytes",
        "repeats",
        "seconds_min",
        "seconds_max",
        "estimated_nodes",
        "estimated_low",
        "estimated_high",
    ];

    /// Whether it has a solution.
    pub fn is_solved(&self) -> bool {
        matches!(self.ending, Ending::Optimal | Ending::Solved)
    }

    /// Whether it gave an answer, so that its counts and its time are measurements.
    pub fn is_finished(&self) -> bool {
        self.is_solved() || self.ending == Ending::Unsolvable
    }

    /// Whether a limit stopped it, so that its counts and its time are lower bounds.
    pub fn is_stopped(&self) -> bool {
        matches!(self.ending, Ending::NodeLimit | Ending::TimeLimit | Ending::MemoryLimit)
    }

    /// Of two runs of one variant on one instance, whether this one is the one to keep.
    pub fn got_further_than(&self, other: &Self) -> bool {
        let progress = |run: &Self| (run.is_finished(), run.is_stopped(), run.expanded.get());
        !other.is_finished() && progress(self) > progress(other)
    }

    /// The cost of its solution, if that is proved the least.
    pub fn optimum(&self) -> Option<u32> {
        self.cost.filter(|_| self.ending == Ending::Optimal)
    }

    pub(super) fn read(row: &Row) -> Result<Self> {
        let count = |column| row.whole_or_empty(column).map(Count::from);
        let (instance, seconds) = (read_instance(row)?, row.seconds("seconds")?);
        let mut run = Self {
            ending: Ending::read(row)?,
            board: row.whole("board")?,
            instance: instance.unwrap_or_default(),
            has_instance_hash: instance.is_some(),
            lower_bound: row.whole_or_empty("lower_bound")?,
            root_estimate: row.whole_or_empty("root_h")?,
            nodes: count("expanded_before_last")?,
            expanded: count("expanded")?,
            generated: count("generated")?,
            work: count("work")?,
            peak_bytes: count("peak_bytes")?,
            threads: row.whole("threads")?,
            seconds,
            cpu_seconds: row.amount_or_empty("cpu_seconds")?,
            repeat_spread: read_repeat_spread(row, seconds)?,
            ..Self::default()
        };
        if run.is_solved() {
            run.length = Some(row.whole("length")?);
            run.cost = row.whole_or_empty("cost")?.or(run.length);
        } else if run.is_stopped() {
            run.estimate = Estimate::read(row)?.map(Box::new);
        }
        Ok(run)
    }
}

fn read_instance(row: &Row) -> Result<Option<u64>> {
    let digits = row.text("instance");
    match u64::from_str_radix(digits, 16) {
        _ if digits.is_empty() => Ok(None),
        Ok(hash) if digits.len() == 16 => Ok(Some(hash)),
        _ => Err(row.bad("instance", "16 hex digits; in a spreadsheet, open that column as text")),
    }
}

fn read_repeat_spread(row: &Row, seconds: f64) -> Result<Option<f32>> {
    let is_repeated = row.whole_or_empty::<u64>("repeats")?.is_some_and(|repeats| repeats > 1);
    Ok(match (row.amount_or_empty("seconds_min")?, row.amount_or_empty("seconds_max")?) {
        (Some(least), Some(most)) if is_repeated && seconds > 0.0 => Some(((most - least) / seconds) as f32),
        _ => None,
    })
}
