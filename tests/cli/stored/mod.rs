//! Files that a release wrote, which every later one must open. Never write them again.

mod format_1;
mod later;

use crate::sandbox::{Row, Sandbox, column, packaged};

fn copy_of_format(version: u32) -> Sandbox {
    let here = Sandbox::new();
    here.copy(&packaged(&format!("tests/fixtures/format-{version}")), ".");
    here
}

/// Every field that the `stored` files have is the same in those `found`, which may have more rows and columns.
/// Moves may have gained the quote that keeps them text in a spreadsheet.
fn assert_keeps(stored: &[Vec<Row>], found: &[Vec<Row>]) {
    for (stored, found) in stored.iter().zip(found) {
        let is_same = |old: &str, new: &str| old == new || new.strip_prefix('\'') == Some(old);
        let is_kept =
            |old: &Row| found.iter().any(|new| old.iter().all(|(name, value)| is_same(value, &new[name])));
        assert!(stored.iter().all(is_kept), "{stored:?}\n{found:?}");
    }
}

/// A new report of `folder` has the statistics that were stored in it.
fn assert_same_report(here: &Sandbox, folder: &str) {
    let files = ["summary", "comparison"].map(|file| format!("{folder}/{file}.csv"));
    let stored = files.each_ref().map(|file| here.rows(file));
    here.run(&format!("report {folder}"));
    for (file, before) in files.iter().zip(stored) {
        let after = here.rows(file);
        // Formats 1 and 2 had bootstrap intervals, which were too narrow.
        for name in before[0].keys().filter(|name| !name.ends_with("_low") && !name.ends_with("_high")) {
            assert_eq!(column(&before, name), column(&after, name), "{file}: {name}");
        }
    }
}
