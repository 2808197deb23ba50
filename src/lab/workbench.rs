//! Samples the trees and the positions of an instance of any [`Puzzle`].

use super::guides::make;
use super::instance::PuzzleInstance;
use super::{Bench, Counted, Instance, OptimalSolutions, Puzzle, Variant, Workbench};
use crate::Result;
use crate::search::cheapest::{Guided, map_cheapest};
use crate::search::trace::{TracedPass, Tracer};
use crate::search::{Crew, ORDER, Run, Sampling, Survey, Surveying, Surveyor, Tree, TreeSize};

impl<P: Puzzle> PuzzleInstance<P> {
    fn starting_at(&self, state: &P::State) -> Box<dyn Instance> {
        Box::new(self.context.instance(self.puzzle.starting_at(state)))
    }
}

impl<P: Puzzle> Workbench for PuzzleInstance<P> {
    fn tree_size(&self, variant: &Variant, sampling: Sampling, bench: Bench) -> Result<TreeSize> {
        let (recipe, heuristic) = (variant.recipe(), make(variant.recipe(), &self.puzzle, bench)?);
        let tree =
            Tree { space: &heuristic.space(&self.puzzle), best_first: recipe.options.has(ORDER.name()) };
        tree.size(sampling, false, bench.limits)
    }

    fn survey(
        &self,
        heuristics: &[Variant],
        solution: Option<&str>,
        surveying: Surveying,
        bench: Bench,
    ) -> Result<Survey<Box<dyn Instance>>> {
        let (puzzle, words) = (&self.puzzle, Vec::from_iter(solution.unwrap_or_default().split(' ')));
        let made = heuristics.iter().map(|variant| make(variant.recipe(), puzzle, bench));
        let made = made.collect::<Result<Vec<_>>>()?;
        let surveyor = Surveyor {
            spaces: &Vec::from_iter(made.iter().map(|heuristic| heuristic.space(puzzle))),
            follows_solution: &|moves| {
                let spelled = puzzle.spell(moves);
                spelled.last().map(String::as_str) == words.get(moves.len() - 1).copied()
            },
            describe: &|state, moves| Ok((self.starting_at(state), puzzle.spell(moves).join(" "))),
        };
        surveyor.survey(surveying, bench.limits)
    }

    fn trace(&self, variant: &Variant, most: usize, bench: Bench) -> Result<Option<Vec<TracedPass<String>>>> {
        let (recipe, heuristic) = (variant.recipe(), make(variant.recipe(), &self.puzzle, bench)?);
        let tracer = Tracer {
            space: &heuristic.space(&self.puzzle),
            best_first: recipe.options.has(ORDER.name()),
            describe: &|moves| self.puzzle.spell(moves).join(" "),
            room: most,
        };
        Ok(tracer.trace())
    }

    fn optimal_solutions(&self, optimum: u32, guide: &Variant, bench: Bench) -> Result<Counted> {
        let (puzzle, heuristic) = (self.puzzle.clone(), make(guide.recipe(), &self.puzzle, bench)?);
        let (space, crew, unwatched) =
            (&heuristic.space(&self.puzzle), Crew::new(bench.limits, bench.threads), &mut |_, _| false);
        let mut guided = Guided { space, optimum, run: Run::new(&crew, unwatched) };
        let mapped = map_cheapest(&mut guided, space.root(), bench.limits.memory);
        OptimalSolutions::of(mapped, move |moves| puzzle.spell(moves).join(" "))
    }

    fn simpler(&self) -> Result<Vec<Box<dyn Instance>>> {
        let mut children = Vec::new();
        self.puzzle.children(&self.puzzle.start(), |_, child, _| children.push(child));
        Ok(children.iter().map(|child| self.starting_at(child)).collect())
    }

    fn text(&self) -> Result<String> {
        Ok(self.header() + &self.for_solver(None)?.text)
    }
}
