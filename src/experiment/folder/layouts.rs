//! The two journals of a folder: its runs, and its frog puzzles.

use super::journal::{CsvFile, Layout};
use super::limits::RunLimits;
use super::names::{COUNTERS, FROG_PATHS, FROGS, ITERATIONS, RUNS};
use super::rows::{CounterRow, IterationRow, RunRow, or_empty};
use super::sheet::Row;

pub(super) static RUN_FILES: Layout = Layout {
    extras: Some(CsvFile { name: COUNTERS, header: CounterRow::HEADER, last_of_first_release: "value" }),
    details: CsvFile { name: ITERATIONS, header: IterationRow::HEADER, last_of_first_release: "seconds" },
    rows: CsvFile { name: RUNS, header: RunRow::HEADER, last_of_first_release: "moves" },
    count_column: "iterations",
};

/// In both files, the columns that name the puzzle, with its pictures if it has any.
const PUZZLE_COLUMNS: [&str; 6] = ["left", "right", "gaps", "rule", "steps", "direction"];

pub(super) static FROG_FILES: Layout = Layout {
    extras: None,
    details: CsvFile {
        name: FROG_PATHS,
        header: "left,right,gaps,rule,steps,direction,index,length,moves,picture,goal",
        last_of_first_release: "moves",
    },
    rows: CsvFile {
        name: FROGS,
        header: "left,right,gaps,rule,steps,direction,min_length,shortest_count,states,solutions,dead_ends,\
                 tree_nodes,histogram,status,paths_listed,picture,goal,time_limit,memory_limit",
        last_of_first_release: "paths_listed",
    },
    count_column: "paths_listed",
};

pub(super) fn frog_puzzle_of(row: &Row) -> String {
    let pictures = ["picture", "goal"].into_iter().filter(|column| !row.text(column).is_empty());
    Vec::from_iter(PUZZLE_COLUMNS.into_iter().chain(pictures).map(|column| row.text(column))).join(",")
}

pub(super) fn frog_limits_of(row: &Row) -> Option<RunLimits> {
    RunLimits::of_columns(None, row.text("time_limit").parse().ok(), row.text("memory_limit").parse().ok())
}

/// A row of `frogs.csv`, from its fields up to `goal`.
pub(crate) fn frog_row(fields: &str, limits: RunLimits) -> Vec<u8> {
    let seconds = or_empty(limits.seconds().map(|seconds| format!("{seconds:.9}")));
    let before_limits = FROG_FILES.rows.header.split(',').count() - 2;
    let fields = Vec::from_iter(fields.trim_end().split(',').take(before_limits)).join(",");
    format!("{fields},{seconds},{}\n", limits.memory).into()
}
