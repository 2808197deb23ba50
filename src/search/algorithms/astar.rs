//! A* (Hart, Nilsson and Raphael, 1968).

use super::best_first::{BATCH, Ranking, best_first};
use crate::search::{About, Algorithm, Choices, Found, Keyed, Run, Space, Weight};

/// Best-first search by cost plus estimate. A position that is reached again more cheaply is expanded
/// again, which keeps it optimal under an inconsistent heuristic.
#[derive(Clone, Copy, Debug)]
pub struct AStar;

impl Algorithm for AStar {
    fn about(&self) -> About {
        About::new("astar", "A* with duplicate detection, within --memory; ties go to the deeper node")
            .option(Weight::OPTION)
            .option(BATCH)
            .exact()
            .with_iterations()
    }

    fn run<D: Keyed>(&self, space: &Space<D>, options: &Choices, run: &mut Run) -> Found<D::Move> {
        best_first(space, Ranking::Value(Weight::of(options)), options, run)
    }
}
