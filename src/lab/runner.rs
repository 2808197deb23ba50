//! One run in any domain: it is timed, its solution is replayed, and its claim is judged.
//!
//! A run goes through these steps, in every domain:
//!
//! 1. `parts` reads the text of a variant, whose heuristics and algorithm `catalog` finds by name.
//! 2. `guides` makes each heuristic for the instance, outside the run's time. For boards that is `flood::heuristics`.
//! 3. The instance hands its search and its plain rules to this module, which times the one and replays by the other.
//! 4. `judge` decides whether the solution is optimal, and `referee` checks that unless every part is trusted.
//! 5. `experiment::folder::rows` turns the record into rows.
//!
//! An algorithm is compiled for each domain, and the depth-first kernel for each heuristic too. So a node of IDA*
//! costs no dynamic call, and other algorithms pay a few for each child.

use cpu_time::ThreadTime;

use super::{Bench, Ending, Record, RunStatus, Solution, Variant, judge};
use crate::Result;
use crate::search::{Crew, Outcome};

/// A search that has yet to be judged. If it was stopped, it may still have a solution.
pub(crate) struct Searched<M> {
    pub outcome: Outcome<M>,
    /// The heuristic's own value at the start, before it is rounded.
    pub root_estimate: f64,
    /// See [`Heuristic::has_given_up`](crate::search::Heuristic::has_given_up).
    pub has_given_up: bool,
}

/// `search` is all that is timed, so the heuristic is made before. `replay` plays moves by the plain rules.
pub(crate) fn run<M>(
    variant: &Variant,
    bench: Bench,
    search: impl FnOnce(&Crew) -> Searched<M>,
    replay: impl FnOnce(&[M]) -> Result<Solution>,
) -> Result<(Record, Outcome<M>)> {
    let (cpu_start, crew) = (ThreadTime::now(), Crew::new(bench.limits, bench.threads));
    let Searched { outcome, root_estimate, has_given_up } = search(&crew);
    let cpu_time = cpu_start.elapsed() + crew.meter.helper_time();
    if has_given_up {
        let seconds = outcome.seconds.max(bench.limits.time.unwrap_or_default().as_secs_f64());
        let note = Some("one call of its heuristic took longer than the time limit".into());
        return Ok((Record { note, ..Record::bare(RunStatus::TimeLimit, seconds) }, outcome));
    }
    let solution = outcome.moves.as_deref().map(replay).transpose();
    let solution =
        solution.map_err(|error| error.within(format!("`{variant}` gave moves that fail their replay")))?;
    let cost = solution.as_ref().map(|solution| solution.cost);
    let ending = Ending { status: outcome.status, lower_bound: Some(outcome.lower_bound), cost };
    let judgement = judge(&variant.spelling, variant.standing(), ending)?;
    let counts = Record::of(&outcome);
    let record = Record {
        root_estimate: Some(root_estimate),
        cpu_seconds: Some(cpu_time.as_secs_f64()),
        expanded_before_last: counts.expanded_before_last.filter(|_| variant.has_iterations()),
        generated_before_last: counts.generated_before_last.filter(|_| variant.has_iterations()),
        work: Some(outcome.expanded() + crew.meter.uncounted()),
        peak_bytes: Some(crew.meter.peak_bytes()).filter(|&bytes| bytes > 0),
        ..counts
    };
    Ok((record.concluded(solution, judgement), outcome))
}
