//! One shortest solution, by the generic IDA*.

use super::count::count_on;
use super::notation::{Move, name_moves};
use super::puzzle::{Jump, Leap, Position, Puzzle};
use crate::Result;
use crate::bits::ones;
use crate::search::{Domain, Heuristic, Limits, Outcome, Run, Search, Status, Table, Threads};

struct Frogs<'a>(&'a Puzzle);

impl Frogs<'_> {
    /// The cells that the pieces have yet to travel, all together.
    fn distance_left(&self, position: &Position) -> u32 {
        let progress =
            |at: &Position| ones(at.left).sum::<usize>() as i32 - ones(at.right).sum::<usize>() as i32;
        (progress(&self.0.goal()) - progress(position)) as u32
    }
}

impl Domain for Frogs<'_> {
    type State = Position;
    type Move = Leap;

    fn start(&self) -> Position {
        self.0.start()
    }

    fn is_goal(&self, position: &Position) -> bool {
        *position == self.0.goal()
    }

    fn children(&self, position: &Position, mut child: impl FnMut(Leap, Position, u32)) {
        self.0.moves(*position, |leap, after| child(leap, after, 1));
    }

    fn cost_ceiling(&self) -> u32 {
        if self.0.backward { u32::MAX - 1 } else { self.distance_left(&self.0.start()) }
    }
}

/// Admissible, since a move of `k` cells gains at most `k` of the distance and passes at most
/// `k - 1` pieces of the other side. Under `opposite` it passes exactly that many.
impl Heuristic<Position> for Frogs<'_> {
    fn estimate(&self, position: &Position) -> u32 {
        let distance = self.distance_left(position);
        let passes: u32 = ones(position.left).map(|cell| (position.right >> cell).count_ones()).sum();
        let longest = self.0.longest_step() as u32;
        match self.0.jump {
            Jump::Opposite => distance - passes,
            Jump::Any => distance.div_ceil(longest).max(passes.div_ceil(longest.max(2) - 1)),
        }
    }
}

/// Finds one shortest solution with IDA* and a transposition table, or that there is none.
///
/// # Errors
/// With backward moves the search alone would never end on an unsolvable puzzle, so
/// [`count`](super::count) runs first, and may fail as it does.
pub fn shortest(puzzle: &Puzzle, limits: &Limits, threads: &Threads) -> Result<Outcome<Move>> {
    let run = Run::new(limits, threads);
    if puzzle.backward && count_on(puzzle, run.clock, threads)?.histogram.is_empty() {
        let (threads, seconds) = (threads.count(), run.clock.elapsed().as_secs_f64());
        let iterations = Vec::new();
        return Ok(Outcome {
            status: Status::Unsolvable,
            moves: None,
            lower_bound: 0,
            iterations,
            threads,
            seconds,
        });
    }
    let (frogs, table) = (&Frogs(puzzle), Table::new(limits.memory, |position: &Position| *position));
    let search = Search {
        space: crate::search::Space { domain: frogs, heuristic: frogs, weight: None },
        best_first: true,
        memory: Some(&table),
    };
    let Outcome { status, moves, lower_bound, iterations, threads, seconds } =
        search.run(&run, &mut |_, _| false);
    let moves = moves.map(|leaps| name_moves(puzzle, &leaps));
    Ok(Outcome { status, moves, lower_bound, iterations, threads, seconds })
}
