//! What a reader asks of a report, and the variants and sets that the names in it stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::average::Statistic;
use super::draw::chart::Legend;
use super::metric::Metric;
use super::numbers::listed;
use crate::Result;
use crate::error::refuse;
use crate::experiment::folder::RETIRED_MARK;
use crate::experiment::results::{Results, Source};
use crate::lab::AnyLab;
use crate::words::{quote, unknown};

#[derive(Default)]
pub(crate) struct Options {
    /// Where the report goes. By default a lone folder takes its own.
    pub out: Option<PathBuf>,
    /// The variants and sets to cover, in order. None means all.
    pub variants: Vec<String>,
    pub sets: Vec<String>,
    pub baseline: Option<String>,
    pub metric: Option<Metric>,
    /// Each as `V:NAME`.
    pub labels: Vec<String>,
    pub legend: Legend,
    pub statistic: Statistic,
    /// Further columns of the results.
    pub columns: Vec<String>,
    pub paper: bool,
    /// The tables and figures of the paper. None means all.
    pub only: Vec<String>,
    /// Gives the one spelling of a variant, where the program knows its parts.
    pub lab: Option<Arc<AnyLab>>,
}

impl Options {
    /// Reads a folder, with the old rows of redone variants if any of them are asked for.
    pub fn read(&self, folder: &Path) -> Result<Results> {
        Results::read_with(
            folder,
            self.variants.iter().chain(&self.baseline).any(|name| name.contains(RETIRED_MARK)),
        )
    }

    /// Gives variants and sets the labels of the plans, and then those that were asked for.
    pub(super) fn label(&self, results: &mut Results) -> Result<()> {
        let manifests = results.sources.iter().rev().filter_map(|source| source.manifest.as_ref());
        for (name, label) in Vec::from_iter(manifests.flat_map(|manifest| manifest.design.labels.clone())) {
            if !self.give_label(results, &name, &label) {
                results.remarks.push(format!(
                    "The plan has a label for {}, which is no variant or set here.",
                    quote(&name)
                ));
            }
        }
        for typed in &self.labels {
            // Both a set's name and a label may hold a colon.
            let mut readings = typed.match_indices(':').map(|(at, _)| (&typed[..at], typed[at + 1..].trim()));
            if !readings.any(|(name, label)| !label.is_empty() && self.give_label(results, name, label)) {
                let names =
                    results.variants.iter().map(|it| &it.name).chain(results.sets.iter().map(|it| &it.name));
                refuse!("--label takes V:NAME, and {} names none of {}", quote(typed), listed(names));
            }
        }
        let shown = Vec::from_iter(results.variants.iter().map(|it| it.label.as_ref().unwrap_or(&it.name)));
        let is_taken = |label: &&String| shown.iter().filter(|&name| name == label).count() > 1;
        if let Some(label) = results.variants.iter().filter_map(|it| it.label.as_ref()).find(is_taken) {
            refuse!("two variants would both be called {}; give one another label", quote(label));
        }
        Ok(())
    }

    /// Returns whether anything has that name.
    fn give_label(&self, results: &mut Results, name: &str, label: &str) -> bool {
        let place = match self.find_variant(results, "variant", name) {
            Ok(variant) => Some(&mut results.variants[variant].label),
            Err(_) => results
                .sets
                .iter_mut()
                .find(|set| set.name.eq_ignore_ascii_case(name.trim()))
                .map(|set| &mut set.label),
        };
        place.map(|place| *place = Some(label.into())).is_some()
    }

    /// Drops the variants and sets that were not asked for.
    pub(super) fn filter(&self, results: &mut Results) -> Result<()> {
        if !self.variants.is_empty() {
            let places = self.variants.iter().map(|typed| self.find_variant(results, "variant", typed));
            results.keep_variants(&without_repeats(places.collect::<Result<_>>()?));
        }
        if !self.sets.is_empty() {
            let places: Vec<_> =
                self.sets.iter().map(|typed| find_sets(results, typed)).collect::<Result<_>>()?;
            results.keep_sets(&without_repeats(places.concat()));
        }
        Ok(())
    }

    /// The baseline that was asked for, or else a plan's, or else the first variant that has rows.
    pub(super) fn baseline(&self, results: &Results) -> Result<usize> {
        if let Some(typed) = &self.baseline {
            return self.find_variant(results, "baseline", typed);
        }
        let first_with_rows =
            || (0..results.variants.len()).find(|&variant| results.runs_of(variant).next().is_some());
        Ok(planned_baseline(results).or_else(first_with_rows).unwrap_or(0))
    }

    fn find_variant(&self, results: &Results, role: &str, typed: &str) -> Result<usize> {
        let typed = typed.trim();
        let (variant, number) = typed.split_at(typed.find(RETIRED_MARK).unwrap_or(typed.len()));
        let (heuristic, options) = variant.split_at(variant.find('+').unwrap_or(variant.len()));
        let is_best = heuristic.trim().eq_ignore_ascii_case("best");
        let written_out = if is_best { format!("{}{options}", results.domain.best) } else { variant.into() };
        let respelled = [&written_out, variant]
            .map(|name| Some(self.lab.as_ref()?.variant(name).ok()?.spelling + number));
        let spellings = [[Some(typed.into()), Some(written_out + number)], respelled].concat();
        match spellings.iter().flatten().find_map(|name| place_of_variant(results, name)) {
            Some(place) => Ok(place),
            None => {
                let names = listed(results.variants.iter().map(|variant| &variant.name));
                refuse!("the {role} {} is not one of the variants: {names}", quote(typed))
            }
        }
    }

    /// The folder to write to. It is never one in which the report would replace other work.
    pub(super) fn folder(&self, sources: &[Source]) -> Result<PathBuf> {
        let folder = match (&self.out, sources) {
            (Some(out), _) => out.clone(),
            (None, [source]) => source.folder.clone(),
            (None, _) => {
                let name = |source: &Source| {
                    let path = source.folder.canonicalize().unwrap_or_default();
                    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
                };
                let names = Vec::from_iter(sources.iter().map(name)).join("+");
                Path::new("reports").join(String::from_iter(names.chars().take(60)))
            }
        };
        if sources.iter().any(|source| source.folder.canonicalize().ok() == folder.canonicalize().ok()) {
            return Ok(folder);
        }
        if ["runs.csv", "manifest.toml"].iter().any(|file| folder.join(file).exists()) {
            refuse!(
                "{} holds another sweep, whose report would be lost; write to another folder",
                folder.display()
            );
        }
        Ok(folder)
    }
}

pub(super) fn planned_baseline(results: &Results) -> Option<usize> {
    let manifests = results.sources.iter().filter_map(|source| source.manifest.as_ref());
    manifests.filter_map(|it| it.design.baseline.as_deref()).find_map(|name| place_of_variant(results, name))
}

fn place_of_variant(results: &Results, name: &str) -> Option<usize> {
    let names = || results.variants.iter().map(|variant| &variant.name);
    names()
        .position(|known| known == name)
        .or_else(|| names().position(|known| known.eq_ignore_ascii_case(name)))
}

/// The sets in a list with commas, unless the whole of it is one set's name.
fn find_sets(results: &Results, list: &str) -> Result<Vec<usize>> {
    let names = || results.sets.iter().map(|set| set.name.as_str());
    let find = |typed: &str| {
        let exact = names().position(|name| name == typed);
        exact.or_else(|| names().position(|name| name.eq_ignore_ascii_case(typed.trim())))
    };
    if let Some(place) = find(list) {
        return Ok(vec![place]);
    }
    let place = |typed| match find(typed) {
        Some(place) => Ok(place),
        None => refuse!("{}", unknown("set", typed, names())),
    };
    list.split(',').map(place).collect()
}

fn without_repeats(mut places: Vec<usize>) -> Vec<usize> {
    let mut seen = HashSet::new();
    places.retain(|&place| seen.insert(place));
    places
}
