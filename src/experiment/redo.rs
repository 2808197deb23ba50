//! Keeps a variant's rows under the name `V@1`, so that `V` can be run afresh.
//!
//! The manifest notes the new name first, with the rows marked as not yet renamed. Until that mark is
//! gone no new row of `V` is written, so renaming can be cut off anywhere and begun again. The note
//! itself stays until the sweep has finished, so that the same command does not retire the new rows too.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::shards_in;
use super::lock::Lock;
use super::manifest::Manifest;
use super::runs_journal::LAYOUT;
use crate::Result;

/// What a manifest notes of a redo that is under way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Redo {
    /// The variants that are being run afresh, each with the name of its old rows.
    pub begun: BTreeMap<String, String>,
    /// Those of them whose old rows may still have the old name.
    pub unrenamed: Vec<String>,
}

/// Retires those of `variants` that the folder has, and returns each with the name of its old rows.
/// One whose redo has begun is left alone, unless it `has_changed` again since.
pub(super) fn begin(
    root: &Path,
    variants: &[String],
    has_changed: &[String],
) -> Result<Vec<(String, String)>> {
    // Of several shards that start together, the first does this and the others wait.
    let _setup_lock = Lock::for_setup(root)?;
    let Some(mut manifest) = Manifest::read(root)? else { return Ok(Vec::new()) };
    let mut retired = Vec::new();
    for variant in variants {
        let is_stored = manifest.design.all_variants().any(|stored| stored == variant);
        if is_stored && (!manifest.redo.begun.contains_key(variant) || has_changed.contains(variant)) {
            let name = manifest.design.next_retired_name(variant);
            manifest.design.retire(variant, &name);
            manifest.redo.begun.insert(variant.clone(), name.clone());
            manifest.redo.unrenamed.push(variant.clone());
            retired.push((variant.clone(), name));
        }
    }
    if !retired.is_empty() {
        let _work_lock = Lock::exclusive(root)?;
        manifest.finished = false;
        manifest.write(root)?;
        rename(root, manifest)?;
    }
    Ok(retired)
}

/// Completes a renaming that was cut off, if there is one.
pub(super) fn finish_renaming(root: &Path) -> Result<()> {
    let unfinished =
        || Manifest::read(root).map(|read| read.filter(|manifest| !manifest.redo.unrenamed.is_empty()));
    if unfinished()?.is_none() {
        return Ok(());
    }
    let _setup_lock = Lock::for_setup(root)?;
    unfinished()?
        .map_or(Ok(()), |manifest| Lock::exclusive(root).and_then(|_work_lock| rename(root, manifest)))
}

fn rename(root: &Path, mut manifest: Manifest) -> Result<()> {
    let (mut names, unrenamed) = (manifest.redo.begun.clone(), std::mem::take(&mut manifest.redo.unrenamed));
    names.retain(|variant, _| unrenamed.contains(variant));
    LAYOUT.replace_values(root, "variant", &names)?;
    for (_, shard) in shards_in(root)? {
        LAYOUT.replace_values(&shard, "variant", &names)?;
        if let Some(mut own) = Manifest::read(&shard)? {
            names.iter().for_each(|(old, new)| own.design.retire(old, new));
            own.write(&shard)?;
        }
    }
    manifest.write(root)
}

/// Ends the redo of a folder whose sweep has finished. Asking for the same variant then begins another.
pub(crate) fn conclude(root: &Path) -> Result<()> {
    let is_due = |manifest: &Manifest| manifest.finished && !manifest.redo.begun.is_empty();
    let concluded = || Manifest::read(root).map(|read| read.filter(is_due));
    if concluded()?.is_none() {
        return Ok(());
    }
    let _work_lock = Lock::exclusive(root)?;
    concluded()?.map_or(Ok(()), |mut manifest| {
        manifest.redo = Redo::default();
        manifest.write(root)
    })
}
