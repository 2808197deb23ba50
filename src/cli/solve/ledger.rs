//! Prints the answers, and keeps their totals.

use super::answer::Printed;
use crate::calls::Selection;
use crate::cli::pictures::terminal;
use crate::cli::{Context, Exit, console};
use crate::lab::{OptimalSolutions, Spacing};
use crate::words::{counted, grouped};
use crate::{Error, Result};

const LINES_AT_ONCE: usize = 1024;

#[derive(Default)]
pub(super) struct Totals {
    pub answers: u64,
    moves: u64,
    optimal: u64,
    stopped: u64,
    confirmed: u64,
    contradicted: u64,
}

pub(super) struct Ledger<'a> {
    pub context: &'a Context<'a>,
    pub selection: Option<Selection>,
    /// A closed pipe ends the work, unless a proof is still to be finished.
    pub outlasts_reader: bool,
    pub totals: Totals,
}

impl Ledger<'_> {
    fn write(&self, text: &[u8]) -> Result<()> {
        if self.outlasts_reader { console::offer(text) } else { console::print(text) }
    }

    pub fn print(&self, text: &[u8]) -> Result<()> {
        self.context.progress.suspend(|| self.write(text))
    }

    pub fn add(&mut self, answer: Printed) -> Result<()> {
        let Context { progress, interrupt, .. } = self.context;
        if !answer.frames.is_empty() {
            progress.suspend(|| {
                terminal::play(&answer.frames, &|| interrupt.has_come(), &|text| self.write(text))
            })?;
        }
        self.print(&answer.output)?;
        if self.selection.is_some() && self.totals.answers > 0 {
            self.print(b"\n")?;
        }
        if let Some((selection, solutions)) = self.selection.zip(answer.listing) {
            self.list(selection, &solutions)?;
        }
        if let Some(note) = &answer.note {
            progress.suspend(|| console::note(note));
        }
        let totals = &mut self.totals;
        totals.answers += 1;
        totals.moves += answer.length as u64;
        totals.optimal += u64::from(answer.is_optimal);
        totals.stopped += u64::from(answer.is_stopped);
        totals.confirmed += u64::from(answer.confirms_file);
        totals.contradicted += u64::from(answer.contradicts_file);
        Ok(())
    }

    fn list(&self, selection: Selection, solutions: &OptimalSolutions) -> Result<()> {
        let mut lines = selection.lines(solutions, Spacing::AsUsual).map(|line| line + "\n");
        while !self.context.interrupt.has_come() {
            match String::from_iter(lines.by_ref().take(LINES_AT_ONCE)) {
                text if text.is_empty() => return Ok(()),
                text => self.print(text.as_bytes())?,
            }
        }
        Err(Error::Interrupted)
    }

    pub fn close(self, noun: &str) -> Exit {
        let Totals { answers, moves, optimal, stopped, confirmed, contradicted } = self.totals;
        if answers > 1 {
            let (answers, moves) = (counted(answers, noun), counted(moves, "move"));
            console::note(format!("{answers}, {} proved optimal, {moves} in all", grouped(optimal)));
        }
        if confirmed + contradicted > 0 {
            console::note(format!("stated optima: {confirmed} confirmed, {contradicted} wrong"));
        }
        match (contradicted, stopped) {
            (0, 0) => Exit::Done,
            (0, _) => Exit::Limit,
            _ => Exit::Failed,
        }
    }
}
