//! The check that no run contradicts another on the same instance.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Results;
use super::run::RunResult;
use crate::lab::RunStatus;
use crate::words::quote;
use crate::{Error, Result};

/// A run, with the names that a message needs.
struct Named<'a> {
    set: &'a str,
    variant: &'a str,
    /// Whether its lower bounds may rest on an overestimate that is no fault.
    may_overestimate: bool,
    /// Whether it takes any solution for a cheapest one, even before that is confirmed.
    claims_optima: bool,
    run: &'a RunResult,
}

impl Results {
    /// Fails if one variant's solution is cheaper than another has ruled out.
    pub fn check_agreement(&self) -> Result<()> {
        check(std::slice::from_ref(self))
    }

    /// The variants that are not exact and have a lower bound above some solution.
    pub fn overestimating_variants(&self) -> BTreeSet<&str> {
        let mut suspects = self.named_runs().filter(|named| named.may_overestimate).peekable();
        let cheapest = suspects.peek().map(|_| cheapest_costs(self.named_runs())).unwrap_or_default();
        let is_too_high =
            |run: &RunResult| cheapest.get(&run.instance).is_some_and(|&cost| run.lower_bound > Some(cost));
        suspects.filter(|named| is_too_high(named.run)).map(|named| named.variant).collect()
    }

    fn named_runs(&self) -> impl Iterator<Item = Named<'_>> {
        self.sets.iter().flat_map(|set| {
            set.runs.iter().zip(&self.variants).flat_map(move |(runs, variant)| {
                let may_overestimate = !variant.is_exact && variant.facts.has_own_parts;
                // Another program's false claim only costs it that run.
                let claims_optima = variant.is_exact && variant.facts.files.is_empty();
                runs.iter().map(move |run| Named {
                    set: &set.name,
                    variant: &variant.name,
                    may_overestimate,
                    claims_optima,
                    run,
                })
            })
        })
    }
}

/// By instance.
fn cheapest_costs<'a>(runs: impl Iterator<Item = Named<'a>>) -> FxHashMap<u64, u32> {
    let mut cheapest: FxHashMap<u64, u32> = FxHashMap::default();
    for Named { run, .. } in runs {
        if let Some(cost) = run.cost {
            cheapest.entry(run.instance).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
        }
    }
    cheapest
}

/// Checks the runs of all these folders against one another.
pub(super) fn check(folders: &[Results]) -> Result<()> {
    let all = || folders.iter().flat_map(Results::named_runs);
    let cheapest = cheapest_costs(all());
    for Named { set, variant, may_overestimate, claims_optima, run } in all() {
        let Some(&cost) = cheapest.get(&run.instance) else { continue };
        let finder =
            || all().find(|other| other.run.instance == run.instance && other.run.cost == Some(cost));
        let claim = match run
            .optimum()
            .or(run.cost.filter(|_| claims_optima))
            .or(run.lower_bound.filter(|_| !may_overestimate))
        {
            _ if run.status == RunStatus::Unsolvable => "found that it has no solution".into(),
            Some(needed) if needed > cost => format!("needs at least {needed}"),
            _ => continue,
        };
        return Err(Error::Check(format!(
            "VARIANTS DISAGREE on {} {} of set {}: `{variant}` {claim}, but `{}` solved it in {cost}. A heuristic overestimates, or the file was edited; do not publish these results",
            folders[0].domain.noun,
            run.board,
            quote(set),
            finder().map_or("", |other| other.variant)
        )));
    }
    Ok(())
}
