//! One grammar for files whose instances are lists of cells.
//!
//! ```text
//! file    = title* count? list* closing?
//! list    = heading? label? cells column*        on a line, or as a row of nested lists
//! label   = `12:`, `12.`, `3x4:`, `start =`, `"tiles":`
//! count   = a line with the number of instances, or with the size of those that follow
//! closing = `0`
//! ```
//!
//! `words` tells cells from text, `cells` takes one line apart, `header` knows the names of columns, and `scan`
//! turns the lines of [`input`](crate::input) into lists. [`Lists`] hands those to a domain's reader, under one
//! [`Reading`] of what the grammar leaves open. `choice` tries each that could apply, and refuses a file that has two.

mod cells;
mod choice;
mod count;
mod cursor;
mod header;
mod reading;
mod scan;
mod words;

pub use cells::List;
pub(super) use choice::choose;
pub use cursor::Lists;
pub(super) use cursor::ReadLists;
pub(super) use reading::options;
pub(super) use words::{is_comment, is_text, without_comment};
