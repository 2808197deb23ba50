//! The settings of a set of instances, which each domain names for itself.

use std::collections::BTreeMap;

/// What the user chose for the instances of one set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options(BTreeMap<String, String>);

impl Options {
    /// The value of `size`, or of an [option](super::Lab::option) that is not at its default.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub(crate) fn with(mut self, key: &str, value: &str) -> Self {
        self.0.insert(key.into(), value.into());
        self
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }
}

/// The sets that a key applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Random,
    Files,
    Both,
}

impl Scope {
    pub fn has_random(self) -> bool {
        self != Self::Files
    }

    pub fn has_files(self) -> bool {
        self != Self::Random
    }
}

/// A key that a domain adds to a plan's `[[sets]]`.
#[derive(Clone, Debug)]
pub(crate) struct SetKey {
    pub name: String,
    pub scope: Scope,
    /// Whether it takes a list or a range, which gives a random set for each value.
    pub is_list: bool,
}

impl SetKey {
    pub fn new(name: &str, scope: Scope, is_list: bool) -> Self {
        Self { name: name.into(), scope, is_list }
    }
}
