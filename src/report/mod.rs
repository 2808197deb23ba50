//! Statistics, plots, a page and a paper's tables and figures, from the folders of sweeps.

mod analysis;
mod average;
mod columns;
mod comparison;
pub(crate) mod draw;
mod effects;
mod evidence;
mod factors;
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
use columns::Extra;
use draw::files::add_plots;
use draw::table::{Table, wrapped};
use evidence::Evidence;
use factors::Factors;
use iterations::Iterations;
pub(crate) use options::Options;
use page::Findings;
use plots::Plots;
use study::Study;
use tables::Tables;
use verdict::Verdict;

use crate::experiment::folder::ReportFiles;
use crate::experiment::results::Results;
use crate::search::Threads;
use crate::{Registry, Result};

/// What a sweep showed. It displays as the closing tables and the verdict, laid out for people.
#[derive(Debug)]
pub struct Report {
    /// Where its files are.
    pub(crate) folder: PathBuf,
    tables: Vec<Table>,
    warnings: Vec<String>,
    verdict: Option<Verdict>,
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
    let extras = options.columns.iter().map(|name| Extra::read(&mut results, name, options.statistic));
    let extras = extras.collect::<Result<Vec<_>>>().map_err(|error| error.within("--columns"))?;
    options.metric.into_iter().try_for_each(|metric| columns::read_counter(&mut results, metric))?;
    let study = &Study::new(&results, options.baseline(&results)?, options.metric, options.statistic)?;
    let frogs = frogs::read(&results.sources)?;
    let iterations = Iterations::read(study)?;
    let families = threads::families(study, &iterations);
    let analysis = threads.pool()?.install(|| Analysis::new(study, &iterations));

    let factors = Factors::new(study, options.lab.as_deref());
    let contrasts = factors.contrasts();
    let (metric_of_effects, effects) = effects::pooled(study, &contrasts);
    let evidence = Evidence {
        analysis: &analysis,
        iterations: &iterations,
        families: &families,
        frogs: &frogs,
        curves: &factors.curves(),
        effects: (metric_of_effects, &effects),
    };
    let mut findings = Findings {
        study,
        warnings: warnings::warnings(study),
        verdict: Verdict::of(study, &families, &analysis.growth),
        tables: Tables::new(study, &evidence, &extras),
        plots: Plots::new(study, &evidence, options.legend),
    };
    if let Some(of_nodes) = &study.of_hidden_estimates() {
        findings.tables.add_estimates(of_nodes);
        findings.plots.add_estimates(of_nodes, options.legend);
    }

    let mut files = ReportFiles::open(&folder);
    threads::add_csv(study, &families, &mut files);
    for (name, content) in analysis.files(study) {
        files.add(name, content);
    }
    if !contrasts.is_empty() {
        files.add("effects.csv", effects::csv(study, &contrasts));
    }
    add_plots(&mut files, &findings.plots.figures);
    files.add("report.html", page::html(&findings));
    let Findings { tables, warnings, verdict, plots, .. } = findings;
    let has_paper = options.paper || !options.only.is_empty() || files.has_paper();
    if has_paper {
        let headline = verdict.iter().map(|verdict| verdict.headline.clone());
        let paper = paper::Paper {
            title: page::title(study),
            paragraphs: headline.chain(warnings.clone()).chain(page::what_was_run(study)).collect(),
            tables: verdict.iter().map(|verdict| &verdict.table).chain(tables.all()).collect(),
            figures: &plots.figures,
        };
        paper.add_to(&mut files, &options.only)?;
    }
    let is_baseline_named = options.baseline.is_some() || options::planned_baseline(&results).is_some();
    let tables =
        tables.for_terminal(study, !extras.is_empty() || is_baseline_named && results.sets.len() == 1);
    Ok(Report { folder, tables, warnings, verdict, has_paper, notes: files.write()? })
}

impl Report {
    /// The warnings, the headline and the table of rivals.
    pub(crate) fn verdict(&self) -> Vec<String> {
        let verdict =
            self.verdict.iter().flat_map(|it| [it.headline.clone(), it.table.to_string().trim_end().into()]);
        self.warnings.iter().cloned().chain(verdict).collect()
    }

    /// Names the files that were kept because someone has changed them, and where today's are.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tables.iter().try_for_each(|table| writeln!(f, "{}:\n{table}", table.title))?;
        self.warnings.iter().try_for_each(|warning| f.write_str(&wrapped(warning)))?;
        self.verdict
            .iter()
            .try_for_each(|Verdict { headline, table }| write!(f, "{}{table}", wrapped(headline)))
    }
}
