//! `verify --solutions` for Flood-It.

use std::path::Path;

use super::boards::{Files, named_boards};
use crate::cli::console;
use crate::flood::formats::{Origin, Solutions};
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
    let fault_of_total = solutions.fault_of_total();
    if let Some(fault) = &fault_of_total {
        console::offer(format!("{fault}\n"))?;
    }
    console::offer(format!("{valid} of {count} solutions are valid, total length {total}\n"))?;
    if 2 * valid < count {
        suggest_origin(files, count, &text);
    }
    Ok(valid == count && solutions.spare_line().is_none() && fault_of_total.is_none())
}

/// Solvers differ on where the flood starts, so says if most solutions hold from the other usual cell.
fn suggest_origin(files: &Files, count: u64, text: &str) {
    for (name, origin) in [("center", Origin::Center), ("corner", Origin::Cell(0, 0))] {
        let mut solutions = Solutions::new(text, count);
        let moved = named_boards(files).filter_map(|(_, board)| origin.apply(board).ok());
        let valid = moved.filter(|board| solutions.replay(board).is_ok()).count() as u64;
        if 2 * valid > count {
            console::note(format!("With --origin {name}, {valid} of {count} solutions would be valid."));
            return;
        }
    }
}
