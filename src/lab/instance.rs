//! Runs any variant on an instance of any [`Puzzle`].

use std::sync::Arc;

use super::estimators::{Chosen, IdaOptions};
use super::input::words_of;
use super::{Bench, Handout, Instance, Puzzle, Record, RunStatus, Shape, Solution, Stopwatch, Variant};
use crate::digest::sha256;
use crate::search::{Algorithm, Heuristic, Memory, Run, Space, Strategy, Table, astar, beam};
use crate::{Error, Result};

/// What a variant stands for.
pub(super) struct Engine<P: Puzzle> {
    pub heuristics: Chosen<P>,
    pub order: bool,
    pub table: bool,
    pub strategy: Strategy,
}

impl<P: Puzzle> Engine<P> {
    pub fn of(variant: &Variant) -> &Self {
        variant.engine().expect("a plan has one domain")
    }
}

pub(super) struct PuzzleInstance<P> {
    pub puzzle: P,
    /// The domain and its options, which the puzzle's own text may leave out.
    pub context: Arc<str>,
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
        Shape { size, rows, cols, colors: None }
    }

    fn fingerprint(&self) -> String {
        sha256(&format!("{}\n{}", self.context, self.puzzle))
    }

    fn prepare(&self, variant: &Variant, bench: Bench) -> Result<()> {
        Engine::of(variant).heuristics.make(&self.puzzle, bench).map(drop)
    }

    fn run(&self, variant: &Variant, bench: Bench) -> Result<Record> {
        let (puzzle, Engine { heuristics, order, table, strategy }) = (&self.puzzle, Engine::of(variant));
        let estimator = heuristics.make(puzzle, bench)?;
        let space =
            Space { domain: puzzle, heuristic: &*estimator as &dyn Heuristic<_>, weight: strategy.weight() };

        let (stopwatch, run) = (Stopwatch::start(), Run::new(bench.limits, bench.threads));
        let outcome = match strategy.algorithm {
            Algorithm::AStar => astar(&space, &run),
            Algorithm::Beam { width } => beam(&space, width, &run),
            Algorithm::IdaStar => {
                let table = table.then(|| Table::new(bench.limits.memory, |state| puzzle.key(state)));
                let memory = table.as_ref().map(|table| table as &dyn Memory<_>);
                estimator.ida_star(
                    puzzle,
                    IdaOptions { weight: space.weight, best_first: *order, memory },
                    &run,
                )
            }
        };
        let mut record = stopwatch.record(&outcome, &run, variant);

        let start = puzzle.start();
        record.root_estimate = Some(if puzzle.is_goal(&start) { 0 } else { estimator.estimate(&start) });
        let Some(moves) = &outcome.moves else { return Ok(record) };
        let words = puzzle.spell(moves);
        let solution = self.solution(&Vec::from_iter(words.iter().map(String::as_str)));
        let solution = solution.map_err(|error| {
            error.within(format!("`{}` gave moves that fail their replay", variant.spelling))
        })?;
        if solution.cost < outcome.lower_bound {
            return Err(Error::Check(format!(
                "`{}` ruled out a cost below {}, yet {} will do: its heuristic overestimates",
                variant.spelling, outcome.lower_bound, solution.cost
            )));
        }
        if solution.cost == outcome.lower_bound {
            record.status = RunStatus::Optimal;
        }
        Ok(Record { solution: Some(solution), ..record })
    }

    fn pictures(&self, moves: &str) -> Option<Vec<super::Picture>> {
        super::steps::pictures(&self.puzzle, moves)
    }

    fn replay(&self, moves: &str) -> Result<Solution> {
        self.solution(&words_of(moves))
    }

    fn for_solver(&self, _: Option<&str>) -> Result<Handout<'_>> {
        let text = format!("{}\n", self.puzzle.to_string().trim_end());
        Ok(Handout { text, replay: Box::new(|moves| self.replay(moves)) })
    }
}
