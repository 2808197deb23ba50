//! `manifest.toml`: what a folder holds, and what made it.

use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::design::Design;
use super::files::MANIFEST;
use super::redo::Redo;
use super::settings::Settings;
use crate::error::refuse;
use crate::lab::{VariantFacts, is_default};
use crate::{Error, Result, text};

/// The version of the folder's layout and columns.
const FORMAT_VERSION: i64 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format_version: i64,
    /// Format 1 had one for all its variants.
    #[serde(skip_serializing)]
    search_version: Option<u32>,
    /// Whether every row is there, in plan order.
    pub finished: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub redo: Redo,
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
    pub(super) fn starting(settings: &Settings) -> Self {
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
            search_version: None,
            finished: false,
            redo: Redo::default(),
            sittings: Vec::new(),
            design,
        }
    }

    /// The folder's manifest, if it has one.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(MANIFEST);
        if !path.exists() {
            return Ok(None);
        }
        let damaged =
            |error: toml::de::Error| Error::Input(format!("{} is damaged: {error}", path.display()));
        let table: toml::Table = text::read_own(&path, text::MAX_FILE_BYTES)?.parse().map_err(damaged)?;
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

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        let toml = toml::to_string(self).map_err(|error| Error::Input(error.to_string()))?;
        text::replace(&folder.join(MANIFEST), toml.as_bytes())
    }
}
