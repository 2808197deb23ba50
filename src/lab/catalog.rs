//! A domain's heuristics or its algorithms, found by name.

use std::sync::Arc;

use crate::error::refuse;
use crate::words::quote;
use crate::{Error, Result};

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
    /// Whether it was added to a domain that is complete without it.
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
        check_beside(&part, self.all())?;
        self.added.push(Arc::new(part));
        Ok(())
    }

    pub fn check(&self) -> Result<()> {
        self.all().enumerate().try_for_each(|(place, part)| check_beside(part, self.all().take(place)))
    }

    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.own.iter().chain(&self.added).map(|part| &**part)
    }

    pub fn find(&self, typed: &str) -> Option<Result<Named<T>>> {
        self.own.iter().chain(&self.added).enumerate().find_map(|(place, part)| {
            let is_added = place >= self.own.len();
            Some(part.spelling_of(typed)?.map(|name| Named { name, is_added, part: part.clone() }))
        })
    }
}

/// A name means one thing in every folder, so no part may take that of another.
fn check_beside<'a, T: Part + 'a>(part: &T, mut others: impl Iterator<Item = &'a T>) -> Result<()> {
    let answers_to =
        |one: &T, other: &T| one.usage() == other.usage() || one.spelling_of(other.usage()).is_some();
    match others.find(|other| answers_to(part, other) || answers_to(other, part)) {
        Some(_) => Err(taken(T::KIND, part.usage())),
        None => part.check(),
    }
}

pub(crate) fn taken(kind: &str, name: &str) -> Error {
    let other = quote(&format!("my-{name}"));
    Error::Input(format!("the name {} is taken; give your {kind} another, such as {other}", quote(name)))
}

/// Refuses a name that a variant or a command line could not hold.
pub(crate) fn check_name(kind: &str, name: &str) -> Result<()> {
    let is_plain = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
    if !name.starts_with(|c: char| c.is_ascii_lowercase()) || !name.chars().all(is_plain) {
        refuse!("{} cannot name this {kind}: start with a letter, and use a-z, 0-9, - and _", quote(name));
    }
    if name == "best" {
        return Err(taken(kind, name));
    }
    Ok(())
}
