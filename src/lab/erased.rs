//! Instances with their types erased, which is all that experiments see of them.
//! One dynamic call for each run costs nothing.

use std::any::Any;
use std::fmt;

use super::{Bench, Counted, Picture, Random, Record, Solution, Variant};
use crate::search::trace::TracedPass;
use crate::search::{Limits, Sampling, Survey, Surveying, TreeSize};
use crate::{Error, Result};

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
pub(crate) trait InstanceFile: fmt::Display + Send + Sync {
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
    /// Such as `origin center` or `cost heavy`. Empty for the domain's usual ones.
    pub rules: String,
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

/// What can be learnt from an instance's trees. The first two are of the first variant, an exact IDA* without memory.
pub(crate) trait Explorer {
    /// What it expands before its last iteration.
    fn tree_size(&self, sampling: Sampling, limits: &Limits) -> Result<TreeSize>;

    /// Its trees, or `only` that of one bound, unless they have over `room` nodes. A path is its moves.
    fn trace(&self, room: usize, only: Option<u32>) -> Option<Vec<TracedPass<String>>>;

    /// Positions along the moves of `solution` and in the trees of all variants, which have no options.
    fn survey(
        &self,
        solution: &str,
        surveying: Surveying,
        limits: &Limits,
    ) -> Result<Survey<Box<dyn Instance>>>;
}

/// One instance of any domain. The methods that have a default are abilities, which only some domains have.
pub(crate) trait Instance: Send + Sync {
    /// The domain's own value, such as a [`Board`](crate::flood::Board).
    fn puzzle(&self) -> &dyn Any;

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

    /// The options that its file and its answers state, with their values.
    fn stated_options(&self) -> &[(String, String)] {
        &[]
    }

    /// The comments that state those.
    fn header(&self) -> String {
        self.stated_options().iter().map(|(key, value)| format!("# {key}: {value}\n")).collect()
    }

    /// What `best` could stand for, from the best down, if that depends on the instance.
    fn best_variants(&self, _memory: u64) -> Option<Vec<String>> {
        None
    }

    /// Builds what the variant needs for instances of this size, or says why it cannot run on them.
    fn prepare(&self, variant: &Variant, bench: Bench) -> Result<()>;

    /// Searches, and replays the solution.
    fn run(&self, variant: &Variant, bench: Bench) -> Result<Record>;

    /// [`run`](Self::run) for someone who wants the answer more than the counts. A domain that can
    /// gives a good solution after a limit too, and the certificate with this number in its file.
    fn answer(
        &self,
        variant: &Variant,
        bench: Bench,
        _certificate: Option<u64>,
    ) -> Result<(Record, Option<String>)> {
        Ok((self.run(variant, bench)?, None))
    }

    /// Refuses an instance that is too large to explore.
    fn check_sampling(&self) -> Result<()> {
        Ok(())
    }

    /// Shows `visit` its trees under these variants, of which there is at least one.
    fn show_trees(
        &self,
        variants: &[Variant],
        bench: Bench,
        visit: &mut dyn FnMut(&dyn Explorer),
    ) -> Result<()>;

    /// Every solution that costs `optimum`, on one thread. `guide` is an exact variant that needs no referee.
    fn optimal_solutions(&self, optimum: u32, guide: &Variant, bench: Bench) -> Result<Counted>;

    /// Instances like this one that may be smaller, or nearer the goal.
    fn simpler(&self) -> Result<Vec<Box<dyn Instance>>>;

    /// One of the same kind that differs a little.
    fn nudged(&self, random: &mut Random) -> Option<Box<dyn Instance>>;

    /// Of two instances with one optimum, the one with more of this, in moves, is likelier to lead to a greater one.
    /// Below `floor` it may be inexact.
    fn promise(&self, _optimum: u32, _floor: f64, _: Bench) -> Result<f64> {
        Ok(0.0)
    }

    /// As a file that its lab reads.
    fn text(&self) -> Result<String>;

    /// A solution's moves as other programs expect them on a line.
    fn moves_line(&self, moves: &str) -> String {
        moves.into()
    }

    /// The start and a solution's moves as pictures, where those say more than words.
    fn overview(&self, _moves: &str) -> Option<[Picture; 2]> {
        None
    }

    /// The start and the position after each move of a solution, unless the domain draws nothing.
    fn pictures(&self, moves: &str) -> Option<Vec<Picture>>;

    /// Plays a line of moves. A wrong one is an [`Error::Check`].
    fn replay(&self, moves: &str) -> Result<Solution>;

    /// The instance as a file of its own, in one of the domain's formats or else its usual one.
    fn for_solver(&self, format: Option<&str>) -> Result<Handout<'_>>;
}

impl dyn Instance + '_ {
    /// Asks about its trees. That is no run, so no time limit stops it.
    pub fn explore<T>(
        &self,
        variants: &[Variant],
        bench: Bench,
        ask: impl Fn(&dyn Explorer) -> Result<T>,
    ) -> Result<T> {
        let (limits, mut answer) = (&Limits { time: None, ..bench.limits.clone() }, None);
        self.show_trees(variants, Bench { limits, ..bench }, &mut |explorer| answer = Some(ask(explorer)))?;
        answer.expect("the trees were shown")
    }

    pub fn tree_size(&self, variant: &Variant, sampling: Sampling, bench: Bench) -> Result<TreeSize> {
        self.explore(std::slice::from_ref(variant), bench, |trees| trees.tree_size(sampling, bench.limits))
    }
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
