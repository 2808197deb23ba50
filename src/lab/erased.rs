//! Domains and instances with their types erased, which is all that experiments see of them.
//! One dynamic call for each run costs nothing.

use std::any::Any;
use std::fmt;

use super::{Bench, DomainFacts, Options, Record, SetKey, Solution, Variant};
use crate::search::{Sampling, Survey, Surveying, TreeSize};
use crate::{Error, Result};

/// A domain, for people and for plans.
#[derive(Clone, Debug)]
pub(crate) struct About {
    pub facts: DomainFacts,
    pub description: String,
    /// The built-in plan, as TOML.
    pub plan: String,
    /// The size of a random instance, where none is asked for.
    pub default_size: Option<String>,
    /// What `best` stood for in earlier releases, oldest first.
    pub former_bests: Vec<String>,
    pub set_keys: Vec<SetKey>,
    /// The name and the description of each.
    pub heuristics: Vec<(String, String)>,
    pub options: Vec<(&'static str, &'static str)>,
}

pub(crate) trait AnyLab: Any + Send + Sync {
    fn about(&self) -> About;

    fn variant(&self, text: &str) -> Result<Variant>;

    /// Checks the value of one of its set keys, and returns it in one spelling.
    fn setting(&self, key: &str, text: &str) -> Result<String>;

    /// The random instances of a seed. `options` has a size.
    fn random(&self, options: &Options, seed: u64) -> Result<RandomKind>;

    /// Checks every instance of a file's text.
    fn read(&self, text: String, options: &Options) -> Result<Box<dyn InstanceFile>>;
}

impl fmt::Debug for dyn AnyLab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.about().facts.name)
    }
}

/// Makes the instance with a number, counted from 1.
type Maker = dyn Fn(u64) -> Result<Box<dyn Instance>> + Send + Sync;

/// An endless row of random instances.
pub(crate) struct RandomKind {
    /// Such as `8x8c6`.
    pub name: String,
    /// The same exactly when the instances are. Folders store it, so it must never change.
    pub identity: String,
    /// How many there are, if they are not endless after all.
    pub most: Option<u64>,
    pub make: Box<Maker>,
}

/// A checked file. It displays as a note of what was read.
pub(crate) trait InstanceFile: fmt::Display + Any + Send + Sync {
    fn count(&self) -> u64;

    fn instances(&self) -> Box<dyn Iterator<Item = Box<dyn Instance>> + Send + '_>;
}

/// The columns that describe an instance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shape {
    pub size: String,
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub colors: Option<usize>,
}

/// What an instance's file says about its solutions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stated {
    pub optimum: Option<usize>,
    pub move_limit: Option<usize>,
}

impl Stated {
    /// Fails if a run contradicts the stated optimum.
    pub fn check(&self, record: &Record) -> Result<()> {
        let Some(stated) = self.optimum else { return Ok(()) };
        let found = match (record.cost(), record.lower_bound) {
            (Some(cost), _) if (cost as usize) < stated => format!("{cost} moves solve it"),
            (_, Some(lower)) if lower as usize > stated => format!("it needs at least {lower} moves"),
            _ => return Ok(()),
        };
        Err(Error::Check(format!("the file states an optimum of {stated}, but {found}")))
    }
}

/// What can be learnt about an instance by sampling it.
pub(crate) trait Workbench {
    /// What the variant, an exact IDA* without memory, expands before its last iteration.
    fn tree_size(&self, variant: &Variant, sampling: Sampling, bench: Bench) -> Result<TreeSize>;

    /// Positions along the moves of `solution` and in the trees of `heuristics`, which are variants
    /// without options, and at least one.
    fn survey(
        &self,
        heuristics: &[Variant],
        solution: Option<&str>,
        surveying: Surveying,
        bench: Bench,
    ) -> Result<Survey<Box<dyn Instance>>>;

    /// Instances like this one that may be smaller, or nearer the goal.
    fn simpler(&self) -> Result<Vec<Box<dyn Instance>>>;

    /// As a file that its lab reads.
    fn text(&self) -> Result<String>;
}

pub(crate) trait Instance: Workbench + Any + Send + Sync {
    fn shape(&self) -> Shape;

    /// SHA-256 of the instance itself, in hexadecimal. Folders store it, so it must never change.
    fn fingerprint(&self) -> String;

    /// How its file spells its moves, if that is not fixed. It is part of a set's identity.
    fn symbols(&self) -> String {
        String::new()
    }

    fn stated(&self) -> Stated {
        Stated::default()
    }

    /// Builds what the variant needs for instances of this size, or says why it cannot run on them.
    fn prepare(&self, _variant: &Variant, _bench: Bench) -> Result<()> {
        Ok(())
    }

    /// Searches, and replays the solution.
    fn run(&self, variant: &Variant, bench: Bench) -> Result<Record>;

    /// The start and the position after each move of a solution, unless the domain draws nothing.
    fn pictures(&self, moves: &str) -> Option<Vec<super::Picture>>;

    /// Plays a line of moves. A wrong one is an [`Error::Check`].
    fn replay(&self, moves: &str) -> Result<Solution>;

    /// The instance as a file of its own, in one of the domain's formats or else its usual one.
    fn for_solver(&self, format: Option<&str>) -> Result<Handout<'_>>;
}

type Replay<'a> = dyn Fn(&str) -> Result<Solution> + 'a;

/// An instance as another program gets it.
pub(crate) struct Handout<'a> {
    pub text: String,
    /// Plays a line of moves in the symbols of that text.
    pub replay: Box<Replay<'a>>,
}

/// The `instance` column: enough of the fingerprint to tell billions apart.
pub(crate) fn short_hash(instance: &dyn Instance) -> String {
    instance.fingerprint()[..16].into()
}
