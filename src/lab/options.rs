//! The settings of a set of instances, which each domain names for itself.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::words::quote;
use crate::{Error, Result};

/// What the user chose for the instances of one set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    values: BTreeMap<String, String>,
    /// The keys that were given, even if at their defaults.
    given: BTreeSet<String>,
    /// Whether a default stands for what was not given, as it does in a plan.
    pub(crate) assumes_defaults: bool,
}

impl Options {
    /// The value of `size`, or of an [option](super::Lab::option) that is not at its default.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    /// Whether nobody has chosen a value for `key`. A reader should then refuse an instance that could be
    /// meant for several.
    pub fn is_open(&self, key: &str) -> bool {
        !self.assumes_defaults && !self.given.contains(key)
    }

    /// Leaves out the values that `is_default` picks, so that naming a default changes nothing.
    pub(super) fn without(mut self, is_default: impl Fn(&str, &str) -> bool) -> Self {
        self.values.retain(|key, value| !is_default(key, value));
        self
    }

    pub(crate) fn with(mut self, key: &str, value: &str) -> Self {
        self.values.insert(key.into(), value.into());
        self.given.insert(key.into());
        self
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|(key, value)| (key.as_str(), value.as_str()))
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

type ReadValue = dyn Fn(&str) -> Result<String> + Send + Sync;

/// An option as a lab declares it.
#[derive(Clone)]
pub(super) struct Declared {
    pub key: String,
    /// Absent only in a lab that fails its check.
    pub default: Option<String>,
    /// Checks a value, and returns it in one spelling.
    pub read: Arc<ReadValue>,
    /// An option for files says how to read them, and is no part of an instance.
    pub scope: Scope,
    /// Whether files may state it, and every answer names it.
    pub is_stated: bool,
    /// Whether answers name its default too.
    pub is_default_stated: bool,
}

impl Declared {
    /// The first of its values is the default.
    pub fn among(key: &str, values: &[&str], scope: Scope) -> Self {
        let (default, values) =
            (values.first().map(|&it| it.into()), Vec::from_iter(values.iter().map(|&it| it.to_owned())));
        let read = move |text: &str| {
            let value = values.iter().find(|value| value.eq_ignore_ascii_case(text.trim())).cloned();
            value
                .ok_or_else(|| Error::Input(format!("expected {}, not {}", values.join(" or "), quote(text))))
        };
        Self {
            key: key.into(),
            default,
            read: Arc::new(read),
            scope,
            is_stated: false,
            is_default_stated: false,
        }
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
