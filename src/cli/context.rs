//! What every command is given.

use super::interrupt::Interrupt;
use super::progress::Progress;
use super::{Exit, console};
use crate::calls::{Caller, Findings};
use crate::{Registry, Result};

pub(super) struct Context<'a> {
    pub registry: &'a Registry,
    pub interrupt: Interrupt,
    pub progress: Progress,
}

impl Context<'_> {
    pub fn caller(&self) -> Caller<'_> {
        Caller { registry: self.registry, watcher: &self.progress, cancel: &self.interrupt.cancel }
    }

    /// Prints a result once the work is over.
    pub fn print(&self, text: impl AsRef<[u8]>) -> Result<()> {
        self.progress.end();
        console::print(text)
    }

    pub fn conclude(&self, findings: Findings) -> Result<Exit> {
        self.progress.end();
        console::offer(findings.text)?;
        console::note(findings.contents);
        Ok(if findings.has_overestimate { Exit::Failed } else { Exit::Done })
    }
}
