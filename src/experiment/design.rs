//! What decides a sweep's rows, and the order in which they stand.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Plan;
use super::sets::BoardSet;
use super::values::Shard;
use crate::frogs::rows::puzzle_fields;
use crate::lab::{DomainFacts, VariantFacts};
use crate::words::quote;

/// A plan with its sets opened, in a form that needs no board file and no registry to read.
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
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    custom: BTreeMap<String, String>,
    pub sets: Vec<SetDesign>,
    pub frogs: Vec<FrogDesign>,
    #[serde(skip)]
    pub domain: DomainFacts,
    #[serde(skip)]
    facts: BTreeMap<String, VariantFacts>,
    #[serde(skip)]
    pub left_out: LeftOut,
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

impl Design {
    pub fn new(plan: &Plan, sets: &[BoardSet]) -> Self {
        let set = |set: &BoardSet| SetDesign {
            name: set.name.clone(),
            boards: set.count,
            identity: set.identity.clone(),
        };
        let frogs = plan
            .frogs
            .iter()
            .map(|job| FrogDesign { puzzle: puzzle_fields(&job.puzzle), paths: job.paths.to_string() });
        let heuristics = plan.variants.iter().map(|variant| &variant.heuristic);
        Self {
            name: plan.name.clone(),
            variants: plan.variants.iter().map(ToString::to_string).collect(),
            baseline: plan.baseline.as_ref().map(ToString::to_string),
            node_limit: plan.limits.nodes.map_or("none".into(), |nodes| nodes.to_string()),
            time_limit: plan
                .limits
                .time
                .map_or("none".into(), |time| humantime::format_duration(time).to_string()),
            memory: plan.limits.memory,
            custom: heuristics
                .filter_map(|known| Some((known.name().into(), known.fingerprint()?)))
                .collect(),
            sets: sets.iter().map(set).collect(),
            frogs: frogs.collect(),
            domain: DomainFacts::default(),
            facts: BTreeMap::new(),
            left_out: LeftOut::default(),
        }
    }

    pub fn facts(&self, variant: &str) -> VariantFacts {
        self.facts.get(variant).cloned().unwrap_or_else(|| VariantFacts::of_format_1(variant, 1))
    }

    pub fn boards(&self) -> u64 {
        self.sets.iter().map(|set| set.boards).sum()
    }

    pub fn runs(&self) -> u64 {
        self.boards() * self.variants.len() as u64
    }

    /// A run's place in plan order, from its board's place among the boards of all sets.
    pub fn place(&self, board: u64, variant: usize) -> u64 {
        board * self.variants.len() as u64 + variant as u64
    }

    /// Deals the runs out variant by variant, so that every shard has a like share of each
    /// variant and each set.
    pub fn shard_of(&self, count: u64) -> impl Fn(u64) -> Shard + Copy + use<> {
        let (boards, variants) = (self.boards(), self.variants.len() as u64);
        move |place| Shard { count, index: (place % variants * boards + place / variants) % count }
    }

    /// Why rows made for `self` would not be rows of `next`. Nothing, if `next` only adds.
    pub fn conflicts_with(&self, next: &Self) -> Vec<String> {
        let mut conflicts = Vec::new();
        let mut compare = |what: &str, old: &str, new: &str| {
            if old != new {
                conflicts.push(format!("{what} was {old}, and is now {new}"));
            }
        };
        compare("the node limit", &self.node_limit, &next.node_limit);
        compare("the time limit", &self.time_limit, &next.time_limit);
        compare("the memory in bytes", &self.memory.to_string(), &next.memory.to_string());
        for variant in self.variants.iter().filter(|variant| !next.variants.contains(variant)) {
            compare(&format!("variant `{variant}`"), "in the plan", "missing");
        }
        for (name, old) in &self.custom {
            next.custom
                .get(name)
                .inspect(|new| compare(&format!("the fingerprint of heuristic `{name}`"), old, new));
        }
        for old in &self.sets {
            let (what, new) =
                (format!("set {}", quote(&old.name)), next.sets.iter().find(|new| new.name == old.name));
            compare(&what, &old.identity, new.map_or("missing", |new| &new.identity));
            if let Some(new) = new.filter(|new| new.boards < old.boards) {
                compare(&what, &format!("{} boards", old.boards), &new.boards.to_string());
            }
        }
        for old in &self.frogs {
            let new = next.frogs.iter().find(|new| new.puzzle == old.puzzle);
            compare(
                &format!("`paths` of frog puzzle {}", old.puzzle),
                &old.paths,
                new.map_or("missing", |new| &new.paths),
            );
        }
        conflicts
    }
}
