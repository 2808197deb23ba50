//! A lab's heuristics, found by name and made for each instance.

use std::sync::Arc;

use super::variant::BUILT_IN_PREFIX;
use super::{Bench, Puzzle, Setup};
use crate::error::refuse;
use crate::search::{Heuristic, Memory, Outcome, Run, Search, Space, Weight};
use crate::words::{quote, split_outside_brackets, unknown};
use crate::{Error, Result};

/// How IDA* is to search.
pub(super) struct IdaOptions<'a, State> {
    pub weight: Option<Weight>,
    pub best_first: bool,
    pub memory: Option<&'a dyn Memory<State>>,
}

/// A heuristic with IDA* compiled for it, so that no node pays for a dynamic call.
pub(super) trait Estimator<P: Puzzle>: Heuristic<P::State> {
    fn ida_star(&self, puzzle: &P, options: IdaOptions<P::State>, run: &Run) -> Outcome<P::Move>;
}

impl<P: Puzzle, H: Heuristic<P::State>> Estimator<P> for H {
    fn ida_star(&self, puzzle: &P, options: IdaOptions<P::State>, run: &Run) -> Outcome<P::Move> {
        let IdaOptions { weight, best_first, memory } = options;
        let space = Space { domain: puzzle, heuristic: self, weight };
        Search { space, best_first, memory }.run(run, &mut |_, _| false)
    }
}

pub(super) type Made<'a, P> = Result<Box<dyn Estimator<P> + 'a>>;
type Make<P> = dyn for<'a> Fn(&'a P, &Setup) -> Made<'a, P> + Send + Sync;
type Spell = dyn Fn(&str) -> Option<Result<String>> + Send + Sync;

/// Where a heuristic came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// The lab's own, and known to be admissible.
    Trusted,
    /// The lab's own.
    Lab,
    /// Registered later, perhaps in place of one of the lab's.
    Added,
}

/// One heuristic, or a family of them such as `gap-N`.
pub(super) struct Entry<P: Puzzle> {
    pub usage: String,
    pub description: String,
    /// For a family: whether a name is one of its own, and then its one spelling.
    pub spell: Option<Box<Spell>>,
    pub make: Box<Make<P>>,
    /// Whether it is a plain function, which costs nothing to make.
    pub is_plain: bool,
}

impl<P: Puzzle> Entry<P> {
    pub fn plain(
        name: &str,
        description: &str,
        estimate: impl Fn(&P, &P::State) -> u32 + Send + Sync + 'static,
    ) -> Self {
        let estimate = Arc::new(estimate);
        let make: Box<Make<P>> = Box::new(move |puzzle, _| {
            let estimate = estimate.clone();
            Ok(Box::new(move |state: &P::State| estimate(puzzle, state)))
        });
        Self { usage: name.into(), description: description.into(), spell: None, make, is_plain: true }
    }

    fn spelling_of(&self, name: &str) -> Option<Result<String>> {
        match &self.spell {
            Some(spell) => spell(name),
            None => (self.usage == name).then(|| Ok(name.into())),
        }
    }
}

/// A heuristic as a variant names it.
pub(super) struct Named<P: Puzzle> {
    pub name: String,
    /// As the variant spells it, which differs for a shadowed one.
    spelling: String,
    pub source: Source,
    pub entry: Arc<Entry<P>>,
}

/// The heuristics whose largest value is a variant's estimate: one, unless it has `max(…)`.
pub(super) struct Chosen<P: Puzzle>(pub Vec<Named<P>>);

struct Largest<'a, P: Puzzle>(Vec<Box<dyn Estimator<P> + 'a>>);

impl<P: Puzzle> Heuristic<P::State> for Largest<'_, P> {
    fn estimate(&self, state: &P::State) -> u32 {
        self.0.iter().map(|part| part.estimate(state)).max().unwrap_or(0)
    }
}

impl<P: Puzzle> Named<P> {
    pub fn make<'a>(&self, puzzle: &'a P, bench: Bench) -> Made<'a, P> {
        let made = (self.entry.make)(puzzle, &Setup { heuristic: &self.name, bench });
        made.map_err(|error| error.within(quote(&self.name)))
    }
}

impl<P: Puzzle> Chosen<P> {
    pub fn make<'a>(&self, puzzle: &'a P, bench: Bench) -> Made<'a, P> {
        match &self.0[..] {
            [only] => only.make(puzzle, bench),
            parts => Ok(Box::new(Largest(
                parts.iter().map(|part| part.make(puzzle, bench)).collect::<Result<_>>()?,
            ))),
        }
    }

    pub fn spelling(&self) -> String {
        let names = Vec::from_iter(self.0.iter().map(|part| part.spelling.as_str()));
        if let [only] = names[..] { only.into() } else { format!("max({})", names.join(",")) }
    }
}

/// A lab's heuristics, in the order in which they were added.
pub(super) struct Heuristics<P: Puzzle>(pub Vec<(Source, Arc<Entry<P>>)>);

impl<P: Puzzle> Heuristics<P> {
    /// Reads a name or `max(…)`. With `own_only`, registered heuristics shadow nothing.
    pub fn choose(&self, text: &str, own_only: bool) -> Result<Chosen<P>> {
        let inner = text.strip_prefix("max").and_then(|rest| rest.trim_start().strip_prefix('('));
        let Some(inner) = inner else { return Ok(Chosen(vec![self.find(text, own_only)?])) };
        let Some(inner) = inner.strip_suffix(')') else {
            refuse!("{} lacks its closing bracket", quote(text))
        };
        let mut parts = Vec::new();
        for part in split_outside_brackets(inner, ',') {
            parts.extend(self.choose(part, own_only)?.0);
        }
        parts.sort_by(|a, b| a.spelling.cmp(&b.spelling));
        parts.dedup_by(|a, b| a.spelling == b.spelling);
        Ok(Chosen(parts))
    }

    fn find(&self, typed: &str, own_only: bool) -> Result<Named<P>> {
        let (name, own_only) =
            typed.strip_prefix(BUILT_IN_PREFIX).map_or((typed, own_only), |name| (name, true));
        let mut candidates = self.0.iter().rev().filter(|(source, _)| !own_only || *source != Source::Added);
        let found =
            candidates.find_map(|(source, entry)| Some((*source, entry.clone(), entry.spelling_of(name)?)));
        let Some((source, entry, name)) = found else {
            let names = self.0.iter().map(|(_, entry)| entry.usage.as_str()).chain(["best"]);
            return Err(Error::Input(unknown("heuristic", typed, names)));
        };
        let name = name?;
        let is_shadowed = source != Source::Added
            && self.0.iter().any(|(source, entry)| *source == Source::Added && entry.usage == name);
        let spelling = if is_shadowed { format!("{BUILT_IN_PREFIX}{name}") } else { name.clone() };
        Ok(Named { name, spelling, source, entry })
    }
}
