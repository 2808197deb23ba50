//! A domain with its types erased, which is all that experiments see of it.

use std::any::TypeId;
use std::fmt;
use std::sync::Arc;

use super::recipe::check_length;
use super::{
    Bench, Certificates, DomainFacts, Instance, InstanceFile, Instances, Options, Parts, RandomKind, Replays,
    SetKey, Variant,
};
use crate::Result;
use crate::error::refuse;
use crate::search::Parameter;
use crate::words::{quote, split_outside_brackets};

const MOST_THREADS: usize = 1024;

/// A domain, for people and for plans.
#[derive(Clone, Debug)]
pub(crate) struct DomainInfo {
    pub facts: DomainFacts,
    pub description: String,
    /// The built-in plan, as TOML.
    pub plan: String,
    /// What `sweep` runs in its place if no flag changes the work.
    pub first_run: Option<&'static str>,
    /// The size of a random instance, where none is asked for.
    pub default_size: Option<String>,
    /// What `best` stood for in earlier releases, oldest first.
    pub former_bests: Vec<String>,
    pub set_keys: Vec<SetKey>,
}

/// Where a domain's instances come from, and what else only it can do.
pub(crate) trait Supply: Send + Sync {
    /// Its `best` is yet to be spelled.
    fn info(&self, parts: &Parts) -> DomainInfo;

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
        &self.parts.domain
    }

    pub fn about(&self) -> DomainInfo {
        let mut info = self.supply.info(&self.parts);
        if let Ok(best) = self.parts.recipe("best") {
            info.facts.best = best.spelling;
        }
        info
    }

    /// Reads a variant, which may end in `+threads=N`.
    pub fn variant(&self, text: &str) -> Result<Variant> {
        check_length(text)?;
        let text = text.to_lowercase();
        let (mut others, mut threads) = (Vec::new(), None);
        for word in split_outside_brackets(&text, '+') {
            match Parameter::split(word) {
                ("threads", Some(count)) => match (count.parse(), threads) {
                    (Ok(count @ 1..=MOST_THREADS), None) => threads = Some(count),
                    _ => refuse!("{}: +threads takes one number from 1 to {MOST_THREADS}", quote(&text)),
                },
                _ => others.push(word),
            }
        }
        let mut variant = self.unrefereed(&others.join("+"))?;
        let recipe = variant.recipe().clone();
        variant.is_doubted = recipe.is_doubted() && self.unrefereed("best")?.spelling != variant.spelling;
        variant.typed_with_best = (others.first() == Some(&"best")).then(|| text.clone());
        variant.is_best = others == ["best"] && threads.is_none();
        if let Some(count) = threads {
            if count > 1 && !recipe.algorithm.part.about.splits_iterations {
                let name = &recipe.algorithm.spelling;
                refuse!("{}: +{name} runs on one thread, so it cannot go with +threads", quote(&text));
            }
            variant.spelling += &format!("+threads={count}");
            variant.threads = threads;
        }
        Ok(variant)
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

    fn unrefereed(&self, text: &str) -> Result<Variant> {
        let recipe = self.parts.recipe(text)?;
        Ok(Variant::new(recipe.spelling.clone(), recipe.facts(), Arc::new(recipe)))
    }
}

impl fmt::Debug for AnyLab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
