//! One shortest solution.

use super::count::count_on;
use super::domain::Frogs;
use super::notation::Move;
use super::puzzle::{Position, Puzzle};
use crate::Result;
use crate::search::{Heuristic, Limits, Outcome, Run, Search, Space, Status, Table, Threads, astar};

/// Finds one shortest solution, or that there is none. Very many paths lead to each position, so this
/// is A*. If that outgrows the memory, IDA* starts again with a table that can forget.
///
/// # Errors
/// With backward moves IDA* would never end on an unsolvable puzzle, so [`count`](super::count) runs
/// before it, and may fail as it does.
pub fn shortest(puzzle: &Puzzle, limits: &Limits, threads: &Threads) -> Result<Outcome<Move>> {
    let (run, frogs) = (Run::new(limits, threads), &Frogs::new(*puzzle));
    let heuristic = &|at: &Position| frogs.distance(at).max(frogs.passes(at)).max(frogs.balance(at));
    let mut outcome =
        astar(&Space { domain: frogs, heuristic: heuristic as &dyn Heuristic<_>, weight: None }, &run);
    if outcome.status == Status::MemoryLimit {
        if puzzle.backward && count_on(puzzle, run.clock, threads)?.histogram.is_empty() {
            outcome.status = Status::Unsolvable;
        } else {
            let (space, table) = (
                Space { domain: frogs, heuristic, weight: None },
                Table::new(limits.memory, |at: &Position| *at),
            );
            outcome = Search { space, best_first: true, memory: Some(&table) }.run(&run, &mut |_, _| false);
        }
    }
    Ok(outcome.map_moves(|leaps| frogs.named(&leaps)))
}
