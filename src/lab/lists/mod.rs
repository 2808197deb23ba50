//! One grammar for files whose instances are lists of cells.
//!
//! ```text
//! file    = title* count? list*
//! list    = heading? label? cells column*        on a line, or within the innermost brackets
//! label   = `12:`, `12.`, `3x4:`, `start =`, `"tiles":`
//! count   = a line with the number of instances, or with the size of those that follow
//! cells   = words between spaces, or fields between commas, semicolons, tabs or bars
//! ```
//!
//! `words` tells cells from text, `cells` splits one line, `header` and `keys` know the names of columns and
//! of an object's fields, and `scan` turns a text into lists. [`Lists`] hands those to a domain's
//! reader, under one [`Reading`](reading::Reading) of what the grammar leaves open. `choice` tries each
//! that could apply, and refuses a file that has two.

mod cells;
mod choice;
mod cursor;
mod header;
mod keys;
mod reading;
mod scan;
mod words;

pub use cells::List;
pub use cursor::Lists;
pub(super) use cursor::ReadLists;
pub(super) use reading::{KEYS, Reading};
pub(crate) use words::float;
pub(super) use words::{is_comment, whole_float, without_comment};
