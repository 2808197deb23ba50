//! A domain's heuristics or its algorithms, found by name.
//!
//! A part that a user adds shadows any of the domain's own that has its name. So a release cannot break
//! a program by taking a name.

use std::sync::Arc;

use crate::Result;
use crate::error::refuse;
use crate::words::quote;

/// Before its name, this reaches a part that an added one shadows.
const BUILT_IN_PREFIX: &str = "builtin.";

/// A heuristic or an algorithm.
pub(crate) trait Part {
    /// What messages call its kind.
    const KIND: &str;

    /// Its name, or for a family a pattern such as `gap-N`.
    fn usage(&self) -> &str;

    /// The one spelling of a name, if the name is this part's.
    fn spelling_of(&self, name: &str) -> Option<Result<String>> {
        (self.usage() == name).then(|| Ok(name.into()))
    }

    /// Refuses a part that no variant could name.
    fn check(&self) -> Result<()> {
        check_name(Self::KIND, self.usage())
    }
}

/// A part as a variant names it.
#[derive(Clone)]
pub(crate) struct Named<T> {
    pub name: String,
    /// With the prefix, if it is shadowed.
    pub spelling: String,
    pub is_added: bool,
    pub part: Arc<T>,
}

#[derive(Clone)]
pub(crate) struct Catalog<T> {
    pub own: Vec<Arc<T>>,
    pub added: Vec<Arc<T>>,
}

impl<T: Part> Catalog<T> {
    pub fn new(own: impl IntoIterator<Item = T>) -> Self {
        Self { own: own.into_iter().map(Arc::new).collect(), added: Vec::new() }
    }

    pub fn add(&mut self, part: T) -> Result<()> {
        part.check()?;
        if self.added.iter().any(|known| known.usage() == part.usage()) {
            refuse!("the name {} is taken", quote(part.usage()));
        }
        self.added.push(Arc::new(part));
        Ok(())
    }

    pub fn check(&self) -> Result<()> {
        self.own.iter().chain(&self.added).try_for_each(|part| part.check())
    }

    /// The parts that a plain name reaches.
    pub fn visible(&self) -> impl Iterator<Item = &T> {
        self.own.iter().filter(|part| !self.shadows(part.usage())).chain(&self.added).map(|part| &**part)
    }

    /// With `own_only`, added parts shadow nothing.
    pub fn find(&self, typed: &str, own_only: bool) -> Option<Result<Named<T>>> {
        let (typed, own_only) =
            typed.strip_prefix(BUILT_IN_PREFIX).map_or((typed, own_only), |name| (name, true));
        let among = |parts: &[Arc<T>], is_added: bool| {
            let (part, name) =
                parts.iter().rev().find_map(|part| Some((part.clone(), part.spelling_of(typed)?)))?;
            Some(name.map(|name| {
                let prefix = if !is_added && self.shadows(&name) { BUILT_IN_PREFIX } else { "" };
                Named { spelling: format!("{prefix}{name}"), name, is_added, part }
            }))
        };
        among(if own_only { &[] } else { &self.added }, true).or_else(|| among(&self.own, false))
    }

    fn shadows(&self, name: &str) -> bool {
        self.added.iter().any(|part| part.spelling_of(name).is_some())
    }
}

/// Refuses a name that a variant or a command line could not hold.
pub(crate) fn check_name(kind: &str, name: &str) -> Result<()> {
    let is_plain = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
    if !name.starts_with(|c: char| c.is_ascii_lowercase()) || !name.chars().all(is_plain) {
        refuse!("{} cannot name this {kind}: start with a letter, and use a-z, 0-9, - and _", quote(name));
    }
    if name == "best" {
        refuse!("the name `best` is taken");
    }
    Ok(())
}
