//! The table of what a sweep would cost.

use crate::Result;
use crate::experiment::{Cost, DryRun, Sweep};
use crate::lab::Bench;
use crate::report::draw::table::{Cell, Column, Table};
use crate::report::numbers::{duration, roughly};
use crate::words::{counted, grouped};

pub(super) fn predict(sweep: &Sweep, shards: u64, bench: Bench) -> Result<String> {
    let (plan, threads) = (&sweep.plan, bench.threads.count());
    sweep.prepare(bench)?;
    let costs = DryRun { sets: &sweep.sets, variants: &plan.variants, lab: &plan.lab, bench }.predict()?;
    // A heuristic that has failed may have answered anything.
    bench.limits.check_not_cancelled()?;

    let (mut rows, mut total, mut wall_seconds) = (Vec::new(), Cost::default(), 0.0);
    for (set, costs) in sweep.sets.iter().zip(&costs) {
        for (variant, cost) in plan.variants.iter().zip(costs).filter(|(variant, _)| set.own.runs(variant)) {
            rows.push(row(&set.name, &variant.spelling, set.count, *cost));
            let Some(cost) = *cost else { continue };
            total.add(cost, 1.0);
            wall_seconds += cost.seconds * plan.repeat as f64 / variant.threads.unwrap_or(threads) as f64;
        }
    }
    let columns = vec![
        Column::names("set"),
        Column::names("variant"),
        Column::numbers("runs"),
        Column::numbers("stopped").meaning("runs that would meet a limit"),
        Column::numbers("nodes").meaning("expansions of all the runs, within the limits"),
        Column::numbers("time").meaning("on one thread"),
    ];
    let mut table = Table::new("dry-run", "Predicted cost", columns, rows);
    (table.is_grouped, table.total) = (true, Some(row("all", "", sweep.design.runs(), Some(total))));
    let notes = [
        (true, "All are predictions from a sample."),
        (total.is_lower_bound, "≥: a trial did not end in a second, so it may take far longer."),
        (sweep.solvers().next().is_some(), "Other programs were not started, and are not counted."),
        (!plan.frogs.is_empty(), "Counting and listing the solutions of frog puzzles comes on top."),
        (plan.estimate, "The estimates come on top."),
    ];
    table.notes.push(table.definitions());
    table.notes.extend(notes.iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_string()));
    Ok(format!(
        "{table}\n{} would take {} {} on {}, from an empty folder.\n",
        if shards > 1 { "Each shard" } else { "The sweep" },
        if total.is_lower_bound { "at least" } else { "about" },
        span(wall_seconds / shards as f64),
        counted(threads, "thread")
    ))
}

fn row(set: &str, variant: &str, runs: u64, cost: Option<Cost>) -> Vec<Cell> {
    let predicted = cost.map_or([Cell::UNKNOWN; 3].map(String::from), |cost| {
        let mark = if cost.is_lower_bound { "≥" } else { "~" };
        let nodes = roughly(cost.nodes.round()).replace('~', mark);
        [grouped(cost.stopped.round()), nodes, format!("{mark}{}", span(cost.seconds))]
    });
    [set.into(), variant.into(), grouped(runs)].into_iter().chain(predicted).map(Cell::text).collect()
}

/// A time that may be of any length.
fn span(seconds: f64) -> String {
    let units = [("years", 365.25 * 86_400.0), ("days", 86_400.0), ("hours", 3600.0), ("minutes", 60.0)];
    match units.into_iter().find(|&(_, length)| seconds >= 2.0 * length) {
        Some((unit, length)) => format!("{} {unit}", roughly(seconds / length).trim_start_matches('~')),
        None => duration(seconds),
    }
}
