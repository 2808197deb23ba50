//! The options that an algorithm declares, and those that a variant chooses.

use std::ops::RangeInclusive;

use crate::Result;
use crate::error::refuse;
use crate::words::quote;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Switch,
    Whole,
    Decimal,
}

/// An option of an algorithm, such as `+order` or `+batch=N`.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    name: &'static str,
    pub(crate) description: &'static str,
    kind: Kind,
    least: f64,
    most: f64,
    pub(crate) usual: Option<f64>,
    pub(crate) is_inexact: bool,
    pub(crate) fills_memory: bool,
    /// Another option, which comes with this one.
    pub(crate) implied: Option<&'static str>,
}

impl Parameter {
    /// An option that is there or not.
    pub const fn switch(name: &'static str, description: &'static str) -> Self {
        Self {
            name,
            description,
            kind: Kind::Switch,
            least: 1.0,
            most: 1.0,
            usual: None,
            is_inexact: false,
            fills_memory: false,
            implied: None,
        }
    }

    /// An option that takes a whole number.
    pub const fn whole(name: &'static str, description: &'static str, range: RangeInclusive<u32>) -> Self {
        let range = *range.start() as f64..=*range.end() as f64;
        Self { kind: Kind::Whole, ..Self::decimal(name, description, range) }
    }

    /// An option that takes a number, which is rounded to six decimal places.
    pub const fn decimal(name: &'static str, description: &'static str, range: RangeInclusive<f64>) -> Self {
        Self {
            kind: Kind::Decimal,
            least: *range.start(),
            most: *range.end(),
            ..Self::switch(name, description)
        }
    }

    /// Gives the value that it has when a variant leaves it out. A variant's spelling never has that value.
    #[must_use]
    pub const fn usually(self, value: f64) -> Self {
        Self { usual: Some(value), ..self }
    }

    /// Says that a variant which chooses it is not exact, and is never called optimal.
    #[must_use]
    pub const fn inexact(self) -> Self {
        Self { is_inexact: true, ..self }
    }

    /// Says that with it, the counts depend on the memory limit and on the number of threads.
    #[must_use]
    pub const fn fills_memory(self) -> Self {
        Self { fills_memory: true, ..self }
    }

    /// Says that a switch of the same algorithm comes with it.
    #[must_use]
    pub const fn implies(self, switch: &'static str) -> Self {
        Self { implied: Some(switch), ..self }
    }

    /// As a variant spells it, without the `+`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Such as `beam=N`.
    pub(crate) fn usage(&self) -> String {
        match self.kind {
            Kind::Switch => self.name.into(),
            Kind::Whole => format!("{}=N", self.name),
            Kind::Decimal => format!("{}={}", self.name, self.name[..1].to_uppercase()),
        }
    }

    /// The name and the value in a word such as `weight=2`.
    pub(crate) fn split(word: &str) -> (&str, Option<&str>) {
        word.split_once('=').map_or((word, None), |(name, value)| (name.trim(), Some(value.trim())))
    }

    fn read(&self, text: Option<&str>) -> Result<f64> {
        const PLACES: f64 = 1e6;
        let Self { name, least, most, .. } = *self;
        let (kind, number) = match (self.kind, text) {
            (Kind::Switch, None) => return Ok(1.0),
            (Kind::Switch, Some(_)) => refuse!("+{name} takes no value"),
            (Kind::Whole, _) => {
                ("a whole number", text.and_then(|text| text.parse::<u32>().ok()).map(f64::from))
            }
            (Kind::Decimal, _) => ("a number", text.and_then(|text| text.parse().ok())),
        };
        match number {
            Some(number) if (least..=most).contains(&number) => Ok((number * PLACES).round() / PLACES),
            _ => refuse!(
                "+{} takes {kind} from {least} to {most}, not {}",
                self.usage(),
                quote(text.unwrap_or(""))
            ),
        }
    }
}

/// The options that a variant has chosen.
#[derive(Clone, Debug, Default)]
pub struct Choices(Vec<(Parameter, f64)>);

impl Choices {
    /// Whether the variant's spelling has this option.
    pub fn has(&self, name: &str) -> bool {
        self.chosen().any(|parameter| parameter.name == name)
    }

    /// The number that an option was given, or else its [usual](Parameter::usually) one.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.0.iter().find(|(parameter, _)| parameter.name == name).map(|&(_, number)| number)
    }

    pub(super) fn add(&mut self, parameter: &Parameter, value: Option<&str>) -> Result<()> {
        let number = parameter.read(value)?;
        match self.number(parameter.name) {
            None => self.0.push((*parameter, number)),
            Some(known) if known == number => {}
            Some(_) => refuse!("+{} is given two values", parameter.name),
        }
        Ok(())
    }

    /// Adds what is implied and what is usual, and puts all in the order in which they were `declared`.
    pub(super) fn complete(&mut self, declared: &[Parameter]) {
        let is_implied = |this: &Self, name| this.chosen().any(|chosen| chosen.implied == Some(name));
        while let Some(implied) =
            declared.iter().find(|it| self.number(it.name).is_none() && is_implied(self, it.name))
        {
            self.0.push((*implied, 1.0));
        }
        let with_value =
            |parameter: &Parameter| Some((*parameter, self.number(parameter.name).or(parameter.usual)?));
        self.0 = declared.iter().filter_map(with_value).collect();
    }

    fn unusual(&self) -> impl Iterator<Item = &(Parameter, f64)> {
        self.0.iter().filter(|(parameter, number)| parameter.usual != Some(*number))
    }

    /// Those that are not at their usual value. The algorithm's own name is the first.
    pub(crate) fn chosen(&self) -> impl Iterator<Item = &Parameter> {
        self.unusual().map(|(parameter, _)| parameter)
    }

    /// Each of those in its one spelling, such as `weight=1.5`.
    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        self.unusual().map(|(parameter, number)| match parameter.kind {
            Kind::Switch => parameter.name.into(),
            _ => format!("{}={number}", parameter.name),
        })
    }
}
