//! Reports on the folders of sweeps.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::{Caller, Findings};
use crate::experiment::folder::conclude_redo;
use crate::experiment::results::Results;
use crate::experiment::{Rows, merge};
use crate::report::{Options, report_results};
use crate::search::Threads;
use crate::{Error, Result, grid};

/// How a report looks.
#[derive(Clone, Default)]
pub struct Look {
    pub metric: Option<String>,
    /// Each as `V:NAME`.
    pub labels: Vec<String>,
    pub legend: Option<String>,
    pub statistic: Option<String>,
    /// Each may be a list, as may each of `only`.
    pub columns: Vec<String>,
    pub paper: bool,
    pub only: Vec<String>,
}

#[derive(Clone, Default)]
pub struct ReportOptions {
    pub folders: Vec<PathBuf>,
    pub out: Option<PathBuf>,
    pub variants: Vec<String>,
    pub sets: Vec<String>,
    pub baseline: Option<String>,
    pub look: Look,
}

impl Look {
    pub(super) fn options(&self) -> Result<Options> {
        fn read<T: FromStr<Err = Error>>(text: &Option<String>, flag: &str) -> Result<Option<T>> {
            text.as_deref().map(str::parse).transpose().map_err(|error: Error| error.within(flag))
        }
        let names =
            |lists: &[String]| lists.iter().flat_map(|list| list.split(',')).map(String::from).collect();
        Ok(Options {
            metric: read(&self.metric, "--metric")?,
            labels: self.labels.clone(),
            legend: read(&self.legend, "--legend")?.unwrap_or_default(),
            statistic: read(&self.statistic, "--statistic")?.unwrap_or_default(),
            columns: names(&self.columns),
            paper: self.paper,
            only: names(&self.only),
            ..Options::default()
        })
    }
}

impl Caller<'_> {
    pub fn report(
        self,
        ReportOptions { folders, out, variants, sets, baseline, look }: ReportOptions,
    ) -> Result<Findings> {
        let variants = grid::variants(&variants).map_err(|error| error.within("--variants"))?;
        let options = Options { out, variants, sets, baseline, ..look.options()? };
        let results =
            Results::join(folders.iter().map(|folder| options.read(folder)).collect::<Result<_>>()?)?;
        self.report_on(results, options, Threads::available())
    }

    /// Joins the shards of a sweep, and reports on it.
    pub fn merge(self, folder: &Path) -> Result<Findings> {
        let merged = merge(folder, self.watcher)?;
        let missing = Vec::from_iter(merged.unfinished.iter().map(ToString::to_string));
        if !missing.is_empty() {
            return Err(Error::Check(format!(
                "{}: missing or unfinished shards: {}\nThe finished rows are merged. Run those shards, and merge again.",
                folder.display(),
                missing.join(", ")
            )));
        }
        let findings = self.report_on(merged.results, Options::default(), Threads::available())?;
        conclude_redo(folder).map(|()| findings)
    }

    pub(super) fn report_on(self, results: Results, options: Options, threads: usize) -> Result<Findings> {
        self.watcher.start("writing the report", &[]);
        let report = report_results(results, options, self.registry, &Threads::new(threads))?;
        report.notes().iter().for_each(|note| self.watcher.note(note));
        let files = if report.has_paper {
            "report.html, plots/*.svg and paper/*.tex"
        } else {
            "report.html and plots/*.svg"
        };
        Ok(Findings {
            text: report.to_string(),
            contents: format!("{} has the CSV files, {files}.", report.folder.display()),
            verdict: report.verdict(),
            folder: report.folder,
            has_overestimate: false,
        })
    }
}

/// A folder's files of measurements by name, as a sweep of today writes them, however they were saved.
pub fn measurements(folder: &Path) -> Result<[(&'static str, Vec<u8>); 3]> {
    Rows::read(folder).map(|rows| rows.as_csv())
}
