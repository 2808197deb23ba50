//! `manifest.toml`: what a folder holds, and what made it.

use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::design::Design;
use crate::error::refuse;
use crate::flood::SEARCH_VERSION;
use crate::{Error, Result, text};

pub(super) const FILE: &str = "manifest.toml";
/// The version of the folder's layout and columns.
const FORMAT_VERSION: i64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format_version: i64,
    pub search_version: u32,
    /// Whether every row is there, in plan order.
    pub finished: bool,
    pub sittings: Vec<Sitting>,
    pub design: Design,
}

/// One process that ran some of the rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sitting {
    pub program_version: String,
    pub build: String,
    pub cpu: String,
    pub threads: usize,
    pub parallel: String,
    pub shard: Option<String>,
    pub started: String,
    /// Unknown if the process was killed.
    pub seconds: Option<f64>,
}

impl Sitting {
    pub(super) fn starting(settings: &super::Settings) -> Self {
        let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
        Self {
            program_version: env!("CARGO_PKG_VERSION").into(),
            build: format!(
                "{profile}, {}-{}, {}",
                std::env::consts::ARCH,
                std::env::consts::OS,
                settings.cpu.name()
            ),
            cpu: cpu_model().unwrap_or_else(|| std::env::consts::ARCH.into()),
            threads: settings.threads,
            parallel: format!("{:?}", settings.parallel).to_lowercase(),
            shard: settings.shard.map(|shard| shard.to_string()),
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            seconds: None,
        }
    }
}

#[cfg(target_arch = "x86_64")]
fn cpu_model() -> Option<String> {
    Some(raw_cpuid::CpuId::new().get_processor_brand_string()?.as_str().trim().into())
}

#[cfg(not(target_arch = "x86_64"))]
fn cpu_model() -> Option<String> {
    None
}

impl Manifest {
    pub(super) fn new(design: Design) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            search_version: SEARCH_VERSION,
            finished: false,
            sittings: Vec::new(),
            design,
        }
    }

    /// The folder's manifest, if it has one.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FILE);
        if !path.exists() {
            return Ok(None);
        }
        let damaged =
            |error: toml::de::Error| Error::Input(format!("{} is damaged: {error}", path.display()));
        let table: toml::Table = text::read(&path, text::MAX_FILE_BYTES)?.parse().map_err(damaged)?;
        if let Some(version) = table.get("format_version").and_then(toml::Value::as_integer)
            && version != FORMAT_VERSION
        {
            refuse!(
                "{}: folder format {version} needs a newer idalab; this one reads format {FORMAT_VERSION}",
                path.display()
            );
        }
        table.try_into().map(Some).map_err(damaged)
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        let toml = toml::to_string(self).map_err(|error| Error::Input(error.to_string()))?;
        text::replace(&folder.join(FILE), toml.as_bytes())
    }

    /// Why this folder's rows cannot stand beside those of `next`.
    pub(super) fn conflicts_with(&self, next: &Self) -> Vec<String> {
        let mut conflicts = self.design.conflicts_with(&next.design);
        if self.search_version != next.search_version {
            conflicts.push(format!(
                "the search version was {}, and is now {}",
                self.search_version, next.search_version
            ));
        }
        conflicts
    }
}
