//! `report.html`: one page that needs no other file.

use std::path::Path;

use askama::Template;

use super::Report;
use super::plots::Plot;
use super::stats::RESAMPLES;
use crate::error::AtPath;
use crate::experiment::Manifest;
use crate::{Result, text};

/// These keep the page small. `plots/`, `manifest.toml` and `plan.toml` have the rest.
const MOST_PLOT_BYTES: usize = 1 << 20;
const MOST_SITTINGS: usize = 20;
const MOST_PLAN_LINES: usize = 300;

#[derive(Template)]
#[template(path = "page.html", config = "src/report/askama.toml")]
struct Page<'a> {
    name: &'a str,
    report: &'a Report,
    shown: Vec<&'a Plot>,
    left_out: Vec<&'a Plot>,
    manifest: Option<&'a Manifest>,
    plan: String,
}

pub(super) fn write(
    report: &Report,
    plots: &[Plot],
    manifest: Option<&Manifest>,
    folder: &Path,
) -> Result<()> {
    // Scatter plots are the only kind whose number has no limit.
    let mut bytes = 0;
    let (shown, left_out) = plots.iter().partition(|plot| {
        let is_scatter = plot.file.starts_with("scatter");
        bytes += if is_scatter { plot.svg.len() } else { 0 };
        !is_scatter || bytes <= MOST_PLOT_BYTES
    });
    let plan = text::read(&folder.join("plan.toml"), text::MAX_FILE_BYTES).unwrap_or_default();
    let mut lines = Vec::from_iter(plan.lines());
    if lines.len() > MOST_PLAN_LINES {
        lines.splice(MOST_PLAN_LINES.., ["# … plan.toml goes on"]);
    }
    let name = manifest.and_then(|manifest| manifest.design.name.as_deref()).unwrap_or("sweep");
    let page = Page { name, report, shown, left_out, manifest, plan: lines.join("\n") };
    let path = folder.join("report.html");
    text::replace(&path, page.render().map_err(askama::Error::into_io_error).at(&path)?.as_bytes())
}
