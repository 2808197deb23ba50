//! Runs one variant on one board.

use super::domain::{FloodDomain, State};
use super::graph::Graph;
use super::learn::{self, ProofLog, Tuning};
use super::regions::Regions;
use super::small::{self, SmallBoard};
use super::{Board, Color, Variant};
use crate::bits::{Cpu, WidthJob, with_fine_width, with_width};
use crate::search::{
    Algorithm, Between, Domain, Heuristic, Keyed, Limits, Memory, Outcome, Run, Search, Space, Status, Table,
    Threads, astar, beam,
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
}

/// Searches `board` with `variant`, and replays the solution on the plain grid.
///
/// # Errors
/// [`Error::Check`] if the solution fails its replay, or is shorter than the proved bound, which
/// shows that a custom heuristic overestimates.
pub fn solve(board: &Board, variant: &Variant, limits: &Limits, threads: &Threads) -> Result<Answer> {
    let run = Run::new(limits, threads);
    Solver::new(board, &Regions::new(board), variant, Cpu::detect()).solve(&run, &mut |_, _| false)
}

/// [`solve`], with the choices that only this crate makes.
#[derive(Clone, Copy)]
pub(crate) struct Solver<'a> {
    pub board: &'a Board,
    pub regions: &'a Regions,
    pub variant: &'a Variant,
    pub cpu: Cpu,
    /// How many members the sets must hold: at least the regions. Tests widen it, which
    /// past one word also keeps a small board on regions.
    pub width: usize,
    pub log: Option<&'a ProofLog>,
    /// Tests lower these thresholds, so that small boards meet them.
    pub tuning: &'a Tuning,
}

impl<'a> Solver<'a> {
    pub fn new(board: &'a Board, regions: &'a Regions, variant: &'a Variant, cpu: Cpu) -> Self {
        Self { board, regions, variant, cpu, width: regions.len(), log: None, tuning: &Tuning::MEASURED }
    }

    pub fn solve(self, run: &Run, between: &mut Between) -> Result<Answer> {
        let mut answer = self.solve_or_bound(run, between)?;
        answer.outcome.moves.take_if(|_| answer.outcome.status != Status::Solved);
        Ok(answer)
    }

    /// [`solve`](Self::solve), but a stopped search keeps the best solution that it had found.
    pub(super) fn solve_or_bound(self, run: &Run, between: &mut Between) -> Result<Answer> {
        let (outcome, root_estimate) = match SmallBoard::new(self.board, self.variant, self.cpu) {
            Some(domain) if self.width <= 64 => {
                let heuristic = &|state: &small::State| state.estimate;
                let search = Search {
                    space: Space { domain: &domain, heuristic, weight: None },
                    best_first: false,
                    memory: None,
                };
                (search.run(run, between), domain.start().estimate)
            }
            _ if self.variant.learn => {
                with_fine_width(self.width, Learning(Job { solver: self, run, between }))
            }
            _ => with_width(self.width, Job { solver: self, run, between }),
        };
        let meets_bound = outcome.moves.as_ref().map(Vec::len) == Some(outcome.lower_bound as usize);
        // Weighted IDA* never claims an optimum, so that its rows agree with those of stored folders.
        let is_proved =
            if self.variant.strategy.is_ida_star() { self.variant.is_exact() } else { meets_bound };
        let optimal = outcome.status == Status::Solved && is_proved;
        let answer = Answer { outcome, optimal, regions: self.regions.len(), root_estimate };
        self.check(&answer.outcome)?;
        Ok(answer)
    }

    pub fn check(&self, outcome: &Outcome<Color>) -> Result<()> {
        let (variant, bound) = (self.variant, outcome.lower_bound);
        let fault = match &outcome.moves {
            None if outcome.status == Status::Unsolvable => {
                "found no solution: its heuristic overestimates".into()
            }
            Some(moves) if !self.board.is_solved_by(moves) => "gave moves that do not flood the board".into(),
            Some(moves) if moves.len() < bound as usize => {
                format!(
                    "ruled out fewer than {bound} moves, yet {} do: its heuristic overestimates",
                    moves.len()
                )
            }
            _ => return Ok(()),
        };
        Err(Error::Check(format!("`{variant}` {fault}")))
    }
}

struct Job<'a, 'b> {
    solver: Solver<'a>,
    run: &'a Run<'a>,
    between: &'a mut Between<'b>,
}

impl WidthJob for Job<'_, '_> {
    type Output = (Outcome<Color>, u32);

    fn run<const N: usize>(self) -> Self::Output {
        let Job { solver: Solver { board, regions, variant, cpu, .. }, run, between } = self;
        let graph = &Graph::<N>::new(regions, board.symbols().len(), cpu);
        let domain = &FloodDomain::new(graph, variant);
        let root_estimate = domain.estimator.estimate(graph, &graph.start);
        // Some node on a shortest path was cut, and its value is at most W times the optimum.
        let weight = variant.strategy.weight();
        let proved = |bound| weight.map_or(bound, |weight| weight.divide(bound).max(root_estimate));
        let between = &mut |bound, expanded| between(proved(bound), expanded);

        // The domain's estimates are weighted already.
        let shared_space = Space { domain, heuristic: domain as &dyn Heuristic<_>, weight: None };
        let mut outcome = match variant.strategy.algorithm {
            Algorithm::AStar => astar(&shared_space, run),
            Algorithm::Beam { width } => beam(&shared_space, width, run),
            Algorithm::IdaStar => {
                let key = |state: &State<N>| domain.key(state);
                let table = variant.table.then(|| Table::new(run.clock.limits.memory, key));
                let memory = table.as_ref().map(|table| table as &dyn Memory<_>);
                let space = Space { domain, heuristic: domain, weight: None };
                Search { space, best_first: variant.order, memory }.run(run, between)
            }
        };
        outcome.lower_bound = proved(outcome.lower_bound);
        if variant.forced {
            outcome.moves = outcome.moves.map(|moves| graph.with_finishing_moves(&moves));
        }
        (outcome, root_estimate)
    }
}

/// The job of a variant with `+learn`, which has its own choice of widths.
struct Learning<'a, 'b>(Job<'a, 'b>);

impl WidthJob for Learning<'_, '_> {
    type Output = (Outcome<Color>, u32);

    fn run<const N: usize>(self) -> Self::Output {
        let Job { solver: Solver { board, regions, variant, cpu, log, tuning, .. }, run, between } = self.0;
        let graph = &Graph::<N>::new(regions, board.symbols().len(), cpu);
        learn::search(graph, variant, tuning, log, run, between)
    }
}
