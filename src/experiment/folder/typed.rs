//! A folder's rows as typed values, for programs.

use std::path::Path;

use super::manifest::Manifest;
use super::names::{COUNTERS, ITERATIONS, RUNS};
use super::rows::{CounterRow, IterationRow, Lines, RunRow};
use super::sheet::{self, Columns, Row};
use crate::Result;

/// The measurements in a sweep's folder, as typed values in the order of its files.
///
/// ```no_run
/// let rows = idalab::experiment::Rows::read("reports/default")?;
/// let nodes: u64 = rows.runs.iter().filter(|run| run.variant == "layers").filter_map(|run| run.expanded).sum();
/// # Ok::<(), idalab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rows {
    /// Those of `runs.csv`, with any that the plan now leaves out.
    pub runs: Vec<RunRow>,
    /// Those of `iterations.csv`.
    pub iterations: Vec<IterationRow>,
    /// Those of `counters.csv`.
    pub counters: Vec<CounterRow>,
}

impl Rows {
    /// Reads a folder of any format, finished or not.
    ///
    /// # Errors
    /// If a file cannot be read, or a value is not of its column's type.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self> {
        fn all<T>(
            path: &Path,
            columns: &Columns,
            is_growing: bool,
            read: fn(&Row) -> Result<T>,
        ) -> Result<Vec<T>> {
            let mut rows = Vec::new();
            if path.exists() || path.ends_with(RUNS) {
                sheet::read(path, columns, is_growing, &mut |row| read(row).map(|row| rows.push(row)))?;
            }
            Ok(rows)
        }
        let folder = folder.as_ref();
        let is_growing = Manifest::read(folder)?.is_some_and(|manifest| !manifest.finished);
        let mut runs = all(&folder.join(RUNS), &RunRow::READ, is_growing, RunRow::read)?;
        runs.iter_mut().for_each(RunRow::derive_nodes);
        Ok(Self {
            runs,
            iterations: all(&folder.join(ITERATIONS), &IterationRow::READ, is_growing, IterationRow::read)?,
            counters: all(&folder.join(COUNTERS), &CounterRow::READ, is_growing, CounterRow::read)?,
        })
    }

    /// Each file's name and text.
    pub(crate) fn as_csv(&self) -> [(&'static str, Vec<u8>); 3] {
        fn text<T>(header: &str, rows: &[T], write: fn(&T, &mut Lines)) -> Vec<u8> {
            [header.as_bytes(), b"\n", &Lines::of(|lines| rows.iter().for_each(|row| write(row, lines)))]
                .concat()
        }
        [
            (RUNS, text(RunRow::HEADER, &self.runs, RunRow::write)),
            (ITERATIONS, text(IterationRow::HEADER, &self.iterations, IterationRow::write)),
            (COUNTERS, text(CounterRow::HEADER, &self.counters, CounterRow::write)),
        ]
    }
}
