//! `idalab report`.

use std::path::PathBuf;

use clap::Args;

use super::look::LookOptions;
use super::{Exit, Session, console};
use crate::Registry;
use crate::Result;
use crate::experiment::results::Results;
use crate::report::{self, Options, report_results};
use crate::search::Threads;
use crate::words::split_outside_brackets;

/// Write the statistics, plots and page of one sweep or of several, also while they are unfinished
///
/// Runs are paired by instance. No option changes a folder's measurements.
#[derive(Args)]
#[command(after_help = "Examples:
  idalab report reports/default --baseline colors
  idalab report reports/default --variants colors,layers --sets 7x7c6,8x8c6 --paper --out figures
  idalab report reports/ours reports/theirs --metric seconds --out reports/both")]
pub(super) struct Report {
    /// The sweeps' folders
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Where to write [default: the folder itself, or reports/A+B for the folders A and B]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Only these variants, in this order; V@1 is what `sweep --redo V` kept
    #[arg(long, alias = "variant", value_name = "V,V")]
    variants: Vec<String>,
    /// Only these sets, in this order
    #[arg(long, alias = "set", value_name = "S,S")]
    sets: Vec<String>,
    /// The variant to compare the others with [default: the plan's, or else the first]
    #[arg(long, value_name = "V")]
    baseline: Option<String>,
    #[command(flatten)]
    look: LookOptions,
}

impl Report {
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        let options = Options {
            out: self.out,
            variants: self
                .variants
                .iter()
                .flat_map(|list| split_outside_brackets(list, ','))
                .map(String::from)
                .collect(),
            sets: self.sets,
            baseline: self.baseline,
            ..self.look.options()
        };
        let results =
            Results::join(self.folders.iter().map(|folder| options.read(folder)).collect::<Result<_>>()?)?;
        print(&write(results, options, registry, Threads::available())?)
    }
}

/// Writes the report of results that have been read.
pub(super) fn write(
    results: Results,
    options: Options,
    registry: &Registry,
    threads: usize,
) -> Result<report::Report> {
    // A folder may hold a domain or heuristics that this program does not have.
    let lab = registry.lab(&results.domain.name).ok();
    let spell = |typed: &str| Some(lab.as_ref()?.variant(typed).ok()?.spelling);
    let options = &Options { spell: Some(&spell), ..options };
    let _spinner = console::progress(None, "writing the report");
    report_results(results, options, &Threads::new(threads))
}

pub(super) fn print(report: &report::Report) -> Result<Exit> {
    report.notes().iter().for_each(console::note);
    Session::conclude(&report.folder, [&report.warnings[..], &report.verdict].concat());
    console::print(report.to_string())?;
    let files = if report.has_paper {
        "report.html, plots/*.svg and paper/*.tex"
    } else {
        "report.html and plots/*.svg"
    };
    console::note(format!("{} has the CSV files, {files}.", report.folder.display()));
    Ok(Exit::Done)
}
