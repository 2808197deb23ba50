//! `verify --proof`.

use std::path::Path;
use std::sync::Mutex;

use super::named::named_instances;
use crate::cli::console;
use crate::cli::progress::Progress;
use crate::experiment::files::OpenFile;
use crate::in_order::InOrder;
use crate::lab::{Certificates, Certified, Watcher};
use crate::search::{Parallel, Threads};
use crate::{Result, text};

/// Takes the boards' verdicts in input order, whichever is checked first.
#[derive(Default)]
struct Tally {
    /// Each with its board's name.
    verdicts: InOrder<(String, Result<Certified>)>,
    optimal: u64,
    total_length: usize,
    /// Whether a fault is on its way out, which no later one may overtake.
    has_failed: bool,
}

pub(super) fn check(
    checker: &dyn Certificates,
    files: &[OpenFile],
    noun: &str,
    path: &Path,
    progress: &Progress,
) -> Result<()> {
    let (name, count) = (text::name_of(path), files.iter().map(|file| file.content.count()).sum());
    let mut reader = checker.open(Box::new(text::stream(path)?)).map_err(|error| error.within(&name))?;
    let tally = Mutex::new(Tally::default());
    progress.start("boards", &[count]);
    let jobs =
        (0..).zip(named_instances(noun, files)).map(|(place, board)| (place, board, reader.next_check()));
    Threads::spread(
        Threads::available(),
        Parallel::Boards,
        jobs,
        |(place, (board_name, board), check), _| {
            let verdict = check(&*board).map_err(|error| error.within(&name));
            progress.step(0, 1);
            let tally = &mut *tally.lock().expect("no check panicked");
            tally.verdicts.insert(place, (board_name, verdict));
            while !tally.has_failed
                && let Some((board_name, verdict)) = tally.verdicts.pop()
            {
                tally.has_failed = verdict.is_err();
                let Certified { length, lower_bound } = verdict?;
                tally.total_length += length;
                if length == lower_bound {
                    tally.optimal += 1;
                } else {
                    let bounds = format!("{length} moves, not proved shortest; at least {lower_bound}");
                    progress.suspend(|| console::offer(format!("{board_name}: {bounds}\n")))?;
                }
            }
            Result::Ok(())
        },
    )?;
    progress.end();
    reader.finish().map_err(|error| error.within(&name))?;
    let Tally { optimal, total_length, .. } = tally.into_inner().expect("no check panicked");
    console::offer(format!(
        "the proof holds: {optimal} of {count} solutions are optimal, total length {total_length}\n"
    ))
}
