//! Replaces a folder's files of rows and its manifest all at once.
//!
//! Their drafts are written first. An empty file then marks that all are whole, and goes once they have been
//! renamed. So a crash leaves either the old files, or a marked folder whose renaming anyone can finish.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use super::names::{REPLACEMENTS, STATE};
use crate::Result;
use crate::disk::{self, Draft};
use crate::error::AtPath;

const MARK: &str = ".idalab-commit";

/// The drafts hold the best of the folder's replacements, so those go too.
pub(super) fn commit(folder: &Path, mut drafts: Vec<Draft>) -> Result<()> {
    drafts.iter_mut().try_for_each(Draft::sync).at(folder)?;
    disk::sync_folder(folder);
    File::create(folder.join(MARK)).at(folder)?;
    drafts.into_iter().for_each(Draft::leave);
    disk::sync_folder(folder);
    finish(folder)
}

/// Finishes a commit that has been marked, if there is one.
pub(super) fn finish(folder: &Path) -> Result<()> {
    let path = folder.join(MARK);
    let mark = match File::options().write(true).open(&path) {
        Err(error) if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) => {
            return Ok(());
        }
        opened => opened.at(&path)?,
    };
    mark.lock().at(&path)?;
    // Another process may have finished it in the meantime.
    if disk::is_at(&mark, &path) {
        STATE
            .iter()
            .map(|name| folder.join(name))
            .try_for_each(|file| disk::publish_draft(&file).at(&file))?;
        let replacements = folder.join(REPLACEMENTS);
        if replacements.exists() {
            fs::remove_dir_all(&replacements).at(&replacements)?;
        }
        disk::sync_folder(folder);
        fs::remove_file(&path).at(&path)?;
        disk::sync_folder(folder);
    }
    mark.unlock().at(&path)
}
