//! The plots of a report, as files.

use super::chart::Figure;
use super::svg;
use crate::experiment::folder::ReportFiles;

const STAMP: &str =
    "<!-- Drawn by idalab report, which may replace or remove this file unless you change it. -->\n";

/// Adds `plots/NAME.svg` for each figure.
pub(crate) fn add_plots(files: &mut ReportFiles, figures: &[Figure]) {
    for figure in figures {
        files.add(&format!("plots/{}.svg", figure.name), [STAMP, &svg::draw(&figure.chart)].concat());
    }
}
