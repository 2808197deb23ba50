//! Joins the shards of a sweep.

use std::collections::BTreeSet;
use std::path::Path;

use super::files::SHARDS;
use super::folder::{Folder, shards_in};
use super::format_1::InstanceHashes;
use super::manifest::Manifest;
use super::redo;
use super::results::Results;
use super::shard::Shard;
use crate::Result;
use crate::error::refuse;

pub(crate) struct Merged {
    pub results: Results,
    /// The shards that have work left.
    pub unfinished: BTreeSet<Shard>,
}

pub(crate) fn merge(root: &Path) -> Result<Merged> {
    if Manifest::read(root)?.is_none() || !root.join(SHARDS).exists() {
        refuse!("{} has no shards to merge; `idalab sweep --shard I/N` makes them", root.display());
    }
    redo::finish_renaming(root)?;
    let mut folder = Folder::reopen(root)?;
    let design = folder.manifest.design.clone();
    let done = folder.consolidate(&InstanceHashes::new(root, &design, &[]))?;
    let results = Results::read(root)?;
    results.check_agreement()?;

    // A trial run may have left a shard of another split.
    let shards = shards_in(root)?;
    let commonest = shards.chunk_by(|(a, _), (b, _)| a.count == b.count).max_by_key(|split| split.len());
    let (count, order) = (commonest.map_or(1, |split| split[0].0.count), design.order());
    let runs_left = order.planned().filter(|place| done.runs.binary_search(place).is_err());
    let frogs_left = (0..design.frogs.len() as u64).filter(|place| done.frogs.binary_search(place).is_err());
    let mut unfinished = BTreeSet::new();
    unfinished.extend(runs_left.map(|place| order.shard_of(place, count)));
    unfinished.extend(frogs_left.map(|place| Shard { count, index: place % count }));
    drop(folder);
    redo::conclude(root)?;
    Ok(Merged { results, unfinished })
}
