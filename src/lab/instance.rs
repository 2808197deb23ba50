//! Runs any variant on an instance of any [`Puzzle`].

use std::any::Any;
use std::sync::Arc;

use super::guides::{Runner, make};
use super::input::words_of;
use super::{
    Bench, Counted, Explorer, Handout, Instance, OptimalSolutions, Puzzle, Random, Record, Scene, Searched,
    Shape, Solution, Variant, run,
};
use crate::Result;
use crate::digest::sha256;
use crate::search::cheapest::{Guided, map_cheapest};
use crate::search::{Crew, Run, unrounded};

pub(super) type ChooseBest<P> = fn(&P, u64) -> Vec<String>;

/// What the instances of one set share.
pub(super) struct Context<P> {
    /// The domain and its options, which a puzzle's own text may leave out.
    pub text: String,
    /// The options that files and answers state, with their values.
    pub stated: Vec<(String, String)>,
    pub reverse: Option<fn(&P) -> P>,
    pub choose_best: Option<ChooseBest<P>>,
}

impl<P> Context<P> {
    pub fn instance(self: &Arc<Self>, puzzle: P) -> PuzzleInstance<P> {
        PuzzleInstance { puzzle: Arc::new(puzzle), context: self.clone() }
    }
}

pub(super) struct PuzzleInstance<P> {
    pub puzzle: Arc<P>,
    pub context: Arc<Context<P>>,
}

impl<P: Puzzle> PuzzleInstance<P> {
    fn starting_at(&self, state: &P::State) -> Box<dyn Instance> {
        Box::new(self.context.instance(self.puzzle.starting_at(state)))
    }

    fn solution(&self, words: &[&str]) -> Result<Solution> {
        Ok(Solution { cost: self.puzzle.replay(words)?, length: words.len(), moves: words.join(" ") })
    }
}

impl<P: Puzzle> Instance for PuzzleInstance<P> {
    fn puzzle(&self) -> &dyn Any {
        &*self.puzzle
    }

    fn shape(&self) -> Shape {
        let size = self.puzzle.size();
        let sides = size.split_once('x').and_then(|(rows, cols)| rows.parse().ok().zip(cols.parse().ok()));
        let (rows, cols) = sides.unzip();
        let options = || self.context.text.split_once(", ").map_or("", |(_, options)| options).into();
        Shape { size, rows, cols, colors: None, rules: self.puzzle.rules().unwrap_or_else(options) }
    }

    fn stated_options(&self) -> &[(String, String)] {
        &self.context.stated
    }

    fn best_variants(&self, memory: u64) -> Option<Vec<String>> {
        Some(self.context.choose_best?(&self.puzzle, memory))
    }

    fn fingerprint(&self) -> String {
        sha256(self.puzzle.hashed_text().unwrap_or_else(|| format!("{}\n{}", self.context.text, self.puzzle)))
    }

    fn prepare(&self, variant: &Variant, bench: Bench) -> Result<()> {
        make(variant, &self.puzzle, bench).map(drop)
    }

    fn run(&self, variant: &Variant, bench: Bench) -> Result<Record> {
        let (puzzle, algorithm) = (&self.puzzle, &variant.algorithm.part);
        let heuristic = make(variant, puzzle, bench)?;
        let reversed = self
            .context
            .reverse
            .filter(|_| algorithm.searches_backward)
            .map(|reverse| Arc::new(reverse(puzzle)));
        let way_back =
            reversed.map(|puzzle| make(variant, &puzzle, bench).map(|made| (puzzle, made))).transpose()?;
        let mut space = heuristic.space(puzzle);
        if let Some((puzzle, heuristic)) = &way_back {
            space = space.with_backward(heuristic.space(puzzle));
        }
        let search = |crew: &Crew| {
            let (runner, start): (&Runner<P>, _) = (algorithm.runner(), puzzle.start());
            Searched {
                outcome: Run::new(crew).search(&space, |run| runner(&space, &variant.options, run)),
                root_estimate: if puzzle.is_goal(&start) {
                    0.0
                } else {
                    unrounded(space.heuristic(), &start)
                },
                has_given_up: space.heuristic().has_given_up(),
            }
        };
        let replay = |moves: &[P::Move]| {
            self.solution(&Vec::from_iter(puzzle.spell(moves).iter().map(String::as_str)))
        };
        Ok(run(variant, bench, search, replay)?.0)
    }

    fn show_trees(
        &self,
        variants: &[Variant],
        bench: Bench,
        visit: &mut dyn FnMut(&dyn Explorer),
    ) -> Result<()> {
        let made =
            variants.iter().map(|variant| make(variant, &self.puzzle, bench)).collect::<Result<Vec<_>>>()?;
        visit(&Scene {
            spaces: &Vec::from_iter(made.iter().map(|heuristic| heuristic.space(&self.puzzle))),
            variant: &variants[0],
            siblings_prune: false,
            spell: &|moves| self.puzzle.spell(moves).join(" "),
            starting_at: &|state, _| Ok(self.starting_at(state)),
        });
        Ok(())
    }

    fn optimal_solutions(&self, optimum: u32, guide: &Variant, bench: Bench) -> Result<Counted> {
        let (puzzle, heuristic) = (self.puzzle.clone(), make(guide, &self.puzzle, bench)?);
        let (space, crew) = (&heuristic.space(&self.puzzle), Crew::new(bench.limits, bench.threads));
        let mut guided = Guided { space, optimum, run: Run::new(&crew) };
        let mapped = map_cheapest(&mut guided, space.root(), bench.limits.memory);
        OptimalSolutions::of(mapped, move |moves, _| puzzle.spell(moves).join(" "))
    }

    fn simpler(&self) -> Result<Vec<Box<dyn Instance>>> {
        let mut children = Vec::new();
        self.puzzle.children(&self.puzzle.start(), |_, child, _| children.push(child));
        Ok(children.iter().map(|child| self.starting_at(child)).collect())
    }

    fn nudged(&self, random: &mut Random) -> Option<Box<dyn Instance>> {
        Some(Box::new(self.context.instance(self.puzzle.nudged(random)?)))
    }

    fn text(&self) -> Result<String> {
        Ok(self.header() + &self.for_solver(None)?.text)
    }

    fn pictures(&self, moves: &str) -> Option<Vec<super::Picture>> {
        super::steps::pictures(&*self.puzzle, moves)
    }

    fn replay(&self, moves: &str) -> Result<Solution> {
        self.solution(&Vec::from_iter(
            words_of(moves).into_iter().flat_map(|word| self.puzzle.moves_in_word(word)),
        ))
    }

    fn for_solver(&self, _: Option<&str>) -> Result<Handout<'_>> {
        let text = format!("{}\n", self.puzzle.to_string().trim_end());
        Ok(Handout { text, replay: Box::new(|moves| self.replay(moves)) })
    }
}
