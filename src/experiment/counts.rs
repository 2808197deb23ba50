//! Fills in `optimal_solutions` where a folder's rows lack it, once the runs are done.

use std::collections::BTreeMap;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::folder::Folder;
use super::rows::{RUNS, RunRow};
use super::sets::{Due, InstanceSet, for_each_due};
use super::{runs_journal, sheet};
use crate::Result;
use crate::lab::{Bench, RunStatus, Variant};
use crate::words::counted;

/// What the rows say about one instance.
#[derive(Default)]
struct Known {
    optimum: Option<u32>,
    solutions: Option<BigUint>,
    has_empty_row: bool,
}

pub(super) struct Counts<'a> {
    pub sets: &'a [InstanceSet],
    pub best: &'a Variant,
    pub bench: Bench<'a>,
}

impl Counts<'_> {
    /// If it is stopped, the folder still gets the counts so far.
    pub fn fill(&self, folder: &mut Folder) -> Result<()> {
        let (due, design) = (read(folder)?, folder.manifest.design.clone());
        let (totals, gaps) = (Mutex::new(BTreeMap::new()), Mutex::new(BTreeMap::<_, u64>::new()));
        let outcome =
            for_each_due((self.sets, &due), "counts", self.bench, |Due { set, place, instance }, bench| {
                let total = match &due[&place] {
                    Known { solutions: Some(total), .. } => Ok(total.clone()),
                    &Known { optimum: Some(optimum), .. } => {
                        let counted = instance.optimal_solutions(optimum, self.best, bench)?;
                        counted
                            .map(|solutions| solutions.total)
                            .map_err(|limit| format!("the count ended with {}", limit.name()))
                    }
                    _ => Err("no variant proved the optimum".into()),
                };
                match total {
                    Ok(total) => _ = totals.lock().expect("no count panicked").insert(place, total),
                    Err(reason) => {
                        *gaps.lock().expect("no count panicked").entry((set, reason)).or_default() += 1
                    }
                }
                Ok(())
            });
        for ((set, reason), count) in gaps.into_inner().expect("no count panicked") {
            let (set, instances) = (&self.sets[set].name, counted(count, &design.domain.noun));
            self.bench
                .watcher
                .note(&format!("set {set}: no count of optimal solutions for {instances}: {reason}."));
        }
        let (totals, order) = (totals.into_inner().expect("no count panicked"), design.order());
        if !totals.is_empty() {
            folder.revise(&|result, row| {
                if let Some(total) = totals.get(&order.instance(result.place)) {
                    RunRow::revise(row, |run| run.optimal_solutions = Some(total.clone()));
                }
            })?;
        }
        outcome
    }
}

/// The instances that have a row to fill, by their places among those of all sets.
fn read(folder: &Folder) -> Result<BTreeMap<u64, Known>> {
    let design = &folder.manifest.design;
    let (journal, order, mut instances) =
        (runs_journal::journal(design), design.order(), BTreeMap::<u64, Known>::new());
    sheet::read(&folder.path.join(RUNS), &RunRow::READ, false, &mut |row| {
        let (run, Some(place)) = (RunRow::read(row)?, (journal.place_of)(row)) else { return Ok(()) };
        let known = instances.entry(order.instance(place)).or_default();
        known.optimum = known.optimum.or(run.cost.filter(|_| run.status == RunStatus::Optimal));
        known.has_empty_row |= run.optimal_solutions.is_none();
        let none_at_all = (run.status == RunStatus::Unsolvable).then_some(BigUint::ZERO);
        known.solutions = known.solutions.take().or(run.optimal_solutions).or(none_at_all);
        Ok(())
    })?;
    instances.retain(|_, known| known.has_empty_row);
    Ok(instances)
}
