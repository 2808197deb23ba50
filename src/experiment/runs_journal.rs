//! `runs.csv` and `iterations.csv` as a journal, and which of their rows a raised limit supersedes.

use std::collections::HashMap;

use csv::StringRecord;

use super::design::Design;
use super::journal::{CsvFile, Journal, Layout, Part};
use super::rows::{FORMAT_1_RUN_COLUMNS, ITERATION_COLUMNS, RUN_COLUMNS, as_text};

pub(super) static LAYOUT: Layout = Layout {
    details: CsvFile { name: "iterations.csv", header: ITERATION_COLUMNS, former_header: None },
    rows: CsvFile { name: "runs.csv", header: RUN_COLUMNS, former_header: Some(FORMAT_1_RUN_COLUMNS) },
    count_column: "iterations",
};

/// A search forgets only once it holds more than this share of its memory, provided that the memory is
/// far larger than the blocks in which it is taken.
const FORGETS_ABOVE_ONE_PART_IN: u64 = 4;
const AMPLE_MEMORY: u64 = 64 << 20;

struct SetPlace {
    instances_before: u64,
    instances: u64,
}

pub(super) fn journal(design: &Design) -> Journal<'_> {
    let (mut sets, mut instances_before) = (HashMap::new(), 0);
    for set in design.all_sets() {
        sets.insert(as_text(&set.name), SetPlace { instances_before, instances: set.boards });
        instances_before += set.boards;
    }
    let variants = HashMap::<&str, usize>::from_iter(design.all_variants().map(String::as_str).zip(0..));
    let variant_columns = [Part::Details, Part::Rows].map(|part| LAYOUT.file(part).column("variant"));
    let order = design.order();
    let place_of = move |part: Part, line: &StringRecord| {
        let set = sets.get(line.get(0)?)?;
        let number: u64 = line.get(1)?.parse().ok().filter(|number| (1..=set.instances).contains(number))?;
        let variant = variants.get(line.get(variant_columns[part as usize])?)?;
        Some(order.place(set.instances_before + number - 1, *variant))
    };
    Journal { layout: &LAYOUT, place_of: Box::new(place_of) }
}

/// Whether a row that was made under `old` might differ under `now`.
///
/// A stopped row shows the node or time limit that it met. So it can wait, while it is left out, until it
/// is planned again. Its memory is known only from `old`.
pub(super) fn is_superseded<'a>(
    old: &'a Design,
    now: &'a Design,
) -> impl Fn(u64, &StringRecord) -> bool + 'a {
    let [status, expanded, seconds, peak] =
        ["status", "expanded", "seconds", "peak_bytes"].map(|name| LAYOUT.rows.column(name));
    let node_limit = now.nodes().unwrap_or(u64::MAX);
    let time_limit = now.time().map_or(f64::INFINITY, |time| time.as_secs_f64());
    let fills_memory = Vec::from_iter(now.all_variants().map(|variant| now.facts(variant).fills_memory));
    let order = now.order();
    move |place, row| {
        let had_room = || {
            let peak = row.get(peak).and_then(|bytes| bytes.parse::<u64>().ok());
            old.memory >= AMPLE_MEMORY
                && peak.is_some_and(|peak| peak < old.memory / FORGETS_ABOVE_ONE_PART_IN)
        };
        let met_memory =
            || &row[status] == "memory_limit" || fills_memory[order.variant(place)] && !had_room();
        let met_lower_limit = match &row[status] {
            "node_limit" => row[expanded].parse().is_ok_and(|expanded: u64| expanded < node_limit),
            "time_limit" => row[seconds].parse().is_ok_and(|seconds: f64| seconds < time_limit),
            _ => false,
        };
        met_lower_limit && order.is_planned(place) || old.memory < now.memory && met_memory()
    }
}
