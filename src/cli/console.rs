//! Results go to standard output. Notes and progress go to standard error.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::Result;
use crate::error::AtPath;
use crate::report::numbers::duration;
use crate::search::Outcome;
use crate::text::{counted, grouped};

pub(super) fn print(text: impl AsRef<[u8]>) -> Result<()> {
    std::io::stdout().write_all(text.as_ref()).at(Path::new("standard output"))
}

/// A note that cannot be written is no reason to stop.
pub(super) fn note(message: impl Display) {
    let _ = std::io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// A bar that shows on a terminal only, and goes when it is dropped. Without a length it spins.
pub(super) fn progress(length: Option<u64>, what: &'static str) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (
            ProgressBar::new(length),
            "{bar:24} {human_pos}/{human_len} {prefix}, {elapsed}, ETA {eta}  {wide_msg}",
        ),
        None => (ProgressBar::new_spinner(), "{spinner} {prefix}, {elapsed}  {wide_msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = bar.with_style(style).with_prefix(what).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// What a search cost, in a line.
pub(super) fn effort<M>(outcome: &Outcome<M>) -> String {
    format!(
        "{} expanded ({} before the last iteration), {}{}, {} on {}",
        counted(outcome.expanded(), "node"),
        grouped(outcome.expanded_before_last()),
        outcome.generated().map(|nodes| format!("{} generated, ", grouped(nodes))).unwrap_or_default(),
        counted(outcome.iterations.len(), "iteration"),
        duration(outcome.seconds),
        counted(outcome.threads, "thread")
    )
}
