//! Greedy best-first search (Doran and Michie, 1966).

use super::best_first::{BATCH, Ranking, best_first};
use crate::search::{About, Algorithm, Choices, Found, Keyed, Run, Space};

/// Best-first search by the estimate alone. It expands no position twice, and proves no more than
/// the value of the start.
#[derive(Clone, Copy, Debug)]
pub struct Greedy;

impl Algorithm for Greedy {
    fn about(&self) -> About {
        About::new("greedy", "Greedy best-first search with duplicate detection, within --memory; not exact")
            .option(BATCH)
    }

    fn run<D: Keyed>(&self, space: &Space<D>, options: &Choices, run: &mut Run) -> Found<D::Move> {
        best_first(space, Ranking::Estimate, options, run)
    }
}
