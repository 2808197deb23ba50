//! Repeats a few stored runs of the variants that are not built in, to see whether they have changed.
//!
//! An edit may show only on large instances, whose runs take too long to repeat whole. So a repeat is
//! stopped when its share of the time is up, and the iterations that it completed are compared.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::design::{Conflicts, Design};
use super::folder::shards_in;
use super::outside::{Solver, run_variant};
use super::rows::{ITERATIONS, IterationRow, RUNS, RunRow, as_text};
use super::sets::InstanceSet;
use super::sheet::{self, Row};
use crate::lab::{Bench, Instance, Record, RunStatus, Variant, short_hash};
use crate::search::{Limits, Threads};
use crate::words::{counted, grouped, quote};
use crate::{Error, Result};

/// For all repeats together.
const TIME: Duration = Duration::from_millis(900);
/// The runs that are repeated for each set and variant, if the time allows.
const MOST_RUNS: usize = 8;
/// Where there are very many sets and variants, shorter shares would show nothing.
const LEAST_SHARE: Duration = Duration::from_millis(5);

/// The place of a set and of a variant in the plan.
type Group = (usize, usize);

struct Stored {
    run: RunRow,
    /// Which of the folders holds it.
    folder: usize,
    /// The bound and the expansions of each completed iteration.
    completed: Vec<(Option<u32>, Option<u64>)>,
}

/// What a repeat showed.
enum Finding {
    Same,
    Differs(String),
    /// It could not be repeated in the time, or does not repeat.
    Nothing,
}

pub(super) struct Recheck<'a> {
    /// What the folder was made under.
    pub old: &'a Design,
    pub sets: &'a [InstanceSet],
    pub variants: Vec<&'a Variant>,
    pub bench: Bench<'a>,
}

impl Recheck<'_> {
    /// The variants that no longer give their stored rows. It reads the folder and changes nothing.
    pub fn run(mut self, root: &Path) -> Result<Conflicts> {
        let is_stored = |variant: &Variant| self.old.all_variants().any(|stored| *stored == variant.spelling);
        self.variants.retain(|variant| variant.facts.has_own_parts && is_stored(variant));
        let mut conflicts = Conflicts::default();
        if self.variants.is_empty() {
            return Ok(conflicts);
        }
        let share = (TIME / (self.sets.len() * self.variants.len()).max(1) as u32).max(LEAST_SHARE);
        let groups = self.choose(root, share)?;
        let (started, mut repeated, mut compared) = (Instant::now(), 0, BTreeSet::new());
        // Later sets are mostly the harder ones, so they come first in each round.
        let rounds = (0..MOST_RUNS)
            .flat_map(|round| groups.iter().rev().map(move |(group, runs)| (group, runs.get(round))));
        for (&(set, variant), stored) in rounds.filter_map(|(group, stored)| Some((group, stored?))) {
            let (set, variant, left) =
                (&self.sets[set], self.variants[variant], TIME.saturating_sub(started.elapsed()));
            if left.is_zero() || conflicts.changed_variants.contains(&variant.spelling) {
                continue;
            }
            let Some(numbered) = set.instances(|number| number == stored.run.board).next() else { continue };
            match self.repeat(stored, &*numbered?.1, variant, share.min(left))? {
                Finding::Nothing => {}
                Finding::Same => {
                    repeated += 1;
                    compared.insert(variant.spelling.as_str());
                }
                Finding::Differs(difference) => {
                    let place =
                        format!("{} {} of set {}", self.old.domain.noun, stored.run.board, quote(&set.name));
                    conflicts.causes.push(format!("on {place}, `{}` {difference}", variant.spelling));
                    conflicts.changed_variants.push(variant.spelling.clone());
                }
            }
        }
        self.bench.limits.check_not_cancelled()?;
        if conflicts.causes.is_empty() {
            let stored =
                BTreeSet::from_iter(groups.keys().map(|&(_, at)| self.variants[at].spelling.as_str()));
            let [unchecked, compared] =
                [&stored - &compared, compared].map(|names| Vec::from_iter(names).join(", "));
            if repeated > 0 {
                let runs = counted(repeated, "stored run");
                self.bench.watcher.note(&format!("Repeated {runs} of {compared}, and found no change."));
            }
            if !unchecked.is_empty() {
                self.bench.watcher.note(&format!(
                    "No stored run of {unchecked} could be repeated in a second. If it has changed, give --redo."
                ));
            }
        }
        Ok(conflicts)
    }

    /// For each group, the runs that took nearest to a third of its `share` of the time. Those show
    /// the most and can still be repeated whole.
    fn choose(&self, root: &Path, share: Duration) -> Result<BTreeMap<Group, Vec<Stored>>> {
        let folders = Vec::from_iter(
            [root.into()].into_iter().chain(shards_in(root)?.into_iter().map(|(_, path)| path)),
        );
        let sets = HashMap::<_, _>::from_iter(self.sets.iter().map(|set| as_text(&set.name)).zip(0..));
        let group_of = |row: &Row| {
            let variant = self.variants.iter().position(|variant| variant.spelling == row.text("variant"))?;
            Some((*sets.get(row.text("set"))?, variant))
        };
        let distance = |seconds: f64| (3.0 * seconds.max(1e-9) / share.as_secs_f64()).ln().abs();
        let mut groups: BTreeMap<Group, Vec<Stored>> = BTreeMap::new();
        read_all(&folders, RUNS, &RunRow::READ, &mut |folder, row| {
            let Some(runs) = group_of(row).map(|group| groups.entry(group).or_default()) else {
                return Ok(());
            };
            let seconds = row.amount_or_empty("seconds")?.unwrap_or_default();
            let place = runs.partition_point(|known| distance(known.run.seconds) <= distance(seconds));
            if place < MOST_RUNS {
                runs.insert(place, Stored { run: RunRow::read(row)?, folder, completed: Vec::new() });
                runs.truncate(MOST_RUNS);
            }
            Ok(())
        })?;
        read_all(&folders, ITERATIONS, &IterationRow::READ, &mut |folder, row| {
            let Some(runs) = group_of(row).and_then(|group| groups.get_mut(&group)) else { return Ok(()) };
            let board: u64 = row.whole("board")?;
            if let Some(stored) =
                runs.iter_mut().find(|stored| (stored.folder, stored.run.board) == (folder, board))
            {
                let IterationRow { bound, completed, expanded, .. } = IterationRow::read(row)?;
                stored.completed.extend(completed.then_some((bound, expanded)));
            }
            Ok(())
        })?;
        Ok(groups)
    }

    fn repeat(
        &self,
        stored: &Stored,
        instance: &dyn Instance,
        variant: &Variant,
        time: Duration,
    ) -> Result<Finding> {
        let Stored { run: old, completed, .. } = stored;
        if !old.instance.is_empty() && old.instance != short_hash(instance) {
            return Ok(Finding::Differs("had another instance, so the domain has changed".into()));
        }
        // A search with memory has other counts on several threads.
        let repeats = !variant.facts.unrepeatable && (variant.repeats_on_any_threads() || old.threads == 1);
        let is_program = variant.engine::<Solver>().is_some();
        // Under more memory, a failed run is made again in any case.
        let is_due = old.status == RunStatus::Failed && self.old.memory < self.bench.limits.memory;
        if is_program
            && (is_due || !repeats || [RunStatus::TimeLimit, RunStatus::MemoryLimit].contains(&old.status))
        {
            return Ok(Finding::Nothing);
        }
        let nodes = if is_program {
            // Format 2 let a program pass the limit.
            self.old.nodes().filter(|&limit| old.expanded <= Some(limit))
        } else {
            old.expanded.map(|nodes| if repeats { nodes } else { 0 })
        };
        let limits =
            &Limits { nodes, time: Some(time), memory: self.old.memory, ..self.bench.limits.clone() };
        let new =
            match run_variant(variant, instance, Bench { limits, threads: &Threads::new(1), ..self.bench }) {
                Err(Error::Check(fault)) => return Ok(Finding::Differs(format!("now fails: {fault}"))),
                Ok(record) if record.status == RunStatus::Interrupted => return Err(Error::Interrupted),
                record => record?,
            };
        if let Some((old, new)) = old.root_h.zip(new.root_estimate).filter(|(old, new)| old != new) {
            return Ok(Finding::Differs(format!("estimated the start at {old}, and now at {new}")));
        }
        Ok(match repeats.then(|| difference(old, completed, &new)).flatten() {
            Some(difference) => Finding::Differs(difference),
            None if is_program && new.status == RunStatus::TimeLimit => Finding::Nothing,
            None => Finding::Same,
        })
    }
}

fn difference(old: &RunRow, completed: &[(Option<u32>, Option<u64>)], new: &Record) -> Option<String> {
    let nodes = |count: Option<u64>| count.map_or("an unknown number of".into(), grouped);
    let passes = completed.iter().zip(new.iterations.iter().filter(|pass| pass.completed));
    for (number, (&(bound, expanded), pass)) in (1..).zip(passes) {
        if (bound, expanded) != (Some(pass.bound), Some(pass.expanded)) {
            let (bound, old, new) = (bound.unwrap_or_default(), nodes(expanded), grouped(pass.expanded));
            return Some(format!(
                "expanded {old} nodes in iteration {number} under the bound {bound}, and now {new} under {}",
                pass.bound
            ));
        }
    }
    let has_ended = |status: RunStatus| status.is_finished() || status == RunStatus::DeadEnd;
    let (old_nodes, new_nodes) = (nodes(old.expanded), nodes(new.expanded));
    let moves = new.solution.as_ref().map_or("", |solution| &solution.moves);
    match (has_ended(old.status), new.status) {
        (true, RunStatus::NodeLimit) => Some(format!("expanded {old_nodes} nodes, and now needs more")),
        (true, RunStatus::Failed | RunStatus::Invalid) => {
            Some(format!("gave an answer, and is now {}", new.status.name()))
        }
        (_, status) if !has_ended(status) => None,
        _ if old.status == RunStatus::Failed => Some("failed, and now gives an answer".into()),
        _ if old.expanded != new.expanded => Some(format!("expanded {old_nodes} nodes, and now {new_nodes}")),
        (true, _) if old.moves != moves => {
            Some(format!("found {}, and now {}", quote(&old.moves), quote(moves)))
        }
        _ => None,
    }
}

/// Visits the rows of one file in each folder, with the folder's place. The sweep itself says what is
/// wrong with a file that cannot be read, so only an error of the system is one here.
fn read_all(
    folders: &[PathBuf],
    file: &str,
    columns: &sheet::Columns,
    visit: &mut dyn FnMut(usize, &Row) -> Result<()>,
) -> Result<()> {
    for (place, folder) in folders.iter().enumerate() {
        match sheet::read(&folder.join(file), columns, true, &mut |row| visit(place, row)) {
            Ok(()) | Err(Error::Input(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
