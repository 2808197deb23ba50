//! What a folder stores about a domain and its variants, so that a report needs no registry.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::Spelling;

/// A domain's name, and the words in which to speak of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DomainFacts {
    pub name: String,
    /// What one instance is called, such as `board`. Its plural adds an `s`.
    pub noun: String,
    /// What a size counts, such as `cells`. The size `4x5` is 20 of them, and `3+4` is 7.
    pub size_unit: String,
    /// The variant that `best` stood for.
    pub best: String,
}

/// Format 1 knew one domain.
impl Default for DomainFacts {
    fn default() -> Self {
        Self {
            name: "flood".into(),
            noun: "board".into(),
            size_unit: "cells".into(),
            best: "layers+forced+order+learn+lazy".into(),
        }
    }
}

/// What holds for every run of a variant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct VariantFacts {
    /// Whether a run that ends by itself has found a cheapest solution.
    pub exact: bool,
    /// Rises with every change to this variant's node counts, so that a folder never mixes two searches.
    pub search_version: u32,
    /// Whether its counts can change with the memory that it is given.
    pub fills_memory: bool,
    /// Whether two runs on one instance may differ.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unrepeatable: bool,
    /// Whether its heuristic is declared to overestimate.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inadmissible: bool,
    /// Whether its heuristic, its algorithm or its puzzle is not built in, and so may change at any time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_own_parts: bool,
    /// Whether its heuristic can run on lanes, which makes plain IDA* several times as fast.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_lanes: bool,
    /// The versions that such parts state, by their names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub versions: BTreeMap<String, String>,
    /// A hash of the code of such parts that state no version. Without one, the versions alone decide.
    pub code: Option<String>,
    /// For another program, a hash of the file that each word of its command names. It is empty where
    /// there is none, or where the program writes it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub files: BTreeMap<String, String>,
    /// In format 3, the limits of a variant's old rows, in words.
    pub retired_under: Option<String>,
}

/// A manifest leaves out what has its default.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl VariantFacts {
    /// Why `next` is another search, as far as that shows without running either.
    pub fn difference(&self, next: &Self) -> Option<String> {
        self.stated_difference(next)
            .or_else(|| (self.code != next.code).then(|| "its code has changed".into()))
    }

    /// The same, apart from the code, where an edit need not change the search.
    pub fn stated_difference(&self, next: &Self) -> Option<String> {
        fn compare<T: PartialEq + Display>(what: &str, old: T, new: T) -> Option<String> {
            (old != new).then(|| format!("{what} was {old}, and is now {new}"))
        }
        let version = |part: &String| {
            let [old, new] = [self, next].map(|facts| facts.versions.get(part).map_or("not stated", |it| it));
            compare(&format!("the version of `{part}`"), old, new)
        };
        compare("its search version", self.search_version, next.search_version)
            .or_else(|| compare("`exact`", self.exact, next.exact))
            .or_else(|| compare("`inadmissible`", self.inadmissible, next.inadmissible))
            .or_else(|| self.versions.keys().chain(next.versions.keys()).find_map(version))
    }

    /// For a variant of which only the spelling is known, as in format 1.
    pub fn of_format_1(spelling: &str, search_version: u32) -> Self {
        let spelling = Spelling::of(spelling);
        Self {
            exact: !spelling.has_option("weight"),
            search_version,
            fills_memory: spelling.has_option("table") || spelling.has_option("learn"),
            ..Self::default()
        }
    }
}
