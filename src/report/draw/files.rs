//! Keeps a folder of generated files, among which users may keep their own.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::chart::Figure;
use super::svg;
use crate::error::{AtPath, refuse};
use crate::{Result, text};

/// The first line of our plots. A copy that an editor saved again has lost it.
pub(crate) const SVG_STAMP: &str =
    "<!-- Drawn by idalab report, which may replace or remove this file. -->\n";

/// Writes each file, a name and a text, below a first line `stamp`. Then it removes those of an
/// earlier report: the other files that have the stamp, and a name that starts as one of `kinds`.
pub(crate) fn write_all(
    folder: &Path,
    stamp: &str,
    kinds: &[&str],
    files: impl IntoIterator<Item = (String, String)>,
) -> Result<()> {
    fs::create_dir_all(folder).at(folder)?;
    let mut written = HashSet::new();
    for (name, content) in files {
        text::replace(&folder.join(&name), [stamp, &content].concat().as_bytes())?;
        written.insert(name);
    }
    for entry in folder.read_dir().at(folder)? {
        let entry = entry.at(folder)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if kinds.iter().any(|kind| name.starts_with(kind)) && !written.contains(&name) {
            remove_if_ours(&entry.path(), stamp)?;
        }
    }
    Ok(())
}

/// Writes `plots/NAME.svg` for each figure.
pub(crate) fn write_plots(folder: &Path, kinds: &[&str], figures: &[Figure]) -> Result<()> {
    let files = figures.iter().map(|figure| (format!("{}.svg", figure.name), svg::draw(&figure.chart)));
    write_all(&folder.join("plots"), SVG_STAMP, kinds, files)
}

/// Refuses to go on if a file is there and lacks the text that ours have.
pub(crate) fn spare_if_foreign(path: &Path, sign: &str) -> Result<()> {
    if path.exists() && !fs::read_to_string(path).is_ok_and(|content| content.contains(sign)) {
        refuse!(
            "{} is not from a report, and would be lost; move it, or write to another folder",
            path.display()
        );
    }
    Ok(())
}

/// Removes a file if it is there and starts as ours do.
pub(crate) fn remove_if_ours(path: &Path, start: &str) -> Result<()> {
    if fs::read_to_string(path).is_ok_and(|content| content.starts_with(start)) {
        fs::remove_file(path).at(path)?;
    }
    Ok(())
}
