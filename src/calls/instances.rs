//! Which domain a call is about, and its instances: those of files, and those of a seed.

use std::any::Any;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use super::Caller;
use crate::error::refuse;
use crate::experiment::files::{OpenFile, open_files};
use crate::lab::{AnyLab, Certificates, Instance, Options, SetKey};
use crate::registry::DEFAULT_DOMAIN;
use crate::{Registry, Result, grid, text};

/// A sweep's boards are smaller, since weak heuristics must solve them.
const SIZE_OF_GENERATED_BOARDS: &str = "14";

#[derive(Clone, Default)]
pub struct InstanceOptions {
    pub domain: Option<String>,
    /// Values for the domain's own keys, such as `size`, `goal` or `cost`.
    pub settings: Vec<(String, String)>,
}

/// An instance of any domain.
pub struct AnyPuzzle(pub(crate) Box<dyn Instance>);

impl AnyPuzzle {
    /// The domain's own value, if that is a `P`.
    pub fn get<P: Any>(&self) -> Option<&P> {
        self.0.puzzle().downcast_ref()
    }
}

/// The checked values that a flag gives to one of a domain's set keys.
pub(super) struct Setting {
    pub key: SetKey,
    pub values: Vec<String>,
}

impl Setting {
    fn read(lab: &AnyLab, name: &str, text: &str) -> Result<Self> {
        let keys = lab.supply.set_keys();
        let Some(key) = keys.iter().find(|key| key.name == name).cloned() else {
            let known = Vec::from_iter(keys.iter().map(|key| key.name.as_str())).join(", ");
            refuse!("--{name}: the domain {} has no such option; it has {known}", lab.name());
        };
        let read = |text: &str| lab.supply.setting(name, text);
        let values = if key.is_list { grid::list(text, read) } else { read(text).map(|value| vec![value]) };
        Ok(Self { key, values: values.map_err(|error| error.within(format!("--{name}")))? })
    }

    /// For a command that takes one value of each.
    fn into_options(settings: Vec<Self>) -> Result<Options> {
        settings.iter().try_fold(Options::default(), |options, Self { key, values }| match &values[..] {
            [value] => Ok(options.with(&key.name, value)),
            _ => refuse!("--{} takes one value here", key.name),
        })
    }
}

impl InstanceOptions {
    pub(crate) fn lab(&self, registry: &Registry) -> Result<Arc<AnyLab>> {
        registry
            .lab(self.domain.as_deref().unwrap_or(DEFAULT_DOMAIN))
            .map_err(|error| error.within("--domain"))
    }

    pub(super) fn settings(&self, lab: &AnyLab) -> Result<Vec<Setting>> {
        self.settings.iter().map(|(name, text)| Setting::read(lab, name, text)).collect()
    }

    pub(super) fn for_files(&self, lab: &AnyLab) -> Result<Options> {
        // Beside files, a sweep takes a size for random boards too. So the size of those in files has another key.
        let has_shape = lab.supply.set_keys().iter().any(|key| key.name == "shape");
        let read = |(name, text): &(String, String)| {
            Setting::read(lab, if has_shape && name == "size" { "shape" } else { name }, text)
        };
        let settings = self.settings.iter().map(read).collect::<Result<Vec<_>>>()?;
        if let Some(setting) = settings.iter().find(|setting| !setting.key.scope.has_files()) {
            refuse!("--{} is for random instances; these files give their own", setting.key.name);
        }
        Setting::into_options(settings)
    }

    /// With a size, if the domain has any.
    pub(crate) fn for_seeds(&self, lab: &AnyLab) -> Result<Options> {
        let size = if lab.name() == DEFAULT_DOMAIN {
            Some(SIZE_OF_GENERATED_BOARDS.into())
        } else {
            lab.about().default_size
        };
        let usual = size.map(|size| Setting::read(lab, "size", &size)).transpose()?;
        Setting::into_options(usual.into_iter().chain(self.settings(lab)?).collect())
    }
}

impl Caller<'_> {
    /// Reads and checks files and folders of instances, and notes what they held.
    pub(crate) fn open(
        self,
        lab: &AnyLab,
        paths: &[PathBuf],
        options: &InstanceOptions,
    ) -> Result<Vec<OpenFile>> {
        let (options, mut files) = (options.for_files(lab)?, Vec::new());
        for path in paths {
            files.extend(open_files(lab, path, &options)?);
        }
        self.note_files(&files);
        Ok(files)
    }

    pub(super) fn note_files(self, files: &[OpenFile]) {
        files
            .iter()
            .for_each(|file| self.watcher.note(&format!("{}: {}", text::name_of(&file.path), file.content)));
    }

    /// The random instances with these numbers, as a sweep with this seed has them.
    pub fn generate(
        self,
        options: &InstanceOptions,
        seed: u64,
        numbers: RangeInclusive<u64>,
    ) -> Result<impl Iterator<Item = Result<AnyPuzzle>> + use<>> {
        let lab = options.lab(self.registry)?;
        let kind = lab.supply.random(&options.for_seeds(&lab)?, seed)?;
        if let Some(most) = kind.most.filter(|most| most < numbers.end()) {
            refuse!("this domain has only {most} instance of each size");
        }
        Ok(numbers.map(move |number| (kind.make)(number).map(AnyPuzzle)))
    }
}

/// What `--proof` needs of a domain.
pub(crate) fn certificates(lab: &AnyLab) -> Result<&dyn Certificates> {
    match lab.supply.certificates() {
        Some(certificates) => Ok(certificates),
        None => refuse!("--proof is for Flood-It; the domain {} has no certificates", lab.name()),
    }
}
