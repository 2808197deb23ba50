//! The domains and heuristics that plans and commands can name.

use std::any::{Any, type_name};
use std::sync::Arc;

use crate::error::refuse;
use crate::flood::heuristics::LowerBound;
use crate::flood::{self, FloodLab, Position};
use crate::lab::{AnyLab, Lab, Puzzle};
use crate::words::unknown;
use crate::{Error, Result, frogs, pancakes, tiles};

/// The domain of a plan or a command that names none.
pub(crate) const DEFAULT_DOMAIN: &str = "flood";

/// Domains and their heuristics. The default holds the built-in ones.
///
/// What you add shadows anything built in that has the same name, so a later release cannot break
/// your program by taking that name. A shadowed heuristic is still there as `builtin.NAME`, and `best`
/// still uses it.
#[derive(Clone, Debug)]
pub struct Registry {
    /// Those of Flood-It.
    heuristics: flood::Catalog,
    /// The other domains.
    labs: Vec<Arc<dyn AnyLab>>,
}

impl Default for Registry {
    fn default() -> Self {
        Self {
            heuristics: flood::Catalog::default(),
            labs: vec![Arc::new(tiles::lab()), Arc::new(pancakes::lab()), Arc::new(frogs::lab())],
        }
    }
}

impl Registry {
    /// Adds your own lower bound on the moves left in Flood-It. Sweeps and `idalab solve` check each
    /// of its optima against `best`, and [`find_overestimate`](flood::find_overestimate) tests it alone.
    ///
    /// A sweep's folder refuses a changed function if it differs on some small fixed boards. To be
    /// sure, give a changed one a new name.
    ///
    /// # Errors
    /// If you have added that name already, or it is `best`, or is not a lower-case letter followed by
    /// lower-case letters, digits, `-` and `_`.
    pub fn add(
        &mut self,
        name: &str,
        description: &str,
        estimate: impl Fn(&Position) -> u32 + Send + Sync + 'static,
    ) -> Result<()> {
        self.heuristics.add_closure(name, description, estimate)
    }

    /// Like [`add`](Self::add), for a heuristic that is written as the built-in ones are, and runs at
    /// their speed. [`flood::heuristics`] has an example.
    ///
    /// # Errors
    /// As for [`add`](Self::add).
    pub fn add_lower_bound(&mut self, name: &str, description: &str, bound: impl LowerBound) -> Result<()> {
        self.heuristics.add_bound(name, description, bound)
    }

    /// Reads a Flood-It variant such as `colors`, `layers+table`, `max(colors,distance)+astar` or `best`.
    ///
    /// # Errors
    /// If a name is unknown, or the options cannot be combined.
    pub fn variant(&self, text: &str) -> Result<flood::Variant> {
        flood::Variant::parse(text, &self.heuristics)
    }

    /// Adds your own puzzle.
    ///
    /// # Errors
    /// If one of its names is not as [`add`](Self::add) wants it, its own name is `flood`, it has no
    /// instances, or its `best` is no exact variant.
    pub fn add_domain<P: Puzzle>(&mut self, lab: Lab<P>) -> Result<()> {
        lab.check()?;
        let name = lab.about().facts.name;
        if name == DEFAULT_DOMAIN {
            refuse!("the name `{DEFAULT_DOMAIN}` is taken");
        }
        if !lab.variant("best").map_err(|error| error.within("best"))?.facts.exact {
            refuse!("`best` of {name} must be an exact variant");
        }
        self.labs.retain(|known| known.about().facts.name != name);
        self.labs.push(Arc::new(lab));
        Ok(())
    }

    /// Adds your own heuristic to the domain of a puzzle, such as [`Tiles`](tiles::Tiles).
    ///
    /// # Errors
    /// As for [`add`](Self::add), or if no domain has that puzzle.
    pub fn add_heuristic<P: Puzzle>(
        &mut self,
        name: &str,
        description: &str,
        estimate: impl Fn(&P, &P::State) -> u32 + Send + Sync + 'static,
    ) -> Result<()> {
        for known in self.labs.iter_mut().rev() {
            if let Some(mut lab) = (&**known as &dyn Any).downcast_ref::<Lab<P>>().cloned() {
                lab.add_heuristic(name, description, estimate)?;
                *known = Arc::new(lab);
                return Ok(());
            }
        }
        refuse!("no domain has the puzzle {}; add its lab first", type_name::<P>())
    }

    pub(crate) fn labs(&self) -> Vec<Arc<dyn AnyLab>> {
        let flood: Arc<dyn AnyLab> = Arc::new(FloodLab(self.heuristics.clone()));
        std::iter::once(flood).chain(self.labs.iter().cloned()).collect()
    }

    pub(crate) fn lab(&self, domain: &str) -> Result<Arc<dyn AnyLab>> {
        let (labs, domain) = (self.labs(), domain.trim().to_lowercase());
        if let Some(lab) = labs.iter().find(|lab| lab.about().facts.name == domain) {
            return Ok(lab.clone());
        }
        let names = Vec::from_iter(labs.iter().map(|lab| lab.about().facts.name));
        let message = unknown("domain", &domain, names.iter().map(String::as_str));
        Err(Error::Input(format!("{message} (the domains are {})", names.join(", "))))
    }
}
