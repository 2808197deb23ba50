//! `manifest.toml`: what a folder holds, and what made it.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::commit;
use super::design::Design;
use super::names::MANIFEST;
use super::shard::Shard;
use crate::bits::Cpu;
use crate::error::refuse;
use crate::lab::{VariantFacts, is_default};
use crate::search::Parallel;
use crate::{Error, Result, text};

/// The version of the folder's layout and columns.
const FORMAT_VERSION: i64 = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(super) format_version: i64,
    /// Format 1 had one for all its variants.
    #[serde(skip_serializing)]
    pub(super) search_version: Option<u32>,
    /// Whether every run has a row, in plan order.
    pub finished: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub redo: Redo,
    pub sittings: Vec<Sitting>,
    pub design: Design,
}

/// The variants whose `--redo` has not ended with a report. The same command goes on with them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Redo {
    /// Each with the name of its old rows.
    pub begun: BTreeMap<String, String>,
    /// In format 3, those whose old rows may still have the old name.
    #[serde(default, skip_serializing)]
    pub unrenamed: Vec<String>,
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
    pub fn starting(threads: usize, parallel: Parallel, shard: Option<Shard>, cpu: Cpu) -> Self {
        let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
        Self {
            program_version: env!("CARGO_PKG_VERSION").into(),
            build: format!("{profile}, {}-{}, {}", std::env::consts::ARCH, std::env::consts::OS, cpu.name()),
            cpu: cpu_model().unwrap_or_else(|| std::env::consts::ARCH.into()),
            threads,
            parallel: format!("{:?}", parallel).to_lowercase(),
            shard: shard.map(|shard| shard.to_string()),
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
            search_version: None,
            finished: false,
            redo: Redo::default(),
            sittings: Vec::new(),
            design,
        }
    }

    /// The next manifest of its folder.
    pub(super) fn succeeded_by(&self, design: Design) -> Self {
        let redo = Redo { begun: self.redo.begun.clone(), ..Redo::default() };
        Self { redo, sittings: self.sittings.clone(), ..Self::new(design) }
    }

    pub(super) fn is_of_older_format(&self) -> bool {
        self.format_version < FORMAT_VERSION
    }

    /// The folder's manifest, if it has one. It agrees with the folder's rows.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        commit::finish(folder)?;
        let path = folder.join(MANIFEST);
        if !path.exists() {
            return Ok(None);
        }
        let damaged =
            |error: toml::de::Error| Error::Input(format!("{} is damaged: {error}", path.display()));
        let table: toml::Table = text::read(&path, text::MAX_FILE_BYTES)?.parse().map_err(damaged)?;
        if let Some(version) = table.get("format_version").and_then(toml::Value::as_integer)
            && !(1..=FORMAT_VERSION).contains(&version)
        {
            refuse!(
                "{}: folder format {version} needs a newer idalab; this one reads up to format {FORMAT_VERSION}",
                path.display()
            );
        }
        let mut manifest: Self = table.try_into().map_err(damaged)?;
        if let Some(version) = manifest.search_version {
            let facts = |variant: &String| (variant.clone(), VariantFacts::of_format_1(variant, version));
            manifest.design.facts = manifest.design.variants.iter().map(facts).collect();
        }
        Ok(Some(manifest))
    }

    pub(super) fn to_toml(&self) -> Result<String> {
        toml::to_string(self).map_err(|error| Error::Input(error.to_string()))
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        text::replace(&folder.join(MANIFEST), self.to_toml()?.as_bytes())
    }
}
