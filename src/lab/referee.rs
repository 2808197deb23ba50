//! Makes a variant that nobody has proved exact earn the word `optimal`.

use std::sync::Arc;

use super::{Bench, Instance, Recipe, Record, RunStatus, Variant};
use crate::{Error, Result};

/// Checks a claim that a solution is cheapest, or that there is none, against the variant's referee
/// and the instance's file.
///
/// # Errors
/// [`Error::Check`] if an exact variant's claim is false.
pub(crate) fn confirm(
    record: &mut Record,
    instance: &dyn Instance,
    variant: &Variant,
    bench: Bench,
) -> Result<()> {
    ask_referee(record, instance, variant, bench)?;
    // The bound of a variant that is not exact may rest on an overestimate, which is no fault there.
    if !variant.facts.exact && variant.referee.is_some() && instance.stated().check(record).is_err() {
        withdraw_claims(record, "its lower bound is above the optimum that the file states".into());
    }
    instance.stated().check(record)
}

const UNCONFIRMED: &str = "not confirmed: the check by ";

/// The limit that stopped a run's referee, from the run's note.
pub(crate) fn limit_on_referee(note: &str) -> Option<RunStatus> {
    let (_, word) = note.strip_prefix(UNCONFIRMED)?.rsplit_once(' ')?;
    RunStatus::STORED.into_iter().find(|status| status.name() == word)
}

/// Leaves a run only its solution.
fn withdraw_claims(record: &mut Record, note: String) {
    record.status = match record.status {
        RunStatus::Optimal => RunStatus::Solved,
        RunStatus::Unsolvable => RunStatus::DeadEnd,
        status => status,
    };
    (record.lower_bound, record.note) = (None, Some(note));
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
        if !variant.facts.exact {
            withdraw_claims(
                record,
                format!(
                    "its heuristic overestimates, since `{}` solves it at a cost of {cheaper}",
                    referee.spelling
                ),
            );
            return Ok(());
        }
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
        withdraw_claims(
            record,
            format!("{UNCONFIRMED}{} ended with {}", referee.spelling, truth.status.name()),
        );
        record.lower_bound = truth.lower_bound;
    }
    Ok(())
}
