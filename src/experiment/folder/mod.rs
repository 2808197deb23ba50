//! A sweep's folder: the one owner of the rows on disk.
//!
//! Each row says which limits it ran under, and the manifest says which [edition](editions) of a variant made it.
//! So whether a row is out of date follows from the row and the plan alone, and no row is dropped in
//! advance. A sweep [claims](Claim) a folder, opens it for its plan, and [appends](writer) what is due. Opening,
//! sorting, merging, renaming and upgrading are all one step: [gather](sources) the best row of each run, and
//! [commit] the files together.

mod columns;
mod commit;
mod design;
mod editions;
mod journal;
mod keeper;
mod layouts;
mod limits;
mod lock;
mod manifest;
mod merit;
mod migration;
pub(crate) mod names;
mod opening;
mod order;
mod report_files;
pub(crate) mod rows;
mod shard;
pub(crate) mod sheet;
mod sources;
mod standing;
mod store;
mod typed;
mod writer;

pub use columns::Value;
pub(crate) use design::{Design, FrogDesign, SetDesign};
pub(crate) use editions::{RETIRED_MARK, difference, variant_of};
pub(crate) use journal::{Appender, Part};
pub(crate) use layouts::frog_row;
pub(crate) use limits::RunLimits;
pub(crate) use manifest::{Manifest, Sitting};
pub(crate) use migration::{Alias, aliases, limits_of};
pub(crate) use opening::{Change, Changes, Claim, Request};
pub(crate) use order::Order;
pub(crate) use report_files::ReportFiles;
pub(crate) use shard::Shard;
pub(crate) use store::{Folder, conclude_redo};
pub use typed::Rows;
pub(crate) use writer::{Journals, Writer};
