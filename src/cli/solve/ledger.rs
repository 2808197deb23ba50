//! Writes the answers in input order, whichever finishes first, and keeps their totals.

use indicatif::ProgressBar;

use super::answer::{Output, Printed};
use super::optimal::OptimalOptions;
use super::proof_file::ProofFile;
use crate::Result;
use crate::cli::pictures::terminal;
use crate::cli::{Exit, console};
use crate::experiment::folder::rows::RunRow;
use crate::in_order::InOrder;
use crate::words::{counted, grouped};

#[derive(Default)]
struct Totals {
    boards: u64,
    moves: u64,
    optimal: u64,
    stopped: u64,
    confirmed: u64,
    contradicted: u64,
}

pub(super) struct Ledger<'a> {
    proof: Option<ProofFile<'a>>,
    optimal: OptimalOptions,
    bar: ProgressBar,
    answers: InOrder<Printed>,
    totals: Totals,
}

impl<'a> Ledger<'a> {
    pub fn open(
        output: Output,
        optimal: OptimalOptions,
        proof: Option<ProofFile<'a>>,
        bar: ProgressBar,
    ) -> Result<Self> {
        let this = Self { proof, optimal, bar, answers: InOrder::default(), totals: Totals::default() };
        if output == Output::Csv {
            this.print(format!("{}\n", RunRow::HEADER).as_bytes())?;
        }
        Ok(this)
    }

    /// A closed pipe ends the work, unless a proof is still to be finished.
    fn write(&self, text: &[u8]) -> Result<()> {
        if self.proof.is_some() { console::offer(text) } else { console::print(text) }
    }

    fn print(&self, text: &[u8]) -> Result<()> {
        self.bar.suspend(|| self.write(text))
    }

    /// Takes the answer for the instance at `place`, from 0.
    pub fn add(&mut self, place: u64, record: Printed, is_interrupted: &dyn Fn() -> bool) -> Result<()> {
        self.bar.inc(1);
        self.answers.insert(place, record);
        while let Some(record) = self.answers.pop() {
            if let (Some(proof), Some(certificate)) = (&mut self.proof, &record.certificate) {
                proof.add(certificate)?;
            }
            if !record.frames.is_empty() {
                self.bar
                    .suspend(|| terminal::play(&record.frames, is_interrupted, &|text| self.write(text)))?;
            }
            self.print(&record.output)?;
            if self.optimal.lists() && self.totals.boards > 0 {
                self.print(b"\n")?;
            }
            if let Some(solutions) = &record.listing {
                self.optimal.list(solutions, is_interrupted, &|text| self.print(text))?;
            }
            if let Some(note) = &record.note {
                self.bar.suspend(|| console::note(note));
            }
            let totals = &mut self.totals;
            totals.boards += 1;
            totals.moves += record.length as u64;
            totals.optimal += u64::from(record.is_optimal);
            totals.stopped += u64::from(record.is_stopped);
            totals.confirmed += u64::from(record.confirms_file);
            totals.contradicted += u64::from(record.contradicts_file);
        }
        Ok(())
    }

    pub fn close_interrupted(self, count: u64, noun: &str) -> Result<()> {
        if self.totals.boards < count {
            console::note(format!(
                "Only the first {} of {count} {noun}s have an answer.",
                self.totals.boards
            ));
        }
        self.proof.map_or(Ok(()), ProofFile::finish_unless_it_replaces)
    }

    pub fn close(self, noun: &str) -> Result<Exit> {
        self.proof.map_or(Ok(()), ProofFile::finish)?;
        let Totals { boards, moves, optimal, stopped, confirmed, contradicted } = self.totals;
        if boards > 1 {
            console::note(format!(
                "{}, {} proved optimal, {} in all",
                counted(boards, noun),
                grouped(optimal),
                counted(moves, "move")
            ));
        }
        if confirmed + contradicted > 0 {
            console::note(format!("stated optima: {confirmed} confirmed, {contradicted} wrong"));
        }
        Ok(match (contradicted, stopped) {
            (0, 0) => Exit::Done,
            (0, _) => Exit::Limit,
            _ => Exit::Failed,
        })
    }
}
