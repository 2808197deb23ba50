//! CSV files that survive being cut off at any byte.
//!
//! A *result* is some detail lines in one file, and then one row in the other that says how many
//! details it has. A writer only appends, details first. So a crash leaves at worst half a line at the
//! end of either file, details without their row or, after a power cut, a row without all its details.
//!
//! A result may also have *extras* in a third file. They are written first and are not counted, so
//! only a power cut can leave a row without them.
//!
//! Recovery is to [scan](Journal::scan) for the results whose row is whole and whose details are all
//! there, and to [draft](Layout::draft) the files anew with only those. The same two steps sort the
//! files, merge shards and give older files today's columns, by name.

mod append;
mod layout;
mod rewrite;
mod scan;

pub(crate) use append::Appender;
pub(crate) use layout::Part;
pub(super) use layout::{CsvFile, Journal, Layout, Stored};
