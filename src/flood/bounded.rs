//! An answer for any board: the search raises a lower bound while beams lower an upper one.

use std::time::Duration;

use super::beam::Beam;
use super::{Answer, Color, Solver};
use crate::Result;
use crate::search::Run;

/// With more regions than this a proof is unlikely, so beams get most of the work.
const PROVABLE_REGIONS: usize = 768;
const FIRST_WIDTH: usize = 4;
/// The width of the beam after a stop, unless a wider one has run.
const LAST_WIDTH: usize = 64;
/// Narrows it on large boards: its width, times regions, times colours.
const LAST_EFFORT: usize = 4 << 20;
/// How long it may take after a time limit or a cancel, before it narrows to one.
const GRACE: Duration = Duration::from_millis(250);

/// Hears the proved lower bound, and the length of the best solution so far.
pub(crate) type Progress<'a> = dyn Fn(u32, Option<usize>) + 'a;

/// Solves a board. If the search is stopped, the answer still has a solution, which is optimal
/// if it meets the lower bound.
///
/// Beams run between iterations and are paid for in expansions, not seconds, so that a run
/// without a time limit repeats exactly.
pub(crate) fn solve_bounded(solver: Solver, run: &Run, progress: &Progress) -> Result<Answer> {
    let Solver { board, regions, variant, cpu, .. } = solver;
    let mut best: Option<Vec<Color>> = None;
    let improve = |best: &mut Option<Vec<Color>>, width, must_hurry: &dyn Fn() -> bool| {
        let moves = Beam { board, regions, cpu, width, must_hurry }.solve();
        if best.as_ref().is_none_or(|best| moves.len() < best.len()) {
            *best = Some(moves);
        }
    };
    let expansions_per_beam_node = match (regions.len() > PROVABLE_REGIONS, variant.learn) {
        (true, _) => 1,
        (false, true) => 256,
        (false, false) => 4096,
    };
    // The other variants are run for their counts, which should not depend on a beam's luck.
    let may_end_early = variant.learn || run.clock.limits.time.is_some();
    let (mut width, mut savings) = (FIRST_WIDTH, 0);

    let mut answer = solver.solve(run, &mut |lower, expanded| {
        savings += expanded;
        loop {
            let upper = best.as_ref().map(Vec::len);
            progress(lower, upper);
            if upper == Some(lower as usize) {
                return may_end_early;
            }
            let depth = upper.unwrap_or(lower as usize);
            let price = (width * depth) as u64 * expansions_per_beam_node;
            // Two levels of two sets at the widest, a family of ranks, and a step for each move.
            let bytes = width as u64 * (4 * regions.len() + 2048 + 8 * depth) as u64;
            if savings < price || bytes > run.clock.limits.memory || run.clock.stop().is_some() {
                return false;
            }
            improve(&mut best, width, &|| run.clock.stop().is_some());
            savings -= price;
            width *= 2;
        }
    })?;

    if answer.outcome.moves.is_none() {
        let lower = answer.outcome.lower_bound as usize;
        let last_width = (LAST_EFFORT / (regions.len() * board.symbols().len())).clamp(1, LAST_WIDTH);
        if width <= last_width && best.as_ref().is_none_or(|best| best.len() > lower) {
            let deadline = run.clock.elapsed() + GRACE;
            improve(&mut best, last_width, &|| run.clock.stop().is_some() && run.clock.elapsed() > deadline);
        }
        answer.outcome.moves = best;
        answer.outcome.seconds = run.clock.elapsed().as_secs_f64();
        solver.check(&answer.outcome)?;
    }
    answer.optimal = answer.outcome.moves.as_ref().map(Vec::len) == Some(answer.outcome.lower_bound as usize);
    Ok(answer)
}
