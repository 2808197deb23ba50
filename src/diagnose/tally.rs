//! What the positions of some instances add up to.

use std::cmp::Ordering;

use super::examine::{Examined, Position, positions_of};
use crate::lab::RunStatus;

pub(super) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values = Vec::from_iter(values);
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

pub(super) struct Accuracy {
    pub positions: usize,
    pub overestimates: usize,
    pub inconsistencies: usize,
    pub exact: usize,
    /// The positions whose distance a limit left unknown.
    pub unknown: usize,
    pub dead_ends: usize,
    pub mean_error: Option<f64>,
    pub mean_absolute_error: Option<f64>,
    pub nanoseconds: Option<f64>,
    /// The geometric mean of one more than the estimated nodes before the last iteration. A
    /// heuristic that overestimates has none, since its small trees are not earned.
    pub nodes: Option<f64>,
}

impl Accuracy {
    pub fn of(instances: &[Examined], heuristic: usize) -> Self {
        let count =
            |counts: &dyn Fn(&Position) -> bool| positions_of(instances).filter(|&it| counts(it)).count();
        let dead_ends = count(&|position| position.status == RunStatus::Unsolvable);
        let overestimates = count(&|position| position.is_overestimated(heuristic));
        let errors = positions_of(instances).filter_map(|position| position.error(heuristic));
        let unsolved = instances.iter().filter(|instance| !instance.positions.is_empty());
        let sizes = instances.iter().filter_map(|instance| instance.tree_sizes.get(heuristic));
        Self {
            positions: count(&|_| true),
            overestimates,
            inconsistencies: count(&|position| position.sampled.readings[heuristic].is_inconsistent),
            exact: count(&|position| position.error(heuristic) == Some(0)),
            unknown: count(&|position| position.distance.is_none()) - dead_ends,
            dead_ends,
            mean_error: mean(errors.map(|error| error as f64)),
            mean_absolute_error: mean(positions_of(instances).filter_map(|it| it.absolute_error(heuristic))),
            nanoseconds: mean(unsolved.map(|instance| instance.nanoseconds[heuristic])),
            nodes: mean(sizes.map(|size| size.ln_1p())).map(f64::exp).filter(|_| overestimates == 0),
        }
    }
}

/// On how many positions one heuristic says more than another, the same, and less.
#[derive(Default)]
pub(super) struct Dominance {
    pub higher: usize,
    pub equal: usize,
    pub lower: usize,
}

impl Dominance {
    pub fn of(instances: &[Examined], heuristic: usize, against: usize) -> Self {
        let mut this = Self::default();
        for position in positions_of(instances) {
            match position.estimate(heuristic).cmp(&position.estimate(against)) {
                Ordering::Greater => this.higher += 1,
                Ordering::Equal => this.equal += 1,
                Ordering::Less => this.lower += 1,
            }
        }
        this
    }

    pub fn share(&self, count: usize) -> f64 {
        count as f64 / (self.higher + self.equal + self.lower).max(1) as f64
    }
}
