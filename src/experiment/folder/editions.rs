//! Keeps apart the rows that different code has made under one name.
//!
//! Each state of a variant's code is an *edition*, numbered from 1. When `V` runs afresh, its old rows are
//! named `V@1` and `V` gets a new edition. If they prove the same as the new rows, the two editions are
//! joined under `V` again. A shard's manifest says which editions its own rows are of, so no shard has to
//! be rewritten or stopped for any of this.

use std::collections::{BTreeMap, BTreeSet};

use super::design::Design;
use super::rows::RunRow;
pub(crate) use crate::lab::RETIRED_MARK;
use crate::lab::RunStatus;

/// The `V` of `V@1`, or of `V`.
pub(crate) fn variant_of(name: &str) -> &str {
    name.split_once(RETIRED_MARK).map_or(name, |(variant, _)| variant)
}

fn number_of(name: &str) -> Option<u32> {
    name.split_once(RETIRED_MARK)?.1.parse().ok()
}

impl Design {
    fn names_of<'a>(&'a self, variant: &'a str) -> impl Iterator<Item = &'a String> {
        self.all_variants().filter(move |name| variant_of(name) == variant)
    }

    /// The number that the next old rows of a variant get.
    pub(super) fn next_number(&self, variant: &str) -> u32 {
        1 + self.names_of(variant).filter_map(|name| number_of(name)).max().unwrap_or(0)
    }

    /// Until any have been joined, `V@1` is edition 1, and `V` is the one after the last such.
    pub(super) fn editions_of(&self, name: &str) -> BTreeSet<u32> {
        let implied = || [number_of(name).unwrap_or_else(|| self.next_number(name))].into();
        self.editions.get(name).cloned().unwrap_or_else(implied)
    }

    /// What this design calls the rows that `other` calls `name`.
    pub(super) fn name_for<'a>(&'a self, name: &'a str, other: &Self) -> Option<&'a String> {
        let editions = other.editions_of(name);
        self.names_of(variant_of(name)).find(|ours| !self.editions_of(ours).is_disjoint(&editions))
    }

    fn next_edition(&self, variant: &str) -> u32 {
        1 + self.names_of(variant).flat_map(|name| self.editions_of(name)).max().unwrap_or(0)
    }

    /// Leaves a variant's rows out under the name that it returns, and frees its own for new ones.
    pub(super) fn retire(&mut self, variant: &str, old: &Self) -> String {
        let name = format!("{variant}{RETIRED_MARK}{}", self.next_number(variant));
        let (editions, next) = (self.editions_of(variant), self.next_edition(variant));
        self.editions.extend([(name.clone(), editions), (variant.into(), [next].into())]);
        self.facts.insert(name.clone(), old.facts(variant));
        self.left_out.variants.retain(|known| known != variant);
        self.left_out.variants.push(name.clone());
        name
    }

    /// Begins a new edition whose rows stand beside the old ones.
    pub(super) fn renew(&mut self, variant: &str) {
        let mut editions = self.editions_of(variant);
        editions.insert(self.next_edition(variant));
        self.editions.insert(variant.into(), editions);
    }

    /// Puts old rows back under their variant's name.
    pub(super) fn rejoin(&mut self, name: &str) {
        let editions = &self.editions_of(name) | &self.editions_of(variant_of(name));
        self.editions.insert(variant_of(name).into(), editions);
        self.left_out.variants.retain(|known| known != name);
        self.editions.remove(name);
        self.facts.remove(name);
        self.undecided.remove(name);
    }
}

/// How old rows compare with those that were run afresh, from the best case to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Same,
    /// None differs, but some have no replacement that got as far.
    Unreplaced,
    Differs,
}

/// Compares the undecided rows of a design with their replacements.
pub(super) struct Comparison {
    /// By the name of the old rows.
    pub likeness: BTreeMap<String, Likeness>,
    /// The rows of the instance in hand, and its place.
    rows: Vec<RunRow>,
    instance: u64,
}

impl Comparison {
    pub fn new(design: &Design) -> Self {
        let undecided = design.undecided.iter().filter(|name| design.has_variant(variant_of(name)));
        let likeness = undecided.map(|name| (name.clone(), Likeness::Same)).collect();
        Self { likeness, rows: Vec::new(), instance: 0 }
    }

    /// The rows of one instance must follow each other.
    pub fn add(&mut self, instance: u64, run: RunRow) {
        if instance != self.instance {
            self.end_instance();
        }
        self.instance = instance;
        self.rows.push(run);
    }

    pub fn end_instance(&mut self) {
        for old in &self.rows {
            let Some(likeness) = self.likeness.get_mut(&old.variant) else { continue };
            let found = match self.rows.iter().find(|new| new.variant == variant_of(&old.variant)) {
                Some(new) if difference(old, new).is_some() => Likeness::Differs,
                Some(new) if !has_got_further(old, new) => Likeness::Same,
                _ => Likeness::Unreplaced,
            };
            *likeness = found.max(*likeness);
        }
        self.rows.clear();
    }
}

fn has_got_further(old: &RunRow, new: &RunRow) -> bool {
    new.status.is_stopped() && !old.status.is_stopped()
        || new.status == RunStatus::NodeLimit && old.expanded > new.expanded
}

/// Why one search cannot have made both rows of an instance, whatever their limits were.
pub(crate) fn difference(old: &RunRow, new: &RunRow) -> Option<&'static str> {
    let ends_too_soon = |ended: &RunRow, stopped: &RunRow| {
        let next = u64::from(stopped.status == RunStatus::NodeLimit);
        ended.expanded.zip(stopped.expanded).is_some_and(|(all, so_far)| all < so_far.saturating_add(next))
    };
    // A run that was stopped between two iterations has no last one.
    let is_within_iteration = |run: &RunRow| run.expanded_before_last < run.expanded;
    let have_other_counts = match (old.status.is_stopped(), new.status.is_stopped()) {
        (false, false) => (old.expanded, old.generated) != (new.expanded, new.generated),
        (false, true) => ends_too_soon(old, new),
        (true, false) => ends_too_soon(new, old),
        (true, true) => {
            [old.status, new.status] == [RunStatus::NodeLimit; 2]
                && old.expanded == new.expanded
                && old.iterations != new.iterations
        }
    } || old.iterations == new.iterations
        && [old, new].into_iter().all(is_within_iteration)
        && old.expanded_before_last != new.expanded_before_last;
    let have_ended = !old.status.is_stopped() && !new.status.is_stopped();
    let answer = |run: &RunRow| (run.moves.clone(), run.status == RunStatus::Failed);
    let differences = [
        (!old.instance.is_empty() && old.instance != new.instance, "another instance"),
        (old.root_h != new.root_h, "another estimate of the start"),
        (have_other_counts, "other node counts"),
        (have_ended && answer(old) != answer(new), "another answer"),
    ];
    differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
}
