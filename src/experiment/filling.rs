//! Fills in what a folder's rows lack once the runs are done, an instance at a time.

use std::collections::BTreeMap;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::folder::Folder;
use super::rows::{RUNS, RunRow};
use super::sets::InstanceSet;
use super::{runs_journal, sheet};
use crate::Result;
use crate::lab::{Bench, Instance, RunStatus};
use crate::search::{Parallel, Threads};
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

pub(super) enum Found<V> {
    /// One for each of the rows that lack one.
    Values(Vec<V>),
    /// Why there are none. The sweep says so, and goes on.
    Gap(String),
}

/// What the rows say about one instance.
#[derive(Default)]
pub(super) struct Known {
    pub optimum: Option<u32>,
    pub is_unsolvable: bool,
    pub solutions: Option<BigUint>,
    pub lacking: Vec<Lacking>,
}

pub(super) struct Lacking {
    /// Among all rows.
    place: u64,
    pub variant: usize,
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
    let by_row = Mutex::new(BTreeMap::new());
    // For each set and reason, how many instances have no values.
    let gaps = Mutex::new(BTreeMap::<(usize, String), u64>::new());
    let outcome = for_each_due(sets, &due, F::STEPS, bench, &|set, instance, known, bench| {
        let found = filler.find(instance, known, bench);
        bench.limits.check_not_cancelled()?;
        match found? {
            Found::Values(values) => {
                let places = known.lacking.iter().map(|row| row.place);
                by_row.lock().expect("nothing panics under this lock").extend(places.zip(values));
            }
            Found::Gap(reason) => {
                *gaps.lock().expect("nothing panics under this lock").entry((set, reason)).or_default() += 1;
            }
        }
        Ok(())
    });
    for ((set, reason), count) in gaps.into_inner().expect("nothing panics under this lock") {
        let (set, instances) = (&sets[set].name, counted(count, &folder.manifest.design.domain.noun));
        bench.watcher.note(&format!("set {set}: no {} for {instances}: {reason}.", F::NAME));
    }
    let by_row = by_row.into_inner().expect("nothing panics under this lock");
    if !by_row.is_empty() {
        folder.revise(&|result, row| {
            if let Some(value) = by_row.get(&result.place) {
                RunRow::revise(row, |run| F::write(value, run));
            }
        })?;
    }
    outcome
}

fn read(filler: &impl Filler, folder: &Folder) -> Result<Due> {
    let design = &folder.manifest.design;
    let (journal, order, mut due) = (runs_journal::journal(design), design.order(), Due::new());
    sheet::read(&folder.path.join(RUNS), &RunRow::READ, false, &mut |row| {
        let (run, Some(place)) = (RunRow::read(row)?, (journal.place_of)(row)) else { return Ok(()) };
        let (known, variant) = (due.entry(order.instance(place)).or_default(), order.variant(place));
        if filler.is_lacking(&run, order.is_planned(place).then_some(variant)) {
            known.lacking.push(Lacking { place, variant });
        }
        known.optimum = known.optimum.or(run.cost.filter(|_| run.status == RunStatus::Optimal));
        known.is_unsolvable |= run.status == RunStatus::Unsolvable;
        known.solutions = known.solutions.take().or(run.optimal_solutions);
        Ok(())
    })?;
    due.retain(|_, known| !known.lacking.is_empty());
    Ok(due)
}

/// Hears the place of an instance's set first.
type Work<'a> = dyn Fn(usize, &dyn Instance, &Known, Bench) -> Result<()> + Sync + 'a;

/// Gives each instance one thread.
fn for_each_due(
    sets: &[InstanceSet],
    due: &Due,
    steps: &'static str,
    bench: Bench,
    work: &Work,
) -> Result<()> {
    let firsts = Vec::from_iter(
        sets.iter().scan(0, |before, set| Some(std::mem::replace(before, *before + set.count))),
    );
    let left =
        sets.iter().zip(&firsts).map(|(set, &first)| due.range(first..first + set.count).count() as u64);
    bench.watcher.start(steps, &Vec::from_iter(left));
    let jobs = sets.iter().zip(&firsts).enumerate().flat_map(|(index, (set, &first))| {
        let instances = set.instances(move |number| due.contains_key(&(first + number - 1)));
        instances.map(move |numbered| {
            numbered.map(|(number, instance)| (index, instance, &due[&(first + number - 1)]))
        })
    });
    Threads::spread(bench.threads.count(), Parallel::Boards, jobs, |job, threads| {
        let (set, instance, known) = job?;
        work(set, &*instance, known, Bench { threads, ..bench }).map(|()| bench.watcher.step(set))
    })
}
