//! Turns people's files into rows and cells, for every puzzle. A puzzle's reader says which readings of them are instances.
//!
//! | Step | Module |
//! |---|---|
//! | One kind of line end, and nothing invisible | `tidy` |
//! | The lines that hold data, without rules and frames | `lines` |
//! | The cells of a line | `cells`, and `numbers` for one cell |
//! | The rows of JSON, and of a list in a program, which `literal` turns into JSON | `nested` |
//! | What a key, a label or a column's name says | `names` |
//!
//! Whatever is passed over goes into [`Skipped`], which the note on the file shows.

mod cells;
mod lines;
mod literal;
mod names;
mod nested;
mod numbers;
mod skipped;
mod tidy;

pub(crate) use cells::{MOST_CELLS, SEPARATORS, Word, characters, fields, words};
pub(crate) use lines::{Comments, Line, Lines, stated};
pub(crate) use literal::{CLOSING, OPENING};
pub(crate) use names::{Role, name_parts, names_start, only_names_goal, stem};
pub(crate) use nested::{Dialect, Nested, Row, start_of_list};
pub(crate) use numbers::{counts_up, float, number, shape, whole_float};
pub(crate) use skipped::Skipped;
pub(crate) use tidy::{JOINERS, is_of_frame, tidy, with_plain_line_ends};
