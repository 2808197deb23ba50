//! A variant as experiments know it.

use std::any::Any;
use std::sync::Arc;

use super::{Recipe, VariantFacts};

#[derive(Clone, Debug)]
pub(crate) struct Variant {
    /// The same whatever was typed.
    pub spelling: String,
    pub facts: VariantFacts,
    /// From `+threads=N`: exactly this many, with nothing else running.
    pub threads: Option<usize>,
    /// Whether it was typed as `best`, whose meaning may change between releases.
    pub is_best: bool,
    /// What was typed, if that begins with `best`.
    pub typed_with_best: Option<String>,
    /// Whether `best` has to check its claims.
    pub is_doubted: bool,
    /// A [`Recipe`], or else another program.
    engine: Arc<dyn Any + Send + Sync>,
}

impl Variant {
    pub fn new(spelling: String, facts: VariantFacts, engine: impl Any + Send + Sync) -> Self {
        let engine = Arc::new(engine);
        Self {
            spelling,
            facts,
            threads: None,
            is_best: false,
            typed_with_best: None,
            is_doubted: false,
            engine,
        }
    }

    pub fn engine<T: Any>(&self) -> Option<&T> {
        self.engine.downcast_ref()
    }

    /// The parts of a variant that is no other program.
    pub fn recipe(&self) -> &Arc<Recipe> {
        self.engine().expect("only a sweep runs other programs")
    }

    /// Whether its heuristic has something to build or to check for each size of instance.
    pub fn needs_preparing(&self) -> bool {
        self.engine::<Arc<Recipe>>()
            .is_some_and(|recipe| recipe.heuristics.iter().any(|it| !it.part.is_plain))
    }

    /// Whether the optimum decides its iterations, and nothing but the path decides a node's fate.
    pub fn is_plain_ida_star(&self) -> bool {
        let is_ida_star = self.engine::<Arc<Recipe>>().is_some_and(|recipe| recipe.is_ida_star);
        is_ida_star && self.facts.exact && !self.facts.fills_memory
    }

    /// Whether its node counts are the same on any number of threads.
    pub fn repeats_on_any_threads(&self) -> bool {
        !self.facts.fills_memory
    }
}
