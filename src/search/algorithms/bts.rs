//! Budgeted tree search (Helmert, Lattimore, Lelis, Orseau and Sturtevant, 2019).
//!
//! Where nearly every node has a value of its own, each iteration of IDA* adds only a few nodes. This
//! looks for a bound whose pass is a few times as large as the last: it doubles its stride while passes
//! are too small, and halves the interval once one has run out of its budget.
//!
//! A solution within such a bound need not be a cheapest one. So the search goes on below its cost, and
//! ends when a pass has proved that cost.

use crate::search::{About, Algorithm, Choices, Found, Keyed, ORDER, Passed, Passes, Run, Space};

/// A pass should have at least this many times the expansions of the last that was accepted, so that
/// all of them add up to a small multiple of the largest.
const LEAST_GROWTH: u64 = 2;
/// Its budget, as a multiple of the same. More wastes more on a bound that is too high.
const MOST_GROWTH: u64 = 8;

/// IDA* whose bounds are chosen so that each pass has 2 to 8 times the nodes of the one before.
#[derive(Clone, Copy, Debug)]
pub struct Bts;

impl Algorithm for Bts {
    fn about(&self) -> About {
        About::new(
            "bts",
            "Budgeted tree search: IDA* for unequal costs, aiming at 2 to 8 times the nodes in each pass",
        )
        .option(ORDER)
        .exact()
        .splits_iterations()
    }

    fn run<D: Keyed>(&self, space: &Space<D>, options: &Choices, run: &mut Run) -> Found<D::Move> {
        search(Passes::new(space, options, run), run)
    }
}

fn search<M>(mut passes: Passes<M>, run: &mut Run) -> Found<M> {
    // The expansions of the last pass that was accepted, and how far above the lower bound to try next.
    let (mut accepted, mut stride) = (0u64, 0u32);
    // The least bound that is known to need more than the budget.
    let mut too_high: Option<u32> = None;
    let (mut best, mut best_cost) = (Vec::new(), None);
    run.count("over_budget", 0);
    while best_cost.is_none_or(|cost| cost > run.lower_bound()) {
        let lower = run.lower_bound();
        let above = too_high.map_or(stride, |high| high.saturating_sub(lower) / 2);
        let bound = lower.saturating_add(above).min(best_cost.map_or(u32::MAX, |cost| cost - 1));
        // No solution can be proved without the pass at the lower bound, whatever that takes.
        let budget = (bound > lower).then_some(accepted.saturating_mul(MOST_GROWTH));
        let before = run.expanded();
        match passes.search(bound, budget, run)? {
            Passed::Solved { moves, cost } => (best, best_cost, stride) = (moves, Some(cost), u32::MAX),
            Passed::Failed { next } if run.expanded() - before < accepted.saturating_mul(LEAST_GROWTH) => {
                stride = stride.saturating_mul(2).max(next - bound);
            }
            Passed::Failed { .. } => (accepted, stride, too_high) = (run.expanded() - before, above, None),
            _ => {
                run.count("over_budget", 1);
                too_high = Some(bound);
            }
        }
    }
    Ok(best)
}
