//! What makes an instance hard: the rows of `hardness.csv`.

use super::numbers::field;
use super::stats;
use super::study::{Study, names};
use crate::experiment::results::RunResult;

pub(super) const COLUMNS: &str = "set,variant,feature,boards,correlation";
/// Any two points are in perfect order, one way or the other.
const FEWEST_INSTANCES: usize = 3;

/// From a run and the optimum of its instance.
type Feature = fn(&RunResult, Option<u32>) -> Option<f64>;

pub(super) const FEATURES: [(&str, Feature); 4] = [
    ("optimum", |_, optimum| optimum.map(f64::from)),
    ("optimum_less_root_h", |run, optimum| Some(f64::from(optimum?) - f64::from(run.root_estimate?))),
    ("regions", |run, _| run.regions.map(f64::from)),
    ("optimal_solutions", |run, _| run.optimal_solutions),
];

/// One variant on one set.
pub(super) struct Hardness {
    pub set: usize,
    pub variant: usize,
    /// By feature: the finished runs that have it, and its rank correlation with the metric over those.
    pub features: [(usize, Option<f64>); FEATURES.len()],
}

pub(super) fn of_all(study: &Study) -> Vec<Hardness> {
    let mut all = Vec::new();
    for (place, set) in study.results.sets.iter().enumerate() {
        for variant in study
            .variants()
            .filter(|&it| study.ranks(it, study.metric) && set.runs[it].len() >= FEWEST_INSTANCES)
        {
            let correlate = |(_, feature): (_, Feature)| {
                let point = |run: &RunResult| {
                    Some([
                        feature(run, study.results.optimum(place, run.board))?,
                        study.metric.measured(run)?,
                    ])
                };
                let points = Vec::from_iter(set.runs[variant].iter().filter_map(point));
                (
                    points.len(),
                    (points.len() >= FEWEST_INSTANCES).then(|| stats::rank_correlation(points)).flatten(),
                )
            };
            all.push(Hardness { set: place, variant, features: FEATURES.map(correlate) });
        }
    }
    all
}

impl Hardness {
    pub fn rows(&self, study: &Study) -> impl Iterator<Item = Vec<String>> {
        let known = FEATURES.iter().zip(self.features).filter(|(_, (instances, _))| *instances > 0);
        known.map(|((feature, _), (instances, correlation))| {
            [
                names(study, self.set, &[self.variant]),
                vec![feature.to_string(), instances.to_string(), field(correlation)],
            ]
            .concat()
        })
    }
}
