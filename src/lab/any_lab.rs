//! A domain with its types erased, which is all that experiments see of it.

use std::any::TypeId;
use std::fmt;
use std::sync::Arc;

use super::{
    Bench, Certificates, DomainFacts, Instance, InstanceFile, Instances, Options, Parts, RandomKind, Replays,
    SetKey, Variant,
};
use crate::Result;

/// A domain, for people and for plans.
#[derive(Clone, Debug)]
pub(crate) struct DomainInfo {
    pub facts: DomainFacts,
    pub description: String,
    /// The built-in plan, as TOML.
    pub plan: String,
    /// The size of a random instance, where none is asked for.
    pub default_size: Option<String>,
}

/// Where a domain's instances come from, and what else only it can do.
pub(crate) trait Supply: Send + Sync {
    /// Its `best` is yet to be spelled.
    fn info(&self, parts: &Parts) -> DomainInfo;

    /// The keys that it adds to a plan's `[[sets]]`.
    fn set_keys(&self) -> Vec<SetKey>;

    /// Checks the value of one of its set keys, and returns it in one spelling.
    fn setting(&self, key: &str, text: &str) -> Result<String>;

    /// The random instances of a seed. `options` has a size.
    fn random(&self, options: &Options, seed: u64) -> Result<RandomKind>;

    /// Checks every instance of a file's text.
    fn read(&self, text: String, options: &Options) -> Result<Box<dyn InstanceFile>>;

    /// Plays a file of solutions on the instances that they are for.
    fn replay_all(&self, solutions: &str, instances: &Instances) -> Replays;

    fn certificates(&self) -> Option<&dyn Certificates> {
        None
    }
}

#[derive(Clone)]
pub(crate) struct AnyLab {
    pub parts: Parts,
    pub supply: Arc<dyn Supply>,
    /// The type of its instances.
    pub subject: TypeId,
}

impl AnyLab {
    pub fn name(&self) -> &str {
        &self.parts.domain.name
    }

    pub fn about(&self) -> DomainInfo {
        let mut info = self.supply.info(&self.parts);
        if let Ok(best) = self.variant("best") {
            info.facts.best = best.spelling;
        }
        info
    }

    pub fn variant(&self, text: &str) -> Result<Variant> {
        self.parts.variant(text)
    }

    /// The same domain, in which `best` stands for another variant.
    pub fn with_best(&self, best: String) -> Self {
        Self { parts: Parts { best, ..self.parts.clone() }, ..self.clone() }
    }

    /// Reads a variant, with `best` as it suits one instance.
    pub fn variant_for(&self, text: &str, instance: &dyn Instance, memory: u64) -> Result<Variant> {
        match instance.best_variants(memory).and_then(|variants| variants.into_iter().next()) {
            Some(best) => self.with_best(best).variant(text),
            None => self.variant(text),
        }
    }

    pub fn best_for(&self, instance: &dyn Instance, bench: Bench) -> Result<Variant> {
        self.variant_for("best", instance, bench.limits.memory)
    }
}

impl fmt::Debug for AnyLab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
