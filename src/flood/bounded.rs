//! An answer for any board: the search raises a lower bound while beams lower an upper one.

use std::cell::LazyCell;
use std::time::Duration;

use super::Color;
use super::beam::Improver;
use super::solver::Solver;
use crate::lab::{Standing, Watcher};
use crate::search::{Crew, Outcome, Run, Status};

/// With more regions than this, even the first iteration may outlast a time limit.
const LARGE_REGIONS: usize = 768;
const FIRST_WIDTH: usize = 4;
/// The width of the beam after a stop, unless a wider one has run.
const LAST_WIDTH: usize = 64;
/// Narrows it on large boards: its width, times regions, times colours.
const LAST_EFFORT: usize = 1 << 20;
/// While the bounds are this far apart, a proof is out of reach and beams get half of the work.
const WIDE_GAP: usize = 16;
/// Each iteration is hoped to take at most this many times as long as the one before.
const HOPED_GROWTH: f64 = 1.5;
/// The search has this share of a time limit to show that a proof is in reach.
const TRIAL_SHARE: f64 = 0.02;
/// If it is not, beams run until this share has passed, and the rest goes to the lower bound.
const BEAM_SHARE: f64 = 0.95;

/// [`Solver::search`], whose outcome even after a stop has a solution, which is optimal
/// if it meets the lower bound.
pub(super) fn search_with_beams(
    solver: &Solver,
    crew: &Crew,
    watcher: &dyn Watcher,
) -> (Outcome<Color>, f64) {
    // Most boards are proved before any beam is due.
    let improver = LazyCell::new(|| Improver::new(solver.regions, solver.cpu, crew));
    let mut beams = Beams {
        solver,
        crew,
        improver: &|| &improver,
        upper: None,
        width: FIRST_WIDTH,
        savings: 0,
        expanded: 0,
        threads: 1,
        last_bound_at: Duration::ZERO,
    };
    if crew.clock.limits.time.is_some() && solver.regions.len() > LARGE_REGIONS && !solver.switches.learn {
        beams.run_one(beams.last_width());
    }
    // The other variants are run for their counts, which should not depend on a beam's luck.
    let may_be_optimal = matches!(solver.variant.standing(), Standing::Exact | Standing::OptimalAtBound);
    let may_end_early = may_be_optimal && (solver.switches.learn || crew.clock.limits.time.is_some());
    let interlude = &mut |lower, expanded| {
        watcher.bounds(lower, beams.upper);
        beams.after_iteration(lower as usize, expanded, &|upper| watcher.bounds(lower, upper));
        may_end_early && beams.upper == Some(lower as usize)
    };
    let (mut outcome, root_estimate) = solver.search(Run::new(crew).with_interlude(interlude));
    if outcome.status == Status::MemoryLimit
        && let Some(limit) = crew.clock.limits.time
    {
        beams.improve_until(limit.mul_f64(BEAM_SHARE), &|upper| upper <= outcome.lower_bound as usize);
    }
    if outcome.status != Status::Solved {
        let found = [beams.finish(outcome.lower_bound as usize), outcome.moves.take()];
        outcome.moves = found.into_iter().flatten().min_by_key(Vec::len);
        outcome.seconds = crew.clock.elapsed().as_secs_f64();
    }
    outcome.threads = outcome.threads.max(beams.threads);
    (outcome, root_estimate)
}

/// Decides when beams run, and how wide.
struct Beams<'a, 'run> {
    solver: &'a Solver<'a>,
    crew: &'a Crew<'run>,
    improver: &'a dyn Fn() -> &'a Improver<'run>,
    /// The length of their best solution.
    upper: Option<usize>,
    /// Of the next one.
    width: usize,
    /// The search's expansions that no beam has been paid with yet.
    savings: u64,
    /// All the search's expansions.
    expanded: u64,
    threads: usize,
    last_bound_at: Duration,
}

impl Beams<'_, '_> {
    fn run_one(&mut self, width: usize) {
        (self.improver)().attempt(width);
        self.upper = (self.improver)().length();
        self.width = self.width.max(2 * width);
    }

    fn last_width(&self) -> usize {
        (LAST_EFFORT / (self.solver.regions.len() * self.solver.board.symbols().len())).clamp(1, LAST_WIDTH)
    }

    fn after_iteration(&mut self, lower: usize, expanded: u64, report: &dyn Fn(Option<usize>)) {
        if let Some(limit) = self.crew.clock.limits.time {
            // On a narrow board, iterations grow more slowly still.
            let growth = (self.expanded + expanded) as f64 / self.expanded.max(1) as f64;
            self.spend_time_if_hopeless(lower, growth.min(HOPED_GROWTH), limit);
        }
        self.expanded += expanded;
        // These beams are paid for in expansions, so that a run without a time limit repeats exactly.
        self.savings += expanded;
        while self.upper != Some(lower)
            && self.savings >= self.price(lower)
            && self.crew.clock.stop().is_none()
        {
            self.savings -= self.price(lower);
            self.run_one(self.width);
            report(self.upper);
        }
    }

    /// The search's expansions that pay for the next beam.
    fn price(&self, lower: usize) -> u64 {
        let is_proof_far = match self.upper {
            Some(upper) => upper >= lower + WIDE_GAP,
            None => self.solver.regions.len() > LARGE_REGIONS,
        };
        let per_beam_node = match (is_proof_far, self.solver.switches.learn) {
            (true, _) => 1,
            (false, true) => 256,
            (false, false) => 4096,
        };
        // Its landmarks cost about as much as a node for each region.
        let nodes = self.width * self.upper.unwrap_or(lower) + self.solver.regions.len();
        nodes as u64 * per_beam_node
    }

    /// Gives the time to beams for as long as the iterations that are left cannot fit in it.
    fn spend_time_if_hopeless(&mut self, lower: usize, growth: f64, limit: Duration) {
        let now = self.crew.clock.elapsed();
        let iteration = now - std::mem::replace(&mut self.last_bound_at, now);
        let deadline = limit.mul_f64(BEAM_SHARE);
        if !(limit.mul_f64(TRIAL_SHARE)..deadline).contains(&now) {
            return;
        }
        let is_in_reach = |upper: usize| {
            let growth = growth.powi(upper.saturating_sub(lower) as i32);
            upper <= lower || iteration.as_secs_f64() * growth < (limit - now).as_secs_f64()
        };
        if !self.upper.is_some_and(is_in_reach) {
            self.improve_until(deadline, &is_in_reach);
            self.last_bound_at = self.crew.clock.elapsed();
        }
    }

    fn improve_until(&mut self, deadline: Duration, is_enough: &(dyn Fn(usize) -> bool + Sync)) {
        self.threads = self.threads.max((self.improver)().improve_until(deadline, is_enough));
        self.upper = (self.improver)().length();
        self.width = self.width.max(2 * self.last_width());
    }

    /// The best solution, once the search has been stopped.
    fn finish(&mut self, lower: usize) -> Option<Vec<Color>> {
        if self.upper.is_none() || (self.width <= self.last_width() && self.upper > Some(lower)) {
            self.run_one(self.last_width());
        }
        (self.improver)().solution()
    }
}
