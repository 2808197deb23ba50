//! Statistics, plots and a page for a sweep's folder.

mod analysis;
mod comparison;
mod frogs;
pub(crate) mod numbers;
mod page;
mod plots;
mod stats;
mod summary;
mod table;
mod verdict;

use std::fmt;
use std::path::Path;

use analysis::Analysis;
use table::Table;

use crate::Result;
use crate::experiment::results::Results;
use crate::search::Threads;

/// What a sweep showed. It displays as the closing tables and the verdict, laid out for people.
#[derive(Debug)]
pub struct Report {
    tables: Vec<Table>,
    verdict: Vec<String>,
    warning: Option<String>,
}

/// Writes `summary.csv`, `comparison.csv`, `plots/` and `report.html` from a folder's rows, which
/// may be unfinished. Without a `baseline` it takes the plan's, or else the first variant.
///
/// # Errors
/// If the rows cannot be read, the baseline is not among them, variants disagree on a length, or
/// the files cannot be written.
pub fn report(folder: impl AsRef<Path>, baseline: Option<&str>) -> Result<Report> {
    report_on(folder.as_ref(), baseline, &Threads::new(Threads::available()))
}

pub(crate) fn report_on(folder: &Path, baseline: Option<&str>, threads: &Threads) -> Result<Report> {
    let results = Results::read(folder)?;
    results.check_agreement()?;
    let frogs = frogs::read(folder, results.is_growing())?;
    let analysis = Analysis::new(results, baseline, threads)?;
    let plots = plots::write(&analysis, &frogs, folder)?;
    analysis.write_csv(folder)?;
    let report = Report {
        tables: Table::of_variants(&analysis).into_iter().chain(Table::of_frogs(&frogs)).collect(),
        verdict: verdict::verdict(&analysis),
        warning: analysis.warning(folder),
    };
    page::write(&report, &plots, analysis.results.manifest.as_ref(), folder)?;
    Ok(report)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The variants come last, where a terminal leaves them in view.
        self.tables.iter().rev().try_for_each(|table| writeln!(f, "{table}"))?;
        self.verdict.iter().chain(&self.warning).try_for_each(|sentence| writeln!(f, "{sentence}"))
    }
}
