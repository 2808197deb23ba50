//! The names of the files in a sweep's folder.

use std::ffi::OsStr;
use std::path::Path;

pub(crate) const MANIFEST: &str = "manifest.toml";
pub(crate) const PLAN: &str = "plan.toml";
pub(crate) const RUNS: &str = "runs.csv";
pub(crate) const ITERATIONS: &str = "iterations.csv";
pub(crate) const COUNTERS: &str = "counters.csv";
pub(crate) const FROGS: &str = "frogs.csv";
pub(super) const FROG_PATHS: &str = "frog_paths.csv";
pub(crate) const SHARDS: &str = "shards";
/// Holds new rows for runs that have one already, until they take its place.
pub(super) const REPLACEMENTS: &str = "replacements";
/// Held by whoever writes rows to a folder, and shared by the shards below it.
pub(super) const WORK_LOCK: &str = "work.lock";
/// Held for a moment by each shard, while it changes the folder above it.
pub(super) const SETUP_LOCK: &str = "setup.lock";
/// The hashes of the files that the last report wrote.
pub(super) const REPORT_HASHES: &str = "report.sha256";
/// Comes before the extension of a report's file whose usual name the user has taken.
pub(super) const NEW_MARK: &str = ".new";

/// The files that change together.
pub(super) const STATE: [&str; 7] = [COUNTERS, ITERATIONS, RUNS, FROG_PATHS, FROGS, PLAN, MANIFEST];
const REPORT: [&str; 11] = [
    "summary.csv",
    "comparison.csv",
    "threads.csv",
    "threads_by_iteration.csv",
    "growth.csv",
    "hardness.csv",
    "effects.csv",
    "report.html",
    "plots",
    "paper",
    REPORT_HASHES,
];

/// What a sweep and its report write.
pub(super) fn outputs() -> impl Iterator<Item = &'static str> {
    STATE.into_iter().chain(REPORT).chain([REPLACEMENTS])
}

/// Whether a sweep has written the file of this name in `folder`.
pub(crate) fn is_output(folder: &Path, name: &OsStr) -> bool {
    let name = name.to_string_lossy().replace(NEW_MARK, "");
    outputs().chain([WORK_LOCK, SETUP_LOCK]).any(|ours| ours == name)
        && [WORK_LOCK, MANIFEST].iter().any(|sign| folder.join(sign).exists())
}
