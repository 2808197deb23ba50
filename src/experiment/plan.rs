//! What a sweep is asked to do.

use std::path::{Path, PathBuf};

use super::plan_file;
use super::values::Size;
use crate::Result;
use crate::flood::formats::{Format, Origin};
use crate::flood::{Registry, Variant};
use crate::frogs::Puzzle;
use crate::search::Limits;
use crate::text;

const BUILT_IN: &str = include_str!("../../data/plans/default.toml");
const MAX_PLAN_BYTES: u64 = 1 << 20;

/// Board sets, variants, limits and frog puzzles. `docs/experiments.md` describes its TOML.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub(crate) name: Option<String>,
    pub(crate) groups: Vec<SetGroup>,
    pub(crate) variants: Vec<Variant>,
    pub(crate) baseline: Option<Variant>,
    pub(crate) limits: Limits,
    pub(crate) frogs: Vec<FrogJob>,
}

/// One `[[sets]]` table, which may stand for several sets.
#[derive(Clone, Debug)]
pub(crate) struct SetGroup {
    pub name: Option<String>,
    pub source: Source,
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// A set for each size and colour count.
    Random(RandomBoards),
    /// A set for each file or folder.
    Files { paths: Vec<PathBuf>, format: Option<Format> },
}

#[derive(Clone, Debug)]
pub(crate) struct RandomBoards {
    pub sizes: Vec<Size>,
    pub colors: Vec<usize>,
    pub boards: u64,
    pub seed: u64,
}

impl Default for RandomBoards {
    fn default() -> Self {
        Self { sizes: vec![Size(8, 8)], colors: vec![6], boards: 20, seed: 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FrogJob {
    pub puzzle: Puzzle,
    /// The most solutions to list.
    pub paths: u64,
}

impl Plan {
    /// Reads a plan from TOML. Its board files are relative to the working directory.
    ///
    /// # Errors
    /// For a bad key or value, with its line and the nearest valid name.
    pub fn parse(toml: &str, registry: &Registry) -> Result<Self> {
        plan_file::parse(toml, Path::new(""), registry)
    }

    /// Reads a plan's file. Its board files are relative to it.
    ///
    /// # Errors
    /// As for [`Plan::parse`], or if the file cannot be read.
    pub fn read(path: impl AsRef<Path>, registry: &Registry) -> Result<Self> {
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(Path::new(""));
        plan_file::parse(&text::read(path, MAX_PLAN_BYTES)?, folder, registry)
            .map_err(|error| error.within(text::name_of(path)))
    }

    pub(crate) fn built_in(registry: &Registry) -> Result<Self> {
        Self::parse(BUILT_IN, registry)
    }
}
