//! Board files and solution files.
//!
//! The `palette` makes colours of the cells that [`input`](crate::input) finds. Each format's reader is strict, and
//! guesses nothing about the file as a whole. That is left to `detect`, which tries each `layout` that could apply,
//! and to `plausible`, which refuses a guess that a person would doubt.

mod body;
mod detect;
mod file;
mod format;
mod grid;
mod headed;
mod layout;
mod moves;
mod nested;
mod origin;
mod palette;
mod plausible;
mod solutions;
mod symbol;
mod tatham;
#[cfg(test)]
mod tests;
mod title;
mod write;

pub(crate) use file::BoardFile;
pub use file::{parse_boards, read_boards};
pub(crate) use format::{Entry, Format};
pub(crate) use layout::ReadOptions;
pub(crate) use moves::{read_solution, write_solution};
pub(crate) use origin::Origin;
pub(crate) use solutions::Solutions;
pub(crate) use tatham::objection_of_game;
pub(crate) use write::{write_99problems, write_board, write_random};
