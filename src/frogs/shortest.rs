//! One shortest solution.

use super::Position;
use super::count::count_on;
use super::domain::Frogs;
use super::notation::{Move, name_moves};
use super::puzzle::Puzzle;
use crate::Result;
use crate::search::algorithms::{AStar, IdaStar};
use crate::search::{Crew, Limits, Outcome, Space, Status, Threads, search_with};

/// Finds one shortest solution, or that there is none. Very many paths lead to each position, so this
/// is A*. If that outgrows the memory, IDA* starts again with a table that can forget.
///
/// # Errors
/// With backward moves IDA* would never end on an unsolvable puzzle, so [`count`](super::count) runs
/// before it, and may fail as it does.
pub fn shortest(puzzle: &Puzzle, limits: &Limits, threads: &Threads) -> Result<Outcome<Move>> {
    let (crew, frogs) = (Crew::new(limits, threads), &Frogs::new(*puzzle));
    let heuristic = &|at: &Position| frogs.distance(at).max(frogs.passes(at)).max(frogs.balance(at));
    let space = Space::new(frogs, heuristic);
    let mut outcome = Outcome { threads: 1, ..search_with(&AStar, &space, "", &crew)? };
    if outcome.status == Status::MemoryLimit {
        if puzzle.backward && count_on(puzzle, crew.clock, threads)?.histogram.is_empty() {
            outcome.status = Status::Unsolvable;
        } else {
            outcome = search_with(&IdaStar, &space, "order+table", &crew)?;
        }
    }
    Ok(outcome.map_moves(|leaps| name_moves(puzzle, &leaps)))
}
