//! `verify --proof`.

use std::path::Path;

use super::{Files, named_boards};
use crate::cli::console;
use crate::flood::proof::ProofReader;
use crate::{Result, text};

pub(super) fn check(files: &Files, count: u64, path: &Path) -> Result<()> {
    let name = text::name_of(path);
    let mut reader = ProofReader::new(text::stream(path)?).map_err(|error| error.within(&name))?;
    let (bar, mut optimal, mut total) = (console::progress(Some(count), "boards"), 0, 0);
    for (board_name, board) in bar.wrap_iter(named_boards(files)) {
        let proved = reader.verify(&board).map_err(|error| error.within(&name))?;
        total += proved.length;
        if proved.length == proved.lower_bound {
            optimal += 1;
        } else {
            let bounds =
                format!("{} moves, not proved shortest; at least {}", proved.length, proved.lower_bound);
            bar.suspend(|| console::offer(format!("{board_name}: {bounds}\n")))?;
        }
    }
    reader.finish().map_err(|error| error.within(&name))?;
    console::offer(format!(
        "the proof holds: {optimal} of {count} solutions are optimal, total length {total}\n"
    ))
}
