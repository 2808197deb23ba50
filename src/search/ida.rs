//! IDA*: each iteration goes to the kernel, on one thread or split among many.

use super::kernel::{Search, Walker};
use super::{Between, Domain, Heuristic, Outcome, Run, split};

/// After a smaller iteration than this, cutting the next into packets costs more than batches gain.
const WORTH_BATCHES: u64 = 8192;

impl<D: Domain, H: Heuristic<D::State>> Search<'_, D, H> {
    /// The outcome's lower bound, and each that `between` hears, is a proved one even under a weight.
    pub fn run(&self, run: &Run, between: &mut Between) -> Outcome<D::Move> {
        let (space, root) = (&self.space, self.space.root());
        let mut walker = Walker::new();
        let between = &mut |bound, expanded| between(space.proved_by(bound), expanded);
        let mut outcome = run.deepen((space.value(&root), self.ceiling()), between, &mut |pass| {
            if run.threads.should_split(pass.previous)
                || self.counts_in_batches() && pass.previous >= WORTH_BATCHES
            {
                return split::search(self, run, &root, pass);
            }
            let (end, counts) = walker.search(self, &root, pass, pass.stamp(0), &|_| run.clock.stop());
            (end, counts, 1)
        });
        let stacks = walker.bytes().max(run.meter.peak_bytes());
        run.meter.hold(stacks + self.memory.map_or(0, |memory| memory.bytes()));
        outcome.lower_bound = space.proved_by(outcome.lower_bound);
        outcome
    }

    /// The bound past which the puzzle is unsolvable.
    fn ceiling(&self) -> u32 {
        let ceiling = self.space.domain.cost_ceiling();
        self.space.weight.map_or(ceiling, |weight| weight.times(ceiling).min(u32::MAX - 1))
    }
}
