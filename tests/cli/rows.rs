//! Folders of rows that a test makes up, for reports on runs that no quick sweep would give.

use std::collections::BTreeMap;

use crate::sandbox::{Row, Sandbox};

const COLUMNS: &str = "set,board,rows,cols,colors,regions,variant,status,length,lower_bound,root_h,iterations,\
    expanded,generated,expanded_before_last,generated_before_last,threads,seconds,moves,domain,size,instance,cost,\
    work,cpu_seconds,peak_bytes,repeats,seconds_min,seconds_max,estimated_nodes,estimated_low,estimated_high,note";
const USUAL: &str = "set=s domain=tiles size=4x4 status=optimal length=10 threads=1 seconds=1";

/// A row of `runs.csv` from words such as `status=failed`. Its instance is its board's number.
pub fn run(variant: &str, board: u64, fields: &str) -> String {
    let own = format!("variant={variant} board={board} instance={board:016x}");
    let words = [USUAL, &own, fields].into_iter().flat_map(str::split_whitespace);
    let fields: BTreeMap<&str, &str> = words.map(|word| word.split_once('=').unwrap()).collect();
    assert!(fields.keys().all(|name| COLUMNS.split(',').any(|column| column == *name)), "{fields:?}");
    let field = |column| format!("\"{}\"", fields.get(column).unwrap_or(&""));
    Vec::from_iter(COLUMNS.split(',').map(field)).join(",") + "\n"
}

/// The same row on boards 1 to `boards`.
pub fn runs(variant: &str, boards: u64, fields: &str) -> String {
    (1..=boards).map(|board| run(variant, board, fields)).collect()
}

/// The fields of a run that expanded this many nodes before its last iteration, and twice as many in all.
pub fn nodes(count: u64) -> String {
    format!("expanded_before_last={count} expanded={}", 2 * count)
}

impl Sandbox {
    pub fn write_runs(&self, folder: &str, rows: &[String]) {
        self.write(&format!("{folder}/runs.csv"), format!("{COLUMNS}\n{}", rows.concat()));
    }
}

/// Some fields of a row, with spaces between them and `-` for an empty one.
pub fn fields(row: &Row, columns: &str) -> String {
    let field = |column: &str| if row[column].is_empty() { "-" } else { &*row[column] };
    Vec::from_iter(columns.split(' ').map(field)).join(" ")
}
