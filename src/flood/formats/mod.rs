//! Board files and solution files.
//!
//! A text becomes `lines`, a line is `split` into cells, and the `palette` makes colours of their
//! `symbol`s. Each format's reader is strict, and guesses nothing about the file as a whole. That is
//! left to `detect`, which picks a `layout`, and to `plausible`, which refuses a guess that a person
//! would doubt.

mod body;
mod compact;
mod detect;
mod entry;
mod file;
mod format;
mod grid;
mod hdu;
mod layout;
mod lines;
mod list;
mod moves;
mod origin;
mod palette;
mod plausible;
mod sized;
mod solutions;
mod split;
mod symbol;
mod tatham;
#[cfg(test)]
mod tests;
mod title;
mod write;

pub(crate) use entry::Entry;
pub(crate) use file::{BoardFile, Origin, ReadOptions};
pub use file::{parse_boards, read_boards};
pub(crate) use format::Format;
pub(crate) use moves::{read_solution, write_solution};
pub(crate) use solutions::Solutions;
pub(crate) use tatham::objection_of_game;
pub(crate) use write::{write_99problems, write_board, write_random};
