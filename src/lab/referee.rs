//! Makes a variant that nobody has proved exact earn the word `optimal`.

use std::sync::Arc;

use super::{Bench, Instance, Recipe, Record, RunStatus, Variant};
use crate::{Error, Result};

/// Checks a claim that a solution is cheapest, or that there is none, against the variant's referee
/// and the instance's file.
///
/// # Errors
/// [`Error::Check`] if the claim is false.
pub(crate) fn confirm(
    record: &mut Record,
    instance: &dyn Instance,
    variant: &Variant,
    bench: Bench,
) -> Result<()> {
    ask_referee(record, instance, variant, bench)?;
    instance.stated().check(record)
}

/// A second search under the same limits. If one of them stops it, the record claims no more than it proved.
pub(crate) fn ask_referee(
    record: &mut Record,
    instance: &dyn Instance,
    variant: &Variant,
    bench: Bench,
) -> Result<()> {
    let makes_claim = matches!(record.status, RunStatus::Optimal | RunStatus::Unsolvable);
    let Some(referee) = variant.referee.as_ref().filter(|_| makes_claim) else { return Ok(()) };
    let truth = instance.run(referee, bench)?;
    if let Some(cheaper) = truth.cost().filter(|&cost| record.cost().is_none_or(|claimed| cost < claimed)) {
        let claim = record.cost().map_or("there is no solution".into(), |cost| format!("{cost} is optimal"));
        let fault = format!(
            "`{}` claims that {claim}, yet `{}` solves it at a cost of {cheaper}",
            variant.spelling, referee.spelling
        );
        // Another program has no estimate that we could see.
        let advice = match variant.engine::<Arc<Recipe>>() {
            Some(recipe) if recipe.algorithm.is_added => {
                ": its algorithm is not exact, or its heuristic overestimates"
            }
            Some(_) => ": its heuristic overestimates. The command `diagnose` finds a small example",
            None => "",
        };
        return Err(Error::Check(fault + advice));
    }
    if truth.status == RunStatus::Interrupted {
        record.status = RunStatus::Interrupted;
    } else if !truth.status.is_finished() && truth.lower_bound < record.cost().or(Some(u32::MAX)) {
        record.status = if record.solution.is_some() { RunStatus::Solved } else { RunStatus::DeadEnd };
        record.lower_bound = truth.lower_bound;
        record.note = Some(format!(
            "not confirmed: the check by {} ended with {}",
            referee.spelling,
            truth.status.name()
        ));
    }
    Ok(())
}
