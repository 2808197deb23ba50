//! Adds results to a folder. One that replaces another waits in a folder of its own, so that `runs.csv`
//! has one row for each run at every moment.

use std::path::Path;

use super::journal::{Appender, Layout};
use super::layouts::{FROG_FILES, RUN_FILES};
use super::lock::disturbed;
use super::names::REPLACEMENTS;
use super::standing::Standing;
use crate::Result;

pub(crate) struct Writer<'a> {
    pub runs: Journals<'a>,
    /// A folder without frog puzzles has no files for them.
    pub frogs: Option<Journals<'a>>,
}

pub(crate) struct Journals<'a> {
    pub standing: &'a Standing,
    additions: Appender,
    replacements: Option<Appender>,
}

impl<'a> Journals<'a> {
    fn open(layout: &Layout, folder: &Path, standing: &'a Standing) -> Result<Self> {
        let replacements =
            (!standing.is_up_to_date()).then(|| Appender::create(layout, &folder.join(REPLACEMENTS)));
        Ok(Self {
            standing,
            additions: Appender::open(layout, folder)?,
            replacements: replacements.transpose()?,
        })
    }

    /// Where the result for a place goes.
    pub fn at(&self, place: u64) -> &Appender {
        self.replacements.as_ref().filter(|_| self.standing.has(place)).unwrap_or(&self.additions)
    }
}

impl<'a> Writer<'a> {
    pub(super) fn open(folder: &Path, runs: &'a Standing, frogs: Option<&'a Standing>) -> Result<Self> {
        Ok(Self {
            runs: Journals::open(&RUN_FILES, folder, runs)?,
            frogs: frogs.map(|frogs| Journals::open(&FROG_FILES, folder, frogs)).transpose()?,
        })
    }

    fn journals(&self) -> impl Iterator<Item = &Journals<'a>> {
        self.frogs.iter().chain([&self.runs])
    }

    fn appenders(&self) -> impl Iterator<Item = &Appender> {
        self.journals().flat_map(|it| it.replacements.iter().chain([&it.additions]))
    }

    pub(super) fn has_replacements(&self) -> bool {
        self.journals().any(|it| it.replacements.is_some())
    }

    /// Fails if someone else has changed one of its files.
    pub(super) fn check(&self) -> Result<()> {
        self.appenders().find_map(Appender::disturbed).map_or(Ok(()), |path| Err(disturbed(path)))
    }

    pub(super) fn sync(&self) -> Result<()> {
        self.appenders().try_for_each(Appender::sync)
    }
}
