//! The file of `--proof`, which keeps its old content until the new is whole.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use same_file::Handle;

use crate::disk::{Draft, IfBusy};
use crate::error::{AtPath, refuse};
use crate::lab::Watcher;
use crate::{Result, text};

pub(super) struct ProofFile<'a> {
    path: &'a Path,
    draft: Draft,
}

impl<'a> ProofFile<'a> {
    /// It may replace an earlier proof, but never a file of boards that was named by mistake.
    pub fn create(path: &'a Path, header: &str) -> Result<Self> {
        // Replacing the file that an output is redirected to would lose that output.
        let outputs = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
        let is_an_output =
            || Handle::from_path(path).is_ok_and(|file| outputs.into_iter().any(|output| output == file));
        if text::is_standard_input(path) || path.is_file() && is_an_output() {
            refuse!("--proof needs a file of its own, apart from standard output and standard error");
        }
        if path.is_file() {
            let mut start = Vec::new();
            File::open(path)
                .and_then(|file| {
                    file.take(header.find(' ').unwrap_or(header.len()) as u64).read_to_end(&mut start)
                })
                .given(path)?;
            if !header.as_bytes().starts_with(&start) {
                refuse!("--proof: {} exists and is not a proof; choose another name", path.display());
            }
        }
        let mut this = match Draft::open(path, IfBusy::Fail) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                refuse!("--proof: {} is in use by another idalab process", path.display())
            }
            draft => Self { path, draft: draft.given(path)? },
        };
        this.add(&format!("{header}\n")).map(|()| this)
    }

    pub fn add(&mut self, text: &str) -> Result<()> {
        self.draft.write_all(text.as_bytes()).at(self.path)
    }

    pub fn finish(self) -> Result<()> {
        self.draft.commit().at(self.path)
    }

    /// What an interrupted search has proved is better than nothing, but not than an earlier proof.
    pub fn finish_unless_it_replaces(self, watcher: &dyn Watcher) -> Result<()> {
        if !self.path.is_file() {
            return self.finish();
        }
        watcher.note(&format!("{} keeps its earlier proof.", self.path.display()));
        Ok(())
    }
}
