//! Runs one variant on one board.

use std::any::Any;
use std::sync::Arc;

use super::domain::FloodDomain;
use super::graph::Graph;
use super::heuristics::Compiled;
use super::learn::{ProofLog, Tuning};
use super::regions::Regions;
use super::small::{self, SmallBoard};
use super::variant::FORCED;
use super::{Board, Color, Variant};
use crate::bits::{Cpu, PerWidth, WidthJob, with_width};
use crate::lab::{AlgorithmPart, Bench, Ending, Host, Judgement, RunStatus, judge};
use crate::search::{
    Algorithm, Between, Choices, Crew, Domain, Found, Limits, Outcome, Run, Space, Status, Threads,
    plain_ida_star, round_up,
};
use crate::{Error, Result};

/// What a variant made of a board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The solution, the proved lower bound and the counts.
    pub outcome: Outcome<Color>,
    /// Whether the solution is proved shortest.
    pub optimal: bool,
    /// The board's one-coloured regions.
    pub regions: usize,
    /// The heuristic's own value before the first move, without any option.
    pub root_estimate: u32,
    pub(super) unrounded_root_estimate: f64,
    pub(super) judgement: Judgement,
}

/// Searches `board` with `variant`, and replays the solution on the plain grid.
///
/// # Errors
/// [`Error::Check`] if the solution fails its replay, or is shorter than the proved bound, which
/// shows that a custom heuristic overestimates.
pub fn solve(board: &Board, variant: &Variant, limits: &Limits, threads: &Threads) -> Result<Answer> {
    solve_under(&Tuning::MEASURED, board, variant, limits, threads)
}

/// [`solve`] for the project's own benchmark, and no part of what releases keep. The workers of `+learn` take
/// turns, one expansion each. The counters `rounds`, `news` and `news_nanoseconds` are the first worker's.
#[doc(hidden)]
pub fn solve_in_lock_step(
    board: &Board,
    variant: &Variant,
    limits: &Limits,
    threads: &Threads,
) -> Result<Answer> {
    solve_under(&Tuning { is_in_lock_step: true, ..Tuning::MEASURED }, board, variant, limits, threads)
}

fn solve_under(
    tuning: &Tuning,
    board: &Board,
    variant: &Variant,
    limits: &Limits,
    threads: &Threads,
) -> Result<Answer> {
    let (cpu, unwatched) = (Cpu::detect(), &mut |_, _| false);
    let heuristic = Compiled::make(&variant.recipe, board, Bench { limits, threads, cpu, watcher: &() })?;
    let crew = Crew::new(limits, threads);
    Solver { tuning, ..Solver::with(board, &Regions::new(board), variant, heuristic, cpu) }
        .solve(&crew, unwatched)
}

/// [`solve`], with the choices that only this crate makes.
pub(super) struct Solver<'a> {
    pub board: &'a Board,
    pub regions: &'a Regions,
    pub variant: &'a Variant,
    pub heuristic: Compiled,
    pub cpu: Cpu,
    /// How many members the sets must hold: at least the regions. Tests widen it, which
    /// past one word also keeps a small board on regions.
    pub width: usize,
    pub log: Option<&'a ProofLog>,
    /// Tests lower these thresholds, so that small boards meet them.
    pub tuning: &'a Tuning,
}

/// A search that has yet to be judged. If it was stopped, it may still have a solution.
pub(super) struct Searched {
    pub outcome: Outcome<Color>,
    pub root_estimate: f64,
}

/// An algorithm's code for boards.
pub(super) type Runner = Box<dyn Fn(&Solver, Run) -> Searched + Send + Sync>;

impl<'a> Solver<'a> {
    pub fn with(
        board: &'a Board,
        regions: &'a Regions,
        variant: &'a Variant,
        heuristic: Compiled,
        cpu: Cpu,
    ) -> Self {
        Self {
            board,
            regions,
            variant,
            heuristic,
            cpu,
            width: regions.len(),
            log: None,
            tuning: &Tuning::MEASURED,
        }
    }

    pub fn graph<const N: usize>(&self) -> Graph<'a, N> {
        Graph::new(self.regions, self.board.symbols().len(), self.cpu)
    }

    pub fn solve(&self, crew: &Crew, between: &mut Between) -> Result<Answer> {
        let mut searched = self.search(crew, between);
        searched.outcome.moves.take_if(|_| searched.outcome.status != Status::Solved);
        self.judge(searched)
    }

    pub fn search(&self, crew: &Crew, between: &mut Between) -> Searched {
        let between = &mut |bound, expanded| between(bound, expanded);
        let run = Run::new(crew, between);
        match SmallBoard::new(self).filter(|_| self.width <= 64) {
            Some(domain) => Searched {
                outcome: plain_ida_star(&Space::new(&domain, &|state: &small::State| state.estimate), run),
                root_estimate: domain.start().estimate.into(),
            },
            None => self.variant.recipe.algorithm.part.runner::<Runner>()(self, run),
        }
    }

    /// Replays the solution on the plain grid, and says what it is worth.
    pub fn judge(&self, Searched { mut outcome, root_estimate }: Searched) -> Result<Answer> {
        let (variant, recipe) = (self.variant, &self.variant.recipe);
        if outcome.moves.as_ref().is_some_and(|moves| !self.board.is_solved_by(moves)) {
            return Err(Error::Check(format!("`{variant}` gave moves that do not flood the board")));
        }
        // Every board has a solution.
        if outcome.status == Status::Unsolvable {
            if variant.is_exact() {
                return Err(Error::Check(format!(
                    "`{variant}` found no solution: its heuristic overestimates"
                )));
            }
            outcome.status = Status::DeadEnd;
        }
        let cost = outcome.moves.as_ref().map(|moves| moves.len() as u32);
        let ending = Ending { status: outcome.status, lower_bound: Some(outcome.lower_bound), cost };
        let judgement = judge(&recipe.spelling, recipe.standing(), ending)?;
        outcome.lower_bound = judgement.lower_bound.unwrap_or(0);
        let optimal = judgement.status == RunStatus::Optimal;
        Ok(Answer {
            outcome,
            optimal,
            regions: self.regions.len(),
            root_estimate: round_up(root_estimate),
            unrounded_root_estimate: root_estimate,
            judgement,
        })
    }
}

/// An algorithm's code for sets of `N` words.
type OnSpace<const N: usize> = Box<dyn Fn(&Space<FloodDomain<N>>, &Choices, &mut Run) -> Found<Color>>;

impl Host for Board {
    fn host<A: Algorithm>(algorithm: A) -> AlgorithmPart {
        let about = algorithm.about().option(FORCED);
        // A variant of such an algorithm is refused, so it need not be compiled.
        if const { A::SEARCHES_BACKWARD } {
            AlgorithmPart::new(about, true, ())
        } else {
            AlgorithmPart::new(about, false, runner(PerWidth::coarse(Compile(Arc::new(algorithm)))))
        }
    }
}

struct Compile<A>(Arc<A>);

impl<A> Clone for Compile<A> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<A: Algorithm> WidthJob for Compile<A> {
    type Output = Box<dyn Any>;

    fn run<const N: usize>(self) -> Box<dyn Any> {
        Box::new(Box::new(move |space: &Space<FloodDomain<N>>, options: &Choices, run: &mut Run| {
            self.0.run(space, options, run)
        }) as OnSpace<N>)
    }
}

/// This is not generic, so that a user's algorithm does not compile the depth-first kernels again.
fn runner(algorithm: PerWidth) -> Runner {
    Box::new(move |solver, run| with_width(solver.width, Job { solver, algorithm: &algorithm, run }))
}

struct Job<'a, 'run> {
    solver: &'a Solver<'a>,
    algorithm: &'a PerWidth,
    run: Run<'run>,
}

impl WidthJob for Job<'_, '_> {
    type Output = Searched;

    fn run<const N: usize>(self) -> Searched {
        let Self { solver, algorithm, run } = self;
        let (graph, algorithm) = (&solver.graph::<N>(), algorithm.get::<OnSpace<N>>(N));
        let domain = &FloodDomain::new(graph, solver.variant, &solver.heuristic);
        let space = solver.heuristic.space(domain);
        let mut outcome = run.search(&space, |run| algorithm(&space, &solver.variant.recipe.options, run));
        if solver.variant.forced {
            outcome = outcome.map_moves(|moves| graph.with_finishing_moves(&moves));
        }
        Searched { outcome, root_estimate: domain.estimator.unrounded(graph, &graph.start) }
    }
}
