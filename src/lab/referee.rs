//! Makes a variant that nobody has proved exact earn the word `optimal`.

use super::{AnyLab, Bench, Instance, Judgement, Record, RunStatus, Variant};
use crate::{Error, Result};

/// The note of a row whose claim has yet to be checked.
pub(crate) const UNCHECKED: &str = "not confirmed: the sweep has yet to check it";
const UNCONFIRMED: &str = "not confirmed: the check by ";

/// What is known about an instance, to hold a claim against.
#[derive(Clone)]
pub(crate) struct Truth {
    /// The variant that found it.
    pub by: String,
    pub status: RunStatus,
    pub cost: Option<u32>,
    pub lower_bound: Option<u32>,
}

impl Truth {
    /// A search by the referee, under the limits of the run that it checks.
    pub fn find(instance: &dyn Instance, lab: &AnyLab, bench: Bench) -> Result<Self> {
        let referee = lab.best_for(instance, bench)?;
        let record = instance.run(&referee, bench)?;
        let (status, cost, lower_bound) = (record.status, record.cost(), record.lower_bound);
        Ok(Self { by: referee.spelling, status, cost, lower_bound })
    }

    /// Judges the claim that a solution of this cost is cheapest or, without a cost, that there is none.
    /// If a limit has stopped the referee, the run claims no more than that proved.
    ///
    /// # Errors
    /// [`Error::Check`] if an exact variant's claim is false.
    pub fn review(&self, variant: &Variant, claim: Judgement, cost: Option<u32>) -> Result<Judgement> {
        let by = &self.by;
        if let Some(cheaper) = self.cost.filter(|&known| cost.is_none_or(|claimed| known < claimed)) {
            let refutation = format!("`{by}` solves it at a cost of {cheaper}");
            if !variant.facts.exact {
                return Ok(withdrawn(
                    claim.status,
                    format!("its heuristic overestimates, since {refutation}"),
                ));
            }
            let claim = cost.map_or("there is no solution".into(), |cost| format!("{cost} is optimal"));
            // Another program has no estimate that we could see.
            let advice = match () {
                () if variant.is_program() => "",
                () if variant.algorithm.is_added => {
                    ": its algorithm is not exact, or its heuristic overestimates"
                }
                () => ": its heuristic overestimates. The command `diagnose` finds a small example",
            };
            return Err(Error::Check(format!(
                "`{}` claims that {claim}, yet {refutation}{advice}",
                variant.spelling
            )));
        }
        Ok(if self.status == RunStatus::Interrupted {
            Judgement { status: RunStatus::Interrupted, ..claim }
        } else if !self.status.is_finished() && self.lower_bound < cost.or(Some(u32::MAX)) {
            let note = format!("{UNCONFIRMED}{by} ended with {}", self.status.name());
            Judgement { lower_bound: self.lower_bound, ..withdrawn(claim.status, note) }
        } else {
            claim
        })
    }
}

/// The limit that stopped a run's referee, from the run's note.
pub(crate) fn limit_on_referee(note: &str) -> Option<RunStatus> {
    RunStatus::named(note.strip_prefix(UNCONFIRMED)?.rsplit_once(' ')?.1)
}

/// Leaves a run only its solution.
fn withdrawn(status: RunStatus, note: String) -> Judgement {
    let status = match status {
        RunStatus::Optimal => RunStatus::Solved,
        RunStatus::Unsolvable => RunStatus::DeadEnd,
        status => status,
    };
    Judgement { status, lower_bound: None, note: Some(note) }
}

impl Record {
    fn needs_referee(&self, variant: &Variant) -> bool {
        variant.is_doubted && matches!(self.status, RunStatus::Optimal | RunStatus::Unsolvable)
    }

    fn accept(&mut self, Judgement { status, lower_bound, note }: Judgement) {
        (self.status, self.lower_bound, self.note) = (status, lower_bound, note);
    }

    /// Checks a doubted claim by a second search.
    pub fn ask_referee(
        &mut self,
        instance: &dyn Instance,
        variant: &Variant,
        lab: &AnyLab,
        bench: Bench,
    ) -> Result<()> {
        if !self.needs_referee(variant) {
            return Ok(());
        }
        let claim = Judgement { status: self.status, lower_bound: self.lower_bound, note: None };
        let judgement = Truth::find(instance, lab, bench)?.review(variant, claim, self.cost())?;
        self.accept(judgement);
        Ok(())
    }

    /// Holds a doubted claim back until it has been checked, so that the run can be stored at once.
    pub fn postpone_claim(&mut self, variant: &Variant) {
        if self.needs_referee(variant) {
            let lower_bound = self.lower_bound.filter(|_| self.solution.is_none());
            self.accept(Judgement { lower_bound, ..withdrawn(self.status, UNCHECKED.into()) });
        }
    }

    /// Fails if it contradicts the optimum that the instance's file states.
    pub fn check_against_file(&mut self, instance: &dyn Instance, variant: &Variant) -> Result<()> {
        // The bound of a variant that is not exact may rest on an overestimate, which is no fault there.
        if !variant.facts.exact && variant.is_doubted && instance.stated().check(self).is_err() {
            let note = "its lower bound is above the optimum that the file states";
            self.accept(withdrawn(self.status, note.into()));
        }
        instance.stated().check(self)
    }
}

impl Judgement {
    /// The claim that a run has [postponed](Record::postpone_claim).
    pub fn postponed(cost: Option<u32>, lower_bound: Option<u32>) -> Self {
        let status = if cost.is_some() { RunStatus::Optimal } else { RunStatus::Unsolvable };
        Self { status, lower_bound: cost.or(lower_bound), note: None }
    }
}
