//! The heuristics that a variant can name, and the reading of a name or of `max(…)`.

use std::sync::{Arc, LazyLock};

use super::chosen::{Heuristic, Named};
use super::compiled::Compiled;
use super::{LowerBound, colors, deadlines, distance, layers, max, untouched, untouched_minus_one, zero};
use crate::error::refuse;
use crate::flood::Position;
use crate::lab::{BUILT_IN_PREFIX, check_name};
use crate::words::{quote, split_outside_brackets, unknown};
use crate::{Error, Result};

/// Reading `max(…)` recurses, so its depth needs a limit.
const MOST_BRACKETS: usize = 200;

/// A built-in heuristic is a file in this folder and a line here.
static BUILT_IN: LazyLock<Vec<Arc<Named>>> = LazyLock::new(|| {
    vec![
        built_in(zero::NAME, zero::DESCRIPTION, zero::Zero),
        built_in(
            untouched_minus_one::NAME,
            untouched_minus_one::DESCRIPTION,
            untouched_minus_one::UntouchedMinusOne,
        ),
        built_in(untouched::NAME, untouched::DESCRIPTION, untouched::Untouched),
        built_in(colors::NAME, colors::DESCRIPTION, colors::Colors),
        built_in(distance::NAME, distance::DESCRIPTION, distance::Distance),
        built_in(max::NAME, max::DESCRIPTION, max::Max),
        built_in(deadlines::NAME, deadlines::DESCRIPTION, deadlines::Deadlines),
        built_in(layers::NAME, layers::DESCRIPTION, layers::Layers),
    ]
});

fn built_in(name: &str, description: &str, bound: impl LowerBound) -> Arc<Named> {
    let compiled = Compiled::of(bound);
    Arc::new(Named { name: name.into(), description: description.into(), is_built_in: true, compiled })
}

/// The built-in heuristics, and those that were added, which shadow them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    added: Vec<Arc<Named>>,
}

impl Catalog {
    pub fn add_closure(
        &mut self,
        name: &str,
        description: &str,
        estimate: impl Fn(&Position) -> u32 + Send + Sync + 'static,
    ) -> Result<()> {
        self.add(name, description, Compiled::Closure(Arc::new(estimate)))
    }

    pub fn add_bound(&mut self, name: &str, description: &str, bound: impl LowerBound) -> Result<()> {
        self.add(name, description, Compiled::of(bound))
    }

    fn add(&mut self, name: &str, description: &str, compiled: Compiled) -> Result<()> {
        check_name("heuristic", name)?;
        if self.has_added(name) {
            refuse!("the name {} is taken", quote(name));
        }
        let named =
            Named { name: name.into(), description: description.into(), is_built_in: false, compiled };
        self.added.push(Arc::new(named));
        Ok(())
    }

    fn has_added(&self, name: &str) -> bool {
        self.added.iter().any(|added| added.name == name)
    }

    /// Those that a plain name reaches.
    fn visible(&self) -> impl Iterator<Item = &Arc<Named>> {
        BUILT_IN.iter().filter(|built_in| !self.has_added(&built_in.name)).chain(&self.added)
    }

    /// The name and the description of each visible one.
    pub fn list(&self) -> Vec<(String, String)> {
        self.visible().map(|known| (known.name.clone(), known.description.clone())).collect()
    }

    /// Reads a name or `max(…)`. With `built_in_only`, nothing is shadowed.
    pub fn choose(&self, text: &str, built_in_only: bool) -> Result<Heuristic> {
        if text.matches('(').count() > MOST_BRACKETS {
            refuse!("{} is past the limit of {MOST_BRACKETS} brackets", quote(text));
        }
        let mut parts = self.parts(text, built_in_only)?;
        parts.sort_by_key(|part| self.spelling(part));
        parts.dedup_by_key(|part| self.spelling(part));
        let names = Vec::from_iter(parts.iter().map(|part| self.spelling(part))).join(",");
        Ok(Heuristic { spelling: if parts.len() == 1 { names } else { format!("max({names})") }, parts })
    }

    fn parts(&self, text: &str, built_in_only: bool) -> Result<Vec<Arc<Named>>> {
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

    fn find(&self, typed: &str, built_in_only: bool) -> Result<&Arc<Named>> {
        let found = match typed.strip_prefix(BUILT_IN_PREFIX).or(built_in_only.then_some(typed)) {
            Some(name) => BUILT_IN.iter().find(|known| known.name == name),
            None => self.visible().find(|known| known.name == typed),
        };
        found.ok_or_else(|| {
            let names = self.visible().map(|known| known.name.as_str()).chain(["best"]);
            Error::Input(unknown("heuristic", typed, names))
        })
    }

    fn spelling(&self, part: &Named) -> String {
        let is_shadowed = part.is_built_in && self.has_added(&part.name);
        format!("{}{}", if is_shadowed { BUILT_IN_PREFIX } else { "" }, part.name)
    }
}
