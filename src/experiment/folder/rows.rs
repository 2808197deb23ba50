//! The rows of `runs.csv`, `iterations.csv` and `counters.csv`.
//!
//! A new column is one more line at the end of its file's list, with a type that may be empty. Older
//! folders then get it by name.

use std::fmt::{Display, Write};

use num_bigint::BigUint;

pub(crate) use super::columns::Lines;
use super::columns::{Cell, Value, columns};
use super::limits::RunLimits;
use super::sheet::{Columns, Row};
use crate::Result;
use crate::lab::{Record, RunStatus, Shape};
use crate::search::{Iteration, round_up};
pub(crate) use crate::words::as_text;

pub(crate) const USUAL_RULES: &str = "usual";

/// Which run a record is of.
pub(crate) struct RunName<'a> {
    pub domain: &'a str,
    pub set: &'a str,
    pub number: u64,
    pub shape: &'a Shape,
    pub hash: &'a str,
    pub variant: &'a str,
    pub limits: RunLimits,
}

columns! {
    /// One instance under one variant. `docs/experiments.md` says more about each column. What is
    /// unknown is `None`, or else empty text.
    RunRow of(run: &RunName, record: &Record) {
        /// The set's name.
        set: String = run.set.into(),
        /// The instance's number in its set, from 1.
        board: u64 = run.number,
        /// The board's height.
        rows: Option<usize> = run.shape.rows,
        /// Its width.
        cols: Option<usize> = run.shape.cols,
        /// In Flood-It, its colours.
        colors: Option<usize> = run.shape.colors,
        /// In Flood-It, its one-coloured regions.
        regions: Option<usize> = record.regions,
        /// In its one spelling.
        variant: String = run.variant.into(),
        /// How the run ended.
        status: RunStatus = record.status,
        /// The solution's moves, counted.
        length: Option<u32> = record.solution.as_ref().map(|solution| solution.length as u32),
        /// No solution costs less.
        lower_bound: Option<u32> = record.lower_bound,
        /// The heuristic's own value at the start.
        root_h: Option<u32> = record.root_estimate.map(round_up),
        /// The bounds tried.
        iterations: Option<usize> = Some(record.iterations.len()).filter(|&count| count > 0),
        /// Nodes expanded in all iterations.
        expanded: Option<u64> = record.expanded,
        /// Nodes generated in all iterations.
        generated: Option<u64> = record.generated,
        /// Nodes expanded in the completed iterations.
        expanded_before_last: Option<u64> = record.expanded_before_last,
        /// Nodes generated in the completed iterations.
        generated_before_last: Option<u64> = record.generated_before_last,
        /// The most threads that the run had at once.
        threads: usize = record.threads.unwrap_or(1),
        /// Its wall-clock time, or the median of its repeats.
        seconds: f64 = record.seconds,
        /// The solution, with spaces between its moves.
        moves: String = record.solution.as_ref().map(|solution| solution.moves.clone()).unwrap_or_default(),
        /// Such as `tiles`.
        domain: String = run.domain.into(),
        /// Such as `4x4`.
        size: String = run.shape.size.clone(),
        /// A hash of the instance, the same in every set and folder.
        instance: String = run.hash.into(),
        /// The solution's cost.
        cost: Option<u32> = record.cost(),
        /// Every expansion on every thread.
        work: Option<u64> = record.work,
        /// The CPU time on all its threads.
        cpu_seconds: Option<f64> = record.cpu_seconds,
        /// The most memory that the search held.
        peak_bytes: Option<u64> = record.peak_bytes,
        /// How often it was timed, if more than once.
        repeats: Option<usize> = record.timings.map(|timings| timings.repeats),
        /// The fastest of those times.
        seconds_min: Option<f64> = record.timings.map(|timings| timings.least),
        /// The slowest.
        seconds_max: Option<f64> = record.timings.map(|timings| timings.most),
        /// `expanded_before_last` by sampling. It is filled in once the runs are done.
        estimated_nodes: Option<f64> = None => write_estimate,
        /// The low end of its 95% interval.
        estimated_low: Option<f64> = None => write_estimate,
        /// The high end.
        estimated_high: Option<f64> = None => write_estimate,
        /// What a reader of the row should know.
        note: String = record.note.clone().unwrap_or_default(),
        /// How many solutions of the instance are optimal, if they were counted.
        optimal_solutions: Option<BigUint> = record.optimal_solutions.clone(),
        /// `root_h` before it was rounded up.
        root_estimate: Option<f64> = record.root_estimate => write_exactly,
        /// The node limit that it ran under, if any.
        node_limit: Option<u64> = run.limits.nodes,
        /// The time limit, in seconds.
        time_limit: Option<f64> = run.limits.seconds(),
        /// The memory, in bytes.
        memory_limit: Option<u64> = Some(run.limits.memory),
        /// What makes the puzzle another than the others of its size, such as `cost heavy`, or else `usual`.
        rules: String = if run.shape.rules.is_empty() { USUAL_RULES.into() } else { run.shape.rules.clone() },
        /// `expanded_before_last` if the run finished, so that an average of this takes no stopped run for a measurement.
        nodes: Option<u64> = record.expanded_before_last.filter(|_| record.status.is_finished()),
    }
}

columns! {
    /// One bound of one run.
    IterationRow of(run: &RunName, iteration: &Iteration) {
        /// As in [`RunRow`].
        set: String = run.set.into(),
        /// As in [`RunRow`].
        board: u64 = run.number,
        /// As in [`RunRow`].
        variant: String = run.variant.into(),
        /// The greatest cost plus estimate that was searched.
        bound: Option<u32> = Some(iteration.bound),
        /// Whether the iteration was exhaustive and held no solution.
        completed: bool = iteration.completed,
        /// Its expansions.
        expanded: Option<u64> = Some(iteration.expanded),
        /// The nodes that it generated.
        generated: Option<u64> = iteration.generated,
        /// Its wall-clock time.
        seconds: Option<f64> = Some(iteration.seconds),
    }
}

columns! {
    /// One named counter of one run.
    CounterRow of(run: &RunName, counter: &str, value: u64) {
        /// As in [`RunRow`].
        set: String = run.set.into(),
        /// As in [`RunRow`].
        board: u64 = run.number,
        /// As in [`RunRow`].
        variant: String = run.variant.into(),
        /// Such as `reopened`.
        counter: String = counter.into(),
        /// What the run counted.
        value: u64 = value,
    }
}

fn write_exactly(estimate: &Option<f64>, text: &mut String) {
    let _ = estimate.map(|estimate| write!(text, "{estimate}"));
}

fn write_estimate(estimate: &Option<f64>, text: &mut String) {
    /// From here on, an `f64` no longer holds every whole number.
    const LONGEST_PLAIN_COUNT: f64 = 1e15;
    let _ = match *estimate {
        Some(count) if count < LONGEST_PLAIN_COUNT => write!(text, "{count}"),
        Some(count) => write!(text, "{count:.5e}"),
        None => Ok(()),
    };
}

impl RunRow {
    /// A file may lack any other, after a spreadsheet or an older release has written it.
    pub(crate) const READ: Columns<'static> = Columns {
        needed: &[
            "set",
            "variant",
            "rows",
            "cols",
            "colors",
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
        ],
        known: Self::COLUMNS,
    };

    /// An older folder lacks the column, and a check may change the status.
    pub(super) fn derive_nodes(&mut self) {
        self.nodes = self.expanded_before_last.filter(|_| self.status.is_finished());
    }

    /// Nothing for a row of an older format.
    pub(crate) fn limits(&self) -> Option<RunLimits> {
        RunLimits::of_columns(self.node_limit, self.time_limit, self.memory_limit)
    }

    /// Changes one line of a journal that has all of today's columns. A damaged one stays as it is.
    pub(super) fn revise(line: &mut Vec<u8>, change: impl FnOnce(&mut Self)) {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).buffer_capacity(512).from_reader(&line[..]);
        let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
        let columns = Vec::from_iter(Self::COLUMNS.iter().copied().zip(0..));
        if let Ok(mut run) = Self::read(&Row { record: &record, columns: &columns, line: 0 }) {
            change(&mut run);
            run.derive_nodes();
            *line = Lines::of(|lines| run.write(lines));
        }
    }
}

impl IterationRow {
    pub(crate) const READ: Columns<'static> = Columns {
        needed: &["set", "board", "variant", "bound", "completed", "expanded"],
        known: Self::COLUMNS,
    };
}

impl CounterRow {
    pub(crate) const READ: Columns<'static> = Columns { needed: Self::COLUMNS, known: Self::COLUMNS };
}

/// What is unknown is empty.
pub(crate) fn or_empty(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Rows as CSV.
pub(crate) fn csv_text<Fields: IntoIterator<Item = String>>(
    rows: impl IntoIterator<Item = Fields>,
) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("rows of one length can be written to memory");
    }
    writer.into_inner().expect("memory can be written to")
}
