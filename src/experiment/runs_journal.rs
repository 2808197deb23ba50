//! `runs.csv` with its iterations and counters as a journal, and which of their rows a raised limit or `repeat` supersedes.

use std::collections::{HashMap, HashSet};

use super::design::{Design, RETIRED_MARK};
use super::journal::{CsvFile, Journal, Layout};
use super::rows::{COUNTERS, CounterRow, ITERATIONS, IterationRow, RUNS, RunRow, as_text};
use super::sheet::Row;
use crate::lab::{RunStatus, limit_on_referee};

pub(super) static LAYOUT: Layout = Layout {
    extras: Some(CsvFile { name: COUNTERS, header: CounterRow::HEADER, last_of_first_release: "value" }),
    details: CsvFile { name: ITERATIONS, header: IterationRow::HEADER, last_of_first_release: "seconds" },
    rows: CsvFile { name: RUNS, header: RunRow::HEADER, last_of_first_release: "moves" },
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
    let order = design.order();
    let place_of = move |line: &Row| {
        let set = sets.get(line.text("set"))?;
        let number: u64 =
            line.text("board").parse().ok().filter(|number| (1..=set.instances).contains(number))?;
        let variant = variants.get(line.text("variant"))?;
        Some(order.place(set.instances_before + number - 1, *variant))
    };
    Journal { layout: &LAYOUT, place_of: Box::new(place_of) }
}

/// Whether a row that was made under `old` might differ under `now`.
///
/// A stopped row shows the node or time limit that it met. So it can wait, while it is left out, until it
/// is planned again. Its memory is known only from `old`, and so are the limits that its referee had.
pub(super) fn is_superseded<'a>(old: &'a Design, now: &'a Design) -> impl Fn(u64, &Row) -> bool + 'a {
    let node_limit = now.nodes().unwrap_or(u64::MAX);
    let time_limit = now.time().map_or(f64::INFINITY, |time| time.as_secs_f64());
    let fills_memory = Vec::from_iter(now.all_variants().map(|variant| now.facts(variant).fills_memory));
    let order = now.order();
    let is_same_plan = old == now;
    let (old_variants, old_sets) = (
        HashSet::<_>::from_iter(&old.variants),
        HashSet::<_>::from_iter(old.sets.iter().map(|set| &set.name)),
    );
    move |place, row| {
        // This spares most rows of a large folder a full reading.
        if is_same_plan && row.text("status") == RunStatus::Optimal.name() {
            return false;
        }
        // The report will say what is wrong with a row that cannot be read.
        let Ok(run) = RunRow::read(row) else { return false };
        // The code that made such a row is gone.
        if run.variant.contains(RETIRED_MARK) {
            return false;
        }
        // While a row is left out, limits may rise without it.
        let was_left_out = !(old_variants.contains(&run.variant) && old_sets.contains(&run.set));
        let may_have_risen = |limit| match limit {
            RunStatus::NodeLimit => was_left_out || now.nodes().is_none() || old.nodes() != now.nodes(),
            RunStatus::TimeLimit => was_left_out || now.time().is_none() || old.time() != now.time(),
            RunStatus::MemoryLimit => was_left_out || old.memory < now.memory,
            _ => false,
        };
        let had_room = old.memory >= AMPLE_MEMORY
            && run.peak_bytes.is_some_and(|peak| peak < old.memory / FORGETS_ABOVE_ONE_PART_IN);
        let met_memory =
            run.status == RunStatus::MemoryLimit || fills_memory[order.variant(place)] && !had_room;
        let met_lower_limit = match run.status {
            RunStatus::NodeLimit => run.expanded.is_some_and(|expanded| expanded < node_limit),
            RunStatus::TimeLimit => run.seconds < time_limit,
            // The system may have killed it for memory, or an allocation may have failed.
            RunStatus::Failed => may_have_risen(RunStatus::MemoryLimit),
            _ => limit_on_referee(&run.note).is_some_and(may_have_risen),
        };
        let lacks_repeats = run.status.is_finished() && run.repeats.unwrap_or(1) < now.repeats();
        (met_lower_limit || lacks_repeats) && order.is_planned(place) || old.memory < now.memory && met_memory
    }
}
