//! What more threads than this machine has would do, from workers that advance in lock step.
//!
//! Threads that share a few cores see each other's nogoods late. Taking turns, one expansion each, they have the node
//! counts of a machine with a core for each. The model charges a round what a node costs on two real threads, and the
//! beams what they took there. It knows nothing of more threads waiting for one list.

use std::sync::{Condvar, Mutex};

use idalab::flood::{Answer, Board, Pace, solve, solve_at_pace};
use idalab::search::{Limits, Outcome, Threads};

use crate::measure::Targets;

const WORKERS: [usize; 4] = [2, 4, 8, 16];
const MOST_WORKERS: usize = 16;

struct Turns {
    /// The seat that may expand.
    current: usize,
    /// Whether that worker has begun to.
    has_begun: bool,
    is_disbanded: bool,
    /// The expansions of teams, and of their leaders.
    expansions: u64,
    rounds: u64,
}

static TURNS: Mutex<Turns> =
    Mutex::new(Turns { current: 0, has_begun: false, is_disbanded: false, expansions: 0, rounds: 0 });
static WOKEN: [Condvar; MOST_WORKERS] = [const { Condvar::new() }; MOST_WORKERS];

fn take_turn(pace: Pace) {
    let mut turns = TURNS.lock().unwrap();
    let Pace::Expand { seat, members } = pace else {
        turns.is_disbanded = true;
        return WOKEN.iter().for_each(Condvar::notify_all);
    };
    // Every pass begins with its leader alone.
    if members == 1 {
        (turns.current, turns.is_disbanded) = (0, false);
    }
    if turns.current == seat && std::mem::take(&mut turns.has_begun) {
        turns.current = (seat + 1) % members;
        WOKEN[turns.current].notify_one();
    }
    let mut turns = WOKEN[seat].wait_while(turns, |it| it.current != seat && !it.is_disbanded).unwrap();
    turns.has_begun = true;
    turns.expansions += 1;
    turns.rounds += u64::from(seat == 0);
}

struct Totals {
    expanded: f64,
    seconds: f64,
    /// Without the beams.
    search_seconds: f64,
}

fn totals(boards: &[Board], workers: usize, solve: impl Fn(&Board, &Threads) -> Answer) -> Totals {
    let threads = Threads::new(workers);
    let outcomes = Vec::from_iter(boards.iter().map(|board| solve(board, &threads).outcome));
    let sum = |value: fn(&Outcome<u8>) -> f64| outcomes.iter().map(value).sum();
    Totals {
        expanded: sum(|outcome| outcome.expanded() as f64),
        seconds: sum(|outcome| outcome.seconds),
        search_seconds: sum(|outcome| outcome.iterations.iter().map(|iteration| iteration.seconds).sum()),
    }
}

pub fn many_workers() -> Targets {
    let boards = Vec::from_iter((1..=3).map(|number| Board::random(50, 50, 6, 2718, number).unwrap()));
    let (best, limits) = ("best".parse().unwrap(), Limits::default());
    let [alone, two] =
        [1, 2].map(|it| totals(&boards, it, |board, threads| solve(board, &best, &limits, threads).unwrap()));
    let (round_seconds, beams) = (2.0 * two.search_seconds / two.expanded, two.seconds - two.search_seconds);
    let measured = alone.seconds / two.seconds;
    println!(
        "three 50x50c6 boards: {} expansions in {:.2} s; two threads gain {measured:.2}",
        alone.expanded, alone.seconds
    );
    println!(
        "  a node takes {:.2} µs, and {:.2} µs on two threads",
        alone.search_seconds / alone.expanded * 1e6,
        round_seconds * 1e6
    );
    let mut targets = Vec::new();
    for workers in WORKERS {
        let team = totals(&boards, workers, |board, threads| {
            solve_at_pace(take_turn, board, &best, &limits, threads).unwrap()
        });
        let turns = &mut *TURNS.lock().unwrap();
        let [shared, rounds] =
            [&mut turns.expansions, &mut turns.rounds].map(|count| std::mem::take(count) as f64);
        let gain = alone.seconds / ((team.expanded - shared + rounds) * round_seconds + beams);
        println!(
            "  {workers} workers: {:.2} times the nodes, modelled gain {gain:.2}",
            team.expanded / alone.expanded
        );
        targets.extend(
            (workers == 2)
                .then_some(("the model of two is within 10%", (gain / measured - 1.0).abs() <= 0.1)),
        );
        targets.extend((workers == 16).then_some(("the modelled gain of 16 is 6", gain >= 6.0)));
    }
    targets
}
