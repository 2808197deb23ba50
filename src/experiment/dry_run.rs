//! Predicts what a sweep would cost, from a sample of its instances.
//!
//! Each variant gets a short trial on each of them. Where that does not finish, a variant without memory
//! has its tree sampled, and any other is run for a little longer.

use std::sync::Mutex;
use std::time::Duration;

use super::estimates::seed_of;
use super::sets::InstanceSet;
use crate::lab::{AnyLab, Bench, Instance, Record, RunStatus, Variant};
use crate::search::{Limits, Parallel, Sampling, Threads};
use crate::{Error, Result};

/// One instance in this many is tried, but no more than so many of a set.
const SAMPLING_STEP: u64 = 12;
const MOST_TRIED: u64 = 30;
/// Enough to measure the time of a node in a small tree.
const TRIAL_NODES: u64 = 10_000;
/// A large tree is timed again on this share of its nodes, since lanes make those far cheaper.
const RETIMED_SHARE: f64 = 0.25;
const MOST_RETIMED_NODES: u64 = 1_000_000;
/// No search of a dry run lasts longer.
const PATIENCE: Duration = Duration::from_secs(1);

/// What some runs would cost.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// Expansions in all iterations, within the limits.
    pub nodes: f64,
    /// On one thread.
    pub seconds: f64,
    /// How many of the runs a limit would stop.
    pub stopped: f64,
    /// Whether a search outlasted the dry run's patience, so that they cost at least this.
    pub is_lower_bound: bool,
}

impl Cost {
    pub fn add(&mut self, other: Self, times: f64) {
        self.nodes += other.nodes * times;
        self.seconds += other.seconds * times;
        self.stopped += other.stopped * times;
        self.is_lower_bound |= other.is_lower_bound;
    }

    fn of(record: &Record) -> Self {
        Self {
            nodes: record.expanded.unwrap_or(0) as f64,
            seconds: record.cpu_seconds.unwrap_or(record.seconds),
            stopped: f64::from(!record.status.is_finished()),
            is_lower_bound: false,
        }
    }
}

pub(crate) struct DryRun<'a> {
    pub sets: &'a [InstanceSet],
    pub variants: &'a [Variant],
    pub lab: &'a AnyLab,
    pub bench: Bench<'a>,
}

impl DryRun<'_> {
    /// By set and then by variant, the cost of all its runs. Another program's is unknown.
    pub fn predict(&self) -> Result<Vec<Vec<Option<Cost>>>> {
        let blank =
            Vec::from_iter(self.variants.iter().map(|variant| (!variant.is_program()).then(Cost::default)));
        let costs = Mutex::new(vec![blank; self.sets.len()]);
        let tried =
            Vec::from_iter(self.sets.iter().map(|set| set.count.div_ceil(SAMPLING_STEP).min(MOST_TRIED)));
        self.bench.watcher.start("trials", &tried);
        let jobs = self.sets.iter().zip(&tried).enumerate().flat_map(|(index, (set, &tried))| {
            // From the middle of each of as many stretches, since a file may be sorted by difficulty.
            let numbers = Vec::from_iter((0..tried).map(|part| 1 + (2 * part + 1) * set.count / (2 * tried)));
            let instances = set.instances(move |number| numbers.contains(&number));
            instances.take(tried as usize).map(move |numbered| (index, numbered))
        });
        Threads::spread(self.bench.threads.count(), Parallel::Boards, jobs, |(set, numbered), threads| {
            let (_, instance) = numbered?;
            let own = &self.sets[set].own;
            let limits = &own.limits(self.bench.limits);
            let mut trial = Trial {
                instance: &*instance,
                best: &self.lab.best_for(&*instance, self.bench)?,
                bench: Bench { threads, limits, ..self.bench },
                truth: None,
            };
            for (index, variant) in self.variants.iter().enumerate() {
                if !variant.is_program() && own.runs(variant) {
                    let cost = trial.cost(variant)?;
                    let total = &mut costs.lock().expect("no trial panicked")[set][index];
                    total.get_or_insert_default().add(cost, self.sets[set].count as f64 / tried[set] as f64);
                }
            }
            self.bench.watcher.step(set, 1);
            Ok(())
        })?;
        Ok(costs.into_inner().expect("no trial panicked"))
    }
}

struct Trial<'a> {
    instance: &'a dyn Instance,
    best: &'a Variant,
    bench: Bench<'a>,
    /// What `best` found once a variant needed it, and the time that it was given.
    truth: Option<(Record, Duration)>,
}

impl Trial<'_> {
    fn run(&self, variant: &Variant, nodes: Option<u64>, time: Option<Duration>) -> Result<Record> {
        let time = Some(time.map_or(PATIENCE, |time| time.min(PATIENCE)));
        let limits = &Limits { nodes, time, ..self.bench.limits.clone() };
        let record = self.instance.run(variant, Bench { limits, ..self.bench })?;
        if record.status == RunStatus::Interrupted { Err(Error::Interrupted) } else { Ok(record) }
    }

    fn cost(&mut self, variant: &Variant) -> Result<Cost> {
        let &Limits { nodes, time, .. } = self.bench.limits;
        let is_sampled = variant.is_plain_ida_star() && nodes.is_none_or(|nodes| nodes > TRIAL_NODES);
        let trial = self.run(variant, if is_sampled { Some(TRIAL_NODES) } else { nodes }, time)?;
        let cost = Cost::of(&trial);
        match trial.status {
            RunStatus::NodeLimit if is_sampled => {
                let rough = self.extrapolate(variant, cost)?;
                let longer = ((rough.nodes * RETIMED_SHARE) as u64).min(MOST_RETIMED_NODES);
                if longer <= TRIAL_NODES {
                    return Ok(rough);
                }
                let trial = self.run(variant, Some(longer), time)?;
                match trial.status.is_finished() {
                    true => Ok(Cost::of(&trial)),
                    false => self.extrapolate(variant, Cost::of(&trial)),
                }
            }
            RunStatus::TimeLimit if time.is_none_or(|time| time > PATIENCE) => {
                Ok(Cost { stopped: 0.0, is_lower_bound: true, ..cost })
            }
            _ => Ok(cost),
        }
    }

    fn extrapolate(&mut self, variant: &Variant, trial: Cost) -> Result<Cost> {
        let (limits, seconds_per_node) = (self.bench.limits, trial.seconds / trial.nodes);
        let by_time = limits.time.map_or(f64::INFINITY, |time| time.as_secs_f64() / seconds_per_node);
        let allowed = limits.nodes.map_or(by_time, |nodes| by_time.min(nodes as f64));
        // The bound that `best` proves in a part of the run's own time often shows that a limit will stop it.
        let hurry =
            Duration::try_from_secs_f64(allowed * seconds_per_node / 4.0).unwrap_or(PATIENCE).min(PATIENCE);
        match self.predict(variant, trial, allowed, hurry)? {
            cost if cost.is_lower_bound && hurry < PATIENCE => {
                self.predict(variant, trial, allowed, PATIENCE)
            }
            cost => Ok(cost),
        }
    }

    /// `allowed` is the expansions that the limits allow, and `time` is for finding the optimum.
    fn predict(&mut self, variant: &Variant, trial: Cost, allowed: f64, time: Duration) -> Result<Cost> {
        let known = self.truth.take().filter(|(truth, given)| truth.status.is_finished() || *given >= time);
        let (truth, given) =
            known.map_or_else(|| self.run(self.best, None, Some(time)).map(|truth| (truth, time)), Ok)?;
        let (optimum, is_known) = (truth.lower_bound.unwrap_or(0), truth.status == RunStatus::Optimal);
        self.truth = Some((truth, given));
        let sampling =
            Sampling { optimum, seed: seed_of(self.instance, variant), is_rough: true, enough: allowed };
        let size = match self.instance.tree_size(variant, sampling, self.bench) {
            Err(Error::Input(_)) => return Ok(Cost { stopped: 0.0, is_lower_bound: true, ..trial }),
            size => size?,
        };
        // The last iteration ends at the first solution. Take it to get halfway, in logarithms, from the
        // size of the one before to its own.
        let [earlier, later] = size.last_iterations;
        let last = if earlier > 0.0 { later * (later / earlier).sqrt() } else { later };
        let wanted = (size.nodes + last).max(trial.nodes);
        let (nodes, is_stopped) = (wanted.min(allowed), wanted > allowed);
        Ok(Cost {
            nodes,
            seconds: nodes * trial.seconds / trial.nodes,
            stopped: is_stopped.into(),
            is_lower_bound: !is_known && !is_stopped,
        })
    }
}
