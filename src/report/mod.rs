//! Statistics, plots, a page and a paper's tables and figures, from the folders of sweeps.

mod analysis;
mod comparison;
pub(crate) mod draw;
mod frogs;
mod growth;
mod hardness;
mod iterations;
mod metric;
pub(crate) mod numbers;
mod options;
mod page;
pub(crate) mod paper;
mod plots;
mod pool;
mod rerun;
mod stats;
mod study;
mod summary;
mod tables;
mod threads;
mod verdict;
mod warnings;

use std::fmt;
use std::path::{Path, PathBuf};

use analysis::Analysis;
use draw::files::add_plots;
use draw::table::Table;
use iterations::Iterations;
pub(crate) use metric::Metric;
pub(crate) use options::Options;
use page::Findings;
use plots::Plots;
use study::Study;
use tables::Tables;

use crate::error::refuse;
use crate::experiment::folder::ReportFiles;
use crate::experiment::results::Results;
use crate::search::Threads;
use crate::words::quote;
use crate::{Registry, Result};

/// What a sweep showed. It displays as the closing tables and the verdict, laid out for people.
#[derive(Debug)]
pub struct Report {
    /// Where its files are.
    pub(crate) folder: PathBuf,
    tables: Vec<Table>,
    pub(crate) warnings: Vec<String>,
    pub(crate) verdict: Vec<String>,
    pub(crate) has_paper: bool,
    notes: Vec<String>,
}

/// Writes `summary.csv`, `comparison.csv`, `plots/` and `report.html` from a folder's rows, which
/// may be unfinished. Without a `baseline` it takes the plan's, or else the first variant.
///
/// # Errors
/// If the rows cannot be read, the baseline is not among them, variants disagree on a length, or
/// the files cannot be written.
pub fn report(folder: impl AsRef<Path>, baseline: Option<&str>) -> Result<Report> {
    let options = Options { baseline: baseline.map(String::from), ..Options::default() };
    let results = options.read(folder.as_ref())?;
    report_results(results, options, &Registry::default(), &Threads::new(Threads::available()))
}

/// Checks results that are already read, and writes their report.
pub(crate) fn report_results(
    mut results: Results,
    options: Options,
    registry: &Registry,
    threads: &Threads,
) -> Result<Report> {
    // A folder may hold a domain or heuristics that this program does not have.
    let options = Options { lab: registry.lab(&results.domain.name).ok(), ..options };
    let folder = options.folder(&results.sources)?;
    results.check_agreement()?;
    options.label(&mut results)?;
    options.filter(&mut results)?;
    results.level_limits();
    if let Some(counter) = options.metric.and_then(Metric::counter) {
        let known = results.read_counter(counter)?;
        if !known.iter().any(|name| name.eq_ignore_ascii_case(counter)) {
            let others = if known.is_empty() { "none".into() } else { numbers::listed(known.iter()) };
            refuse!("no run here has the counter {}; they have {others}", quote(counter));
        }
    }
    let study = &Study::new(&results, options.baseline(&results)?, options.metric)?;
    let frogs = frogs::read(&results.sources)?;
    let iterations = Iterations::read(study)?;
    let families = threads::families(study, &iterations);
    let analysis = threads.pool()?.install(|| Analysis::new(study, &iterations));

    let mut files = ReportFiles::open(&folder);
    threads::add_csv(study, &families, &mut files);
    let mut findings = Findings {
        study,
        warnings: warnings::warnings(study),
        verdict: verdict::verdict(study, &families),
        tables: Tables::new(study, &analysis, &families, &frogs),
        plots: Plots::new(study, &iterations, &families, &analysis.growth, &frogs, options.legend),
    };
    if let Some(of_nodes) = &study.of_hidden_estimates() {
        findings
            .tables
            .add_estimates(of_nodes, &threads.pool()?.install(|| Analysis::new(of_nodes, &iterations)));
        findings.plots.add_estimates(of_nodes, options.legend);
    }
    for (name, content) in analysis.files(study) {
        files.add(name, content);
    }
    add_plots(&mut files, &findings.plots.figures);
    files.add("report.html", page::html(&findings));
    let has_paper = options.paper || files.has_paper();
    if has_paper {
        let opening = page::what_was_run(study)
            .into_iter()
            .chain(findings.warnings.clone())
            .chain(findings.verdict.clone());
        let paper = paper::Paper {
            title: page::title(study),
            paragraphs: opening.collect(),
            tables: findings.tables.all().collect(),
            figures: &findings.plots.figures,
        };
        paper.add_to(&mut files);
    }
    let Findings { tables, warnings, verdict, .. } = findings;
    Ok(Report { folder, tables: tables.for_terminal(), warnings, verdict, has_paper, notes: files.write()? })
}

impl Report {
    /// Names the files that were kept because someone has changed them, and where today's are.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tables.iter().try_for_each(|table| writeln!(f, "{table}"))?;
        self.warnings.iter().chain(&self.verdict).try_for_each(|sentence| writeln!(f, "{sentence}"))
    }
}
