//! Holds heuristics against the true distances of sampled positions.

mod counterexample;
mod difference;
mod examine;
mod files;
mod plots;
mod tally;
mod verdict;

use std::path::Path;

use difference::Difference;
pub(crate) use examine::Examiner;

use crate::Result;
use crate::error::refuse;
use crate::experiment::Sweep;
use crate::experiment::folder::ReportFiles;
use crate::lab::{Bench, Variant};
use crate::report::draw::files::{add_picture, add_plots};
use crate::report::draw::html::Page;
use crate::report::draw::table::wrapped;
use crate::report::draw::{canvas, paints};
use crate::report::numbers::listed;
use crate::report::paper::Paper;
use crate::words::{counted, grouped};

/// For each instance, shared among the heuristics' trees.
const TREE_POSITIONS: usize = 32;
/// Every position is held in memory, with each heuristic's value.
const MOST_HEURISTICS: usize = 64;
const MOST_INSTANCES_TIMES_HEURISTICS: u64 = 100_000;
const MOST_PLOT_BYTES: usize = 1 << 20;

pub(crate) struct Diagnosis {
    /// The table, the verdict and any counterexamples, laid out for people.
    pub text: String,
    pub verdict: Vec<String>,
    pub has_overestimate: bool,
}

/// Writes the CSV files, the plots and the page to `folder`.
pub(crate) fn diagnose(sweep: &Sweep, folder: &Path, has_paper: bool, bench: Bench) -> Result<Diagnosis> {
    let (heuristics, lab) = (&heuristics_of(sweep, bench)?, &*sweep.plan.lab);
    files::check_folder(folder)?;
    let per_tree = TREE_POSITIONS.div_ceil(heuristics.len());
    let examiner = Examiner { heuristics, lab, per_tree, is_timed: true, bench };
    let findings = &examiner.examine_all(&sweep.sets)?;
    let counterexamples = counterexample::find_all(&examiner, findings)?;
    bench.limits.check_not_cancelled()?;
    let rivals = verdict::rivals(findings);
    let (table, mut verdict) = (verdict::accuracy_table(findings), verdict::verdict(findings, rivals));
    let declared = heuristics.iter().filter(|heuristic| heuristic.facts.inadmissible);
    verdict.extend(
        declared.map(|it| {
            format!("{} is declared inadmissible, so its overestimates are no fault.", it.spelling)
        }),
    );
    let figures = plots::figures(findings, rivals);
    let noun = &sweep.design.domain.noun;
    let difference = rivals.map(|pair| difference::greatest(findings, pair, noun)).transpose()?.flatten();

    let mut page = Page::new(files::TITLE);
    let (mut text, mut written) = (format!("{table}\n"), ReportFiles::open(folder));
    let what_was_run = what_was_run(sweep, findings);
    page.headline(&verdict[0]);
    verdict[1..].iter().for_each(|sentence| page.paragraph(sentence));
    if let Some(Difference { lines, picture, moves }) = difference {
        let heading = format!("Where they differ most: {} {}", lines[0], lines[1]);
        let shown =
            picture.as_ref().map_or(format!("Its moves are {moves}.\n"), |it| paints::text(it, false));
        text += &format!("{}{shown}\n", wrapped(&heading));
        page.paragraph("This is where they differ most:");
        match picture.map(|picture| canvas::captioned(&picture, &lines)) {
            Some(svg) => {
                page.picture(&svg);
                add_picture(&mut written, "greatest-difference", &svg);
            }
            None => page.listing(&format!("{}\n{shown}", lines.join("\n"))),
        }
    }
    page.lead_with(figures.first());
    page.note(&what_was_run);
    text.extend(verdict.iter().map(|sentence| wrapped(sentence)));
    for counterexample in &counterexamples {
        page.warning(&counterexample.claim);
        page.listing(&counterexample.instance);
        text += &format!("\n{}\n\n{}", counterexample.claim, counterexample.instance);
    }
    page.section("Accuracy");
    page.table(&table);
    page.figures(figures.iter().skip(1), MOST_PLOT_BYTES);
    let dominance = (heuristics.len() > 1).then(|| verdict::dominance_table(findings));
    if let Some(dominance) = &dominance {
        page.section("Dominance");
        page.table(dominance);
    }
    page.section("How to reproduce this");
    page.paragraph("Save this as plan.toml, and run `idalab diagnose plan.toml`.");
    page.listing(&sweep.plan.to_toml()?);
    files::add_csv(&mut written, findings);
    add_plots(&mut written, &figures);
    written.add("report.html", page.finish());
    if has_paper || written.has_paper() {
        let (paragraphs, tables) =
            ([&verdict[..], &[what_was_run]].concat(), [&table].into_iter().chain(&dominance).collect());
        Paper { title: files::TITLE.into(), paragraphs, tables, figures: &figures }
            .add_to(&mut written, &[])?;
    }
    written.write()?.iter().for_each(|note| bench.watcher.note(note));
    Ok(Diagnosis { text, verdict, has_overestimate: !counterexamples.is_empty() })
}

fn what_was_run(sweep: &Sweep, findings: &examine::Findings) -> String {
    let design = &sweep.design;
    format!(
        "This examined {} on {} of the domain {}, in {}. The positions lie along a cheapest solution, and in each heuristic's tree. Their true distances are from `best`, under {}.",
        listed(&findings.names),
        counted(design.boards(), &design.domain.noun),
        design.domain.name,
        listed(sweep.sets.iter().map(|set| &set.name)),
        design.limits()
    )
}

/// The heuristic of each variant, once. Options change a search, and not what its heuristic says.
pub(crate) fn heuristics_of(sweep: &Sweep, bench: Bench) -> Result<Vec<Variant>> {
    let mut heuristics: Vec<Variant> = Vec::new();
    for variant in &sweep.plan.variants {
        if variant.is_program() {
            bench.watcher.note(&format!("{variant} is another program, and is left out."));
            continue;
        }
        let heuristic = sweep.plan.lab.parts.bare(variant)?;
        if heuristic != *variant {
            bench.watcher.note(&format!("{variant} is diagnosed as its heuristic, {heuristic}."));
        }
        if !heuristics.contains(&heuristic) {
            heuristics.push(heuristic);
        }
    }
    let pairs = sweep.design.boards().saturating_mul(heuristics.len() as u64);
    if pairs == 0 {
        refuse!("there is nothing to diagnose: it takes a heuristic and a set of instances");
    }
    if heuristics.len() > MOST_HEURISTICS || pairs > MOST_INSTANCES_TIMES_HEURISTICS {
        refuse!(
            "a diagnosis takes at most {MOST_HEURISTICS} heuristics, and at most {} instances times heuristics",
            grouped(MOST_INSTANCES_TIMES_HEURISTICS)
        );
    }
    Ok(heuristics)
}
