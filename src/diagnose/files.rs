//! The CSV files of a diagnosis.

use std::path::Path;

use super::examine::Findings;
use super::tally::{Accuracy, Dominance};
use crate::Result;
use crate::error::refuse;
use crate::experiment::folder::ReportFiles;
use crate::experiment::folder::names::MANIFEST;
use crate::experiment::folder::rows::{as_text, csv_text, or_empty};
use crate::report::numbers::field;

pub(super) const TITLE: &str = "Diagnosis of heuristics";
/// Each with its header.
const CSV_FILES: [(&str, &str); 3] = [
    (
        "positions.csv",
        "set,board,position,source,depth,variant,h,distance,status,inconsistent,tree,moves,estimate\n",
    ),
    (
        "accuracy.csv",
        "set,variant,positions,overestimates,inconsistencies,exact,mean_error,nanoseconds,unknown,dead_ends,estimated_nodes_geomean,mean_absolute_error\n",
    ),
    ("dominance.csv", "set,variant,against,higher,equal,lower\n"),
];

pub(super) fn check_folder(folder: &Path) -> Result<()> {
    if folder.join(MANIFEST).exists() {
        refuse!("{} holds a sweep; write the diagnosis to another folder", folder.display());
    }
    Ok(())
}

pub(super) fn add_csv(files: &mut ReportFiles, findings: &Findings) {
    let contents = [positions(findings), accuracy(findings), dominance(findings)];
    for ((name, header), rows) in CSV_FILES.into_iter().zip(contents) {
        files.add(name, [header.as_bytes(), &rows].concat());
    }
}

fn positions(findings: &Findings) -> Vec<u8> {
    let mut rows = Vec::new();
    for instance in &findings.instances {
        for (position, number) in instance.positions.iter().zip(1u64..) {
            let sampled = &position.sampled;
            rows.extend(csv_text(findings.names.iter().zip(&sampled.readings).map(|(&name, reading)| {
                [
                    as_text(&findings.sets[instance.set].name).into(),
                    instance.number.to_string(),
                    number.to_string(),
                    if sampled.tree.is_some() { "tree" } else { "solution" }.into(),
                    sampled.depth.to_string(),
                    name.into(),
                    reading.estimate.to_string(),
                    or_empty(position.distance),
                    position.status.name().into(),
                    reading.is_inconsistent.to_string(),
                    or_empty(sampled.tree.map(|tree| findings.names[tree])),
                    as_text(&sampled.moves).into(),
                    reading.unrounded.to_string(),
                ]
            })));
        }
    }
    rows
}

fn accuracy(findings: &Findings) -> Vec<u8> {
    let mut rows = Vec::new();
    for (set, instances) in findings.by_set() {
        for (heuristic, &name) in findings.names.iter().enumerate() {
            let of = Accuracy::of(instances, heuristic);
            let mut row = vec![as_text(set).into(), name.into()];
            row.extend(
                [of.positions, of.overestimates, of.inconsistencies, of.exact].map(|count| count.to_string()),
            );
            row.extend([of.mean_error, of.nanoseconds].map(field));
            row.extend([
                of.unknown.to_string(),
                of.dead_ends.to_string(),
                field(of.nodes),
                field(of.mean_absolute_error),
            ]);
            rows.push(row);
        }
    }
    csv_text(rows)
}

fn dominance(findings: &Findings) -> Vec<u8> {
    let (mut rows, names) = (Vec::new(), &findings.names);
    for (set, instances) in findings.by_set() {
        for heuristic in 0..names.len() {
            for against in (0..names.len()).filter(|&against| against != heuristic) {
                let Dominance { higher, equal, lower } = Dominance::of(instances, heuristic, against);
                let mut row = vec![as_text(set).into(), names[heuristic].into(), names[against].into()];
                row.extend([higher, equal, lower].map(|count| count.to_string()));
                rows.push(row);
            }
        }
    }
    csv_text(rows)
}
