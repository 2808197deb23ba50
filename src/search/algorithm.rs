//! What an algorithm is.

use super::{Choices, Crew, Found, Keyed, Limits, Outcome, Parameter, Run, Space, Threads};
use crate::Result;
use crate::error::refuse;
use crate::words::{split_outside_brackets, unknown};

/// A search algorithm. [`Registry::add_algorithm`](crate::Registry::add_algorithm) gives one variants,
/// limits, sweeps and reports. The [built-in ones](super::algorithms) are models, and so is
/// `examples/own_algorithm.rs`.
pub trait Algorithm: Send + Sync + 'static {
    /// Whether it needs [`Space::backward`]. It is then refused in a domain that has no way back, and
    /// beside a heuristic that is not consistent in both directions.
    const SEARCHES_BACKWARD: bool = false;

    /// Its name, options and facts.
    fn about(&self) -> About;

    /// Searches `space`. Every expansion must go through `run`, whose errors it passes on.
    ///
    /// # Errors
    /// Why it found no solution.
    fn run<D: Keyed>(&self, space: &Space<D>, options: &Choices, run: &mut Run) -> Found<D::Move>;

    /// Calls the algorithm directly. `options` are as in a variant, such as `weight=2+batch=8`, and may be empty.
    ///
    /// # Errors
    /// If an option is wrong, or the space lacks a way back that the algorithm needs.
    fn search<D: Keyed>(
        &self,
        space: &Space<D>,
        options: &str,
        limits: &Limits,
        threads: &Threads,
    ) -> Result<Outcome<D::Move>> {
        search_with(self, space, options, &Crew::new(limits, threads))
    }
}

/// [`Algorithm::search`] on a clock that may be running already.
pub(crate) fn search_with<A: Algorithm + ?Sized, D: Keyed>(
    algorithm: &A,
    space: &Space<D>,
    options: &str,
    crew: &Crew,
) -> Result<Outcome<D::Move>> {
    let (about, words) = (algorithm.about(), split_outside_brackets(options, '+'));
    let options = about.choose(&Vec::from_iter(words.filter(|word| !word.is_empty())))?;
    if A::SEARCHES_BACKWARD && space.backward().is_none() {
        refuse!("+{} needs a space with a way back", about.name());
    }
    Ok(Run::new(crew).search(space, |run| algorithm.run(space, &options, run)))
}

/// An algorithm's name, options and facts. It claims nothing that it is not told.
#[derive(Clone, Debug)]
pub struct About {
    /// Its own name comes first.
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) is_exact: bool,
    pub(crate) has_iterations: bool,
    pub(crate) splits_iterations: bool,
    pub(crate) is_repeatable: bool,
    pub(crate) version: Option<&'static str>,
}

impl About {
    /// An algorithm that a variant chooses by `+name`.
    pub fn new(name: &'static str, description: &'static str) -> Self {
        Self::chosen_by(Parameter::switch(name, description))
    }

    /// An algorithm whose name takes a number, as in `+beam=N`.
    pub fn chosen_by(name: Parameter) -> Self {
        Self {
            parameters: vec![name],
            is_exact: false,
            has_iterations: false,
            splits_iterations: false,
            is_repeatable: true,
            version: None,
        }
    }

    /// Adds an option. A variant spells its options in the order in which they were added.
    #[must_use]
    pub fn option(mut self, option: Parameter) -> Self {
        self.parameters.retain(|known| known.name() != option.name());
        self.parameters.push(option);
        self
    }

    /// Says that its solution is a cheapest one, provided that the heuristic is admissible.
    #[must_use]
    pub fn exact(self) -> Self {
        Self { is_exact: true, ..self }
    }

    /// Says that all its iterations but the last are completed, so that its runs have an
    /// `expanded_before_last`. It makes them with [`Run::reach`] or with [`Passes`](super::Passes).
    #[must_use]
    pub fn with_iterations(self) -> Self {
        Self { has_iterations: true, ..self }
    }

    /// Says that it searches by [`Passes`](super::Passes), and so gains from more threads.
    #[must_use]
    pub fn splits_iterations(self) -> Self {
        Self { splits_iterations: true, ..self }
    }

    /// Says that two runs on one instance may differ, as when it draws on the time or on chance.
    #[must_use]
    pub fn unrepeatable(self) -> Self {
        Self { is_repeatable: false, ..self }
    }

    /// States a version. That alone then decides whether a folder's rows of it still hold.
    #[must_use]
    pub fn version(self, version: &'static str) -> Self {
        Self { version: Some(version), ..self }
    }

    pub(crate) fn name(&self) -> &'static str {
        self.parameters[0].name()
    }

    pub(crate) fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.name() == name)
    }

    /// Reads words such as `order` and `weight=2`, and adds what they imply.
    pub(crate) fn choose(&self, words: &[&str]) -> Result<Choices> {
        let mut choices = Choices::default();
        for word in words {
            let (name, value) = Parameter::split(word);
            let Some(parameter) = self.parameter(name) else {
                refuse!("{}", unknown("option", name, self.parameters.iter().map(Parameter::name)));
            };
            choices.add(parameter, value)?;
        }
        if !choices.has(self.name()) {
            choices.add(&self.parameters[0], None)?;
        }
        choices.complete(&self.parameters);
        Ok(choices)
    }
}
