//! Compares the runs of a set at the least of their limits.

use super::run::RunResult;
use super::{Results, Source};
use crate::experiment::folder::RunLimits;
use crate::lab::RunStatus;
use crate::words::counted;

impl Source {
    /// Gives a run its limits, which then stand once for all that share them.
    pub(super) fn note_limits(&mut self, run: &mut RunResult, limits: RunLimits) {
        let place = self.limits.iter().position(|&known| known == limits).unwrap_or_else(|| {
            self.limits.push(limits);
            self.limits.len() - 1
        });
        run.limits = place.try_into().ok();
    }
}

impl Results {
    /// Counts a run as stopped if it went past a limit that another run of its set had. No variant then
    /// solves more for having been allowed more.
    pub fn level_limits(&mut self) {
        let limits_of =
            |run: &RunResult| Some(self.sources[usize::from(run.source)].limits[usize::from(run.limits?)]);
        let mut stopped = 0;
        for set in &mut self.sets {
            let runs = || set.runs.iter().flatten();
            set.limits = runs().filter_map(limits_of).reduce(RunLimits::least);
            let Some(least) = set.limits else { continue };
            // What a run holds is no measure of what it needs, unless that limit has stopped another.
            let lacks_memory = runs().any(|run| run.status == RunStatus::MemoryLimit);
            for (runs, variant) in set.runs.iter_mut().zip(&self.variants) {
                for run in runs {
                    let (was_finished, own) = (run.is_finished(), limits_of(run).unwrap_or(least));
                    let is_higher = |limit| own.exceeds(least, limit);
                    // In format 2, another program could pass its own node limit.
                    if let Some(nodes) = least.nodes.filter(|&nodes| run.expanded.get() > Some(nodes)) {
                        run.stop(RunStatus::NodeLimit);
                        run.keep_nodes_to(nodes);
                    }
                    if let Some(seconds) =
                        least.seconds().filter(|&it| is_higher(RunStatus::TimeLimit) && run.seconds > it)
                    {
                        run.stop(RunStatus::TimeLimit);
                        run.seconds = seconds;
                    }
                    let needs_more = !variant.facts.fills_memory && run.peak_bytes.get() > Some(least.memory);
                    if lacks_memory && is_higher(RunStatus::MemoryLimit) && needs_more {
                        run.stop(RunStatus::MemoryLimit);
                    }
                    stopped += u64::from(was_finished && !run.is_finished() && own != least);
                }
            }
        }
        if stopped > 0 {
            self.remarks.push(format!(
                "The runs had different limits. Each set is compared at its least, so this counts {} as stopped that finished under more.",
                counted(stopped, "run")
            ));
        }
    }
}
