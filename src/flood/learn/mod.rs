//! `+learn`: IDA* that learns why subtrees fail.
//!
//! In a closed position no colour can be finished. Every solution spends one finishing move on
//! each colour; its other moves are *slack*, and the slack that a position needs depends on its
//! unseen set alone. A larger unseen set never needs less. So a *nogood*, a closed set of regions
//! that needs more than `k` slack, refutes every position with `k` left whose unseen set holds
//! it, in any iteration and on any thread. A set is closed if it has a region of every colour that
//! touches it.
//!
//! From the top down: `driver` chooses the bounds and runs `beam`; `pass` is one iteration, with its
//! `team` of threads; `worker` is one thread's depth-first search over `frame`s; `store` keeps its
//! nogoods, in a `list` for each slack.

mod beam;
mod driver;
mod frame;
mod landmarks;
mod list;
mod lobby;
mod log;
mod nogood;
mod pass;
mod room;
mod store;
mod task;
mod team;
mod tuning;
mod worker;

use driver::Driver;
use landmarks::Landmarks;
pub(crate) use log::ProofLog;
use task::Task;
pub(crate) use tuning::Tuning;

use super::graph::Graph;
use super::heuristics::Layers;
use super::{Color, Variant};
use crate::search::{Between, Outcome, Run};

/// Returns the outcome, and the heuristic's own value at the start.
pub(super) fn search<const N: usize>(
    graph: &Graph<N>,
    variant: &Variant,
    tuning: &Tuning,
    log: Option<&ProofLog>,
    run: &Run,
    between: &mut Between,
) -> (Outcome<Color>, u32) {
    let landmarks = (variant.order || variant.jump).then(|| Landmarks::new(graph.regions, graph.cpu));
    let estimator = (!variant.heuristic.is::<Layers>()).then(|| variant.heuristic.estimator());
    let task =
        Task { graph, estimator: estimator.as_ref(), variant, tuning, log, landmarks: landmarks.as_ref() };
    let root = task.root();
    let mut slack = 0;
    if !root.is_solved() {
        slack = task.estimate(&root.flood, usize::MAX, &mut room::roomy()).min(graph.regions.len());
        if let Some(log) = log {
            log.conclude(log.record(root.flood.unseen.words(), slack - 1, &mut std::iter::empty()));
        }
    }
    let root_estimate = match &estimator {
        Some(estimator) => estimator.estimate(graph, &graph.start),
        None => graph.start.colors.count_ones() + slack as u32,
    };
    (Driver::new(&task, run, &root, slack).solve(between), root_estimate)
}
