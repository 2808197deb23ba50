//! What a sweep does about stored rows of variants that may have changed, before it opens its folder.

use std::path::Path;

use super::design::{Design, RETIRED_MARK};
use super::manifest::Manifest;
use super::recheck::Recheck;
use super::redo;
use super::sweep::Sweep;
use crate::Result;
use crate::error::refuse;
use crate::lab::Bench;
use crate::words::quote;

impl Sweep {
    /// Retires the rows of the variants in `redo`, and refuses the folder if any other has changed.
    /// A refusal leaves it as it was.
    pub(super) fn meet_stored_rows(&self, root: &Path, redo: &[String], bench: Bench) -> Result<()> {
        redo::finish_renaming(root)?;
        let manifest = Manifest::read(root)?;
        let old = manifest.as_ref().map(|manifest| &manifest.design);
        let redo = redo.iter().map(|typed| self.spelling_to_redo(typed, old)).collect::<Result<Vec<_>>>()?;
        let Some(Manifest { design: old, redo: under_way, .. }) = &manifest else { return Ok(()) };

        let mut kept = old.clone();
        redo.iter().for_each(|variant| kept.retire(variant, &old.next_retired_name(variant)));
        kept.conflicts_with(&self.design.clone().inherit(&kept)).check(root)?;
        // The new rows of a redo that was cut off are checked like any others.
        let recheck = |is_wanted: &dyn Fn(&String) -> bool| {
            let variants = self.plan.variants.iter().filter(|variant| is_wanted(&variant.spelling)).collect();
            Recheck { old, sets: &self.sets, variants, bench }.run(root)
        };
        recheck(&|variant| !redo.contains(variant))?.check(root)?;
        if redo.is_empty() {
            return Ok(());
        }
        let mut changed =
            recheck(&|variant| redo.contains(variant) && under_way.begun.contains_key(variant))?
                .changed_variants;
        changed.extend(old.conflicts_with(&self.design.clone().inherit(old)).changed_variants);
        for variant in redo.iter().filter(|it| under_way.begun.contains_key(*it) && !changed.contains(it)) {
            bench.watcher.note(&format!(
                "This finishes the earlier redo of {variant}, and keeps its rows. If {variant} has changed since that began, give --redo once more afterwards."
            ));
        }
        for (variant, name) in redo::begin(root, &redo, &changed)? {
            bench.watcher.note(&format!(
                "The old rows of {variant} are now {name}; `idalab report --variants` compares the two."
            ));
        }
        Ok(())
    }

    /// The spelling of a variant that is in the plan or in the folder.
    fn spelling_to_redo(&self, typed: &str, old: Option<&Design>) -> Result<String> {
        let is_stored =
            |spelling: &String| old.is_some_and(|old| old.all_variants().any(|stored| stored == spelling));
        let spelling = typed.trim().to_lowercase();
        if is_stored(&spelling) && !spelling.contains(RETIRED_MARK) {
            return Ok(spelling);
        }
        let variant = self.plan.variant(typed).map_err(|error| error.within("--redo"))?;
        // `best` may mean what it did when the folder was begun.
        let spelling = if variant.is_best { self.design.domain.best.clone() } else { variant.spelling };
        if !is_stored(&spelling) && !self.design.variants.contains(&spelling) {
            refuse!("--redo: {} is neither in the plan nor in the folder", quote(typed));
        }
        Ok(spelling)
    }
}
