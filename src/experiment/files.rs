//! The files of instances that a user names.

use std::path::{Path, PathBuf};

use super::folder::names::is_output;
use crate::error::{AtPath, refuse};
use crate::lab::{AnyLab, InstanceFile, Options};
use crate::sorting::Arrange;
use crate::{Result, text};

pub(crate) struct OpenFile {
    pub path: PathBuf,
    pub content: Box<dyn InstanceFile>,
}

/// Reads and checks a file, standard input for `-`, or every file of a folder.
pub(crate) fn open_files(lab: &AnyLab, path: &Path, options: &Options) -> Result<Vec<OpenFile>> {
    let open = |path: PathBuf| {
        let content = lab.supply.read(text::read(&path, text::MAX_FILE_BYTES)?, options);
        Ok(OpenFile { content: content.map_err(|error| error.within(text::name_of(&path)))?, path })
    };
    files_in(path)?.into_iter().map(open).collect()
}

/// The path itself or, for a folder, its files by name. Hidden files and subfolders are left out, and so
/// is what a sweep has written there.
fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in path.read_dir().given(path)? {
        let entry = entry.given(path)?;
        let name = entry.file_name();
        if !is_output(path, &name) && !entry.path().is_dir() && !name.as_encoded_bytes().starts_with(b".") {
            files.push(entry.path());
        }
    }
    if files.is_empty() {
        refuse!("{}: there is no board file in this folder", path.display());
    }
    files.arrange_by(Ord::cmp);
    Ok(files)
}

/// A plan holds text, so it has lost any bytes of a path that are not UTF-8. This finds the one file or
/// folder that each such name can stand for.
pub(super) fn restored(path: &Path) -> PathBuf {
    path.iter().fold(PathBuf::new(), |folder, name| {
        let is_lossy =
            name.to_string_lossy().contains(char::REPLACEMENT_CHARACTER) && !folder.join(name).exists();
        let entries = is_lossy
            .then(|| Path::new(".").join(&folder).read_dir())
            .into_iter()
            .flatten()
            .flatten()
            .flatten();
        let matches = entries.map(|entry| entry.file_name()).filter(|real| *real.to_string_lossy() == *name);
        match &Vec::from_iter(matches)[..] {
            [real] => folder.join(real),
            _ => folder.join(name),
        }
    })
}

/// A file's name as a set's: one line of text.
pub(crate) fn set_name(path: &Path) -> String {
    let name = if text::is_standard_input(path) {
        "stdin".into()
    } else {
        path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()
    };
    let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("unnamed");
    name.replace(char::is_control, "\u{fffd}")
}
