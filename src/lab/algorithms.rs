//! Algorithms as parts of a domain.

use std::any::Any;
use std::sync::Arc;

use super::catalog::{Part, check_name};
use crate::Result;
use crate::error::refuse;
use crate::search::algorithms::{AStar, Bae, Beam, Bts, Greedy, IdaStar};
use crate::search::{About, Algorithm};

/// A built-in algorithm is a file in `search/algorithms` and a line here. The first is the default.
pub(crate) fn built_in<S: Host>() -> Vec<AlgorithmPart> {
    vec![S::host(IdaStar), S::host(Bts), S::host(AStar), S::host(Bae), S::host(Greedy), S::host(Beam)]
}

/// A type of instance, for which any algorithm can be compiled.
pub(crate) trait Host: 'static {
    fn host<A: Algorithm>(algorithm: A) -> AlgorithmPart;
}

#[derive(Clone)]
pub(crate) struct AlgorithmPart {
    /// With any options that the domain adds.
    pub about: About,
    pub searches_backward: bool,
    /// Whether one of its own options is enough to choose it, as `+lazy` chooses `+learn`.
    pub is_implied_by_options: bool,
    /// Its code, of a type that only its domain knows.
    runner: Arc<dyn Any + Send + Sync>,
}

impl AlgorithmPart {
    pub fn new(about: About, searches_backward: bool, runner: impl Any + Send + Sync) -> Self {
        Self { about, searches_backward, is_implied_by_options: false, runner: Arc::new(runner) }
    }

    pub fn runner<R: Any>(&self) -> &R {
        self.runner.downcast_ref().expect("a plan has one domain")
    }
}

impl Part for AlgorithmPart {
    const KIND: &str = "algorithm";

    fn usage(&self) -> &str {
        self.about.name()
    }

    fn check(&self) -> Result<()> {
        if self.about.parameter("threads").is_some() {
            refuse!("the name `threads` is taken");
        }
        check_name(Self::KIND, self.usage())?;
        self.about.parameters.iter().try_for_each(|option| check_name("option", option.name()))
    }
}
