//! Searches for the instance with the longest optimum, the most nodes, or a heuristic's greatest error.
//! What it finds is a record, and need not be the worst case.
//!
//! ```
//! use idalab::extreme::{Maximize, Search};
//!
//! let mut search = Search::new(Maximize::Optimum);
//! (search.size, search.tries) = (Some("6".into()), Some(2000));
//! let found = search.run(&idalab::Registry::default())?;
//! assert!(found.value > found.random_value.unwrap());
//! # Ok::<(), idalab::Error>(())
//! ```

mod climb;
mod target;

use std::fmt;
use std::time::{Duration, Instant};

pub use target::Maximize;

use crate::calls::{AnyPuzzle, Budget, Caller, InstanceOptions};
use crate::error::refuse;
use crate::report::draw::canvas::captioned;
use crate::report::numbers::short;
use crate::search::Limits;
use crate::words::{counted, grouped};
use crate::{Error, Registry, Result, grid};
use climb::Climb;
use target::Target;

/// Where neither the tries nor the time is given.
const USUAL_TIME: Duration = Duration::from_secs(10);

/// What to seek, and for how long.
#[derive(Clone)]
#[non_exhaustive]
pub struct Search {
    /// What is to be greatest.
    pub maximize: Maximize,
    /// Flood-It, if none.
    pub domain: Option<String>,
    /// As `idalab generate` takes it.
    pub size: Option<String>,
    /// The domain's other options, such as `colors`, with their values.
    pub options: Vec<(String, String)>,
    /// As many as `maximize` takes.
    pub variants: Vec<String>,
    /// The changed instances to try. With a seed, this gives one result on any number of threads.
    pub tries: Option<u64>,
    /// Decides the random instances and the changes.
    pub seed: u64,
    /// Its time is for the whole search, and 10 seconds if there are no `tries` either. The others are for each run.
    pub limits: Limits,
    /// All, if none.
    pub threads: Option<usize>,
}

/// A record. It displays as a sentence about its value.
#[non_exhaustive]
pub struct Extreme {
    /// As `idalab solve` reads it.
    pub text: String,
    /// Of what was maximized.
    pub value: f64,
    /// The changed instances that were tried.
    pub tries: u64,
    /// The greatest value among random instances.
    pub random_value: Option<f64>,
    /// How many of those were tried.
    pub random_tries: u64,
    /// The instances that count for nothing, since a limit stopped a run on them.
    pub stopped: u64,
    #[doc(hidden)]
    pub instance: AnyPuzzle,
    /// Such as `optimum`.
    quantity: String,
    noun: String,
}

impl Search {
    /// With seed 1, and all else at its default.
    pub fn new(maximize: Maximize) -> Self {
        let (domain, size, options, variants, tries, limits, threads) = Default::default();
        Self { maximize, domain, size, options, variants, tries, seed: 1, limits, threads }
    }

    /// If `limits.cancel` stops it, it gives its best so far.
    ///
    /// # Errors
    /// If an option is wrong, or no run finished.
    pub fn run(&self, registry: &Registry) -> Result<Extreme> {
        let Limits { nodes, time, memory, ref cancel } = self.limits;
        let budget = Budget {
            threads: self.threads,
            node_limit: Some(nodes),
            time_limit: Some(time),
            memory: Some(memory),
            ..Budget::default()
        };
        self.run_for(Caller { registry, watcher: &(), cancel }, budget)
    }

    /// [`run`](Self::run) for a front end, whose budget takes the place of the limits and the threads.
    #[doc(hidden)]
    pub fn run_for(&self, caller: Caller, budget: Budget) -> Result<Extreme> {
        let settings = self.size.iter().map(|size| ("size".into(), size.clone())).chain(self.options.clone());
        let options = InstanceOptions { domain: self.domain.clone(), settings: settings.collect() };
        let (lab, limits) = (options.lab(caller.registry)?, budget.limits(&Limits::default(), caller));
        let kind = &lab.supply.random(&options.for_seeds(&lab)?, self.seed)?;
        let (first, names) = ((kind.make)(1)?, grid::variants(&self.variants)?);
        let target = &Target::new(self.maximize, &names, &lab, &*first, limits.memory)?;
        let time = limits.time.or(self.tries.is_none().then_some(USUAL_TIME));
        let (record, random, tries) = budget.with_bench(&limits, caller, |bench| {
            target.prepare(&*first, bench)?;
            Climb { target, kind, seed: self.seed, tries: self.tries, time, started: Instant::now(), bench }
                .run()
        })?;
        let Some(best) = record.best else {
            limits.check_not_cancelled()?;
            return Err(Error::TimeLimit("no run finished; raise the limits, or take a smaller size".into()));
        };
        Ok(Extreme {
            text: best.instance.text()?,
            value: best.value,
            tries,
            random_value: random.value,
            random_tries: random.tries,
            stopped: record.stopped,
            instance: AnyPuzzle(best.instance),
            quantity: target.quantity(),
            noun: lab.about().facts.noun,
        })
    }
}

impl Extreme {
    /// The instance as a picture, with its value.
    ///
    /// # Errors
    /// If its domain draws none.
    pub fn svg(&self) -> Result<String> {
        let Some(picture) = self.instance.0.pictures("").and_then(|mut pictures| pictures.pop()) else {
            refuse!("this domain draws no pictures")
        };
        Ok(captioned(&picture, &[format!("{}: {}", self.quantity, short(self.value))]))
    }
}

impl fmt::Display for Extreme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Record {}: {}", self.quantity, short(self.value))?;
        if self.tries > 0 {
            write!(f, ", after {} {}", grouped(self.tries), if self.tries == 1 { "try" } else { "tries" })?;
        }
        let random = counted(self.random_tries, &format!("random {}", self.noun));
        self.random_value
            .iter()
            .try_for_each(|&value| write!(f, ". The best of {random} has {}", short(value)))?;
        match self.stopped {
            0 => f.write_str("."),
            stopped => write!(
                f,
                ". A limit stopped the runs on {}, which do not count.",
                counted(stopped, &self.noun)
            ),
        }
    }
}
