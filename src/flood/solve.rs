//! Solves one board, through the lab's runner.

use std::sync::Arc;

use super::bounded::search_with_beams;
use super::heuristics::Compiled;
use super::lanes::OnLanes;
use super::learn::{Pace, Tuning};
use super::regions::Regions;
use super::solver::{Method, Solver};
use super::switches::Switches;
use super::{Board, Color};
use crate::bits::Cpu;
use crate::lab::{self, Bench, Record, RunStatus, Searched, Solution, Variant};
use crate::search::{Crew, Limits, Outcome, Run, Status, Threads, round_up};
use crate::words::counted;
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
    pub(super) record: Record,
}

/// Searches `board` with `variant`, and replays the solution on the plain grid.
///
/// # Errors
/// [`Error::Check`] if the solution fails its replay, or is shorter than the proved bound, which
/// shows that a custom heuristic overestimates.
pub fn solve(board: &Board, variant: &Variant, limits: &Limits, threads: &Threads) -> Result<Answer> {
    solve_by(Method::USUAL, board, variant, Bench { limits, threads, cpu: Cpu::detect(), watcher: &() })
}

/// [`solve`] for the project's own benchmark, and no part of what releases keep. The workers of `+learn` call
/// `pace`, which may make them wait.
#[doc(hidden)]
pub fn solve_at_pace(
    pace: fn(Pace),
    board: &Board,
    variant: &Variant,
    limits: &Limits,
    threads: &Threads,
) -> Result<Answer> {
    let method = Method { tuning: &Tuning { pace: Some(pace), ..Tuning::MEASURED }, ..Method::USUAL };
    solve_by(method, board, variant, Bench { limits, threads, cpu: Cpu::detect(), watcher: &() })
}

/// [`solve`] for the project's own benchmark, and no part of what releases keep. It takes one position at a time.
#[doc(hidden)]
pub fn solve_without_lanes(
    board: &Board,
    variant: &Variant,
    limits: &Limits,
    threads: &Threads,
) -> Result<Answer> {
    let method = Method { has_lanes: false, ..Method::USUAL };
    solve_by(method, board, variant, Bench { limits, threads, cpu: Cpu::detect(), watcher: &() })
}

pub(super) fn solve_by(method: Method, board: &Board, variant: &Variant, bench: Bench) -> Result<Answer> {
    let (heuristic, mut region_count) = (&Compiled::make(variant, board, bench)?, 0);
    let search = |crew: &Crew| {
        let (regions, switches) = (&Regions::new(board), Switches::of(variant));
        let solver = Solver { board, regions, variant, switches, heuristic, cpu: bench.cpu, method };
        let (mut outcome, root_estimate) = match method.has_beams {
            true => search_with_beams(&solver, crew, bench.watcher),
            false => solver.search(Run::new(crew)),
        };
        outcome.moves.take_if(|_| outcome.status != Status::Solved && !method.has_beams);
        region_count = regions.len();
        Searched { outcome, root_estimate, has_given_up: heuristic.has_given_up() }
    };
    let (mut record, mut outcome) = lab::run(variant, bench, search, |moves| replay(board, moves))?;
    // Every board has a solution.
    if outcome.status == Status::Unsolvable {
        if variant.is_exact() {
            return Err(Error::Check(format!("`{variant}` found no solution: its heuristic overestimates")));
        }
        (outcome.status, record.status) = (Status::DeadEnd, RunStatus::DeadEnd);
    }
    (record.regions, outcome.lower_bound) = (Some(region_count), record.lower_bound.unwrap_or(0));
    let (optimal, root_estimate) =
        (record.status == RunStatus::Optimal, record.root_estimate.map_or(0, round_up));
    Ok(Answer { outcome, optimal, regions: region_count, root_estimate, record })
}

/// A built-in heuristic's code for lanes, for the Python package.
#[doc(hidden)]
pub fn heuristic_on_lanes(board: &Board, name: &str) -> Result<Arc<dyn OnLanes>> {
    let (limits, threads) = (&Limits::default(), &Threads::new(1));
    let made =
        Compiled::make(&name.parse()?, board, Bench { limits, threads, cpu: Cpu::detect(), watcher: &() })?;
    Ok(made.on_lanes().expect("every built-in heuristic takes lanes"))
}

/// Plays moves on the plain grid.
pub(super) fn replay(board: &Board, moves: &[Color]) -> Result<Solution> {
    match (board.cells_left_after(moves), moves.len()) {
        (0, length) => Ok(Solution { moves: board.spell(moves, " "), length, cost: length as u32 }),
        (left, last) => {
            Err(Error::Check(format!("{} not flooded after move {last}, the last", counted(left, "cell"))))
        }
    }
}
