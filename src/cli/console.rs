//! Results go to standard output. Notes and progress go to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::{
    HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressState, ProgressStyle,
};

use super::Session;
use crate::error::AtPath;
use crate::lab::Record;
use crate::report::numbers::duration;
use crate::words::{counted, grouped};
use crate::{Error, Result};

pub(super) fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let Some(session) = Session::current() else {
        return std::io::stdout().write_all(text.as_ref()).at(Path::new("standard output"));
    };
    session.print(text.as_ref());
    Ok(())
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
    match Session::current() {
        Some(session) => session.note(message.to_string()),
        None => _ = std::io::stderr().write_all(format!("{message}\n").as_bytes()),
    }
}

/// A bar that shows on a terminal only, and goes when it is dropped. Without a length it spins.
pub(super) fn progress(length: Option<u64>, what: &'static str) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (
            ProgressBar::new(length),
            "{bar:16} {human_pos}/{human_len} {prefix}, {elapsed}, ETA {eta}  {wide_msg}",
        ),
        None => (ProgressBar::new_spinner(), "{spinner} {prefix}, {elapsed}  {wide_msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let style = style.with_key("eta", |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ =
            if state.pos() == 0 { write!(out, "?") } else { write!(out, "{:#}", HumanDuration(state.eta())) };
    });
    if let Some(session) = Session::current() {
        bar.set_draw_target(ProgressDrawTarget::hidden());
        session.watch(&bar);
    }
    let bar = bar.with_style(style).with_prefix(what).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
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
