//! Runs any variant on an instance of any [`Puzzle`].

use std::sync::Arc;

use super::builder::ChooseBest;
use super::guides::{Runner, make};
use super::input::words_of;
use super::{Bench, Ending, Handout, Instance, Puzzle, Record, Shape, Solution, Stopwatch, Variant, judge};
use crate::Result;
use crate::digest::sha256;
use crate::search::{Crew, Run, unrounded};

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
    fn solution(&self, words: &[&str]) -> Result<Solution> {
        Ok(Solution { cost: self.puzzle.replay(words)?, length: words.len(), moves: words.join(" ") })
    }
}

impl<P: Puzzle> Instance for PuzzleInstance<P> {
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
        sha256(
            &self.puzzle.hashed_text().unwrap_or_else(|| format!("{}\n{}", self.context.text, self.puzzle)),
        )
    }

    fn prepare(&self, variant: &Variant, bench: Bench) -> Result<()> {
        make(variant.recipe(), &self.puzzle, bench).map(drop)
    }

    fn run(&self, variant: &Variant, bench: Bench) -> Result<Record> {
        let (puzzle, recipe) = (&self.puzzle, variant.recipe());
        let (algorithm, heuristic) = (&recipe.algorithm.part, make(recipe, puzzle, bench)?);
        let reversed = self
            .context
            .reverse
            .filter(|_| algorithm.searches_backward)
            .map(|reverse| Arc::new(reverse(puzzle)));
        let way_back =
            reversed.map(|puzzle| make(recipe, &puzzle, bench).map(|made| (puzzle, made))).transpose()?;
        let mut space = heuristic.space(puzzle);
        space.table_hits_are_cuts = recipe.table_hits_are_cuts;
        if let Some((puzzle, heuristic)) = &way_back {
            space = space.with_backward(heuristic.space(puzzle));
        }

        let (stopwatch, crew, unwatched) =
            (Stopwatch::start(), Crew::new(bench.limits, bench.threads), &mut |_, _| false);
        let runner: &Runner<P> = algorithm.runner();
        let outcome = Run::new(&crew, unwatched).search(&space, |run| runner(&space, &recipe.options, run));
        let record = stopwatch.record(&outcome, &crew, recipe);
        let start = puzzle.start();
        let root_estimate = if puzzle.is_goal(&start) { 0.0 } else { unrounded(space.heuristic(), &start) };
        if space.heuristic().has_given_up() {
            return Ok(Record::of_overdue_heuristic(record.seconds, bench.limits));
        }

        let replay = |moves: &Vec<P::Move>| {
            let solution = self.solution(&Vec::from_iter(puzzle.spell(moves).iter().map(String::as_str)));
            solution.map_err(|error| {
                error.within(format!("`{}` gave moves that fail their replay", recipe.spelling))
            })
        };
        let solution = outcome.moves.as_ref().map(replay).transpose()?;
        let cost = solution.as_ref().map(|solution| solution.cost);
        let ending = Ending { status: outcome.status, lower_bound: Some(outcome.lower_bound), cost };
        let judgement = judge(&recipe.spelling, recipe.standing(), ending)?;
        Ok(Record { root_estimate: Some(root_estimate), ..record.concluded(solution, judgement) })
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
