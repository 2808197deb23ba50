//! The domains, heuristics and algorithms that plans and commands can name.

use std::any::{TypeId, type_name};
use std::sync::Arc;

use crate::error::refuse;
use crate::flood::heuristics::LowerBound;
use crate::flood::{self, Board, Position};
use crate::lab::{AnyLab, Definition, Host, Lab, Puzzle, taken};
use crate::search::Algorithm;
use crate::words::unknown;
use crate::{Error, Result, frogs, pancakes, tiles};

/// The domain of a plan or a command that names none.
pub(crate) const DEFAULT_DOMAIN: &str = "flood";

/// Domains, with their heuristics and algorithms. The default holds the built-in ones.
#[derive(Clone, Debug)]
pub struct Registry {
    /// Flood-It is the first.
    labs: Vec<Arc<AnyLab>>,
}

impl Default for Registry {
    fn default() -> Self {
        let labs = [flood::lab(), tiles::lab().erased(), pancakes::lab().erased(), frogs::lab().erased()];
        let built_in = |mut lab: AnyLab| {
            lab.parts.domain.is_built_in = true;
            Arc::new(lab)
        };
        Self { labs: labs.map(built_in).into() }
    }
}

impl Registry {
    /// Adds your own heuristic to the domain whose instances have the type `S`, such as
    /// [`Tiles`](tiles::Tiles) or [`Board`]. Sweeps and `idalab solve` check each of its optima against
    /// `best`. The three methods that add a heuristic in one call are short forms of this.
    ///
    /// # Errors
    /// If no domain has that type. If the name is taken, or is not a
    /// lower-case letter followed by lower-case letters, digits, `-` and `_`.
    pub fn define<S: 'static>(&mut self, heuristic: Definition<S>) -> Result<()> {
        match self.lab_of::<S>() {
            Some(lab) => lab.parts.heuristics.add(heuristic.part),
            None => refuse!("no domain has the puzzle {}; add its lab first", type_name::<S>()),
        }
    }

    /// Adds your own algorithm to the four built-in domains. Its optima are checked against `best`.
    /// [`Lab::algorithm`] adds one to a puzzle of your own.
    ///
    /// # Errors
    /// If its name, or that of an option, is not as [`define`](Self::define) wants it.
    pub fn add_algorithm(&mut self, algorithm: impl Algorithm + Clone) -> Result<()> {
        self.offer::<Board>(algorithm.clone())?;
        self.offer::<tiles::Tiles>(algorithm.clone())?;
        self.offer::<pancakes::Pancakes>(algorithm.clone())?;
        self.offer::<frogs::Frogs>(algorithm)
    }

    fn offer<S: Host>(&mut self, algorithm: impl Algorithm) -> Result<()> {
        self.lab_of::<S>().map_or(Ok(()), |lab| lab.parts.algorithms.add(S::host(algorithm)))
    }

    fn lab_of<S: 'static>(&mut self) -> Option<&mut AnyLab> {
        self.labs.iter_mut().rev().find(|lab| lab.subject == TypeId::of::<S>()).map(Arc::make_mut)
    }

    /// Adds a function that bounds the moves left in Flood-It.
    /// [`find_overestimate`](flood::find_overestimate) tests it alone.
    ///
    /// # Errors
    /// As for [`define`](Self::define).
    pub fn add(
        &mut self,
        name: &str,
        description: &str,
        estimate: impl Fn(&Position) -> u32 + Send + Sync + 'static,
    ) -> Result<()> {
        self.define(flood::heuristics::define_function(name, description, estimate))
    }

    /// Like [`add`](Self::add), for a heuristic that is written as the built-in ones are, and runs at
    /// their speed. [`flood::heuristics`] has an example.
    ///
    /// # Errors
    /// As for [`define`](Self::define).
    pub fn add_lower_bound(&mut self, name: &str, description: &str, bound: impl LowerBound) -> Result<()> {
        self.define(flood::heuristics::define_bound(name, description, bound))
    }

    /// Reads a Flood-It variant such as `colors`, `layers+table`, `max(colors,distance)+astar` or `best`.
    ///
    /// # Errors
    /// If a name is unknown, or the options cannot be combined.
    pub fn variant(&self, text: &str) -> Result<flood::Variant> {
        self.labs[0].variant(text)
    }

    /// Adds your own puzzle.
    ///
    /// # Errors
    /// If one of its names is not as [`define`](Self::define) wants it, its own name is taken, it has no
    /// instances, or its `best` is no exact variant.
    pub fn add_domain<P: Puzzle>(&mut self, lab: Lab<P>) -> Result<()> {
        lab.check()?;
        let lab = lab.erased();
        let name = lab.name();
        if self.domains().any(|known| known == name) {
            return Err(taken("domain", name));
        }
        if !lab.variant("best").map_err(|error| error.within("best"))?.facts.exact {
            refuse!("`best` of {name} must be an exact variant");
        }
        self.labs.push(Arc::new(lab));
        Ok(())
    }

    /// Adds a function that bounds the cost left in a puzzle, such as [`Tiles`](tiles::Tiles).
    ///
    /// # Errors
    /// As for [`define`](Self::define).
    pub fn add_heuristic<P: Puzzle>(
        &mut self,
        name: &str,
        description: &str,
        estimate: impl Fn(&P, &P::State) -> u32 + Send + Sync + 'static,
    ) -> Result<()> {
        self.define(Definition::of_function(name, description, estimate))
    }

    pub(crate) fn domains(&self) -> impl Iterator<Item = &str> {
        self.labs.iter().map(|lab| lab.name())
    }

    pub(crate) fn lab(&self, domain: &str) -> Result<Arc<AnyLab>> {
        let domain = domain.trim().to_lowercase();
        self.labs.iter().find(|lab| lab.name() == domain).cloned().ok_or_else(|| {
            let (message, all) = (unknown("domain", &domain, self.domains()), Vec::from_iter(self.domains()));
            Error::Input(format!("{message} (the domains are {})", all.join(", ")))
        })
    }
}
