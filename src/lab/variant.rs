//! A heuristic, an algorithm and its options, and what follows from those.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::VariantFacts;
use super::algorithms::AlgorithmPart;
use super::catalog::Named;
use super::definition::{HeuristicPart, Trust};
use crate::digest::{of_this_program, sha256};
use crate::search::{About, Choices, TABLE};

/// A heuristic and options, such as `layers+forced+table`.
///
/// Parse one of Flood-It's built-in heuristics from a string, or any other with
/// [`Registry::variant`](crate::Registry::variant). It displays in one spelling, whatever was typed.
#[derive(Clone)]
pub struct Variant {
    pub(crate) spelling: String,
    /// Its estimate is the largest of these. Another program has none.
    pub(crate) heuristics: Vec<Named<HeuristicPart>>,
    pub(crate) algorithm: Named<AlgorithmPart>,
    pub(crate) options: Choices,
    pub(crate) facts: VariantFacts,
    /// From `+threads=N`: exactly this many, with nothing else running.
    pub(crate) threads: Option<usize>,
    /// Whether it runs the default algorithm.
    pub(crate) is_ida_star: bool,
    /// Whether it was typed as `best`, whose meaning may change between releases.
    pub(crate) is_best: bool,
    /// What was typed, if that begins with `best`.
    pub(crate) typed_with_best: Option<String>,
    /// Whether `best` has to check its claims.
    pub(crate) is_doubted: bool,
    /// Whether its algorithm or its puzzle is a user's that states no version, and so changes with this program.
    pub(super) is_unversioned: bool,
}

/// Where a domain comes from.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub name: String,
    /// Whether it comes with idalab, so that its own parts change only with their search versions.
    pub is_built_in: bool,
    /// What a user's domain states for itself and its own heuristics.
    pub version: Option<String>,
}

/// What a variant's answers are worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// A solution with which it ends is a cheapest one.
    Exact,
    /// A solution is optimal only if it meets a bound that was proved.
    OptimalAtBound,
    /// It proves bounds, but is never called optimal, as under a weight.
    Approximate,
    /// Its heuristic may overestimate, so it proves nothing.
    Inadmissible,
}

impl Variant {
    pub(super) fn new(
        spelling: String,
        heuristics: Vec<Named<HeuristicPart>>,
        algorithm: Named<AlgorithmPart>,
        options: Choices,
        domain: &Origin,
    ) -> Self {
        let has_own_algorithm = algorithm.is_added && algorithm.part.about.version.is_none();
        let this = Self {
            is_unversioned: has_own_algorithm || !domain.is_built_in && domain.version.is_none(),
            spelling,
            heuristics,
            algorithm,
            options,
            facts: VariantFacts::default(),
            threads: None,
            is_ida_star: false,
            is_best: false,
            typed_with_best: None,
            is_doubted: false,
        };
        let is_doubted = match this.trust() {
            Trust::Admissible => this.algorithm.is_added,
            Trust::Doubted => true,
            Trust::Inadmissible => false,
        };
        Self { facts: this.facts_in(domain), is_doubted, ..this }
    }

    /// Stands for another program, which a plan finds by this name.
    pub(crate) fn of_program(name: &str, facts: VariantFacts) -> Self {
        let part = Arc::new(AlgorithmPart::new(About::new("program", "Another program"), false, ()));
        let algorithm = Named { name: name.into(), is_added: true, part };
        let this = Self::new(name.into(), Vec::new(), algorithm, Choices::default(), &Origin::default());
        Self { is_doubted: facts.exact, facts, ..this }
    }

    pub(crate) fn is_program(&self) -> bool {
        self.heuristics.is_empty()
    }

    /// Whether its solutions are proved cheapest.
    pub fn is_exact(&self) -> bool {
        self.facts.exact
    }

    fn trust(&self) -> Trust {
        self.heuristics.iter().map(|heuristic| heuristic.part.trust).max().unwrap_or(Trust::Admissible)
    }

    pub(crate) fn standing(&self) -> Standing {
        if self.trust() == Trust::Inadmissible {
            Standing::Inadmissible
        } else if self.options.chosen().any(|option| option.is_inexact) {
            Standing::Approximate
        } else if self.algorithm.part.about.is_exact {
            Standing::Exact
        } else {
            Standing::OptimalAtBound
        }
    }

    /// Whether its work before the last iteration means anything. The passes of IDA* are iterations
    /// under any estimates, but the layers of a best-first search only under true bounds.
    pub(crate) fn has_iterations(&self) -> bool {
        let about = &self.algorithm.part.about;
        about.has_iterations && (about.splits_iterations || self.is_exact())
    }

    /// Whether its heuristic has something to build or to check for each size of instance.
    pub(crate) fn needs_preparing(&self) -> bool {
        self.heuristics.iter().any(|heuristic| !heuristic.part.is_plain)
    }

    /// Whether the optimum decides its iterations, and nothing but the path decides a node's fate.
    pub(crate) fn is_plain_ida_star(&self) -> bool {
        self.is_ida_star && self.is_exact() && !self.facts.fills_memory
    }

    /// Whether its node counts are the same on any number of threads.
    pub(crate) fn repeats_on_any_threads(&self) -> bool {
        !self.facts.fills_memory
    }

    fn facts_in(&self, domain: &Origin) -> VariantFacts {
        let about = &self.algorithm.part.about;
        let heuristics = self.heuristics.iter().map(|it| (&it.name, it.is_added, it.part.version.as_deref()));
        let mut facts = VariantFacts {
            exact: self.standing() == Standing::Exact,
            // The table is at its second version.
            search_version: 1 + u32::from(self.options.has(TABLE.name())),
            fills_memory: self.options.chosen().any(|option| option.fills_memory),
            has_lanes: self.heuristics.iter().all(|heuristic| heuristic.part.maker.is_in_bulk),
            unrepeatable: !about.is_repeatable,
            inadmissible: self.standing() == Standing::Inadmissible,
            ..VariantFacts::default()
        };
        for (name, is_added, version) in
            heuristics.chain([(&self.algorithm.name, self.algorithm.is_added, about.version)])
        {
            let is_built_in = domain.is_built_in && !is_added;
            facts.has_own_parts |= !is_built_in;
            match version {
                Some(version) if is_built_in => facts.search_version += version.parse().unwrap_or(1) - 1,
                Some(version) => drop(facts.versions.insert(name.clone(), version.into())),
                None => {}
            }
        }
        facts.versions.extend(domain.version.clone().map(|version| (domain.name.clone(), version)));
        facts
    }

    /// A hash of the code of the user's parts that state no version, if it has any.
    pub(crate) fn code(&self) -> Option<String> {
        let heuristics = self.heuristics.iter().filter(|it| it.is_added && it.part.version.is_none());
        let code_of =
            |it: &Named<HeuristicPart>| it.part.fingerprint.as_ref().map_or_else(of_this_program, |of| of());
        let codes = Vec::from_iter(heuristics.map(code_of).chain(self.is_unversioned.then(of_this_program)));
        (!codes.is_empty()).then(|| sha256(codes.join(" "))[..16].into())
    }
}

/// Variants are equal when they are spelled alike.
impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.spelling == other.spelling
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.spelling.hash(state);
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
