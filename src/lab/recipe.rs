//! The grammar of a variant, in every domain: a heuristic or `max(…)`, then an algorithm and its options.

use std::fmt;
use std::sync::Arc;

use super::algorithms::AlgorithmPart;
use super::catalog::{Catalog, Named, Part};
use super::definition::{HeuristicPart, Trust};
use super::{Standing, VariantFacts};
use crate::digest::{of_this_program, sha256};
use crate::error::refuse;
use crate::search::{Choices, Parameter, TABLE};
use crate::words::{quote, split_outside_brackets, unknown};
use crate::{Error, Result};

/// This also bounds how deeply `max` can nest.
const LONGEST_SPELLING: usize = 1000;

/// What the variants of one domain can name.
#[derive(Clone)]
pub(crate) struct Parts {
    pub domain: String,
    pub heuristics: Catalog<HeuristicPart>,
    pub algorithms: Catalog<AlgorithmPart>,
    /// What `best` stands for.
    pub best: String,
    /// Options that a spelling puts before the algorithm, in this order.
    pub leading_options: &'static [&'static str],
    pub has_way_back: bool,
    /// For which variants a hit in the table counts as a cut just above the bound. That is search
    /// version 1 of `+table`, and is kept where bounds rise by one anyway.
    pub counts_table_hits_as_cuts: fn(&Recipe) -> bool,
    /// Whether the domain comes with idalab, so that its own parts change only with their search versions.
    pub is_built_in: bool,
    /// What a user's domain states for itself and its own heuristics.
    pub version: Option<String>,
}

/// A variant with its parts found.
pub(crate) struct Recipe {
    /// The same whatever was typed.
    pub spelling: String,
    /// Its estimate is the largest of these.
    pub heuristics: Vec<Named<HeuristicPart>>,
    pub algorithm: Named<AlgorithmPart>,
    pub options: Choices,
    /// Whether it runs the default algorithm.
    pub is_ida_star: bool,
    pub table_hits_are_cuts: bool,
    is_of_built_in_domain: bool,
    /// Its domain's name, and the version that it states.
    domain: (String, Option<String>),
}

pub(super) fn check_length(text: &str) -> Result<()> {
    if text.len() > LONGEST_SPELLING {
        refuse!("{} is past the limit of {LONGEST_SPELLING} characters for a variant", quote(text));
    }
    Ok(())
}

impl Parts {
    pub fn recipe(&self, text: &str) -> Result<Recipe> {
        check_length(text)?;
        let text = text.to_lowercase();
        let mut words = Vec::from_iter(split_outside_brackets(&text, '+'));
        // The words of `best` mean the domain's own parts, whatever has been added.
        let mut own_words = 0;
        if words[0] == "best" {
            own_words = split_outside_brackets(&self.best, '+').count();
            words.splice(..1, split_outside_brackets(&self.best, '+'));
        }
        let mut heuristics = self.find_heuristics(words[0], own_words > 0)?;
        heuristics.sort_by(|a, b| a.spelling.cmp(&b.spelling));
        heuristics.dedup_by(|a, b| a.spelling == b.spelling);

        let subject = if own_words > 0 {
            format!("{}, where `best` is {}", quote(&text), self.best)
        } else {
            quote(&text)
        };
        let (algorithm, options) = self
            .find_algorithm(&words[1..], own_words.saturating_sub(1))
            .and_then(|(algorithm, options)| {
                self.check_fit(&algorithm, &heuristics).map(|()| (algorithm, options))
            })
            .map_err(|error| error.within(subject))?;
        let is_ida_star = Arc::ptr_eq(&algorithm.part, &self.algorithms.own[0]);
        let mut recipe = Recipe {
            spelling: String::new(),
            heuristics,
            algorithm,
            options,
            is_ida_star,
            table_hits_are_cuts: false,
            is_of_built_in_domain: self.is_built_in,
            domain: (self.domain.clone(), self.version.clone()),
        };
        recipe.spelling = self.spell(&recipe);
        recipe.table_hits_are_cuts = (self.counts_table_hits_as_cuts)(&recipe);
        Ok(recipe)
    }

    /// Reads a name or `max(…)`.
    fn find_heuristics(&self, text: &str, own_only: bool) -> Result<Vec<Named<HeuristicPart>>> {
        let inner = text.strip_prefix("max").and_then(|rest| rest.trim_start().strip_prefix('('));
        let Some(inner) = inner else {
            let names = self.heuristics.visible().map(Part::usage).chain(["best"]);
            let found = self.heuristics.find(text, own_only);
            return Ok(vec![found.ok_or_else(|| Error::Input(unknown("heuristic", text, names)))??]);
        };
        let Some(inner) = inner.strip_suffix(')') else {
            refuse!("{} lacks its closing bracket", quote(text))
        };
        let mut heuristics = Vec::new();
        for part in split_outside_brackets(inner, ',') {
            if part == "best" || split_outside_brackets(part, '+').count() > 1 {
                refuse!("max(…) takes heuristics, and {} has options; put options after it", quote(part));
            }
            heuristics.extend(self.find_heuristics(part, own_only)?);
        }
        Ok(heuristics)
    }

    /// The first `own_words` of `words` cannot name an added algorithm.
    fn find_algorithm(&self, words: &[&str], own_words: usize) -> Result<(Named<AlgorithmPart>, Choices)> {
        let name_of = |word| Parameter::split(word).0;
        let found = words.iter().enumerate();
        let named = found.filter_map(|(place, word)| self.algorithms.find(name_of(word), place < own_words));
        let mut named = named.collect::<Result<Vec<_>>>()?;
        // An added algorithm's options may have any name, even that of a built-in algorithm.
        named.sort_by_key(|algorithm| !algorithm.is_added);
        let algorithm = match named.into_iter().next() {
            Some(algorithm) => algorithm,
            None => self.implied_algorithm(&Vec::from_iter(words.iter().map(|word| name_of(word))))?,
        };

        let (about, mut options) = (&algorithm.part.about, Vec::new());
        for (place, &word) in words.iter().enumerate() {
            let name = name_of(word);
            let found = self.algorithms.find(name, place < own_words).transpose()?;
            if found.as_ref().is_some_and(|found| found.spelling == algorithm.spelling) {
                options.push(&word[name.len() - algorithm.name.len()..]);
            } else if name != algorithm.name && about.parameter(name).is_some() {
                options.push(word);
            } else if found.is_some() {
                refuse!("+{name} cannot go with +{}, since a variant has one algorithm", algorithm.spelling);
            } else if let Some(owner) =
                self.algorithms.visible().find(|it| it.about.parameter(name).is_some())
            {
                let is_default = std::ptr::eq(owner, &*self.algorithms.own[0]);
                let owner = if is_default { "IDA*".into() } else { format!("+{}", owner.usage()) };
                refuse!("+{name} cannot go with +{}; it is an option of {owner}", algorithm.spelling);
            } else {
                let message = unknown("option", name, self.options().map(Parameter::name));
                refuse!("{} has no such option: {message}", self.domain);
            }
        }
        let options = about.choose(&options)?;
        Ok((algorithm, options))
    }

    /// The algorithm of a variant that names none.
    fn implied_algorithm(&self, options: &[&str]) -> Result<Named<AlgorithmPart>> {
        let default = &self.algorithms.own[0];
        let is_implied = |part: &&Arc<AlgorithmPart>| {
            let is_its_own =
                |name: &&str| part.about.parameter(name).is_some() && default.about.parameter(name).is_none();
            part.is_implied_by_options && options.iter().any(is_its_own)
        };
        let part = self.algorithms.own.iter().find(is_implied).unwrap_or(default);
        self.algorithms.find(part.usage(), true).expect("it is the domain's own")
    }

    fn check_fit(&self, algorithm: &Named<AlgorithmPart>, heuristics: &[Named<HeuristicPart>]) -> Result<()> {
        if !algorithm.part.searches_backward {
            return Ok(());
        }
        let name = &algorithm.spelling;
        if !self.has_way_back {
            refuse!(
                "+{name} searches from the goal too, and the domain {} has no moves backwards",
                self.domain
            );
        }
        match heuristics.iter().find(|heuristic| !heuristic.part.is_consistent) {
            Some(heuristic) => refuse!(
                "+{name} needs a consistent heuristic that can aim at the start too, and `{}` is not declared so",
                heuristic.spelling
            ),
            None => Ok(()),
        }
    }

    fn spell(&self, Recipe { heuristics, algorithm, options, is_ida_star, .. }: &Recipe) -> String {
        let names = Vec::from_iter(heuristics.iter().map(|heuristic| heuristic.spelling.as_str()));
        let heuristic =
            if let [only] = names[..] { only.into() } else { format!("max({})", names.join(",")) };
        let mut words = Vec::from_iter(options.words());
        words[0].replace_range(..algorithm.name.len(), &algorithm.spelling);
        words.drain(..usize::from(*is_ida_star));
        let leading = self.leading_options;
        words.sort_by_key(|word| leading.iter().position(|option| option == word).unwrap_or(leading.len()));
        words.iter().fold(heuristic, |spelling, word| spelling + "+" + word)
    }

    /// The algorithms that the domain can serve.
    pub fn usable_algorithms(&self) -> impl Iterator<Item = &AlgorithmPart> {
        self.algorithms.visible().filter(|part| self.has_way_back || !part.searches_backward)
    }

    /// The names and the options of all algorithms. Some come more than once.
    fn options(&self) -> impl Iterator<Item = &Parameter> {
        self.algorithms.visible().flat_map(|part| &part.about.parameters)
    }
}

impl Recipe {
    fn trust(&self) -> Trust {
        self.heuristics.iter().map(|heuristic| heuristic.part.trust).max().unwrap_or(Trust::Admissible)
    }

    pub fn standing(&self) -> Standing {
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

    /// Whether its claims need a referee.
    pub fn is_doubted(&self) -> bool {
        self.trust() != Trust::Inadmissible && (self.trust() == Trust::Doubted || self.algorithm.is_added)
    }

    /// Whether its work before the last iteration means anything. The passes of IDA* are iterations
    /// under any estimates, but the layers of a best-first search only under true bounds.
    pub fn has_iterations(&self) -> bool {
        let about = &self.algorithm.part.about;
        about.has_iterations && (about.splits_iterations || self.standing() == Standing::Exact)
    }

    pub fn facts(&self) -> VariantFacts {
        let about = &self.algorithm.part.about;
        let heuristics = self.heuristics.iter().map(|it| (&it.name, it.is_added, it.part.version.as_deref()));
        let mut facts = VariantFacts {
            exact: self.standing() == Standing::Exact,
            search_version: 1 + u32::from(self.options.has(TABLE.name()) && !self.table_hits_are_cuts),
            fills_memory: self.options.chosen().any(|option| option.fills_memory),
            unrepeatable: !about.is_repeatable,
            inadmissible: self.standing() == Standing::Inadmissible,
            ..VariantFacts::default()
        };
        for (name, is_added, version) in
            heuristics.chain([(&self.algorithm.name, self.algorithm.is_added, about.version)])
        {
            let is_built_in = self.is_of_built_in_domain && !is_added;
            facts.has_own_parts |= !is_built_in;
            match version {
                Some(version) if is_built_in => facts.search_version += version.parse().unwrap_or(1) - 1,
                Some(version) => drop(facts.versions.insert(name.clone(), version.into())),
                None => {}
            }
        }
        if let (name, Some(version)) = &self.domain {
            facts.versions.insert(name.clone(), version.clone());
        }
        facts
    }

    /// A hash of the code of the user's parts that state no version, if it has any.
    pub fn code(&self) -> Option<String> {
        let heuristics = self.heuristics.iter().filter(|it| it.is_added && it.part.version.is_none());
        let code_of =
            |it: &Named<HeuristicPart>| it.part.fingerprint.as_ref().map_or_else(of_this_program, |of| of());
        let is_in_program = self.algorithm.is_added && self.algorithm.part.about.version.is_none()
            || !self.is_of_built_in_domain && self.domain.1.is_none();
        let codes = Vec::from_iter(heuristics.map(code_of).chain(is_in_program.then(of_this_program)));
        (!codes.is_empty()).then(|| sha256(codes.join(" "))[..16].into())
    }
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}
