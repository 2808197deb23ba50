//! What a folder holds: the plan's variants, sets and limits, and what earlier plans ran besides.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::limits::RunLimits;
use crate::lab::{DomainFacts, VariantFacts, is_default};
use crate::words::quote;
use crate::{digest, values};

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
    /// By a variant's name, the [editions](super::editions) whose rows stand under it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub editions: BTreeMap<String, BTreeSet<u32>>,
    /// The names, such as `V@1`, of old rows that go once their replacements have proved the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub undecided: BTreeSet<String>,
}

/// What earlier plans ran and this one does not ask for. Its rows stay in the folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LeftOut {
    pub variants: Vec<String>,
    /// Among them any planned set that once had more instances.
    pub sets: Vec<SetDesign>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SetDesign {
    pub name: String,
    pub boards: u64,
    pub identity: String,
    /// Each is there only if the set has its own.
    pub variants: Option<Vec<String>>,
    pub node_limit: Option<String>,
    pub time_limit: Option<String>,
}

impl SetDesign {
    pub fn runs(&self, variant: &str) -> bool {
        self.variants.as_ref().is_none_or(|own| own.iter().any(|name| name == variant))
    }

    /// Those of its runs that start now.
    pub fn limits(&self, planned: RunLimits) -> RunLimits {
        RunLimits {
            nodes: self.node_limit.as_ref().map_or(planned.nodes, |nodes| nodes.parse().ok()),
            time: self.time_limit.as_ref().map_or(planned.time, |time| values::duration(time).ok()),
            ..planned
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FrogDesign {
    /// The first fields of its rows.
    pub puzzle: String,
    pub paths: String,
}

impl Design {
    pub fn facts(&self, variant: &str) -> VariantFacts {
        self.facts.get(variant).cloned().unwrap_or_else(|| VariantFacts::of_format_1(variant, 1))
    }

    pub fn boards(&self) -> u64 {
        self.sets.iter().map(|set| set.boards).sum()
    }

    pub fn runs(&self) -> u64 {
        self.sets.iter().map(|set| self.runs_in(set)).sum()
    }

    pub fn runs_in(&self, set: &SetDesign) -> u64 {
        set.boards * set.variants.as_ref().unwrap_or(&self.variants).len() as u64
    }

    pub fn repeats(&self) -> usize {
        self.repeat.unwrap_or(1)
    }

    /// Those of the runs that start now, unless their set has its own.
    pub fn limits(&self) -> RunLimits {
        let (nodes, time) = (self.node_limit.parse().ok(), values::duration(&self.time_limit).ok());
        RunLimits { nodes, time, memory: self.memory }
    }

    pub fn all_variants(&self) -> impl Iterator<Item = &String> {
        self.variants.iter().chain(&self.left_out.variants)
    }

    pub fn has_variant(&self, name: &str) -> bool {
        self.all_variants().any(|known| known == name)
    }

    pub fn all_sets(&self) -> impl Iterator<Item = &SetDesign> {
        self.sets.iter().chain(&self.left_out.sets)
    }

    /// A name for the folder that only the choice of work decides.
    pub fn content_name(mut self) -> String {
        let domain = DomainFacts { name: self.domain.name, ..DomainFacts::default() };
        self = Self { baseline: None, domain, facts: BTreeMap::new(), labels: BTreeMap::new(), ..self };
        format!("sweep-{}", &digest::sha256(toml::to_string(&self).unwrap_or_default())[..10])
    }

    /// Takes over, as left out, the variants and instances of the folder's `old` design that this one lacks.
    pub fn inherit(mut self, old: &Self) -> Self {
        let planned = HashSet::<_>::from_iter(self.variants.clone());
        for variant in old.all_variants().filter(|&variant| !planned.contains(variant)) {
            self.left_out.variants.push(variant.clone());
            self.facts.insert(variant.clone(), old.facts(variant));
        }
        let (planned, stored) = (most_boards(self.sets.iter()), most_boards(old.all_sets()));
        let is_left_out = |set: &&SetDesign| {
            set.boards == stored[&*set.name] && planned.get(&*set.name).is_none_or(|&now| now < set.boards)
        };
        self.left_out.sets = old.all_sets().filter(is_left_out).cloned().collect();
        Self { editions: old.editions.clone(), undecided: old.undecided.clone(), ..self }
    }

    /// Why the instances of `self` cannot stand in one folder with those of `next`.
    pub fn conflicts_with(&self, next: &Self) -> Vec<String> {
        let mut conflicts = Vec::new();
        let mut compare = |what: &dyn Fn() -> String, old: &str, new: &str| {
            if old != new {
                conflicts.push(format!("{} was {old}, and is now {new}", what()));
            }
        };
        compare(&|| "the domain".into(), &self.domain.name, &next.domain.name);
        let identities = HashMap::<_, _>::from_iter(next.all_sets().map(|set| (&set.name, &set.identity)));
        for old in self.all_sets() {
            let new = identities.get(&old.name).copied().unwrap_or(&old.identity);
            compare(&|| format!("set {}", quote(&old.name)), &old.identity, new);
        }
        let paths = HashMap::<_, _>::from_iter(next.frogs.iter().map(|frog| (&frog.puzzle, &*frog.paths)));
        for old in &self.frogs {
            let new = paths.get(&old.puzzle).copied().unwrap_or("missing");
            compare(&|| format!("`paths` of frog puzzle {}", old.puzzle), &old.paths, new);
        }
        conflicts
    }
}

/// By the names of these sets.
pub(super) fn most_boards<'a>(sets: impl Iterator<Item = &'a SetDesign>) -> HashMap<&'a str, u64> {
    let mut most: HashMap<&str, u64> = HashMap::new();
    for set in sets {
        let boards = most.entry(&set.name).or_default();
        *boards = set.boards.max(*boards);
    }
    most
}
