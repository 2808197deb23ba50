//! `+learn`: IDA* that learns why subtrees fail.
//!
//! In a closed position no colour can be finished. Every solution spends one finishing move on
//! each colour; its other moves are *slack*, and the slack that a position needs depends on its
//! unseen set alone. A larger unseen set never needs less. So a *nogood*, a closed set of regions
//! that needs more than `k` slack, refutes every position with `k` left whose unseen set holds
//! it, in any iteration and on any thread.

mod frame;
mod landmarks;
mod log;
mod nogood;
mod store;
mod team;
mod worker;

use std::sync::Mutex;

use landmarks::Landmarks;
pub(crate) use log::ProofLog;
use team::Team;
use worker::{Task, Worker};

use super::graph::Graph;
use super::{Color, Variant};
use crate::search::{Between, Counts, Outcome, PassEnd, Run};

/// Searches in slack, and reports bounds in whole moves. The solution lacks its finishing moves.
pub(super) fn search<const N: usize>(
    graph: &Graph<N>,
    variant: &Variant,
    log: Option<&ProofLog>,
    run: &Run,
    between: &mut Between,
) -> Outcome<Color> {
    let memory = run.clock.limits.memory;
    let landmarks = variant.order.then(|| {
        graph.cpu.run(
            #[inline(always)]
            || Landmarks::new(graph.regions),
        )
    });
    let task = Task {
        graph,
        variant,
        log,
        landmarks: landmarks.as_ref(),
        clock: run.clock,
        root: graph.closed_start(),
    };
    let finishing_moves = graph.start.colors.count_ones();
    let mut workers = vec![Worker::new(&task, memory)];
    let first = finishing_moves + workers[0].root_slack();

    run.deepen((first, u32::MAX - 1), between, &mut |pass| {
        let slack = pass.bound - finishing_moves;
        if task.root.colors == 0 {
            return (PassEnd::Found(Vec::new()), Counts::default(), 1);
        }
        if !run.threads.should_split(pass.previous) {
            let (end, counts) = workers[0].search(slack, pass, None);
            return (end, counts, 1);
        }
        // Each thread has a copy of the nogoods, so they divide the memory. An inbox and the news
        // in hand are vectors that may be half empty.
        let threads = run.threads.count();
        let inbox_bytes = memory / threads as u64 / 32;
        workers[0].shrink(28 * inbox_bytes);
        while workers.len() < threads {
            workers.push(workers[0].fork());
        }
        let team = Team::new(threads, slack as usize, pass.allowance, inbox_bytes);
        let idle = Mutex::new(workers.iter_mut());
        let used = run.share(&|recruit| {
            let worker = idle.lock().expect("no worker panicked").next();
            recruit();
            if let Some(worker) = worker {
                team.report(worker.search(slack, pass, Some(&team.join())));
            }
        });
        let (end, counts) = team.verdict();
        (end, counts, used)
    })
}

/// A vector that an easy board never regrows, and that stays small when the sets are wide.
fn roomy<T>() -> Vec<T> {
    Vec::with_capacity(2048 / size_of::<T>())
}
