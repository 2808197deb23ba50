//! The plots of a report, as files in `plots/`.

mod axis;
mod chart;
mod effort;
mod frogs;
mod heuristics;

use std::fs;
use std::path::Path;

use chart::{Chart, Point, Series};

use super::analysis::Analysis;
use super::frogs::FrogResult;
use crate::error::AtPath;
use crate::words::{counted, one_line};
use crate::{Result, text};

/// How the names of our files start. Any other file in `plots/` is the user's.
const KINDS: [&str; 7] = [
    "nodes-by-size",
    "nodes-by-colors",
    "cactus",
    "scatter",
    "nodes-per-bound",
    "root-estimate",
    "frog-lengths",
];
/// The most plots of one kind, where there could be one for each set.
const MOST_OF_A_KIND: usize = 6;
/// The first line of our files. A copy that an editor saved again has lost it.
const STAMP: &str = "<!-- Drawn by idalab report, which may replace or remove this file. -->\n";

pub(super) struct Plot {
    pub file: String,
    pub caption: &'static str,
    pub svg: String,
}

impl Plot {
    /// `subject` tells the plots of one kind apart.
    fn new(kind: &str, subject: &str, caption: &'static str, chart: &Chart) -> Option<Self> {
        let words =
            subject.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').filter(|word| !word.is_empty());
        let name: String = words.flat_map(|word| "-".chars().chain(word.chars())).take(80).collect();
        let has_points = chart.series.iter().any(|series| !series.points.is_empty());
        has_points.then(|| Self { file: format!("{kind}{}", name.to_lowercase()), caption, svg: chart.svg() })
    }
}

/// The sets that a plot of all boards covers.
fn scope(analysis: &Analysis) -> String {
    match &analysis.results.sets[..] {
        [set] => one_line(&set.name, 20),
        sets => counted(sets.len(), "set"),
    }
}

/// One series for each variant.
fn by_variant(analysis: &Analysis, points: impl Fn(usize) -> Vec<Point>) -> Vec<Series> {
    let variants = analysis.results.variants.iter().enumerate();
    variants.map(|(style, name)| Series { label: name.clone(), style, points: points(style) }).collect()
}

/// Draws every plot that has data, and removes those of an earlier report.
pub(super) fn write(analysis: &Analysis, frogs: &[FrogResult], folder: &Path) -> Result<Vec<Plot>> {
    let mut plots = effort::growth(analysis);
    plots.extend(effort::cactus(analysis));
    plots.extend(effort::scatters(analysis));
    plots.extend(heuristics::nodes_per_bound(analysis, folder)?);
    plots.extend(heuristics::root_estimate(analysis));
    plots.extend(frogs::lengths(frogs));

    let folder = folder.join("plots");
    fs::create_dir_all(&folder).at(&folder)?;
    let mut names = Vec::new();
    for plot in &mut plots {
        let copies = (2..).map(|copy| format!("{}-{copy}.svg", plot.file));
        let free =
            std::iter::once(format!("{}.svg", plot.file)).chain(copies).find(|name| !names.contains(name));
        plot.file = free.unwrap_or_default();
        names.push(plot.file.clone());
        text::replace(&folder.join(&plot.file), [STAMP, &plot.svg].concat().as_bytes())?;
    }
    for entry in folder.read_dir().at(&folder)? {
        let entry = entry.at(&folder)?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let is_stale = KINDS.iter().any(|kind| name.starts_with(kind)) && !names.contains(&name);
        if is_stale && fs::read_to_string(&path).is_ok_and(|svg| svg.starts_with(STAMP)) {
            fs::remove_file(&path).at(&path)?;
        }
    }
    Ok(plots)
}
