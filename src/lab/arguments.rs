//! The named parameters of a heuristic, as in `cut(k=4)`. Its spelling has every one, so a stored name keeps its
//! meaning when a default changes.

use std::fmt::Display;
use std::str::FromStr;

use super::catalog::check_name;
use crate::error::refuse;
use crate::search::Parameter;
use crate::words::{quote, unknown};
use crate::{Error, Result};

#[derive(Clone)]
pub(crate) struct Argument {
    name: String,
    default: Option<String>,
    /// Gives the one spelling of a value, or why it is none.
    spell: fn(&str) -> Result<String, String>,
}

impl Argument {
    pub fn new<T: FromStr<Err: Display> + Display>(name: &str, default: Option<T>) -> Self {
        let spell =
            |text: &str| text.parse::<T>().map(|value| value.to_string()).map_err(|cause| cause.to_string());
        Self { name: name.into(), default: default.map(|value| value.to_string()), spell }
    }

    /// Such as `k=4`, or `k=…` if it has no default.
    pub fn usage(&self) -> String {
        format!("{}={}", self.name, self.default.as_deref().unwrap_or("…"))
    }

    /// Refuses one that no variant could hold.
    pub fn check(&self) -> Result<()> {
        check_name("parameter", &self.name)?;
        self.default.iter().try_for_each(|default| self.word(default).map(drop))
    }

    fn word(&self, typed: &str) -> Result<String> {
        let name = &self.name;
        let value = (self.spell)(typed)
            .map_err(|cause| Error::Input(format!("`{name}` cannot be {}: {cause}", quote(typed))))?;
        if value.is_empty() || !value.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_' | '.')) {
            refuse!("`{name}` cannot be {}: a value is a number, or a word in lower case", quote(&value));
        }
        Ok(format!("{name}={value}"))
    }
}

/// A heuristic's name, and what stands in the brackets after it.
pub(super) fn split(text: &str) -> (&str, Option<&str>) {
    text.split_once('(').map_or((text, None), |(name, rest)| (name.trim_end(), Some(rest)))
}

/// The value of a parameter in a heuristic's spelling.
pub(super) fn value_in<'a>(spelling: &'a str, wanted: &str) -> Option<&'a str> {
    split(spelling).1?.split([',', ')']).map(Parameter::split).find(|(name, _)| *name == wanted)?.1
}

/// The one spelling of `typed`, if it names `heuristic`. Values without a name go to the parameters in their order.
pub(super) fn spell(heuristic: &str, arguments: &[Argument], typed: &str) -> Option<Result<String>> {
    let (name, list) = split(typed);
    let words = || {
        let Some(list) = list.unwrap_or(")").strip_suffix(')') else {
            refuse!("it lacks its closing bracket")
        };
        let names = || arguments.iter().map(|argument| argument.name.as_str());
        let mut values = vec![None; arguments.len()];
        for (place, word) in list.split(',').filter(|word| !word.trim().is_empty()).enumerate() {
            let (place, value) = match Parameter::split(word) {
                (name, Some(value)) => match names().position(|known| known == name) {
                    Some(place) => (place, value),
                    None => refuse!("{}", unknown("parameter", name, names())),
                },
                (value, None) if place < arguments.len() => (place, value.trim()),
                _ => refuse!("its parameters are only {}", Vec::from_iter(names()).join(", ")),
            };
            if values[place].replace(value).is_some() {
                refuse!("`{}` is given twice", arguments[place].name);
            }
        }
        let word = |(argument, value): (&Argument, Option<&str>)| match value.or(argument.default.as_deref())
        {
            Some(value) => argument.word(value),
            None => refuse!("`{}` has no default, and needs a value", argument.name),
        };
        arguments.iter().zip(values).map(word).collect::<Result<Vec<_>>>()
    };
    let spelled = |words: Vec<String>| format!("{heuristic}({})", words.join(","));
    (name == heuristic).then(|| words().map(spelled).map_err(|error| error.within(quote(typed))))
}
