//! The options that choose a domain and describe its instances.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::console;
use crate::error::refuse;
use crate::experiment::files::{OpenFile, open_files};
use crate::lab::{AnyLab, Certificates, Instance, Options, SetKey};
use crate::registry::DEFAULT_DOMAIN;
use crate::words::quote;
use crate::{Registry, Result, text, values};

#[derive(Args)]
#[command(next_help_heading = "Instance options")]
pub(super) struct DomainOptions {
    /// The puzzle: flood, tiles, pancakes or frogs [default: the plan's, or else flood]
    #[arg(long, value_name = "D")]
    pub domain: Option<String>,
    /// For tiles: blank-first, as in 0 1 2 …; blank-last; snail; a position; or next, where each start in a
    /// file is followed by its goal [default: blank-first]
    #[arg(long, value_name = "GOAL")]
    goal: Option<String>,
    /// For tiles: name a move by its tile, or by the way that the blank goes, as U, L, D or R [default: tile]
    #[arg(long, value_name = "tile|blank")]
    moves: Option<String>,
    /// An option of the domain, such as cost=heavy for tiles; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    option: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Instance options")]
pub(super) struct InstanceOptions {
    #[command(flatten)]
    pub domain: DomainOptions,
    /// For flood: hdu, compact, grid, sized, origin or tatham [default: told from the content]
    #[arg(long, value_name = "F")]
    format: Option<String>,
    /// For flood: where it starts, as corner, center or ROW,COL from 0 [default: the file's own, or else corner]
    #[arg(long, value_name = "CELL")]
    origin: Option<String>,
}

/// The checked values that a flag gives to one of a domain's set keys.
pub(super) struct Setting {
    pub key: SetKey,
    pub values: Vec<String>,
}

impl Setting {
    pub fn read(lab: &AnyLab, name: &str, text: &str) -> Result<Self> {
        let about = lab.about();
        let Some(key) = about.set_keys.iter().find(|key| key.name == name).cloned() else {
            let known = Vec::from_iter(about.set_keys.iter().map(|key| key.name.as_str())).join(", ");
            refuse!("--{name}: the domain {} has no such option; it has {known}", about.facts.name);
        };
        let read = |text: &str| lab.supply.setting(name, text);
        let values = if key.is_list { values::list(text, read) } else { read(text).map(|value| vec![value]) };
        Ok(Self { key, values: values.map_err(|error| error.within(format!("--{name}")))? })
    }

    /// For a command that takes one value of each.
    pub fn into_options(settings: Vec<Self>) -> Result<Options> {
        settings.iter().try_fold(Options::default(), |options, Self { key, values }| match &values[..] {
            [value] => Ok(options.with(&key.name, value)),
            _ => refuse!("--{} takes one value here", key.name),
        })
    }
}

/// The settings of those flags that were given.
pub(super) fn given(lab: &AnyLab, flags: &[(&str, &Option<String>)]) -> Result<Vec<Setting>> {
    flags.iter().filter_map(|(name, text)| Some(Setting::read(lab, name, text.as_ref()?))).collect()
}

impl DomainOptions {
    pub fn lab(&self, registry: &Registry) -> Result<Arc<AnyLab>> {
        registry
            .lab(self.domain.as_deref().unwrap_or(DEFAULT_DOMAIN))
            .map_err(|error| error.within("--domain"))
    }

    pub fn settings(&self, lab: &AnyLab) -> Result<Vec<Setting>> {
        let mut settings = given(lab, &[("goal", &self.goal), ("moves", &self.moves)])?;
        for option in &self.option {
            let Some((name, text)) = option.split_once('=') else {
                refuse!("--option takes KEY=VALUE, not {}", quote(option))
            };
            settings.push(Setting::read(lab, name.trim(), text)?);
        }
        Ok(settings)
    }
}

impl InstanceOptions {
    pub fn settings(&self, lab: &AnyLab) -> Result<Vec<Setting>> {
        let mut settings = given(lab, &[("format", &self.format), ("origin", &self.origin)])?;
        settings.extend(self.domain.settings(lab)?);
        Ok(settings)
    }
}

/// Files of instances, and how to read them.
#[derive(Args)]
#[command(next_help_heading = "Instance options")]
pub(super) struct FileOptions {
    #[command(flatten)]
    pub instances: InstanceOptions,
    /// For tiles: the size of every line that does not give its own, such as 3x4 [default: a square]
    #[arg(long, value_name = "SIZE")]
    size: Option<String>,
}

impl FileOptions {
    /// Reads and checks files and folders of instances, and notes what they held.
    pub fn open(&self, lab: &AnyLab, paths: &[PathBuf]) -> Result<Vec<OpenFile>> {
        let mut settings = self.instances.settings(lab)?;
        settings.extend(given(lab, &[("size", &self.size)])?);
        if let Some(setting) = settings.iter().find(|setting| !setting.key.scope.has_files()) {
            refuse!("--{} is for random instances; these files give their own", setting.key.name);
        }
        let (options, mut files) = (Setting::into_options(settings)?, Vec::new());
        for path in paths {
            files.extend(open_files(lab, path, &options)?);
        }
        note_files(&files);
        Ok(files)
    }
}

pub(super) fn note_files(files: &[OpenFile]) {
    files.iter().for_each(|file| console::note(format!("{}: {}", text::name_of(&file.path), file.content)));
}

/// An instance as results name it. Its file matters only among others.
pub(super) fn instance_name(noun: &str, path: &Path, number: u64, file_count: usize) -> String {
    if file_count > 1 {
        format!("{}, {noun} {number}", text::name_of(path))
    } else {
        format!("{noun} {number}")
    }
}

/// The instances of all files, each after its name.
pub(super) fn named_instances<'a>(
    noun: &'a str,
    files: &'a [OpenFile],
) -> impl Iterator<Item = (String, Box<dyn Instance>)> + Send + 'a {
    files.iter().flat_map(move |file| {
        let names = (1..).map(move |number| instance_name(noun, &file.path, number, files.len()));
        names.zip(file.content.instances())
    })
}

/// What `--proof` needs of a domain.
pub(super) fn certificates(lab: &AnyLab) -> Result<&dyn Certificates> {
    match lab.supply.certificates() {
        Some(certificates) => Ok(certificates),
        None => refuse!("--proof is for Flood-It; the domain {} has no certificates", lab.name()),
    }
}
