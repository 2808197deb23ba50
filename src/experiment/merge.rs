//! Joins the shards of a sweep.

use std::collections::BTreeSet;
use std::path::Path;

use super::folder::names::SHARDS;
use super::folder::{Claim, Manifest, Shard};
use super::format_1::InstanceHashes;
use super::results::Results;
use crate::Result;
use crate::error::refuse;
use crate::lab::Watcher;

pub(crate) struct Merged {
    pub results: Results,
    /// The shards that have work left.
    pub unfinished: BTreeSet<Shard>,
}

pub(crate) fn merge(root: &Path, watcher: &dyn Watcher) -> Result<Merged> {
    let Some(Manifest { design, .. }) = Manifest::read(root)?.filter(|_| root.join(SHARDS).exists()) else {
        refuse!("{} has no shards to merge; `idalab sweep --shard I/N` makes them", root.display());
    };
    let hashes = InstanceHashes::new(root, &design, &[]);
    let hash_of = |set: &str, number| hashes.get(set, number).map(String::from);
    let (_locked, unfinished) = Claim::new(root, None)?.merge(&hash_of, watcher)?;
    let results = Results::read(root)?;
    results.check_agreement()?;
    Ok(Merged { results, unfinished })
}
