//! A sweep's folder on disk: who may write to it, and how its shards come together.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::design::Design;
use super::journal::Journal;
use super::manifest::Manifest;
use super::results::Results;
use super::values::Shard;
use crate::error::{AtPath, refuse};
use crate::{Error, Result, text};

const PLAN: &str = "plan.toml";
const SHARDS: &str = "shards";
/// Held by whoever writes rows to a folder, and shared by the shards below it.
const WORK_LOCK: &str = "work.lock";
/// Held for a moment by each shard, while it checks or writes the folder's manifest.
const SETUP_LOCK: &str = "setup.lock";
/// Besides the journals, what a sweep and its report write.
const OUTPUTS: [&str; 5] = [PLAN, "summary.csv", "comparison.csv", "report.html", "plots"];

/// A locked folder. The system lifts the locks however the process ends.
pub(super) struct Folder {
    pub path: PathBuf,
    pub manifest: Manifest,
    _locks: Vec<File>,
}

fn lock_file(folder: &Path, name: &str) -> Result<File> {
    fs::create_dir_all(folder).given(folder)?;
    let path = folder.join(name);
    File::options().create(true).truncate(false).read(true).write(true).open(&path).at(&path)
}

fn lock(folder: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> Result<File> {
    let file = lock_file(folder, WORK_LOCK)?;
    match try_lock(&file) {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => refuse!("{} is in use by another idalab process", folder.display()),
        Err(TryLockError::Error(error)) => Err(error).at(&folder.join(WORK_LOCK)),
    }
}

/// The folder's manifest for `design`, which may only add to what the folder was made for.
fn adopt(folder: &Path, design: &Design) -> Result<Manifest> {
    let mut manifest = Manifest::new(design.clone());
    if let Some(old) = Manifest::read(folder)? {
        let conflicts = old.conflicts_with(&manifest);
        if !conflicts.is_empty() {
            refuse!(
                "{} holds a different sweep; choose another --out\n  {}",
                folder.display(),
                conflicts.join("\n  ")
            );
        }
        if old.design == *design {
            return Ok(old);
        }
        // Damaged rows would stop the sweep later, with the old manifest gone.
        Journal::BOTH.into_iter().try_for_each(|journal| journal.scan(folder, &old.design).map(drop))?;
        manifest.sittings = old.sittings;
    } else {
        let journals = Journal::BOTH.into_iter().flat_map(Journal::files).map(|(name, _)| name);
        if let Some(name) = journals.chain(OUTPUTS).find(|name| folder.join(name).exists()) {
            refuse!(
                "{} has a `{name}` but no manifest, so it is no sweep's folder; choose another --out",
                folder.display()
            );
        }
    }
    Ok(manifest)
}

impl Folder {
    /// Creates or reopens the folder, or a shard's own folder inside it.
    pub fn open(root: &Path, design: &Design, plan: &str, shard: Option<Shard>) -> Result<Self> {
        let mut locks =
            vec![lock(root, if shard.is_some() { File::try_lock_shared } else { File::try_lock })?];
        let setup = lock_file(root, SETUP_LOCK)?;
        setup.lock().at(root)?;
        let whole = adopt(root, design)?;
        let (mut path, mut manifest) = (root.to_owned(), whole.clone());
        if let Some(shard) = shard {
            path = root.join(SHARDS).join(format!("{}-of-{}", shard.index, shard.count));
            locks.push(lock(&path, File::try_lock)?);
            manifest = adopt(&path, design)?;
            manifest.write(&path)?;
        }
        whole.write(root)?;
        text::replace(&root.join(PLAN), plan.as_bytes())?;
        Ok(Self { path, manifest, _locks: locks })
    }

    /// The shards' folders in order. A foreign one is an error.
    fn shards(&mut self) -> Result<Vec<(Shard, PathBuf)>> {
        let (parent, mut shards) = (self.path.join(SHARDS), Vec::new());
        if !parent.exists() {
            return Ok(shards);
        }
        for entry in parent.read_dir().at(&parent)? {
            let entry = entry.at(&parent)?;
            let shard = entry.file_name().to_string_lossy().replace("-of-", "/").parse::<Shard>();
            shards.extend(shard.map(|shard| (shard, entry.path())));
        }
        shards.sort();
        let mut foreign = Vec::new();
        for (shard, path) in &shards {
            let manifest = Manifest::read(path)?;
            let conflicts = match &manifest {
                Some(manifest) => manifest.conflicts_with(&self.manifest),
                None => Vec::from_iter(path.join("runs.csv").exists().then(|| "it has no manifest".into())),
            };
            if !conflicts.is_empty() {
                foreign.push(format!(
                    "shard {shard} in {} is foreign: {}",
                    path.display(),
                    conflicts.join("; ")
                ));
            }
            for sitting in manifest.into_iter().flat_map(|manifest| manifest.sittings) {
                if !self.manifest.sittings.contains(&sitting) {
                    self.manifest.sittings.push(sitting);
                }
            }
        }
        if foreign.is_empty() { Ok(shards) } else { refuse!("{}", foreign.join("\n")) }
    }

    /// Repairs and sorts the rows, takes in those of any shards, and returns the places of the
    /// runs and of the frog puzzles that are done.
    pub fn consolidate(&mut self) -> Result<[Vec<u64>; 2]> {
        let shards = self.shards()?.into_iter().map(|(_, path)| path);
        let folders: Vec<PathBuf> = std::iter::once(self.path.clone()).chain(shards).collect();
        let design = &self.manifest.design;
        let done =
            [Journal::Runs.consolidate(&folders, design)?, Journal::Frogs.consolidate(&folders, design)?];
        self.manifest.finished = done[0].len() as u64 == design.runs() && done[1].len() == design.frogs.len();
        self.manifest.write(&self.path)?;
        Ok(done)
    }
}

/// Joins a folder's shards, and returns those that have work left.
pub(crate) fn merge(root: &Path) -> Result<Vec<Shard>> {
    if Manifest::read(root)?.is_none() || !root.join(SHARDS).exists() {
        refuse!("{} has no shards to merge; `idalab sweep --shard I/N` makes them", root.display());
    }
    let locks = vec![lock(root, File::try_lock)?];
    let manifest = Manifest::read(root)?.ok_or_else(|| Error::Input("the manifest has gone".into()))?;
    let mut folder = Folder { path: root.to_owned(), manifest, _locks: locks };
    let [runs, frogs] = folder.consolidate()?;
    Results::read(root)?.check_agreement()?;

    // A trial run may have left a shard of another split.
    let shards = folder.shards()?;
    let commonest = shards.chunk_by(|a, b| a.0.count == b.0.count).max_by_key(|split| split.len());
    let count = commonest.map_or(1, |split| split[0].0.count);
    let design = &folder.manifest.design;
    let runs_left =
        (0..design.runs()).filter(|place| runs.binary_search(place).is_err()).map(design.shard_of(count));
    let frogs_left = (0..design.frogs.len() as u64).filter(|place| frogs.binary_search(place).is_err());
    let mut missing = std::collections::BTreeSet::new();
    missing.extend(runs_left.chain(frogs_left.map(|place| Shard { count, index: place % count })));
    Ok(missing.into_iter().collect())
}
