//! What has been worked out from a study, for its tables and its plots.

use super::analysis::Analysis;
use super::effects::Effect;
use super::factors::Curve;
use super::frogs::FrogResult;
use super::iterations::Iterations;
use super::metric::Metric;
use super::threads::Family;

pub(super) struct Evidence<'a> {
    pub analysis: &'a Analysis,
    pub iterations: &'a Iterations,
    pub families: &'a [Family],
    pub frogs: &'a [FrogResult],
    pub curves: &'a [(String, Vec<Curve>)],
    pub effects: (Metric, &'a [Effect<'a>]),
}
