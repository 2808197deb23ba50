//! What the commands do, as typed calls: options go in, and plain results come out.
//!
//! The command line and the Python package are both written on these, so they share every check and message.
//! An option has the name of its flag. This module serves those two, and may change in any release.

mod budget;
mod caller;
mod diagnose;
mod dry_run;
mod instances;
mod planning;
mod proof_file;
mod report;
mod selection;
mod solve;
mod sweep;

pub use budget::Budget;
pub use caller::{Caller, Findings};
pub use diagnose::Labelled;
pub(crate) use instances::certificates;
pub use instances::{AnyPuzzle, InstanceOptions};
pub use planning::{PlanOptions, PlanSource};
pub use report::{Look, ReportOptions, measurements};
pub use selection::Selection;
pub(crate) use solve::instance_name;
pub use solve::{SolveOptions, Solved, Texts};
pub use sweep::SweepOptions;

pub use crate::experiment::folder::Value;
pub use crate::lab::setup::Watcher;
pub use crate::values::{boards, bytes, duration, or_none, repeats, threads, tries, whole};
