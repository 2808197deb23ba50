//! The hashes of instances, which the rows of format 1 lack.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::folder::Design;
use super::folder::names::PLAN;
use super::folder::rows::as_text;
use super::plan::Source;
use super::plan_file::read_sets;
use super::sets::InstanceSet;
use crate::lab::{DomainFacts, short_hash};
use crate::{Registry, text};

/// Format 1 stored no hash of each instance, so they are made again from the sets, when first asked for.
pub(crate) struct InstanceHashes<'a> {
    design: &'a Design,
    /// The sets of the sweep in hand.
    open_sets: &'a [InstanceSet],
    /// Names any others.
    stored_plan: PathBuf,
    /// By a set's name as the CSV files spell it.
    hashes: OnceCell<HashMap<String, Vec<String>>>,
}

impl<'a> InstanceHashes<'a> {
    pub fn new(folder: &Path, design: &'a Design, open_sets: &'a [InstanceSet]) -> Self {
        Self { design, open_sets, stored_plan: folder.join(PLAN), hashes: OnceCell::new() }
    }

    /// Nothing, if the set's file has gone or changed.
    pub fn get(&self, set: &str, number: u64) -> Option<&str> {
        let hashes = self.hashes.get_or_init(|| self.make_all()).get(&*as_text(set))?;
        hashes.get(number.checked_sub(1)? as usize).map(String::as_str)
    }

    fn stored_sets(&self) -> Option<Vec<InstanceSet>> {
        let lab = Registry::default().lab(&DomainFacts::default().name).ok()?;
        let mut groups = read_sets(&self.stored_plan, &lab).ok()?;
        groups.retain(|group| !matches!(&group.source, Source::Files(paths) if paths.iter().any(|path| text::is_standard_input(path))));
        Some(
            groups
                .chunks(1)
                .flat_map(|group| InstanceSet::open_all(&lab, group, Vec::new()))
                .flatten()
                .collect(),
        )
    }

    fn make_all(&self) -> HashMap<String, Vec<String>> {
        let stored_sets = self.stored_sets().unwrap_or_default();
        let by_identity = HashMap::<_, _>::from_iter(
            stored_sets.iter().chain(self.open_sets).map(|set| ((set.design().identity, set.count), set)),
        );
        let hashes_of = |set: &InstanceSet| {
            set.instances(|_| true).flatten().map(|(_, instance)| short_hash(&*instance)).collect()
        };
        let known = self
            .design
            .all_sets()
            .filter_map(|set| Some((set, by_identity.get(&(set.identity.clone(), set.boards))?)));
        known.map(|(design, set)| (as_text(&design.name).into(), hashes_of(set))).collect()
    }
}
