//! Sweeps: a plan goes in, and a folder of CSV comes out that can be resumed and extended.

mod changes;
mod checks;
mod counts;
mod dry_run;
mod estimates;
mod fields;
pub(crate) mod files;
mod filling;
mod fitting;
pub(crate) mod folder;
mod format_1;
mod frogs;
mod merge;
mod outside;
mod pauses;
pub(crate) mod plan;
mod plan_file;
pub(crate) mod results;
mod schedule;
mod sets;
mod settings;
mod sweep;

use std::path::Path;

pub(crate) use dry_run::{Cost, DryRun};
pub use folder::Rows;
pub use folder::rows::{CounterRow, IterationRow, RunRow};
pub(crate) use merge::merge;
pub use plan::Plan;
pub(crate) use plan_file::Variants;
pub(crate) use sets::InstanceSet;
pub use settings::Settings;
pub(crate) use sweep::Sweep;
pub use sweep::Swept;

/// Runs what `folder` still lacks of `plan`, and leaves its rows in plan order.
/// [`report`](crate::report::report) then adds the statistics and the plots.
///
/// # Errors
/// If an instance file is bad, the folder holds other instances or is in use, the disk fails, or exact
/// variants disagree on a length.
pub fn sweep(plan: &Plan, folder: impl AsRef<Path>, settings: &Settings) -> crate::Result<Swept> {
    let (swept, _) = Sweep::new(plan, &())?.run(folder.as_ref(), settings, &())?;
    folder::conclude_redo(folder.as_ref()).map(|()| swept)
}
