//! What more threads than this machine has would do, from workers that advance in lock step.
//!
//! The model: each worker expands a node in each round, at the cost of a node on one thread, and takes in
//! the others' nogoods at the cost measured with two workers. The beams take as long as they did here.

use idalab::flood::{Answer, Board, solve, solve_in_lock_step};
use idalab::search::{Limits, Threads};

use crate::measure::Targets;

const WORKERS: [usize; 5] = [2, 4, 8, 16, 32];
/// So that no store is short of memory, however many share it.
const MEMORY: u64 = 8 << 30;

struct Totals(Vec<Answer>);

impl Totals {
    fn sum(&self, value: impl Fn(&idalab::search::Outcome<u8>) -> f64) -> f64 {
        self.0.iter().map(|answer| value(&answer.outcome)).sum()
    }

    fn counter(&self, name: &str) -> f64 {
        self.sum(|outcome| outcome.counters.iter().filter(|it| it.0 == name).map(|it| it.1 as f64).sum())
    }

    fn expanded(&self) -> f64 {
        self.sum(|outcome| outcome.expanded() as f64)
    }

    fn seconds(&self) -> f64 {
        self.sum(|outcome| outcome.seconds)
    }

    /// Without the beams.
    fn search_seconds(&self) -> f64 {
        self.sum(|outcome| outcome.iterations.iter().map(|iteration| iteration.seconds).sum())
    }
}

pub fn many_workers() -> Targets {
    let boards = Vec::from_iter((1..=4).map(|number| Board::random(40, 40, 6, 2718, number).unwrap()));
    let (best, mut limits) = ("best".parse().unwrap(), Limits::default());
    limits.memory = MEMORY;
    let run = |solve: fn(&_, &_, &_, &_) -> idalab::Result<Answer>, workers| {
        let threads = Threads::new(workers);
        Totals(boards.iter().map(|board| solve(board, &best, &limits, &threads).unwrap()).collect())
    };
    let (alone, two_threads) = (run(solve, 1), run(solve, 2));
    // Large teams take minutes, so each is run only when its line is due.
    let mut teams = WORKERS.into_iter().map(|workers| (workers, run(solve_in_lock_step, workers))).peekable();
    let (_, pair) = teams.peek().unwrap();
    let node_seconds = alone.search_seconds() / alone.expanded();
    let news_seconds = pair.counter("news_nanoseconds") / 1e9 / pair.counter("news");
    println!("four 40x40c6 boards: {} expansions in {:.2} s", alone.expanded(), alone.seconds());
    println!(
        "  a node takes {:.2} µs, and another's nogood {:.2} µs",
        node_seconds * 1e6,
        news_seconds * 1e6
    );
    println!("  two real threads gain {:.2}", alone.seconds() / two_threads.seconds());
    let mut targets = Vec::new();
    for (workers, team) in teams {
        let [nodes, news] = [team.counter("rounds") * node_seconds, team.counter("news") * news_seconds];
        let beams = team.seconds() - team.search_seconds();
        let (overhead, gain) = (team.expanded() / alone.expanded(), alone.seconds() / (nodes + news + beams));
        println!(
            "  {workers} workers: {overhead:.2} times the nodes, modelled gain {gain:.2} ({nodes:.2} s of nodes, {news:.2} s of news, {beams:.2} s of beams)"
        );
        if workers == 16 {
            targets = vec![
                ("16 workers expand at most 1.5 times the nodes", overhead <= 1.5),
                ("their modelled gain is 6", gain >= 6.0),
            ];
        }
    }
    targets
}
