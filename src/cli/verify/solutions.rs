//! `verify --solutions` for Flood-It.

use std::path::Path;

use super::{Files, named_boards};
use crate::cli::console;
use crate::flood::formats::Solutions;
use crate::words::counted;
use crate::{Result, text};

pub(super) fn check(files: &Files, count: u64, path: &Path) -> Result<bool> {
    let text = text::read(path, text::MAX_FILE_BYTES)?;
    let (mut solutions, mut valid, mut total) = (Solutions::new(&text, count), 0, 0);
    for (name, board) in named_boards(files) {
        match solutions.replay(&board) {
            Ok(length) => (valid, total) = (valid + 1, total + length),
            Err(fault) => console::offer(format!("{name}: {fault}\n"))?,
        }
    }
    if let Some(line) = solutions.spare_line() {
        console::offer(format!(
            "line {line}: there are more solutions than the {}\n",
            counted(count, "board")
        ))?;
    }
    console::offer(format!("{valid} of {count} solutions are valid, total length {total}\n"))?;
    Ok(valid == count && solutions.spare_line().is_none())
}
