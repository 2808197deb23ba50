//! Sweeps: a plan goes in, and a folder of CSV comes out that can be resumed and extended.

mod changes;
mod columns;
mod counts;
mod design;
mod dry_run;
mod estimates;
mod fields;
pub(crate) mod files;
mod filling;
mod folder;
mod format_1;
mod frogs;
mod journal;
mod keeper;
mod lock;
mod manifest;
mod merge;
mod outside;
pub(crate) mod plan;
mod plan_file;
mod recheck;
pub(crate) mod redo;
pub(crate) mod results;
pub(crate) mod rows;
mod runs_journal;
mod schedule;
mod sets;
mod settings;
mod shard;
pub(crate) mod sheet;
mod sweep;

use std::path::Path;

pub(crate) use design::RETIRED_MARK;
pub(crate) use dry_run::{Cost, DryRun};
pub(crate) use manifest::Manifest;
pub(crate) use merge::merge;
pub use plan::Plan;
pub use rows::{CounterRow, IterationRow, Rows, RunRow};
pub(crate) use sets::InstanceSet;
pub use settings::Settings;
pub(crate) use shard::Shard;
pub(crate) use sweep::Sweep;
pub use sweep::Swept;

/// Runs what `folder` still lacks of `plan`, and leaves its rows in plan order.
/// [`report`](crate::report::report) then adds the statistics and the plots.
///
/// # Errors
/// If an instance file is bad, the folder holds a different sweep or rows of a variant that has
/// changed, or is in use, the disk fails, or
/// exact variants disagree on a length.
pub fn sweep(plan: &Plan, folder: impl AsRef<Path>, settings: &Settings) -> crate::Result<Swept> {
    let (swept, _) = Sweep::new(plan)?.run(folder.as_ref(), settings, &())?;
    redo::conclude(folder.as_ref()).map(|()| swept)
}
