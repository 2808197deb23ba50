//! `report.html`: the verdict beside its figure, and then all the rest.

use std::collections::BTreeSet;

use super::draw::html::Page;
use super::draw::table::{Cell, Column, Table};
use super::metric::Metric;
use super::numbers::{duration, listed};
use super::plots::{Plots, Topic};
use super::rerun::Reruns;
use super::study::Study;
use super::tables::Tables;
use super::verdict::Verdict;
use crate::experiment::folder::Manifest;
use crate::experiment::results::Source;
use crate::text;
use crate::words::{counted, one_line};

/// These keep the page small. `plots/`, `manifest.toml` and `plan.toml` have the rest.
const MOST_PLOT_BYTES: usize = 400_000;
const MOST_SOURCES: usize = 8;
const MOST_RERUN_SETS: usize = 30;
const MOST_SITTINGS: usize = 20;

/// All that a report shows.
pub(super) struct Findings<'a> {
    pub study: &'a Study<'a>,
    pub warnings: Vec<String>,
    pub verdict: Option<Verdict>,
    pub tables: Tables,
    pub plots: Plots,
}

/// The plans' names, or else what they compare.
pub(super) fn title(study: &Study) -> String {
    let results = study.results;
    let name = |source: &Source| source.manifest.as_ref()?.design.name.clone();
    let names: Option<Vec<String>> = results.sources.iter().map(name).collect();
    match (names, results.variants.len()) {
        (Some(mut names), _) => {
            names.dedup();
            listed(names)
        }
        (None, _) if results.sets.is_empty() => "Frog puzzles".into(),
        (None, variants) => {
            let named = listed(study.variants().take(3).map(|variant| study.name(variant)));
            let subject = if variants <= 3 { named } else { counted(variants, "variant") };
            format!(
                "{}: {subject} on {}",
                one_line(&results.domain.name, 30),
                study.instances(study.pool.instances)
            )
        }
    }
}

pub(super) fn what_was_run(study: &Study) -> Option<String> {
    let results = study.results;
    if results.sets.is_empty() || results.variants.is_empty() {
        return None;
    }
    let mut text = format!(
        "{} ran on {} of the domain {}, in {}: {}.",
        counted(results.variants.len(), "variant"),
        study.instances(study.pool.instances),
        one_line(&results.domain.name, 30),
        counted(results.sets.len(), "set"),
        listed((0..results.sets.len()).map(|set| study.set_name(set)))
    );
    let limits = results.sets.iter().filter_map(|set| set.limits).map(|limits| {
        let nodes = limits.nodes.map(|nodes| format!("{} expansions", Metric::Nodes.spell(nodes as f64)));
        match listed(nodes.into_iter().chain(limits.seconds().map(duration))) {
            limits if limits.is_empty() => "no limit on nodes or time".into(),
            limits => format!("at most {limits}"),
        }
    });
    let limits = Vec::from_iter(BTreeSet::from_iter(limits));
    if !limits.is_empty() {
        text += &format!(" A run had {}.", limits.join(", or "));
    }
    text.extend(study.note_on_best().map(|note| format!(" {note}")));
    let (baseline, metric) = (study.name(study.baseline), study.metric);
    Some(
        text + &format!(
            " The baseline is {baseline}, and the metric is {}: {}.",
            metric.name(),
            metric.definition()
        ),
    )
}

pub(super) fn html(findings: &Findings) -> String {
    let Findings { study, warnings, verdict, tables, plots } = findings;
    let mut page = Page::new(&title(study));
    if let Some(Verdict { headline, table }) = verdict {
        page.headline(headline);
        page.table(table);
    }
    warnings.iter().for_each(|warning| page.warning(warning));
    what_was_run(study).iter().for_each(|text| page.note(text));
    page.lead_with(plots.about(Topic::Opening).pop());

    let each_instance = format!("Each {} against the baseline", study.noun());
    let sections = [
        ("", tables.get("by-size").filter(|_| study.results.sets.len() > 1), None),
        ("", tables.get("estimates"), None),
        ("Options and parameters", tables.get("effects"), Some(Topic::Factors)),
        ("Coverage", tables.telling_coverage(study), Some(Topic::Effort)),
        ("Growth", tables.get("growth"), Some(Topic::Growth)),
        ("Threads", tables.get("threads"), Some(Topic::Threads)),
        ("Solution cost", tables.get("quality"), Some(Topic::Quality)),
        ("", tables.get("results"), None),
        ("", tables.get("means"), None),
        ("Time", tables.get("time"), Some(Topic::Time)),
        ("", tables.get("endings"), None),
        ("", tables.get("hardest"), None),
        ("", tables.get("hardness"), None),
        (&each_instance, None, Some(Topic::Instances)),
        ("Heuristics and bounds", None, Some(Topic::Heuristics)),
        ("Frog puzzles", tables.get("frogs"), Some(Topic::Frogs)),
    ];
    for (heading, table, topic) in sections {
        let figures = topic.map(|topic| plots.about(topic)).unwrap_or_default();
        if let Some(table) = table {
            page.section(&table.title);
            page.table(table);
        } else if !figures.is_empty() {
            page.section(heading);
        }
        if !figures.is_empty() {
            page.figures(figures, MOST_PLOT_BYTES);
        }
    }
    run_again(&mut page, study, &tables.hardest_instances);
    how_to_reproduce(&mut page, &study.results.sources);
    page.finish()
}

/// The commands of the hardest instances, and one for each other set.
fn run_again(page: &mut Page, study: &Study, hardest: &[(usize, u32)]) {
    let others = (0..study.results.sets.len()).filter(|&set| hardest.iter().all(|&(other, _)| other != set));
    let (reruns, instances) =
        (Reruns::new(study), hardest.iter().copied().chain(others.take(MOST_RERUN_SETS).map(|set| (set, 1))));
    let lines = String::from_iter(instances.filter_map(|(set, board)| {
        Some(format!(
            "# {}, {} {board}\n{}\n",
            study.set_name(set),
            study.noun(),
            reruns.command(set, board)?
        ))
    }));
    if !lines.is_empty() {
        page.section(&format!("Run one {} again", study.noun()));
        page.paragraph(
            "The hardest come first. For another run, change `--board` or `--variant`. A variant of your own needs your program in place of `idalab`, or `idalab --load FILE.py`.",
        );
        page.listing(&lines);
    }
}

fn how_to_reproduce(page: &mut Page, sources: &[Source]) {
    if sources.iter().all(|source| source.manifest.is_none()) {
        return;
    }
    page.section("How to reproduce this");
    page.paragraph(
        "Save a plan below as plan.toml, and run `idalab sweep plan.toml --out again` with the search version that \
         manifest.toml names. The node counts will be the same, unless a time limit stops runs, or several threads \
         share a run that keeps a table or learns.",
    );
    for source in sources.iter().take(MOST_SOURCES) {
        let Some(manifest) = &source.manifest else { continue };
        if sources.len() > 1 {
            page.headline(&source.folder.display().to_string());
        }
        match text::read(&source.folder.join("plan.toml"), text::MAX_FILE_BYTES) {
            Ok(plan) => page.listing(&plan),
            Err(_) => page.warning("This folder has lost its plan.toml."),
        }
        page.table(&sittings(manifest));
    }
}

/// The processes that made a folder's rows.
fn sittings(manifest: &Manifest) -> Table {
    let mut columns = Vec::from(["started", "idalab", "CPU"].map(Column::names));
    columns.extend(["threads", "shard", "time"].map(Column::numbers));
    let rows = manifest.sittings.iter().take(MOST_SITTINGS).map(|sitting| {
        vec![
            Cell::text(&sitting.started),
            Cell::text(format!("{}, {}", sitting.program_version, sitting.build)),
            Cell::text(&sitting.cpu),
            Cell::text(format!("{}, {}", sitting.threads, sitting.parallel)),
            Cell::text(sitting.shard.clone().unwrap_or_default()),
            Cell::number(sitting.seconds, duration),
        ]
    });
    let mut table = Table::new("sittings", "Processes", columns, rows.collect());
    table.drop_empty_columns();
    if manifest.sittings.len() > MOST_SITTINGS {
        table.notes.push(format!("manifest.toml lists all {} processes.", manifest.sittings.len()));
    }
    table
}
