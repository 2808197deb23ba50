//! What decides a sweep's rows, and the order in which they stand.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::shard::Shard;
use crate::error::refuse;
use crate::lab::{DomainFacts, VariantFacts, is_default};
use crate::words::{quote, split_outside_brackets};
use crate::{Result, digest, values};

/// A plan with its sets opened, in a form that needs no instance file and no registry to read.
///
/// A folder's default name is a hash of this as TOML. So the fields of format 1 keep their order, and
/// each later one is left out while it has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Design {
    pub name: Option<String>,
    pub variants: Vec<String>,
    pub baseline: Option<String>,
    /// As a plan would spell them, or `none`.
    pub node_limit: String,
    pub time_limit: String,
    pub memory: u64,
    /// The fingerprint of each custom heuristic.
    #[serde(default, skip_serializing_if = "is_default")]
    pub custom: BTreeMap<String, String>,
    pub sets: Vec<SetDesign>,
    pub frogs: Vec<FrogDesign>,
    /// How often each run is timed, if more than once.
    pub repeat: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub domain: DomainFacts,
    #[serde(default, skip_serializing_if = "is_default")]
    pub facts: BTreeMap<String, VariantFacts>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_out: LeftOut,
    /// What reports call variants and sets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub labels: BTreeMap<String, String>,
}

/// What earlier plans ran and this one does not ask for. Its rows stay in the folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LeftOut {
    pub variants: Vec<String>,
    pub sets: Vec<SetDesign>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SetDesign {
    pub name: String,
    pub boards: u64,
    pub identity: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FrogDesign {
    /// The first fields of its rows.
    pub puzzle: String,
    pub paths: String,
}

/// Numbers the runs in plan order: by set, then by instance, then by variant. What is left out comes
/// after what is planned, among the sets and among the variants.
#[derive(Clone, Copy)]
pub(super) struct Order {
    planned_instances: u64,
    planned_variants: u64,
    all_variants: u64,
    /// Whether an instance's runs are timed against each other, and so belong on one machine.
    keeps_instances_whole: bool,
}

impl Order {
    /// A run's place, from its instance's place among those of all sets.
    pub fn place(self, instance: u64, variant: usize) -> u64 {
        instance * self.all_variants + variant as u64
    }

    pub fn instance(self, place: u64) -> u64 {
        place / self.all_variants
    }

    pub fn variant(self, place: u64) -> usize {
        (place % self.all_variants) as usize
    }

    pub fn is_planned(self, place: u64) -> bool {
        self.instance(place) < self.planned_instances && (self.variant(place) as u64) < self.planned_variants
    }

    pub fn planned(self) -> impl Iterator<Item = u64> {
        let variants = 0..self.planned_variants as usize;
        (0..self.planned_instances)
            .flat_map(move |instance| variants.clone().map(move |variant| self.place(instance, variant)))
    }

    /// Deals the runs out variant by variant, so that every shard has a like share of each variant and each set.
    pub fn shard_of(self, place: u64, count: u64) -> Shard {
        let variant = if self.keeps_instances_whole { 0 } else { self.variant(place) as u64 };
        Shard { count, index: (variant * self.planned_instances + self.instance(place)) % count }
    }
}

impl Design {
    pub fn facts(&self, variant: &str) -> VariantFacts {
        self.facts.get(variant).cloned().unwrap_or_else(|| VariantFacts::of_format_1(variant, 1))
    }

    pub fn boards(&self) -> u64 {
        self.sets.iter().map(|set| set.boards).sum()
    }

    pub fn runs(&self) -> u64 {
        self.boards() * self.variants.len() as u64
    }

    pub fn nodes(&self) -> Option<u64> {
        self.node_limit.parse().ok()
    }

    pub fn repeats(&self) -> usize {
        self.repeat.unwrap_or(1)
    }

    /// Its limits in words.
    pub fn limits(&self) -> String {
        format!("node limit {}, time limit {}, {} bytes", self.node_limit, self.time_limit, self.memory)
    }

    pub fn time(&self) -> Option<Duration> {
        values::duration(&self.time_limit).ok()
    }

    pub(super) fn all_variants(&self) -> impl Iterator<Item = &String> {
        self.variants.iter().chain(&self.left_out.variants)
    }

    pub(super) fn all_sets(&self) -> impl Iterator<Item = &SetDesign> {
        self.sets.iter().chain(&self.left_out.sets)
    }

    pub(super) fn order(&self) -> Order {
        Order {
            planned_instances: self.boards(),
            planned_variants: self.variants.len() as u64,
            all_variants: self.all_variants().count().max(1) as u64,
            keeps_instances_whole: self.repeat.is_some()
                || self.variants.iter().any(|name| name.contains("+threads=")),
        }
    }

    /// A name for the folder that only the choice of work decides.
    pub(super) fn content_name(mut self) -> String {
        let domain = DomainFacts { name: self.domain.name, ..DomainFacts::default() };
        self = Self { baseline: None, domain, facts: BTreeMap::new(), labels: BTreeMap::new(), ..self };
        format!("sweep-{}", &digest::sha256(&toml::to_string(&self).unwrap_or_default())[..10])
    }

    /// Takes over, as left out, the variants and sets of the folder's `old` design that this one lacks.
    pub(super) fn inherit(mut self, old: &Self) -> Self {
        let planned = HashSet::<_>::from_iter(self.variants.clone());
        for variant in old.all_variants().filter(|&variant| !planned.contains(variant)) {
            self.left_out.variants.push(variant.clone());
            self.facts.insert(variant.clone(), old.facts(variant));
        }
        let planned = HashSet::<_>::from_iter(self.sets.iter().map(|set| set.name.clone()));
        self.left_out.sets.extend(old.all_sets().filter(|set| !planned.contains(&set.name)).cloned());
        for (variant, facts) in &mut self.facts {
            facts.files.extend(old.facts(variant).files.into_iter().filter(|(_, hash)| hash.is_empty()));
        }
        for (name, fingerprint) in &old.custom {
            if !self.variants.iter().any(|variant| names(variant, name)) {
                self.custom.insert(name.clone(), fingerprint.clone());
            }
        }
        self
    }

    /// Why rows made for `self` could not be rows of `next`. Nothing, if `next` only adds, leaves out or
    /// raises limits.
    pub(super) fn conflicts_with(&self, next: &Self) -> Conflicts {
        let mut conflicts = Conflicts::default();
        conflicts.compare("the domain", &self.domain.name, &next.domain.name);
        if next.repeats() < self.repeats() {
            conflicts.compare("`repeat`, which can only rise,", self.repeats(), next.repeats());
        }
        if next.nodes().unwrap_or(u64::MAX) < self.nodes().unwrap_or(u64::MAX) {
            conflicts.compare("the node limit, which can only rise,", &self.node_limit, &next.node_limit);
        }
        if next.time().unwrap_or(Duration::MAX) < self.time().unwrap_or(Duration::MAX) {
            conflicts.compare("the time limit, which can only rise,", &self.time_limit, &next.time_limit);
        }
        if next.memory < self.memory {
            conflicts.compare("the memory in bytes, which can only rise,", self.memory, next.memory);
        }
        self.compare_variants(next, &mut conflicts);
        self.compare_instances(next, &mut conflicts);
        conflicts
    }

    fn compare_variants(&self, next: &Self, conflicts: &mut Conflicts) {
        let kept = HashSet::<_>::from_iter(next.all_variants());
        for variant in self.all_variants() {
            if !kept.contains(variant) {
                conflicts.compare(&format!("variant `{variant}`"), "in the plan", "missing");
                continue;
            }
            let changes = self.changes_to(variant, next);
            if !changes.is_empty() {
                conflicts.causes.extend(changes);
                conflicts.changed_variants.push(variant.clone());
            }
        }
    }

    /// What the two designs record of a variant's code, where it differs.
    pub(super) fn changes_to(&self, variant: &str, next: &Self) -> Vec<String> {
        let (old, new, mut changes) = (self.facts(variant), next.facts(variant), Conflicts::default());
        changes.compare(
            &format!("the search version of `{variant}`"),
            old.search_version,
            new.search_version,
        );
        changes.compare(&format!("`exact` of `{variant}`"), old.exact, new.exact);
        changes.compare(&format!("`inadmissible` of `{variant}`"), old.inadmissible, new.inadmissible);
        for part in BTreeSet::from_iter(old.versions.keys().chain(new.versions.keys())) {
            let [old, new] =
                [&old, &new].map(|facts| facts.versions.get(part).map_or("not stated", String::as_str));
            changes.compare(&format!("the version of `{part}` in `{variant}`"), old, new);
        }
        for (word, old) in old.files.iter().filter(|(_, hash)| !hash.is_empty()) {
            let new = new.files.get(word).filter(|hash| !hash.is_empty()).unwrap_or(old);
            changes.compare(&format!("the hash of the file {} of `{variant}`", quote(word)), old, new);
        }
        for name in BTreeSet::from_iter(self.custom.keys().chain(next.custom.keys())) {
            let [old, new] =
                [self, next].map(|design| design.custom.get(name).map_or("none", String::as_str));
            if names(variant, name) {
                changes.compare(&format!("the fingerprint of `{name}` in `{variant}`"), old, new);
            }
        }
        changes.causes
    }

    /// The name under which a variant's rows would be kept if it were run afresh: `V@1`, then `V@2`.
    pub(super) fn next_retired_name(&self, variant: &str) -> String {
        let mut names = (1..).map(|number| format!("{variant}{RETIRED_MARK}{number}"));
        names.find(|name| self.all_variants().all(|known| known != name)).expect("the numbers are endless")
    }

    /// Leaves a variant out under another name, so that its own is free for new rows.
    pub(super) fn retire(&mut self, variant: &str, retired_name: &str) {
        if self.all_variants().all(|known| known != variant) {
            return;
        }
        let facts = VariantFacts { retired_under: Some(self.limits()), ..self.facts(variant) };
        self.facts.remove(variant);
        self.facts.insert(retired_name.into(), facts);
        self.variants.retain(|known| known != variant);
        self.left_out.variants.retain(|known| known != variant);
        self.left_out.variants.push(retired_name.into());
        self.baseline.take_if(|baseline| baseline == variant);
        let variants = Vec::from_iter(self.all_variants().cloned());
        self.custom.retain(|name, _| variants.iter().any(|variant| names(variant, name)));
    }

    fn compare_instances(&self, next: &Self, conflicts: &mut Conflicts) {
        let sets = HashMap::<_, _>::from_iter(next.all_sets().map(|set| (&set.name, set)));
        for old in self.all_sets() {
            let (what, new) = (format!("set {}", quote(&old.name)), sets.get(&old.name));
            conflicts.compare(&what, old.identity.as_str(), new.map_or("missing", |new| &new.identity));
            if let Some(new) = new.filter(|new| new.boards < old.boards) {
                conflicts.compare(
                    &what,
                    format!("{} {}s", old.boards, self.domain.noun),
                    new.boards.to_string(),
                );
            }
        }
        let paths =
            HashMap::<_, _>::from_iter(next.frogs.iter().map(|frog| (&frog.puzzle, frog.paths.as_str())));
        for old in &self.frogs {
            let new = paths.get(&old.puzzle).copied().unwrap_or("missing");
            conflicts.compare(&format!("`paths` of frog puzzle {}", old.puzzle), old.paths.as_str(), new);
        }
    }
}

/// Stands between a variant and the number of its old rows.
pub(crate) const RETIRED_MARK: char = '@';

/// Whether a variant's spelling names this heuristic, alone or within `max(…)`. Old rows name none.
fn names(variant: &str, heuristic: &str) -> bool {
    let first = split_outside_brackets(variant, '+').next().unwrap_or_default();
    let list = first.strip_prefix("max(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(first);
    !variant.contains(RETIRED_MARK) && split_outside_brackets(list, ',').any(|name| name == heuristic)
}

/// Why stored rows cannot stand beside new ones.
#[derive(Default)]
pub(super) struct Conflicts {
    pub causes: Vec<String>,
    /// The variants that are no longer what made their rows.
    pub changed_variants: Vec<String>,
}

impl Conflicts {
    fn compare<T: PartialEq + std::fmt::Display>(&mut self, what: &str, old: T, new: T) {
        if old != new {
            self.causes.push(format!("{what} was {old}, and is now {new}"));
        }
    }

    /// Refuses the folder if there are any.
    pub fn check(&self, folder: &Path) -> Result<()> {
        let (folder, causes) = (folder.display(), self.causes.join("\n  "));
        match &self.changed_variants[..] {
            [] if causes.is_empty() => Ok(()),
            [] => refuse!("{folder} holds a different sweep; choose another --out\n  {causes}"),
            changed @ [first, ..] => refuse!(
                "{folder} holds rows of another version\n  {causes}\nAdd --redo '{}' to run afresh and keep the old rows, as {first}{RETIRED_MARK}1 and so on. Or choose another --out.",
                changed.join(",")
            ),
        }
    }
}
