//! Sweeps: a plan goes in, and a folder of CSV comes out that can be resumed and extended.

mod design;
mod fields;
mod folder;
mod journal;
mod manifest;
pub(crate) mod plan;
mod plan_file;
pub(crate) mod results;
pub(crate) mod rows;
pub(crate) mod sets;
pub(crate) mod sheet;
mod sweep;
pub(crate) mod values;

use std::path::Path;

pub(crate) use folder::merge;
pub(crate) use manifest::Manifest;
pub use plan::Plan;
pub use sweep::{Settings, Swept};
pub(crate) use sweep::{Sweep, Watcher};

/// Runs what `folder` still lacks of `plan`, and leaves its rows in plan order.
/// [`report`](crate::report::report) then adds the statistics and the plots.
///
/// # Errors
/// If a board file is bad, the folder holds a different sweep or is in use, the disk fails, or
/// exact variants disagree on a length.
pub fn sweep(plan: &Plan, folder: impl AsRef<Path>, settings: &Settings) -> crate::Result<Swept> {
    Sweep::new(plan)?.run(folder.as_ref(), settings, &())
}
