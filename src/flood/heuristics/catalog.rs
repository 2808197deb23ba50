//! The heuristics that a variant can name, and the reading of a name or of `max(…)`.

use std::sync::Arc;

use super::{Custom, Heuristic};
use crate::error::refuse;
use crate::flood::Position;
use crate::lab::{BUILT_IN_PREFIX, check_name};
use crate::words::{quote, split_outside_brackets, unknown};
use crate::{Error, Result};

/// Reading `max(…)` recurses, so its depth needs a limit.
const MOST_BRACKETS: usize = 200;

/// The built-in heuristics, and those that were added, which shadow them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    added: Vec<Heuristic>,
}

impl Catalog {
    pub fn add(
        &mut self,
        name: &str,
        description: &str,
        estimate: impl Fn(&Position) -> u32 + Send + Sync + 'static,
    ) -> Result<()> {
        check_name("heuristic", name)?;
        if self.has_added(name) {
            refuse!("the name {} is taken", quote(name));
        }
        let custom =
            Custom { name: name.into(), description: description.into(), estimate: Box::new(estimate) };
        self.added.push(Heuristic::Custom(Arc::new(custom)));
        Ok(())
    }

    fn has_added(&self, name: &str) -> bool {
        self.added.iter().any(|added| added.name() == name)
    }

    /// Those that a plain name reaches.
    pub fn visible(&self) -> impl Iterator<Item = &Heuristic> {
        Heuristic::BUILT_IN.iter().filter(|built_in| !self.has_added(built_in.name())).chain(&self.added)
    }

    /// Reads a name or `max(…)`, and gives its one spelling too. With `built_in_only`, nothing is shadowed.
    pub fn choose(&self, text: &str, built_in_only: bool) -> Result<(Heuristic, String)> {
        if text.matches('(').count() > MOST_BRACKETS {
            refuse!("{} is past the limit of {MOST_BRACKETS} brackets", quote(text));
        }
        let mut parts = self.parts(text, built_in_only)?;
        parts.sort_by_key(|part| self.spelling(part));
        parts.dedup_by_key(|part| self.spelling(part));
        let names = Vec::from_iter(parts.iter().map(|part| self.spelling(part))).join(",");
        Ok(match &parts[..] {
            [only] => (only.clone(), names),
            _ => (Heuristic::Largest(parts.into()), format!("max({names})")),
        })
    }

    fn parts(&self, text: &str, built_in_only: bool) -> Result<Vec<Heuristic>> {
        let inner = text.strip_prefix("max").and_then(|rest| rest.trim_start().strip_prefix('('));
        let Some(inner) = inner else { return Ok(vec![self.find(text, built_in_only)?.clone()]) };
        let Some(inner) = inner.strip_suffix(')') else {
            refuse!("{} lacks its closing bracket", quote(text))
        };
        let mut parts = Vec::new();
        for part in split_outside_brackets(inner, ',') {
            if part == "best" || part.contains('+') {
                refuse!("max(…) takes heuristics, and {} has options; put options after it", quote(part));
            }
            parts.extend(self.parts(part, built_in_only)?);
        }
        Ok(parts)
    }

    fn find(&self, typed: &str, built_in_only: bool) -> Result<&Heuristic> {
        let found = match typed.strip_prefix(BUILT_IN_PREFIX).or(built_in_only.then_some(typed)) {
            Some(name) => Heuristic::BUILT_IN.iter().find(|known| known.name() == name),
            None => self.visible().find(|known| known.name() == typed),
        };
        found.ok_or_else(|| {
            Error::Input(unknown("heuristic", typed, self.visible().map(Heuristic::name).chain(["best"])))
        })
    }

    fn spelling(&self, part: &Heuristic) -> String {
        let is_shadowed = !matches!(part, Heuristic::Custom(_)) && self.has_added(part.name());
        format!("{}{}", if is_shadowed { BUILT_IN_PREFIX } else { "" }, part.name())
    }
}
