//! `idalab report`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Exit, console};
use crate::Result;
use crate::flood::Registry;
use crate::report::report_on;
use crate::search::Threads;

/// Write a sweep's statistics, plots and page again, also while it is unfinished
#[derive(Args)]
#[command(after_help = "Example:\n  idalab report reports/default --baseline colors")]
pub(super) struct Report {
    /// The sweep's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The variant to compare the others with [default: the plan's, or else the first]
    #[arg(long, value_name = "V")]
    baseline: Option<String>,
}

impl Report {
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        // The folder may hold heuristics that this program does not have.
        let spelled = |typed: String| registry.variant(&typed).map_or(typed, |variant| variant.to_string());
        show(&self.folder, self.baseline.map(spelled).as_deref(), Threads::available())
    }
}

/// Writes the report and prints its tables.
pub(super) fn show(folder: &Path, baseline: Option<&str>, threads: usize) -> Result<Exit> {
    let spinner = console::progress(None, "writing the report");
    let report = report_on(folder, baseline, &Threads::new(threads))?;
    drop(spinner);
    console::print(report.to_string())?;
    console::note(format!("{} has the CSV files, report.html and plots/*.svg.", folder.display()));
    Ok(Exit::Done)
}
