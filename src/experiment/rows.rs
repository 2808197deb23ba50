//! The rows of `runs.csv` and `iterations.csv`.

use std::borrow::Cow;
use std::fmt::Display;

use crate::flood::{Answer, Board, Variant};
use crate::search::Status;

pub(crate) const RUN_COLUMNS: &str = "set,board,rows,cols,colors,regions,variant,status,length,lower_bound,root_h,iterations,expanded,generated,expanded_before_last,generated_before_last,threads,seconds,moves";
pub(super) const ITERATION_COLUMNS: &str = "set,board,variant,bound,completed,expanded,generated,seconds";

/// Users' text, with a `'` before it if a spreadsheet would take it for a formula.
pub(crate) fn as_text(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}").into() } else { text.into() }
}

/// What is unknown is empty.
pub(crate) fn or_empty(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Rows as CSV.
pub(crate) fn csv_text<Row: IntoIterator<Item = String>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("rows of one length can be written to memory");
    }
    writer.into_inner().expect("memory can be written to")
}

pub(crate) struct RunRows<'a> {
    pub set: &'a str,
    pub number: u64,
    pub board: &'a Board,
    /// How many colours a random board was drawn from, though some may not occur.
    pub drawn_colors: Option<usize>,
    pub variant: &'a Variant,
    pub answer: &'a Answer,
}

impl RunRows<'_> {
    pub fn run(&self) -> Vec<u8> {
        let Self { board, answer, .. } = self;
        let outcome = &answer.outcome;
        let status = match outcome.status {
            _ if answer.optimal => "optimal",
            Status::NodeLimit => "node_limit",
            Status::TimeLimit => "time_limit",
            Status::MemoryLimit => "memory_limit",
            Status::Cancelled => "interrupted",
            Status::Solved | Status::Unsolvable | Status::DeadEnd => "solved",
        };
        let moves = outcome.moves.as_deref();
        csv_text([[
            as_text(self.set).into(),
            self.number.to_string(),
            board.rows().to_string(),
            board.cols().to_string(),
            self.drawn_colors.unwrap_or(board.symbols().len()).to_string(),
            answer.regions.to_string(),
            self.variant.to_string(),
            status.into(),
            or_empty(moves.map(<[_]>::len)),
            outcome.lower_bound.to_string(),
            answer.root_estimate.to_string(),
            outcome.iterations.len().to_string(),
            outcome.expanded().to_string(),
            or_empty(outcome.generated()),
            outcome.expanded_before_last().to_string(),
            outcome.generated_before_last().to_string(),
            outcome.threads.to_string(),
            format!("{:.9}", outcome.seconds),
            as_text(&board.spell(moves.unwrap_or_default(), " ")).into(),
        ]])
    }

    pub(super) fn iterations(&self) -> Vec<u8> {
        let variant = self.variant.to_string();
        csv_text(self.answer.outcome.iterations.iter().map(|pass| {
            [
                as_text(self.set).into(),
                self.number.to_string(),
                variant.clone(),
                pass.bound.to_string(),
                pass.completed.to_string(),
                pass.expanded.to_string(),
                or_empty(pass.generated),
                format!("{:.9}", pass.seconds),
            ]
        }))
    }
}
