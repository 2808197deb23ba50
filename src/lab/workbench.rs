//! Samples the trees of an instance of any [`Puzzle`].

use super::instance::{Engine, PuzzleInstance};
use super::{Bench, Puzzle, Variant, Workbench};
use crate::Result;
use crate::search::{Heuristic, Sampling, Space, Tree, TreeSize};

impl<P: Puzzle> Workbench for PuzzleInstance<P> {
    fn tree_size(&self, variant: &Variant, sampling: Sampling, bench: Bench) -> Result<TreeSize> {
        let Engine { heuristics, order, .. } = Engine::of(variant);
        let estimator = heuristics.make(&self.puzzle, bench)?;
        let space = Space { domain: &self.puzzle, heuristic: &*estimator as &dyn Heuristic<_>, weight: None };
        Tree { space, best_first: *order }.size(sampling, bench.limits)
    }
}
