//! The grammar of a variant, in every domain: a heuristic or `max(…)`, then an algorithm and its options.

use std::sync::Arc;

use super::algorithms::AlgorithmPart;
use super::catalog::{Catalog, Named, Part};
use super::definition::HeuristicPart;
use super::variant::{Origin, Variant};
use super::{Spelling, arguments};
use crate::error::refuse;
use crate::search::{Choices, Parameter};
use crate::sorting::Arrange;
use crate::words::{quote, split_outside_brackets, unknown};
use crate::{Error, Result, values};

/// This also bounds how deeply `max` can nest.
const LONGEST_SPELLING: usize = 1000;

/// What the variants of one domain can name.
#[derive(Clone)]
pub(crate) struct Parts {
    pub domain: Origin,
    pub heuristics: Catalog<HeuristicPart>,
    pub algorithms: Catalog<AlgorithmPart>,
    /// What `best` stands for.
    pub best: String,
    /// Options that a spelling puts before the algorithm, in this order.
    pub leading_options: &'static [&'static str],
    pub has_way_back: bool,
}

impl Parts {
    /// The one place where the text of a variant is read.
    pub fn variant(&self, text: &str) -> Result<Variant> {
        if text.len() > LONGEST_SPELLING {
            refuse!("{} is past the limit of {LONGEST_SPELLING} characters for a variant", quote(text));
        }
        if text.contains(['{', '}']) {
            refuse!("{} has braces, and only one variant can stand here", quote(text));
        }
        let text = text.to_lowercase();
        let (mut words, threads) = without_threads(&text)?;
        let (has_best, is_best) = (words[0] == "best", words == ["best"] && threads.is_none());
        let mut subject = quote(&text);
        if has_best {
            words.splice(..1, split_outside_brackets(&self.best, '+'));
            subject += &format!(", where `best` is {}", self.best);
        }
        let mut heuristics = self.find_heuristics(words[0])?;
        heuristics.arrange_by(|a, b| a.name.cmp(&b.name));
        heuristics.dedup_by(|a, b| a.name == b.name);
        let variant =
            self.assemble(heuristics, &words[1..], threads).map_err(|error| error.within(subject))?;
        // The referee itself is taken for the truth.
        let is_referee = || {
            words.join("+") == self.best
                || self
                    .variant("best")
                    .is_ok_and(|best| best.spelling == Spelling::of(&variant.spelling).search)
        };
        let is_doubted = variant.is_doubted && !is_referee();
        Ok(Variant { is_best, is_doubted, typed_with_best: has_best.then(|| text.clone()), ..variant })
    }

    /// A variant's heuristic, under IDA* without options.
    pub fn bare(&self, variant: &Variant) -> Result<Variant> {
        self.assemble(variant.heuristics.clone(), &[], None)
    }

    fn assemble(
        &self,
        heuristics: Vec<Named<HeuristicPart>>,
        words: &[&str],
        threads: Option<usize>,
    ) -> Result<Variant> {
        let (algorithm, options) = self.find_algorithm(words)?;
        self.check_fit(&algorithm, &heuristics)?;
        if threads > Some(1) && !algorithm.part.about.splits_iterations {
            refuse!("+{} runs on one thread, so it cannot go with +threads", algorithm.name);
        }
        let is_ida_star = Arc::ptr_eq(&algorithm.part, &self.algorithms.own[0]);
        let names = Vec::from_iter(heuristics.iter().map(|heuristic| heuristic.name.as_str()));
        let heuristic =
            if let [only] = names[..] { only.into() } else { format!("max({})", names.join(",")) };
        let mut words = Vec::from_iter(options.words().skip(usize::from(is_ida_star)));
        let leading = self.leading_options;
        words.arrange(|word| leading.iter().position(|option| option == word).unwrap_or(leading.len()));
        words.extend(threads.map(|count| format!("threads={count}")));
        let spelling = words.iter().fold(heuristic, |spelling, word| spelling + "+" + word);
        Ok(Variant {
            threads,
            is_ida_star,
            ..Variant::new(spelling, heuristics, algorithm, options, &self.domain)
        })
    }

    /// Reads a name or `max(…)`.
    fn find_heuristics(&self, text: &str) -> Result<Vec<Named<HeuristicPart>>> {
        let inner = text.strip_prefix("max").and_then(|rest| rest.trim_start().strip_prefix('('));
        let Some(inner) = inner else {
            let names = self.heuristics.all().map(Part::usage).chain(["best"]);
            let found = self.heuristics.find(text);
            if let (None, (name, Some(_))) = (&found, arguments::split(text))
                && self.heuristics.find(name).is_some()
            {
                refuse!("{}: `{name}` has no parameters", quote(text));
            }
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
            heuristics.extend(self.find_heuristics(part)?);
        }
        Ok(heuristics)
    }

    fn find_algorithm(&self, words: &[&str]) -> Result<(Named<AlgorithmPart>, Choices)> {
        let name_of = |word| Parameter::split(word).0;
        let named = words.iter().filter_map(|word| self.algorithms.find(name_of(word)));
        let mut named = named.collect::<Result<Vec<_>>>()?;
        // An added algorithm's options may have any name, even that of a built-in algorithm.
        named.arrange(|algorithm| !algorithm.is_added);
        let algorithm = match named.into_iter().next() {
            Some(algorithm) => algorithm,
            None => self.implied_algorithm(&Vec::from_iter(words.iter().map(|word| name_of(word))))?,
        };

        let about = &algorithm.part.about;
        if let Some(name) =
            words.iter().map(|word| name_of(word)).find(|name| about.parameter(name).is_none())
        {
            if self.algorithms.find(name).is_some() {
                refuse!("+{name} cannot go with +{}, since a variant has one algorithm", algorithm.name);
            } else if let Some(owner) = self.algorithms.all().find(|it| it.about.parameter(name).is_some()) {
                let is_default = std::ptr::eq(owner, &*self.algorithms.own[0]);
                let owner = if is_default { "plain IDA*".into() } else { format!("+{}", owner.usage()) };
                refuse!("+{name} cannot go with +{}; it is an option of {owner}", algorithm.name);
            } else {
                let message = unknown("option", name, self.options().map(Parameter::name));
                refuse!("{} has no such option: {message}", self.domain.name);
            }
        }
        let options = about.choose(words)?;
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
        self.algorithms.find(part.usage()).expect("it is the domain's own")
    }

    fn check_fit(&self, algorithm: &Named<AlgorithmPart>, heuristics: &[Named<HeuristicPart>]) -> Result<()> {
        if !algorithm.part.searches_backward {
            return Ok(());
        }
        let name = &algorithm.name;
        if !self.has_way_back {
            refuse!(
                "+{name} searches from the goal too, and the domain {} has no moves backwards",
                self.domain.name
            );
        }
        match heuristics.iter().find(|heuristic| !heuristic.part.is_consistent) {
            Some(heuristic) => refuse!(
                "+{name} needs a consistent heuristic that can aim at the start too, and `{}` is not declared so",
                heuristic.name
            ),
            None => Ok(()),
        }
    }

    /// The algorithms that the domain can serve.
    pub fn usable_algorithms(&self) -> impl Iterator<Item = &AlgorithmPart> {
        self.algorithms.all().filter(|part| self.has_way_back || !part.searches_backward)
    }

    /// The names and the options of all algorithms. Some come more than once.
    pub fn options(&self) -> impl Iterator<Item = &Parameter> {
        self.algorithms.all().flat_map(|part| &part.about.parameters)
    }
}

/// The words of a variant other than `threads=N`, and that number.
fn without_threads(text: &str) -> Result<(Vec<&str>, Option<usize>)> {
    let (mut others, mut threads) = (Vec::new(), None);
    for word in split_outside_brackets(text, '+') {
        match Parameter::split(word) {
            ("threads", _) if threads.is_some() => refuse!("{}: +threads takes one number", quote(text)),
            ("threads", Some(count)) if !others.is_empty() => {
                threads = Some(values::threads(count).map_err(|error| error.within(quote(text)))?);
            }
            _ => others.push(word),
        }
    }
    Ok((others, threads))
}
