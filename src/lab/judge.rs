//! The one place that decides whether a run is `optimal`.

use super::{Judgement, RunStatus, Standing};
use crate::search::Status;
use crate::{Error, Result};

/// How a search ended.
#[derive(Clone, Copy)]
pub(crate) struct Ending {
    pub status: Status,
    pub lower_bound: Option<u32>,
    /// That of its solution, from a replay.
    pub cost: Option<u32>,
}

/// # Errors
/// [`Error::Check`] if an exact variant has found a solution that it had ruled out.
pub(crate) fn judge(
    variant: &str,
    standing: Standing,
    Ending { status, lower_bound, cost }: Ending,
) -> Result<Judgement> {
    let mut judgement = Judgement { status: RunStatus::of(status), lower_bound, note: None };
    match standing {
        Standing::Exact if status == Status::Solved => judgement.lower_bound = lower_bound.max(cost),
        Standing::Inadmissible if status == Status::Unsolvable => {
            (judgement.status, judgement.lower_bound) = (RunStatus::DeadEnd, None);
        }
        Standing::Inadmissible => judgement.lower_bound = None,
        _ => {}
    }
    let Some((cost, bound)) = cost.zip(judgement.lower_bound) else { return Ok(judgement) };
    if cost < bound {
        let fault = format!(
            "`{variant}` ruled out a cost below {bound}, yet {cost} will do: its heuristic overestimates"
        );
        if standing == Standing::Exact {
            return Err(Error::Check(fault));
        }
        (judgement.lower_bound, judgement.note) = (None, Some(fault));
    } else if cost == bound && standing != Standing::Approximate {
        judgement.status = RunStatus::Optimal;
    }
    Ok(judgement)
}
