//! The rows of `runs.csv` and `iterations.csv`.

use std::borrow::Cow;
use std::fmt::Display;

use crate::lab::{Record, Shape};

/// Format 2 only adds columns at the end, so these keep their places.
macro_rules! format_1_columns {
    () => {
        "set,board,rows,cols,colors,regions,variant,status,length,lower_bound,root_h,iterations,expanded,generated,expanded_before_last,generated_before_last,threads,seconds,moves"
    };
}

pub(super) const FORMAT_1_RUN_COLUMNS: &str = format_1_columns!();
pub(crate) const RUN_COLUMNS: &str = concat!(
    format_1_columns!(),
    ",domain,size,instance,cost,work,cpu_seconds,peak_bytes,repeats,seconds_min,seconds_max,estimated_nodes,estimated_low,estimated_high,note"
);
pub(super) const ITERATION_COLUMNS: &str = "set,board,variant,bound,completed,expanded,generated,seconds";

/// Users' text, with a `'` before it if a spreadsheet would take it for a formula.
pub(crate) fn as_text(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}").into() } else { text.into() }
}

/// What is unknown is empty.
pub(crate) fn or_empty(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn seconds(value: f64) -> String {
    format!("{value:.9}")
}

/// Rows as CSV.
pub(crate) fn csv_text<Row: IntoIterator<Item = String>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("rows of one length can be written to memory");
    }
    writer.into_inner().expect("memory can be written to")
}

/// One row of `runs.csv`, to be read and changed by column name.
pub(super) struct RunFields(Vec<String>);

impl RunFields {
    /// Columns that a row of format 1 lacks are empty.
    pub fn parse(row: &[u8]) -> Self {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).buffer_capacity(512).from_reader(row);
        let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
        let fields = record.iter().map(String::from).chain(std::iter::repeat(String::new()));
        Self(fields.take(RUN_COLUMNS.split(',').count()).collect())
    }

    pub fn field(&mut self, name: &str) -> &mut String {
        &mut self.0
            [RUN_COLUMNS.split(',').position(|column| column == name).expect("the column is in the header")]
    }

    pub fn into_row(self) -> Vec<u8> {
        csv_text([self.0])
    }
}

pub(crate) struct RunRows<'a> {
    pub domain: &'a str,
    pub set: &'a str,
    pub number: u64,
    pub shape: &'a Shape,
    pub hash: &'a str,
    pub variant: &'a str,
    pub record: &'a Record,
}

impl RunRows<'_> {
    pub fn run(&self) -> Vec<u8> {
        let Self { shape, record, .. } = self;
        let (solution, timings) = (record.solution.as_ref(), record.timings);
        csv_text([[
            as_text(self.set).into(),
            self.number.to_string(),
            or_empty(shape.rows),
            or_empty(shape.cols),
            or_empty(shape.colors),
            or_empty(record.regions),
            self.variant.into(),
            record.status.name().into(),
            or_empty(solution.map(|solution| solution.length)),
            or_empty(record.lower_bound),
            or_empty(record.root_estimate),
            record.iterations.len().to_string(),
            or_empty(record.expanded),
            or_empty(record.generated),
            or_empty(record.expanded_before_last),
            or_empty(record.generated_before_last),
            or_empty(record.threads),
            seconds(record.seconds),
            or_empty(solution.map(|solution| as_text(&solution.moves))),
            self.domain.into(),
            as_text(&shape.size).into(),
            self.hash.into(),
            or_empty(record.cost()),
            or_empty(record.work),
            or_empty(record.cpu_seconds.map(seconds)),
            or_empty(record.peak_bytes),
            or_empty(timings.map(|timings| timings.repeats)),
            or_empty(timings.map(|timings| seconds(timings.least))),
            or_empty(timings.map(|timings| seconds(timings.most))),
            // The three estimates are filled in once the runs are done.
            String::new(),
            String::new(),
            String::new(),
            or_empty(record.note.as_deref().map(as_text)),
        ]])
    }

    pub(super) fn iterations(&self) -> Vec<u8> {
        csv_text(self.record.iterations.iter().map(|pass| {
            [
                as_text(self.set).into(),
                self.number.to_string(),
                self.variant.into(),
                pass.bound.to_string(),
                pass.completed.to_string(),
                pass.expanded.to_string(),
                or_empty(pass.generated),
                seconds(pass.seconds),
            ]
        }))
    }
}
