//! Results go to standard output. Notes and progress go to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::error::AtPath;
use crate::lab::Record;
use crate::report::numbers::duration;
use crate::words::{counted, grouped};
use crate::{Error, Result};

pub(super) fn print(text: impl AsRef<[u8]>) -> Result<()> {
    std::io::stdout().write_all(text.as_ref()).at(Path::new("standard output"))
}

/// Prints, and goes on if the reader has left: for work whose exit status or file still matters.
pub(super) fn offer(text: impl AsRef<[u8]>) -> Result<()> {
    print(text).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

pub(super) fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Io { source, .. } if source.kind() == ErrorKind::BrokenPipe)
}

/// A note that cannot be written is no reason to stop.
pub(super) fn note(message: impl Display) {
    _ = std::io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// What a search cost, in a line.
pub(super) fn effort(record: &Record) -> String {
    let before_last =
        record.expanded_before_last.map(|nodes| format!(" ({} before the last iteration)", grouped(nodes)));
    let generated = record.generated.map(|nodes| format!("{} generated, ", grouped(nodes)));
    let counters = record.counters.iter().map(|(name, count)| format!("; {name} {}", grouped(count)));
    format!(
        "{} expanded{}, {}{}, {} on {}{}",
        counted(record.expanded.unwrap_or(0), "node"),
        before_last.unwrap_or_default(),
        generated.unwrap_or_default(),
        counted(record.iterations.len(), "iteration"),
        duration(record.seconds),
        counted(record.threads.unwrap_or(1), "thread"),
        String::from_iter(counters)
    )
}

/// The exit status.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exit {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    Limit = 3,
    Interrupted = 130,
}
