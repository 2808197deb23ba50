//! A variant as experiments know it, and the parts of its spelling that all domains share.

use std::any::Any;
use std::sync::Arc;

use super::VariantFacts;
use crate::Result;
use crate::error::refuse;
use crate::search::Strategy;
use crate::words::{quote, split_outside_brackets};

/// Before its name, this reaches a built-in heuristic that a registered one shadows.
pub(crate) const BUILT_IN_PREFIX: &str = "builtin.";
const MOST_THREADS: usize = 1024;
/// This also bounds how deeply `max` can nest.
const LONGEST_SPELLING: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Variant {
    /// The same whatever was typed.
    pub spelling: String,
    pub facts: VariantFacts,
    /// Whether its work before the last iteration means anything.
    pub has_iterations: bool,
    /// Whether an iteration can be split among threads.
    pub can_split: bool,
    /// Whether its heuristic has something to build or to check for each size of instance.
    pub needs_preparing: bool,
    /// From `+threads=N`: exactly this many, with nothing else running.
    pub threads: Option<usize>,
    /// Whether it was typed as `best`, whose meaning may change between releases.
    pub is_best: bool,
    /// For each heuristic of the user's own, its name and a hash of its values.
    pub fingerprints: Vec<(String, String)>,
    /// If its heuristic is not known to be admissible, the variant that checks its optima.
    pub referee: Option<Arc<Self>>,
    /// What its domain needs to run it.
    engine: Arc<dyn Any + Send + Sync>,
}

impl Variant {
    /// `remembers` is whether IDA* has a table or the like.
    pub fn new(
        spelling: String,
        strategy: Strategy,
        remembers: bool,
        engine: impl Any + Send + Sync,
    ) -> Self {
        let fills_memory = remembers && strategy.is_ida_star();
        Self {
            spelling,
            facts: VariantFacts { exact: strategy.is_exact(), search_version: 1, fills_memory },
            has_iterations: strategy.has_iterations(),
            can_split: strategy.is_ida_star(),
            needs_preparing: false,
            threads: None,
            is_best: false,
            fingerprints: Vec::new(),
            referee: None,
            engine: Arc::new(engine),
        }
    }

    /// Nothing, if the variant belongs to another domain.
    pub fn engine<T: Any>(&self) -> Option<&T> {
        self.engine.downcast_ref()
    }

    /// Whether its node counts are the same on any number of threads.
    pub fn repeats_on_any_threads(&self) -> bool {
        !self.facts.fills_memory
    }
}

/// Reads a variant in any domain. `read` gets it in lower case, and without `+threads=N`.
pub(crate) fn read_variant(text: &str, read: impl Fn(&str) -> Result<Variant>) -> Result<Variant> {
    if text.len() > LONGEST_SPELLING {
        refuse!("{} is past the limit of {LONGEST_SPELLING} characters for a variant", quote(text));
    }
    let text = text.to_lowercase();
    let (mut others, mut threads) = (Vec::new(), None);
    for part in split_outside_brackets(&text, '+') {
        match part.split_once('=').filter(|(key, _)| key.trim() == "threads") {
            None => others.push(part),
            Some((_, count)) => match (count.trim().parse(), threads) {
                (Ok(count @ 1..=MOST_THREADS), None) => threads = Some(count),
                _ => refuse!("{}: +threads takes one number from 1 to {MOST_THREADS}", quote(&text)),
            },
        }
    }
    let mut variant = read(&others.join("+"))?;
    variant.is_best = others == ["best"] && threads.is_none();
    if let Some(count) = threads {
        if count > 1 && !variant.can_split {
            refuse!(
                "{}: A* and beam search run on one thread, so they cannot go with +threads",
                quote(&text)
            );
        }
        variant.spelling += &format!("+threads={count}");
        variant.threads = threads;
    }
    Ok(variant)
}

/// Refuses a name that a variant or a command line could not hold.
pub(crate) fn check_name(kind: &str, name: &str) -> Result<()> {
    let is_plain = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
    if !name.starts_with(|c: char| c.is_ascii_lowercase()) || !name.chars().all(is_plain) {
        refuse!("{} cannot name a {kind}: start with a letter, and use a-z, 0-9, - and _", quote(name));
    }
    if name == "best" {
        refuse!("the name `best` is taken");
    }
    Ok(())
}
