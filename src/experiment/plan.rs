//! What a sweep is asked to do.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::frogs::FrogJob;
use super::outside::Program;
use crate::Result;
use crate::digest::word_of;
use crate::lab::{AnyLab, Variant};
use crate::search::Limits;

/// A domain, sets of its instances, variants, limits and frog puzzles. `docs/experiments.md` describes
/// its TOML.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) name: Option<String>,
    pub(crate) lab: Arc<AnyLab>,
    pub(crate) groups: Vec<SetGroup>,
    pub(crate) variants: Vec<Variant>,
    pub(crate) baseline: Option<Baseline>,
    pub(crate) limits: Limits,
    /// How often each run is timed.
    pub(crate) repeat: usize,
    /// Whether the rows get sampled estimates of their nodes.
    pub(crate) estimate: bool,
    /// Whether the rows get the number of optimal solutions.
    pub(crate) count: bool,
    /// What reports call variants, by their spellings, and sets.
    pub(crate) labels: BTreeMap<String, String>,
    pub(crate) frogs: Vec<FrogJob>,
    pub(crate) solvers: Vec<Program>,
    pub(crate) may_lose: MayLose,
}

/// What comes from a built-in plan, and is left out where it does not suit the user's flags.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MayLose {
    pub sets: bool,
    pub variants: bool,
}

impl Plan {
    /// The same plan with other random instances, which no sweep under a seed that people type will meet.
    pub(crate) fn for_training(mut self) -> Self {
        for group in &mut self.groups {
            if let Source::Random { seed, .. } = &mut group.source {
                *seed = word_of(&format!("training {seed}"));
            }
        }
        self
    }

    /// Makes `variants` hold those of all sets. A set that named none keeps to those that the plan named.
    pub(super) fn gather_variants(&mut self) {
        let common = self.variants.clone();
        let mut known = HashSet::<_>::from_iter(common.clone());
        let own = self.groups.iter().flat_map(|group| group.own.variants.iter().flatten());
        self.variants.extend(own.filter(|&variant| known.insert(variant.clone())).cloned());
        if self.variants.len() > common.len() {
            self.groups
                .iter_mut()
                .for_each(|group| _ = group.own.variants.get_or_insert_with(|| common.clone()));
        }
    }

    /// Reads a variant of the plan's domain, or the name of one of its solvers.
    pub(crate) fn variant(&self, text: &str) -> Result<Variant> {
        match self.solvers.iter().find(|solver| solver.name.eq_ignore_ascii_case(text.trim())) {
            Some(solver) => Ok(solver.variant()),
            None => self.lab.variant(text),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Baseline {
    pub variant: Variant,
    /// The line or flag that named it. It is checked only once the variants are final.
    pub named_by: String,
}

/// The values of a domain's own keys, such as `size`, each in its one spelling.
pub(crate) type SetSettings = BTreeMap<String, Vec<String>>;

/// One `[[sets]]` table, which may stand for several sets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SetGroup {
    pub name: Option<String>,
    pub source: Source,
    pub settings: SetSettings,
    /// A plan's file does, and flags do not.
    pub assumes_defaults: bool,
    pub own: Own,
}

/// What a set has in place of the plan's. A limit of `Some(None)` is lifted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Own {
    pub variants: Option<Vec<Variant>>,
    pub node_limit: Option<Option<u64>>,
    pub time_limit: Option<Option<Duration>>,
}

impl Own {
    pub fn runs(&self, variant: &Variant) -> bool {
        self.variants.as_ref().is_none_or(|own| own.contains(variant))
    }

    pub fn limits(&self, planned: &Limits) -> Limits {
        let (nodes, time) =
            (self.node_limit.unwrap_or(planned.nodes), self.time_limit.unwrap_or(planned.time));
        Limits { nodes, time, ..planned.clone() }
    }

    /// Its node limit and its time limit, as a plan spells them.
    pub(super) fn spelled_limits(&self) -> [Option<String>; 2] {
        [self.node_limit.map(spell_nodes), self.time_limit.map(spell_time)]
    }
}

pub(super) fn spell_nodes(limit: Option<u64>) -> String {
    limit.map_or("none".into(), |nodes| nodes.to_string())
}

pub(super) fn spell_time(limit: Option<Duration>) -> String {
    limit.map_or("none".into(), |time| humantime::format_duration(time).to_string())
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    /// A set for each combination of the settings' values.
    Random { boards: u64, seed: u64 },
    /// A set for each file or folder.
    Files(Vec<PathBuf>),
}

impl Source {
    pub const DEFAULT_BOARDS: u64 = 20;
    pub const DEFAULT_SEED: u64 = 1;
}

impl SetGroup {
    /// One that flags have made.
    pub fn of(source: Source, settings: SetSettings) -> Self {
        Self { name: None, source, settings, assumes_defaults: false, own: Own::default() }
    }

    pub fn is_random(&self) -> bool {
        matches!(self.source, Source::Random { .. })
    }
}
