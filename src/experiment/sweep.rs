//! Runs what a folder still lacks.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::design::Design;
use super::folder::Folder;
use super::journal::{Appender, Journal};
use super::manifest::Sitting;
use super::plan::{FrogJob, Plan};
use super::plan_file;
use super::results::Results;
use super::rows::RunRows;
use super::sets::BoardSet;
use super::values::Shard;
use crate::bits::Cpu;
use crate::error::refuse;
use crate::flood::formats::Entry;
use crate::flood::{Regions, Solver, Variant};
use crate::frogs::rows::{count_row, puzzle_fields};
use crate::frogs::{Paths, count_on};
use crate::search::{Clock, Limits, Parallel, Run, Status, Threads};
use crate::{Error, Result, digest};

/// How a sweep uses the machine. None of it changes a row, apart from times and thread counts,
/// and the node counts of `+table` and `+learn` under [`Parallel::Depth`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// By default the CPUs that Slurm allocated, or else those of the machine.
    pub threads: usize,
    /// How they are shared.
    pub parallel: Parallel,
    /// Set this from any thread to stop. The same call then resumes.
    pub cancel: Arc<AtomicBool>,
    pub(crate) shard: Option<Shard>,
    pub(crate) cpu: Cpu,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: Threads::available(),
            parallel: Parallel::Auto,
            cancel: Arc::default(),
            shard: None,
            cpu: Cpu::detect(),
        }
    }
}

/// What a sweep did, counted in runs and frog puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Swept {
    /// Those that the folder held already.
    pub kept: u64,
    /// Those that were run now.
    pub added: u64,
}

/// Hears how a sweep is going.
pub(crate) trait Watcher: Sync {
    /// How many runs and puzzles are done already, and how many are left.
    fn start(&self, _done: u64, _left: u64) {}
    fn step(&self) {}
    fn note(&self, _message: &str) {}
}

impl Watcher for () {}

/// A plan whose sets are open and checked.
pub(crate) struct Sweep {
    plan: Plan,
    pub sets: Vec<BoardSet>,
    pub design: Design,
}

struct Job<'a> {
    set: &'a BoardSet,
    number: u64,
    entry: Arc<Entry>,
    variant: &'a Variant,
}

impl Sweep {
    pub fn new(plan: &Plan) -> Result<Self> {
        let mut plan = plan.clone();
        if plan.groups.is_empty() && plan.frogs.is_empty() {
            refuse!("the plan has no [[sets]] of boards and no [[frogs]]");
        }
        if !plan.groups.is_empty() && plan.variants.is_empty() {
            refuse!("the plan has boards but no `variants` to run on them");
        }
        let mut seen = HashSet::new();
        plan.variants.retain(|variant| seen.insert(variant.to_string()));
        if let Some(baseline) =
            plan.baseline.as_ref().filter(|baseline| !seen.contains(&baseline.to_string()))
        {
            refuse!("the baseline `{baseline}` is not one of the variants");
        }
        let mut most_paths = HashMap::new();
        for job in &plan.frogs {
            let paths = most_paths.entry(puzzle_fields(&job.puzzle)).or_insert(0);
            *paths = job.paths.max(*paths);
        }
        plan.frogs.iter_mut().for_each(|job| job.paths = most_paths[&puzzle_fields(&job.puzzle)]);
        plan.frogs.retain(|job| seen.insert(puzzle_fields(&job.puzzle)));
        let sets = BoardSet::open_all(&plan.groups)?;
        plan.groups = sets.iter().map(BoardSet::as_group).collect();
        Ok(Self { design: Design::new(&plan, &sets), plan, sets })
    }

    /// `reports/` and the plan's name, or else a name that its content decides.
    pub fn default_folder(&self) -> PathBuf {
        let is_plain = |c: char| c.is_alphanumeric() || "-_ .".contains(c);
        let name = self
            .design
            .name
            .as_ref()
            .map(|name| String::from_iter(name.chars().take(60)).replace(|c| !is_plain(c), "_"));
        let name = name.map(|name| name.trim_matches(['.', ' ']).to_owned()).filter(|name| !name.is_empty());
        let mut design = self.design.clone();
        design.baseline = None;
        let content = || toml::to_string(&design).unwrap_or_default();
        Path::new("reports")
            .join(name.unwrap_or_else(|| format!("sweep-{}", &digest::sha256(&content())[..10])))
    }

    pub fn run(&self, root: &Path, settings: &Settings, watcher: &dyn Watcher) -> Result<Swept> {
        let mut folder = Folder::open(root, &self.design, &plan_file::write(&self.plan), settings.shard)?;
        let [mut done_runs, mut done_frogs] = folder.consolidate()?;
        if settings.shard.is_some() {
            for (done, journal) in [(&mut done_runs, Journal::Runs), (&mut done_frogs, Journal::Frogs)] {
                done.extend(journal.scan(root, &self.design)?.iter().map(|merged| merged.place));
                done.sort_unstable();
                done.dedup();
            }
        }
        let shard = settings.shard.unwrap_or(Shard::WHOLE);
        let shard_of = self.design.shard_of(shard.count);
        let is_due = |place: u64| shard_of(place) == shard && done_runs.binary_search(&place).is_err();
        let my_frogs =
            self.plan.frogs.iter().zip(0..).skip(shard.index as usize).step_by(shard.count as usize);
        let frogs: Vec<&FrogJob> = my_frogs
            .clone()
            .filter(|(_, place)| done_frogs.binary_search(place).is_err())
            .map(|(job, _)| job)
            .collect();
        let my_runs = (self.design.runs() + shard.count - 1 - shard.index) / shard.count;
        let my_done_runs = done_runs.iter().filter(|&&place| shard_of(place) == shard).count() as u64;
        let left = my_runs - my_done_runs + frogs.len() as u64;
        let kept = my_runs + my_frogs.count() as u64 - left;
        watcher.start(kept, left);

        if left > 0 {
            let started = Instant::now();
            folder.manifest.sittings.push(Sitting::starting(settings));
            folder.manifest.write(&folder.path)?;
            let limits = Limits { cancel: settings.cancel.clone(), ..self.plan.limits.clone() };
            let outcome = self.run_boards(&is_due, &folder.path, &limits, settings, watcher).and_then(|()| {
                let (mut journal, threads) =
                    (Journal::Frogs.appender(&folder.path)?, Threads::new(settings.threads));
                frogs.iter().try_for_each(|job| run_frog(job, &mut journal, &limits, &threads, watcher))
            });
            if let Some(sitting) = folder.manifest.sittings.last_mut() {
                sitting.seconds = Some(started.elapsed().as_millis() as f64 / 1000.0);
            }
            outcome.and(folder.manifest.write(&folder.path))?;
            folder.consolidate()?;
        }
        Results::read(&folder.path)?.check_agreement()?;
        Ok(Swept { kept, added: left })
    }

    /// The runs that are due, in plan order.
    fn jobs<'a>(&'a self, is_due: &'a (impl Fn(u64) -> bool + Sync)) -> impl Iterator<Item = Job<'a>> + Send {
        let offsets =
            self.sets.iter().scan(0, |before, set| Some(std::mem::replace(before, *before + set.count)));
        self.sets.iter().zip(offsets).flat_map(move |(set, before)| {
            let due_variants = move |number: u64| {
                let variants = self.plan.variants.iter().enumerate();
                variants.filter(move |&(index, _)| is_due(self.design.place(before + number - 1, index)))
            };
            set.boards(move |number| due_variants(number).next().is_some()).flat_map(
                move |(number, entry)| {
                    let entry = Arc::new(entry);
                    due_variants(number).map(move |(_, variant)| Job {
                        set,
                        number,
                        entry: entry.clone(),
                        variant,
                    })
                },
            )
        })
    }

    fn run_boards(
        &self,
        is_due: &(impl Fn(u64) -> bool + Sync),
        folder: &Path,
        limits: &Limits,
        settings: &Settings,
        watcher: &dyn Watcher,
    ) -> Result<()> {
        let (journal, alone) = (Mutex::new(Journal::Runs.appender(folder)?), Threads::new(1));
        Threads::spread(settings.threads, settings.parallel, self.jobs(is_due), |job, threads| {
            let Job { set, number, entry, variant } = job;
            let (set, drawn_colors) = (&set.name, set.drawn_colors());
            let may_split = settings.parallel == Parallel::Depth || variant.repeats_on_any_threads();
            let run = Run::new(limits, if may_split { threads } else { &alone });
            let board = &entry.board;
            let answer = Solver::new(board, &Regions::new(board), variant, settings.cpu)
                .solve(&run, &mut |_, _| false);
            let answer = answer.and_then(|answer| entry.check(&answer).map(|()| answer));
            let answer = answer.map_err(|error| error.within(format!("set {set}, board {number}")))?;
            if answer.outcome.status == Status::Cancelled {
                return Err(Error::Interrupted);
            }
            let rows = RunRows { set, number, board, drawn_colors, variant, answer: &answer };
            let (iterations, run) = (rows.iterations(), rows.run());
            let mut journal = journal.lock().expect("no run panicked");
            journal.add_details(&iterations)?;
            journal.commit(&run)?;
            drop(journal);
            watcher.step();
            if limits.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
        })
    }
}

/// Counts and lists one puzzle. If it is too large, its row says so and the sweep goes on.
fn run_frog(
    FrogJob { puzzle, paths }: &FrogJob,
    journal: &mut Appender,
    limits: &Limits,
    threads: &Threads,
    watcher: &dyn Watcher,
) -> Result<()> {
    let (clock, mut count, mut listed) = (Clock::start(limits), None, 0);
    let mut work = || {
        let solutions = count.insert(count_on(puzzle, clock, threads)?).solutions();
        let wanted = u64::try_from(solutions).map_or(*paths, |solutions| solutions.min(*paths));
        if wanted == 0 {
            return Ok(());
        }
        Paths::on(puzzle, clock, threads)?.stream(
            wanted,
            Some(&puzzle_fields(puzzle)),
            clock,
            threads,
            &mut |lines, count| {
                listed += count;
                journal.add_details(lines)
            },
        )
    };
    let status = match work() {
        Ok(()) => "counted",
        Err(error @ (Error::MemoryLimit(_) | Error::TimeLimit(_))) => {
            watcher.note(&format!("frogs {puzzle}: {error}"));
            if matches!(error, Error::MemoryLimit(_)) { "memory_limit" } else { "time_limit" }
        }
        Err(error) => return Err(error),
    };
    journal.commit(count_row(puzzle, count.as_ref(), status, listed).as_bytes())?;
    watcher.step();
    Ok(())
}
