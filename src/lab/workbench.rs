//! Samples the trees and the positions of an instance of any [`Puzzle`].

use super::instance::{Engine, PuzzleInstance};
use super::{Bench, Instance, Puzzle, Variant, Workbench};
use crate::Result;
use crate::search::{Heuristic, Sampling, Space, Survey, Surveying, Surveyor, Tree, TreeSize};

impl<P: Puzzle> PuzzleInstance<P> {
    fn starting_at(&self, state: &P::State) -> Box<dyn Instance> {
        Box::new(Self { puzzle: self.puzzle.starting_at(state), context: self.context.clone() })
    }
}

impl<P: Puzzle> Workbench for PuzzleInstance<P> {
    fn tree_size(&self, variant: &Variant, sampling: Sampling, bench: Bench) -> Result<TreeSize> {
        let Engine { heuristics, order, .. } = Engine::of(variant);
        let estimator = heuristics.make(&self.puzzle, bench)?;
        let space = Space { domain: &self.puzzle, heuristic: &*estimator as &dyn Heuristic<_>, weight: None };
        Tree { space, best_first: *order }.size(sampling, bench.limits)
    }

    fn survey(
        &self,
        heuristics: &[Variant],
        solution: Option<&str>,
        surveying: Surveying,
        bench: Bench,
    ) -> Result<Survey<Box<dyn Instance>>> {
        let (puzzle, words) = (&self.puzzle, Vec::from_iter(solution.unwrap_or_default().split(' ')));
        let made = heuristics.iter().map(|variant| Engine::of(variant).heuristics.make(puzzle, bench));
        let made = made.collect::<Result<Vec<_>>>()?;
        let surveyor = Surveyor {
            domain: puzzle,
            heuristics: made.iter().map(|estimator| &**estimator as &dyn Heuristic<_>).collect(),
            follows_solution: &|moves| {
                let spelled = puzzle.spell(moves);
                spelled.last().map(String::as_str) == words.get(moves.len() - 1).copied()
            },
            describe: &|state, moves| Ok((self.starting_at(state), puzzle.spell(moves).join(" "))),
        };
        surveyor.survey(surveying, bench.limits)
    }

    fn simpler(&self) -> Result<Vec<Box<dyn Instance>>> {
        let mut children = Vec::new();
        self.puzzle.children(&self.puzzle.start(), |_, child, _| children.push(child));
        Ok(children.iter().map(|child| self.starting_at(child)).collect())
    }

    fn text(&self) -> Result<String> {
        Ok(self.for_solver(None)?.text)
    }
}
