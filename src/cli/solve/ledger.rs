//! Writes the answers in input order, whichever finishes first, and keeps their totals.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use indicatif::ProgressBar;

use super::answer::{Output, Record};
use crate::Result;
use crate::cli::{Exit, console};
use crate::error::{AtPath, refuse};
use crate::experiment::rows::RUN_COLUMNS;
use crate::flood::proof::HEADER;
use crate::text;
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
    proof: Option<(&'a Path, File)>,
    bar: ProgressBar,
    early: BTreeMap<u64, Record>,
    totals: Totals,
}

/// Replaces an earlier proof, but never a file of boards that was named by mistake.
fn create_proof(path: &Path) -> Result<File> {
    if text::is_standard_input(path) {
        refuse!("--proof needs a file, since the answers go to standard output");
    }
    if path.is_file() {
        let mut start = Vec::new();
        File::open(path)
            .and_then(|file| file.take("idalab-proof".len() as u64).read_to_end(&mut start))
            .given(path)?;
        if !HEADER.as_bytes().starts_with(&start) {
            refuse!("--proof: {} exists and is not a proof; choose another name", path.display());
        }
    }
    let mut file = File::create(path).given(path)?;
    writeln!(file, "{HEADER}").at(path)?;
    Ok(file)
}

impl<'a> Ledger<'a> {
    pub fn open(output: Output, proof: Option<&'a Path>, bar: ProgressBar) -> Result<Self> {
        let proof = proof.map(|path| create_proof(path).map(|file| (path, file))).transpose()?;
        let this = Self { proof, bar, early: BTreeMap::new(), totals: Totals::default() };
        if output == Output::Csv {
            this.print(format!("{RUN_COLUMNS}\n").as_bytes())?;
        }
        Ok(this)
    }

    /// A closed pipe ends the work, unless a proof is still to be finished.
    fn print(&self, text: &[u8]) -> Result<()> {
        self.bar.suspend(|| if self.proof.is_some() { console::offer(text) } else { console::print(text) })
    }

    /// Takes the record of the board at `place`, from 0.
    pub fn add(&mut self, place: u64, record: Record) -> Result<()> {
        self.bar.inc(1);
        self.early.insert(place, record);
        while let Some(record) = self.early.remove(&self.totals.boards) {
            if let (Some((path, file)), Some(certificate)) = (&mut self.proof, &record.certificate) {
                file.write_all(certificate.as_bytes()).at(path)?;
            }
            self.print(&record.output)?;
            record.note.inspect(|note| self.bar.suspend(|| console::note(note)));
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

    pub fn written(&self) -> u64 {
        self.totals.boards
    }

    pub fn close(self) -> Exit {
        let Totals { boards, moves, optimal, stopped, confirmed, contradicted } = self.totals;
        if boards > 1 {
            console::note(format!(
                "{}, {} proved optimal, {} in all",
                counted(boards, "board"),
                grouped(optimal),
                counted(moves, "move")
            ));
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
