//! What a reader must know before trusting the figures.

use std::collections::{BTreeSet, HashSet};

use super::analysis::compares_all_pairs;
use super::numbers::listed;
use super::study::Study;
use crate::experiment::results::{Results, Source};
use crate::words::{grouped, one_line};

pub(super) fn warnings(study: &Study) -> Vec<String> {
    let sources = &study.results.sources;
    let mut warnings = Vec::new();
    for source in sources {
        let place = if sources.len() > 1 { format!("{}: ", source.folder.display()) } else { String::new() };
        warnings.extend(missing_rows(source).map(|warning| place + &warning));
    }
    warnings.extend(study.results.remarks.iter().map(|remark| one_line(remark, 400)));
    warnings.extend(study.results.overestimating_variants().into_iter().map(|name| {
        format!("The heuristic of {name} overestimates, so its `lower_bound` is no bound. Declare it inadmissible.")
    }));
    warnings.extend(different_machines(sources));
    warnings.extend(without_lanes(study));
    warnings.extend(left_out(study.results));
    warnings.extend(no_single_thread(study));
    if !compares_all_pairs(study) {
        warnings
            .push("There are too many pairs of variants, so comparison.csv has only the baseline's.".into());
    }
    warnings
}

fn missing_rows(source: &Source) -> Option<String> {
    let manifest = source.manifest.as_ref()?;
    let (found, planned) = (source.run_count, manifest.design.runs());
    let share = format!("{} of its {} runs", grouped(found), grouped(planned));
    Some(match (manifest.finished, source.folder.join("shards").exists()) {
        (true, _) if found == planned => return None,
        (true, _) => format!("Rows are missing: runs.csv has only {share}."),
        (false, true) => {
            format!("This sweep is unfinished: {share} are here. `idalab merge` takes in the shards' rows.")
        }
        (false, false) => format!("This sweep is unfinished: {share} are here. The same command resumes it."),
    })
}

fn different_machines(sources: &[Source]) -> Option<String> {
    let mut machines = BTreeSet::new();
    for source in sources {
        let Some(manifest) = &source.manifest else {
            machines.insert(format!("whatever made {}", source.folder.display()));
            continue;
        };
        for sitting in &manifest.sittings {
            let cpu = one_line(&sitting.cpu, 50);
            machines.insert(format!("{cpu} ({}, {})", sitting.program_version, sitting.build));
        }
    }
    (machines.len() > 1).then(|| {
        format!(
            "The times come from different machines or builds, and may not compare: {}. Node counts are not affected.",
            listed(machines)
        )
    })
}

fn without_lanes(study: &Study) -> Option<String> {
    let lacks = |&variant: &usize| {
        !study.results.variants[variant].facts.has_lanes
            && study.variants().any(|other| study.differ_by_lanes([variant, other]))
    };
    let names = listed(study.variants().filter(lacks).map(|variant| study.name(variant)));
    (!names.is_empty()).then(|| {
        format!(
            "{names} ran without lanes, which make IDA* many times as fast. So times, and what a time limit let finish, \
             do not compare with those on lanes."
        )
    })
}

/// What has rows in the folders and is not in the report.
fn left_out(results: &Results) -> Option<String> {
    let part = |kind: &str, left_out: &[String], kept: HashSet<&String>| {
        let names = BTreeSet::from_iter(left_out.iter().filter(|name| !kept.contains(name)));
        let plural = if names.len() == 1 { "" } else { "s" };
        (!names.is_empty()).then(|| format!("the {kind}{plural} {}", listed(names)))
    };
    let variants = results.variants.iter().map(|variant| &variant.name).collect();
    let sets = results.sets.iter().map(|set| &set.name).collect();
    let parts =
        [part("variant", &results.left_out_variants, variants), part("set", &results.left_out_sets, sets)];
    let parts = Vec::from_iter(parts.into_iter().flatten()).join(", and ");
    (!parts.is_empty()).then(|| format!("This report leaves out {parts}. Those rows are still in runs.csv."))
}

fn no_single_thread(study: &Study) -> Option<String> {
    let fixed = BTreeSet::from_iter(study.variants().filter_map(|variant| study.fixed_threads(variant)));
    let lacking = fixed.iter().filter(|&&(search, _)| !fixed.contains(&(search, 1)));
    let wanted = BTreeSet::from_iter(lacking.map(|(search, _)| format!("{search}+threads=1")));
    (!wanted.is_empty())
        .then(|| format!("Speed-up needs one thread to compare with: add {}.", listed(wanted)))
}
