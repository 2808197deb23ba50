//! Samples and traces the trees of an instance, in any domain.

use super::{Explorer, Instance, Variant};
use crate::Result;
use crate::search::trace::{TracedPass, Tracer};
use crate::search::{
    Domain, Keyed, Limits, ORDER, Sampling, Space, Survey, Surveying, Surveyor, Tree, TreeSize,
};

type StartingAt<'a, D> =
    dyn Fn(&<D as Domain>::State, &[<D as Domain>::Move]) -> Result<Box<dyn Instance>> + 'a;

/// An instance under the heuristics of some variants.
pub(crate) struct Scene<'a, D: Domain> {
    pub spaces: &'a [Space<'a, D>],
    /// That of the first space.
    pub variant: &'a Variant,
    /// Whether what a node may skip depends on its elder siblings.
    pub siblings_prune: bool,
    /// The words of moves from the start, with spaces between them.
    pub spell: &'a dyn Fn(&[D::Move]) -> String,
    /// The instance that starts at a position, to which these moves lead.
    pub starting_at: &'a StartingAt<'a, D>,
}

impl<D: Keyed> Explorer for Scene<'_, D> {
    fn tree_size(&self, sampling: Sampling, limits: &Limits) -> Result<TreeSize> {
        let tree = Tree { space: &self.spaces[0], best_first: self.variant.options.has(ORDER.name()) };
        tree.size(sampling, self.siblings_prune, limits)
    }

    fn survey(
        &self,
        solution: &str,
        surveying: Surveying,
        limits: &Limits,
    ) -> Result<Survey<Box<dyn Instance>>> {
        let surveyor = Surveyor {
            spaces: self.spaces,
            follows_solution: &|moves| {
                solution
                    .strip_prefix(&(self.spell)(moves))
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
            },
            describe: &|state, moves| Ok(((self.starting_at)(state, moves)?, (self.spell)(moves))),
        };
        surveyor.survey(surveying, limits)
    }

    fn trace(&self, room: usize, only: Option<u32>) -> Option<Vec<TracedPass<String>>> {
        let best_first = self.variant.options.has(ORDER.name());
        Tracer { space: &self.spaces[0], best_first, describe: self.spell, room }.trace(only)
    }
}
