//! The files that a report writes into a folder, among which users edit some and keep their own.
//!
//! `report.sha256` has the hash of each. Only a file that still has that hash is replaced or removed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::names::{NEW_MARK, REPORT_HASHES};
use crate::digest::{sha256, sha256_of_file};
use crate::error::AtPath;
use crate::{Result, text};

const PAPER: &str = "paper";
/// Where files go that look like a report's, in a folder without hashes. Nobody can tell if they were edited.
const EARLIER: &str = "earlier-report";
/// One of these is in every file that a report or a diagnosis has written.
const SIGNS: [&str; 6] = [
    "by idalab report",
    "idalab</title>",
    "set,variant,",
    "quantity,variant",
    "feature,boards",
    "set,board,position",
];

/// A file's name below the folder, and the hash of its content.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    name: String,
    hash: String,
}

pub(crate) struct ReportFiles {
    folder: PathBuf,
    /// What earlier reports wrote, if the folder has their hashes.
    written: Option<BTreeSet<Entry>>,
    today: Vec<(Entry, Vec<u8>)>,
    /// The names that the user has taken, and those that today's files get in their place.
    kept: Vec<(String, String)>,
    earlier: Vec<String>,
}

fn has_sign(path: &Path) -> bool {
    fs::read_to_string(path).is_ok_and(|content| SIGNS.iter().any(|sign| content.contains(sign)))
}

impl ReportFiles {
    pub fn open(folder: &Path) -> Self {
        let entry = |line: &str| {
            let (hash, name) = line.split_once("  ")?;
            let is_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            is_inside.then(|| Entry { name: name.into(), hash: hash.into() })
        };
        let list = fs::read_to_string(folder.join(REPORT_HASHES)).ok();
        let written = list.map(|list| list.lines().filter_map(entry).collect());
        Self { folder: folder.into(), written, today: Vec::new(), kept: Vec::new(), earlier: Vec::new() }
    }

    /// Removes the report of a folder whose rows are about to change.
    pub(super) fn withdraw(folder: &Path) -> Result<()> {
        let files = Self::open(folder);
        files.written_names().into_iter().try_for_each(|name| files.remove_if_ours(name).map(drop))
    }

    /// Whether an earlier report wrote a paper that is still there. It must then be written again.
    pub fn has_paper(&self) -> bool {
        let paper = self.folder.join(PAPER);
        match &self.written {
            Some(written) => {
                paper.is_dir() && written.iter().any(|it| Path::new(&it.name).starts_with(PAPER))
            }
            None => has_sign(&paper.join("main.tex")),
        }
    }

    fn written_names(&self) -> BTreeSet<&str> {
        self.written.iter().flatten().map(|entry| &*entry.name).collect()
    }

    fn is_ours(&self, name: &str, hash: String) -> bool {
        self.written.as_ref().is_some_and(|written| written.contains(&Entry { name: name.into(), hash }))
    }

    /// Returns whether it has gone.
    fn remove_if_ours(&self, name: &str) -> Result<bool> {
        let path = self.folder.join(name);
        // A link is the user's work, even where its file is ours.
        if !path.is_symlink() && sha256_of_file(&path).is_ok_and(|hash| self.is_ours(name, hash)) {
            fs::remove_file(&path).at(&path)?;
        }
        Ok(!path.exists())
    }

    /// Adds a file to today's report. Returns the name that it will have, which is another if the user has taken this one.
    pub fn add(&mut self, name: &str, content: impl Into<Vec<u8>>) -> String {
        let (content, mut free_name) = (content.into(), name.to_owned());
        let hash = sha256(&content);
        loop {
            let path = self.folder.join(&free_name);
            if !path.exists()
                || sha256_of_file(&path).is_ok_and(|it| it == hash || self.is_ours(&free_name, it))
            {
                break;
            }
            if self.written.is_none()
                && has_sign(&path)
                && !self.folder.join(EARLIER).join(&free_name).exists()
            {
                self.earlier.push(free_name.clone());
                break;
            }
            free_name.insert_str(free_name.rfind('.').unwrap_or(free_name.len()), NEW_MARK);
        }
        if free_name != name {
            self.kept.push((name.into(), free_name.clone()));
        }
        self.today.push((Entry { name: free_name.clone(), hash }, content));
        free_name
    }

    /// Writes today's files, and removes the others of earlier reports. Returns notes on what it kept.
    pub fn write(self) -> Result<Vec<String>> {
        fs::create_dir_all(&self.folder).given(&self.folder)?;
        let mut notes = self.move_earlier_files()?;
        let today = BTreeSet::from_iter(self.today.iter().map(|(entry, _)| entry));
        // Both lists hold until the last file is written, so that a report can be cut off anywhere.
        self.write_hashes(self.written.iter().flatten().chain(today.iter().copied()).collect())?;
        for (Entry { name, .. }, content) in &self.today {
            let path = self.folder.join(name);
            path.parent().map_or(Ok(()), |parent| fs::create_dir_all(parent).at(parent))?;
            text::replace(&path, content)?;
        }
        notes.extend(self.kept.iter().map(|(name, new_name)| {
            format!("{name} is not as a report wrote it, so it is kept. Today's is {new_name}.")
        }));
        let (names, taken) =
            (today.iter().map(|entry| &*entry.name), self.kept.iter().map(|(name, _)| &**name));
        for name in self.written_names().difference(&names.chain(taken).collect()) {
            if !self.remove_if_ours(name)? {
                notes.push(format!(
                    "{name} has been changed, so it is kept. It is no part of today's report."
                ));
            }
        }
        self.write_hashes(today).map(|()| notes)
    }

    /// Returns what to tell the user about the files of a report that left no hashes.
    fn move_earlier_files(&self) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for name in &self.earlier {
            let (from, to) = (self.folder.join(name), self.folder.join(EARLIER).join(name));
            to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(&from, &to)).at(&from)?;
        }
        if !self.earlier.is_empty() {
            notes.push(format!(
                "The files of the earlier report are now in {EARLIER}/, in case you had changed any."
            ));
            let entries = ["plots", PAPER].into_iter().flat_map(|folder| self.folder.join(folder).read_dir());
            let left = entries.flatten().flatten().map(|entry| entry.path()).filter(|path| has_sign(path));
            let names =
                left.filter_map(|path| Some(path.strip_prefix(&self.folder).ok()?.to_str()?.to_owned()));
            let others = names.filter(|name| self.today.iter().all(|(entry, _)| entry.name != *name));
            notes.extend(others.map(|name| format!("{name} is kept. It is no part of today's report.")));
        }
        Ok(notes)
    }

    /// In the format of `sha256sum`.
    fn write_hashes(&self, entries: BTreeSet<&Entry>) -> Result<()> {
        let lines = entries.into_iter().map(|Entry { name, hash }| format!("{hash}  {name}\n"));
        text::replace(&self.folder.join(REPORT_HASHES), String::from_iter(lines).as_bytes())
    }
}
