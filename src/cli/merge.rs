//! `idalab merge`.

use std::path::PathBuf;

use clap::Args;

use super::progress::Progress;
use super::{Exit, report};
use crate::experiment::folder::conclude_redo;
use crate::experiment::merge;
use crate::report::Options;
use crate::search::Threads;
use crate::{Error, Registry, Result};

/// Join the shards of a sweep, and write its report
#[derive(Args)]
#[command(after_help = "Example:\n  idalab merge reports/ablation")]
pub(super) struct Merge {
    /// The folder that the shards wrote to
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Merge {
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        let merged = merge(&self.folder, &Progress::default())?;
        let missing = Vec::from_iter(merged.unfinished.iter().map(ToString::to_string));
        if !missing.is_empty() {
            return Err(Error::Check(format!(
                "{}: missing or unfinished shards: {}\nThe finished rows are merged. Run those shards, and merge again.",
                self.folder.display(),
                missing.join(", ")
            )));
        }
        let report = report::write(merged.results, Options::default(), registry, Threads::available())?;
        conclude_redo(&self.folder).and_then(|()| report::print(&report))
    }
}
