//! Runs a command inside another program, which gets what a terminal would.

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard};

use clap::Parser;
use indicatif::{ProgressBar, WeakProgressBar};

use super::interrupt::Interrupt;
use super::{Arguments, run};
use crate::{Error, Registry, Result};

thread_local! {
    static CURRENT: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// One command that prints nothing and leaves signals alone. A clone watches or stops it from another thread.
///
/// ```
/// let session = idalab::cli::Session::default();
/// let answer = session.run(&idalab::Registry::default(), ["frogs", "1", "--first", "1"])?;
/// assert_eq!(answer.output, "-1 1 -1\n");
/// # Ok::<(), idalab::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Session {
    cancel: Arc<AtomicBool>,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    reply: Reply,
    notes: Vec<String>,
    /// Oldest first.
    bars: Vec<WeakProgressBar>,
}

/// What a command gave.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reply {
    /// Its exit status.
    pub status: u8,
    /// Its standard output.
    pub output: String,
    /// Where it wrote a report or a diagnosis.
    pub folder: Option<PathBuf>,
    /// The warnings and the verdict of that, a paragraph at a time.
    pub verdict: Vec<String>,
}

/// How far some work has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Steps {
    /// Such as `runs`.
    pub what: String,
    /// How many are done.
    pub done: u64,
    /// How many there are.
    pub total: u64,
}

impl Session {
    /// Runs the command with these arguments, which do not begin with the program's name.
    ///
    /// # Errors
    /// What the command would print as its error. Bad usage is an [`Error::Input`].
    pub fn run(
        &self,
        registry: &Registry,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Reply> {
        let words = std::iter::once("idalab".into()).chain(arguments.into_iter().map(Into::into));
        let arguments = Arguments::try_parse_from::<_, OsString>(words).map_err(|error| {
            let text = error.to_string();
            let cause = text.split("\n\nUsage:").next().unwrap_or_default().split("\n\nFor more").next();
            Error::Input(cause.unwrap_or_default().trim_start_matches("error: ").into())
        })?;
        let interrupt = Interrupt::only_by(self.cancel.clone());
        let exit = Self::serving(Some(self), || run(arguments.command, registry, &interrupt, &[]))?;
        Ok(Reply { status: exit as u8, ..std::mem::take(&mut self.state().reply) })
    }

    /// Set this to stop the command. It then ends with [`Error::Interrupted`].
    pub fn cancel_flag(&self) -> Arc<AtomicBool> {
        self.cancel.clone()
    }

    /// What would have gone to standard error since the last call.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut self.state().notes)
    }

    /// The progress bar that a terminal would show now, if any.
    pub fn progress(&self) -> Option<Steps> {
        let bar = self.state().bars.iter().rev().find_map(WeakProgressBar::upgrade)?;
        Some(Steps { what: bar.prefix(), done: bar.position(), total: bar.length()? })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics under this lock")
    }

    /// The session whose command this thread is running.
    pub(super) fn current() -> Option<Self> {
        CURRENT.with_borrow(Clone::clone)
    }

    /// Sends the output of `work` to a session. A command's other threads need this before they print.
    pub(super) fn serving<R>(session: Option<&Self>, work: impl FnOnce() -> R) -> R {
        let outer = CURRENT.replace(session.cloned());
        let result = work();
        CURRENT.set(outer);
        result
    }

    pub(super) fn print(&self, text: &[u8]) {
        self.state().reply.output += &String::from_utf8_lossy(text);
    }

    pub(super) fn note(&self, message: String) {
        self.state().notes.push(message);
    }

    pub(super) fn watch(&self, bar: &ProgressBar) {
        self.state().bars.push(bar.downgrade());
    }

    /// Tells the current session, if there is one, what a command has found.
    pub(super) fn conclude(folder: &Path, verdict: Vec<String>) {
        if let Some(session) = Self::current() {
            let reply = &mut session.state().reply;
            (reply.folder, reply.verdict) = (Some(folder.into()), verdict);
        }
    }
}
