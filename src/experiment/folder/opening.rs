//! Takes a folder for a sweep or a merge, and brings it in line with the plan.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::design::Design;
use super::editions::variant_of;
use super::lock::Lock;
use super::manifest::Manifest;
use super::migration::HashOf;
use super::names::{self, PLAN, RUNS, SHARDS};
use super::order::Order;
use super::shard::Shard;
use super::sheet::Row;
use super::sources::{Source, foreign_cause, shards_in};
use super::store::{Folder, Rewriting};
use crate::error::refuse;
use crate::lab::Watcher;
use crate::{Result, disk, text};

/// What is to become of the stored rows of some variants.
#[derive(Default)]
pub(crate) struct Changes {
    /// Those that may no longer be what made their rows.
    pub found: Vec<Change>,
    /// Those to run afresh in any case.
    pub redo: Vec<String>,
    /// Those whose rows the user vouches for.
    pub keep: Vec<String>,
}

pub(crate) struct Change {
    pub variant: String,
    pub cause: String,
}

/// A plan, as a folder needs it.
pub(crate) struct Request<'a> {
    pub design: &'a Design,
    /// As TOML.
    pub plan: &'a str,
    pub changes: &'a Changes,
    pub hash_of: &'a HashOf<'a>,
    pub watcher: &'a dyn Watcher,
}

/// A sweep's folder, locked and not yet changed.
pub(crate) struct Claim {
    root: PathBuf,
    shard: Option<Shard>,
    lock: Lock,
    /// Absent for a new folder.
    pub stored: Option<Manifest>,
}

/// The manifest of a folder that no other process is changing.
fn recover(path: &Path) -> Result<Option<Manifest>> {
    let manifest = Manifest::read(path)?;
    if let (None, Some(name)) = (&manifest, names::outputs().find(|name| path.join(name).exists())) {
        refuse!(
            "{} has a `{name}` but no manifest, so it is no sweep's folder; choose another --out",
            path.display()
        );
    }
    ["", "plots", "paper"].iter().for_each(|folder| disk::remove_abandoned_drafts(&path.join(folder)));
    Ok(manifest)
}

impl Claim {
    pub fn new(root: &Path, shard: Option<Shard>) -> Result<Self> {
        let lock = if shard.is_some() { Lock::shared(root) } else { Lock::exclusive(root) }?;
        let _setup_lock = Lock::for_setup(root)?;
        Ok(Self { root: root.into(), shard, lock, stored: recover(root)? })
    }

    /// Refuses a plan for other instances.
    pub fn check_fit(&self, design: &Design) -> Result<()> {
        let conflicts = Vec::from_iter(self.stored.iter().flat_map(|old| old.design.conflicts_with(design)));
        if !conflicts.is_empty() {
            refuse!(
                "{} holds a different sweep; choose another --out\n  {}",
                self.root.display(),
                conflicts.join("\n  ")
            );
        }
        Ok(())
    }

    /// Shows `visit` the stored rows of the runs that `design` plans, with their places there. Those of the
    /// shards come too, so a run may come twice.
    pub fn visit_runs(&self, design: &Design, visit: &mut dyn FnMut(u64, &Row) -> Result<()>) -> Result<()> {
        let Some(stored) = &self.stored else { return Ok(()) };
        let design = &design.clone().inherit(&stored.design);
        let mut visit_folder = |path: &Path, manifest: &Manifest| {
            Source::both(path, manifest, None).iter().try_for_each(|source| source.visit_runs(design, visit))
        };
        visit_folder(&self.root, stored)?;
        for (_, path) in shards_in(&self.root)? {
            Manifest::read(&path)?.map_or(Ok(()), |manifest| visit_folder(&path, &manifest))?;
        }
        Ok(())
    }

    /// The folder to work in: the sweep's, or the shard's own inside it. It is nothing if another shard has
    /// changed the variants since the claim, which must then be made again.
    pub fn open(self, request: &Request) -> Result<Option<Folder>> {
        let (root, setup_lock) = (&*self.root, Lock::for_setup(&self.root)?);
        let stored = if self.shard.is_some() { recover(root)? } else { self.stored.clone() };
        let variants =
            |manifest: &Manifest| (manifest.design.facts.clone(), manifest.design.editions.clone());
        if stored.as_ref().map(variants) != self.stored.as_ref().map(variants) {
            return Ok(None);
        }
        let mut manifest = next_manifest(stored.as_ref(), request);
        // Other shards may be at work, so a shard takes in none of them.
        let shards = if self.shard.is_some() { Vec::new() } else { read_shards(root, &mut manifest)? };
        let sources = &sources_of(root, stored.as_ref(), &shards);
        let is_unchanged = stored.as_ref().is_some_and(|stored| stored.design == manifest.design);
        let rewriting = Rewriting {
            hash_of: request.hash_of,
            plan: Some(request.plan),
            outdates_report: !is_unchanged,
            ..Rewriting::of(sources)
        };
        let mut whole = match (self.shard, &stored) {
            (Some(_), Some(stored)) if is_unchanged && !stored.is_of_older_format() => {
                text::replace(&root.join(PLAN), request.plan.as_bytes())?;
                let (runs, frogs) = Default::default();
                Folder { path: root.into(), manifest: stored.clone(), runs, frogs, locks: vec![self.lock] }
            }
            _ => Folder::write(root, manifest, vec![self.lock], rewriting)?,
        };
        // The user may have stopped a sweep that was running a variant afresh, in order to vouch for it.
        let design = &whole.manifest.design;
        let last_rows =
            |variant: &String| design.left_out.variants.iter().rfind(|name| variant_of(name) == variant);
        let vouched_for = Vec::from_iter(request.changes.keep.iter().filter_map(last_rows).cloned());
        if !vouched_for.is_empty() {
            whole.decide_on_old_rows(&vouched_for, request.watcher)?;
        }
        let folder = match self.shard {
            Some(shard) => open_shard(whole, shard, request.hash_of),
            None => Ok(whole),
        };
        drop(setup_lock);
        folder.map(Some)
    }

    /// Takes in the rows of all shards. Also returns the shards that have work left.
    pub fn merge(self, hash_of: &HashOf, watcher: &dyn Watcher) -> Result<(Folder, BTreeSet<Shard>)> {
        let root = &*self.root;
        let Some(stored) = &self.stored else { refuse!("{} has no manifest", root.display()) };
        let mut manifest = stored.succeeded_by(stored.design.clone());
        let shards = read_shards(root, &mut manifest)?;
        let sources = &sources_of(root, Some(stored), &shards);
        let rewriting = Rewriting { hash_of, outdates_report: false, ..Rewriting::of(sources) };
        let mut folder = Folder::write(root, manifest, vec![self.lock], rewriting)?;
        folder.decide_on_old_rows(&[], watcher)?;

        // A trial run may have left a shard of another split.
        let (shards, design) = (shards_in(root)?, &folder.manifest.design);
        let commonest = shards.chunk_by(|(a, _), (b, _)| a.count == b.count).max_by_key(|split| split.len());
        let (count, order) = (commonest.map_or(1, |split| split[0].0.count), Order::of(design));
        let runs = order.planned().filter(|&place| folder.runs.is_due(place));
        let frogs = (0..design.frogs.len() as u64).filter(|&place| folder.frogs.is_due(place));
        let unfinished = (runs.map(|place| order.shard_of(place, count)))
            .chain(frogs.map(|place| Shard { count, index: place % count }))
            .collect();
        Ok((folder, unfinished))
    }
}

/// The manifest under the new plan, in which the variants that have changed have no rows yet.
fn next_manifest(stored: Option<&Manifest>, &Request { design, changes, watcher, .. }: &Request) -> Manifest {
    let Some(stored @ Manifest { design: old, .. }) = stored else { return Manifest::new(design.clone()) };
    let mut manifest = stored.succeeded_by(design.clone().inherit(old));
    let Manifest { design, redo, .. } = &mut manifest;
    let is_found = |variant: &String| changes.found.iter().any(|change| change.variant == *variant);
    for variant in changes.redo.iter().filter(|variant| old.has_variant(variant)) {
        if redo.begun.contains_key(variant) && !is_found(variant) {
            watcher.note(&format!("This finishes the earlier redo of {variant}."));
            continue;
        }
        let name = design.retire(variant, old);
        watcher.note(&format!(
            "The old rows of {variant} are now {name}; `idalab report --variants` compares the two."
        ));
        redo.begun.insert(variant.clone(), name);
    }
    for Change { variant, cause } in changes.found.iter().filter(|it| !changes.redo.contains(&it.variant)) {
        watcher.note(&format!("{variant} runs afresh, since {cause}. --keep vouches for its old rows."));
        let name = design.retire(variant, old);
        design.undecided.insert(name);
    }
    for variant in &changes.keep {
        if old.has_variant(variant) && old.facts(variant) != design.facts(variant) {
            design.renew(variant);
        }
    }
    manifest
}

/// A shard's folder and its manifest.
type ShardFolder = (PathBuf, Manifest);

fn sources_of<'a>(root: &Path, stored: Option<&'a Manifest>, shards: &'a [ShardFolder]) -> Vec<Source<'a>> {
    let shards = shards.iter().map(|(path, manifest)| (&**path, manifest));
    let folders = stored.map(|manifest| (root, manifest)).into_iter().chain(shards);
    folders.flat_map(|(path, manifest)| Source::both(path, manifest, None)).collect()
}

fn check_shard(shard: Shard, path: &Path, cause: Option<String>) -> Result<()> {
    cause.map_or(Ok(()), |cause| refuse!("shard {shard} in {} is foreign: {cause}", path.display()))
}

/// The shards of a folder, whose sittings `manifest` takes in.
fn read_shards(root: &Path, manifest: &mut Manifest) -> Result<Vec<ShardFolder>> {
    let mut shards = Vec::new();
    for (shard, path) in shards_in(root)? {
        let Some(own) = Manifest::read(&path)? else {
            check_shard(shard, &path, path.join(RUNS).exists().then(|| "it has no manifest".into()))?;
            continue;
        };
        check_shard(shard, &path, foreign_cause(&own.design, &manifest.design))?;
        let unknown =
            Vec::from_iter(own.sittings.iter().filter(|it| !manifest.sittings.contains(it)).cloned());
        manifest.sittings.extend(unknown);
        shards.push((path, own));
    }
    Ok(shards)
}

/// A shard starts from its own rows and from its share of those that have been merged.
fn open_shard(whole: Folder, shard: Shard, hash_of: &HashOf) -> Result<Folder> {
    let Folder { path: root, manifest: above, mut locks, .. } = whole;
    let path = root.join(SHARDS).join(format!("{}-of-{}", shard.index, shard.count));
    locks.push(Lock::exclusive(&path)?);
    let (stored, design) = (recover(&path)?, above.design.clone());
    check_shard(shard, &path, stored.as_ref().and_then(|own| foreign_cause(&own.design, &design)))?;
    let mut sources = sources_of(&path, stored.as_ref(), &[]);
    sources.extend(Source::both(&root, &above, Some(shard)));
    let manifest = match &stored {
        Some(stored) => stored.succeeded_by(design),
        None => Manifest::new(design),
    };
    Folder::write(&path, manifest, locks, Rewriting { hash_of, ..Rewriting::of(&sources) })
}
