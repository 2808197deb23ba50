//! The names of a sweep's files, and the files of instances that a user names.

use std::path::{Path, PathBuf};

use super::rows::{COUNTERS, ITERATIONS, RUNS};
use crate::error::{AtPath, refuse};
use crate::lab::{AnyLab, InstanceFile, Options};
use crate::{Result, text};

pub(crate) const MANIFEST: &str = "manifest.toml";
pub(super) const PLAN: &str = "plan.toml";
pub(super) const SHARDS: &str = "shards";
/// Held by whoever writes rows to a folder, and shared by the shards below it.
pub(super) const WORK_LOCK: &str = "work.lock";
/// Held for a moment by each shard, while it checks or changes the folder above it.
pub(super) const SETUP_LOCK: &str = "setup.lock";
/// Besides those, what a sweep and its report write.
pub(super) const OUTPUTS: [&str; 15] = [
    RUNS,
    ITERATIONS,
    COUNTERS,
    "frogs.csv",
    "frog_paths.csv",
    PLAN,
    "summary.csv",
    "comparison.csv",
    "threads.csv",
    "threads_by_iteration.csv",
    "growth.csv",
    "hardness.csv",
    "report.html",
    "plots",
    "paper",
];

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
    let (holds_sweep, mut files) =
        (path.join(WORK_LOCK).exists() || path.join(MANIFEST).exists(), Vec::new());
    for entry in path.read_dir().given(path)? {
        let entry = entry.given(path)?;
        let name = entry.file_name();
        let is_output =
            holds_sweep && OUTPUTS.iter().chain(&[MANIFEST, WORK_LOCK, SETUP_LOCK]).any(|ours| name == *ours);
        if !is_output && !entry.path().is_dir() && !name.as_encoded_bytes().starts_with(b".") {
            files.push(entry.path());
        }
    }
    if files.is_empty() {
        refuse!("{}: there is no board file in this folder", path.display());
    }
    files.sort();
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
