//! Fills in what a folder's rows lack once the runs are done, an instance at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use num_bigint::BigUint;

use super::folder::rows::RunRow;
use super::folder::{Folder, Order, RETIRED_MARK};
use super::sets::{InstanceSet, for_each_due};
use crate::Result;
use crate::lab::{Bench, Instance, RunStatus, Truth};
use crate::words::counted;

/// Something that runs leave empty.
pub(super) trait Filler: Sync {
    type Value: Send;
    /// What progress calls the values.
    const STEPS: &str;
    /// What a note calls one.
    const NAME: &str;

    /// `variant` is absent for a row that the plan leaves out.
    fn is_lacking(&self, run: &RunRow, variant: Option<usize>) -> bool;

    fn find(&self, instance: &dyn Instance, known: &Known, bench: Bench) -> Result<Found<Self::Value>>;

    fn write(value: &Self::Value, run: &mut RunRow);
}

/// For each of the rows that lack one, its value or why it has none. The sweep says so, and goes on.
pub(super) type Found<V> = Vec<Result<V, String>>;

/// What the rows say about one instance.
#[derive(Default)]
pub(super) struct Known {
    /// Such as `set 8x8c6, board 3`.
    pub name: String,
    /// Its optimum, or that it has no solution.
    pub proved: Option<Truth>,
    /// The cheapest solution, proved or not.
    pub cheapest: Option<Truth>,
    pub solutions: Option<BigUint>,
    pub lacking: Vec<Lacking>,
}

impl Known {
    pub fn optimum(&self) -> Option<u32> {
        self.proved.as_ref()?.cost
    }

    pub fn is_unsolvable(&self) -> bool {
        self.proved.as_ref().is_some_and(|proved| proved.cost.is_none())
    }

    fn learn_from(&mut self, run: RunRow) {
        let truth =
            Truth { by: run.variant, status: run.status, cost: run.cost, lower_bound: run.lower_bound };
        if run.cost.is_some() && self.cheapest.as_ref().is_none_or(|known| run.cost < known.cost) {
            self.cheapest = Some(truth.clone());
        }
        if matches!(run.status, RunStatus::Optimal | RunStatus::Unsolvable) {
            self.proved.get_or_insert(truth);
        }
        self.solutions = self.solutions.take().or(run.optimal_solutions);
    }
}

pub(super) struct Lacking {
    /// Among all rows.
    place: u64,
    pub variant: usize,
    pub cost: Option<u32>,
    pub lower_bound: Option<u32>,
}

/// By their places among the instances of all sets.
type Due = BTreeMap<u64, Known>;

/// If it is stopped, the folder still gets the values so far.
pub(super) fn fill<F: Filler>(
    filler: &F,
    sets: &[InstanceSet],
    folder: &mut Folder,
    bench: Bench,
) -> Result<()> {
    let due = read(filler, folder)?;
    if due.is_empty() {
        return Ok(());
    }
    let by_row = Mutex::new(BTreeMap::new());
    // For each set and reason, how many instances have no values.
    let gaps = Mutex::new(BTreeMap::<(usize, String), u64>::new());
    let outcome = for_each_due(sets, &due, F::STEPS, bench, &|set, instance, known, bench| {
        let found = filler.find(instance, known, bench).map_err(|error| error.within(&known.name));
        bench.limits.check_not_cancelled()?;
        let mut reasons = BTreeSet::new();
        for (row, found) in known.lacking.iter().zip(found?) {
            match found {
                Ok(value) => {
                    drop(by_row.lock().expect("nothing panics under this lock").insert(row.place, value))
                }
                Err(reason) => drop(reasons.insert(reason)),
            }
        }
        for reason in reasons {
            *gaps.lock().expect("nothing panics under this lock").entry((set, reason)).or_default() += 1;
        }
        Ok(())
    });
    for ((set, reason), count) in gaps.into_inner().expect("nothing panics under this lock") {
        let (set, instances) = (&sets[set].name, counted(count, &folder.manifest.design.domain.noun));
        bench.watcher.note(&format!("set {set}: no {} for {instances}: {reason}.", F::NAME));
    }
    let by_row = by_row.into_inner().expect("nothing panics under this lock");
    if !by_row.is_empty() {
        folder.revise(&by_row, F::write)?;
    }
    outcome
}

fn read(filler: &impl Filler, folder: &Folder) -> Result<Due> {
    let design = &folder.manifest.design;
    let (order, mut due) = (Order::of(design), Due::new());
    // The code behind a user's rows that are left out may be gone, and its puzzle with it.
    let is_doubtful = |name: &String| name.contains(RETIRED_MARK) || design.facts(name).has_own_parts;
    let are_doubtful = Vec::from_iter(design.all_variants().map(is_doubtful));
    folder.visit_runs(&mut |place, run| {
        let (instance, variant) = (order.instance(place), order.variant(place));
        if let Some(before) =
            due.last_entry().filter(|it| *it.key() != instance && it.get().lacking.is_empty())
        {
            before.remove();
        }
        let known: &mut Known = due.entry(instance).or_default();
        if filler.is_lacking(&run, order.is_planned(place).then_some(variant)) {
            known.name = format!("set {}, {} {}", run.set, design.domain.noun, run.board);
            known.lacking.push(Lacking { place, variant, cost: run.cost, lower_bound: run.lower_bound });
        }
        if order.is_planned(place) || !are_doubtful[variant] {
            known.learn_from(run);
        }
    })?;
    due.retain(|_, known| !known.lacking.is_empty());
    Ok(due)
}
