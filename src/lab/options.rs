//! The settings of a set of instances, which each domain names for itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::words::quote;
use crate::{Error, Result};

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
    /// What the note on a file says if the option was not given.
    pub reminder: Option<String>,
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
        Self { key: key.into(), default, read: Arc::new(read), scope, reminder: None }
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
