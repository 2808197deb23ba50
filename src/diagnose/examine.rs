//! Samples each instance's positions, and finds their true distances.

use std::sync::Mutex;

use crate::digest::word_of;
use crate::experiment::InstanceSet;
use crate::in_order::InOrder;
use crate::lab::{AnyLab, Bench, Instance, Record, RunStatus, Variant};
use crate::search::{Parallel, Sampled, Sampling, Surveying, Threads};
use crate::{Error, Result};

pub(crate) struct Position {
    pub sampled: Sampled,
    /// How the search for its distance ended.
    pub status: RunStatus,
    pub distance: Option<u32>,
    /// As an instance of its own, if some heuristic overestimates it.
    pub text: Option<String>,
}

impl Position {
    pub fn estimate(&self, heuristic: usize) -> u32 {
        self.sampled.readings[heuristic].estimate
    }

    /// By how much the first of two heuristics is the higher.
    pub fn difference(&self, [first, second]: [usize; 2]) -> i64 {
        i64::from(self.estimate(first)) - i64::from(self.estimate(second))
    }

    /// The true distance less the estimate, which is negative for an overestimate.
    pub fn error(&self, heuristic: usize) -> Option<i64> {
        Some(i64::from(self.distance?) - i64::from(self.estimate(heuristic)))
    }

    /// How far the heuristic's own value is from the true distance, before any rounding and either way.
    pub fn absolute_error(&self, heuristic: usize) -> Option<f64> {
        Some((f64::from(self.distance?) - self.sampled.readings[heuristic].unrounded).abs())
    }

    pub fn is_overestimated(&self, heuristic: usize) -> bool {
        self.error(heuristic).is_some_and(|error| error < 0)
    }
}

/// One instance.
pub(super) struct Examined {
    pub set: usize,
    pub number: u64,
    pub text: String,
    pub positions: Vec<Position>,
    /// For each heuristic, the time of one evaluation.
    pub nanoseconds: Vec<f64>,
    /// For each heuristic, roughly its nodes before the last iteration. Empty if any is unknown.
    pub tree_sizes: Vec<f64>,
}

pub(super) struct Findings<'a> {
    pub sets: &'a [InstanceSet],
    pub names: Vec<&'a str>,
    /// In plan order.
    pub instances: Vec<Examined>,
}

impl Findings<'_> {
    pub fn by_set(&self) -> impl Iterator<Item = (&str, &[Examined])> {
        let groups = self.instances.chunk_by(|a, b| a.set == b.set);
        groups.map(|instances| (self.sets[instances[0].set].name.as_str(), instances))
    }
}

pub(super) fn positions_of(instances: &[Examined]) -> impl Iterator<Item = &Position> {
    instances.iter().flat_map(|instance| &instance.positions)
}

#[derive(Clone, Copy)]
pub(crate) struct Examiner<'a> {
    pub heuristics: &'a [Variant],
    pub lab: &'a AnyLab,
    /// The most positions from each heuristic's tree on an instance.
    pub per_tree: usize,
    /// Whether to measure what an evaluation costs.
    pub is_timed: bool,
    pub bench: Bench<'a>,
}

/// The positions of one instance.
pub(crate) struct Sample {
    /// Each also as an instance of its own.
    pub positions: Vec<(Position, Box<dyn Instance>)>,
    nanoseconds: Vec<f64>,
    optimum: Option<u32>,
}

/// Hears the place of the instance's set, and its number there.
type Work<'a, T> = dyn Fn(&Examiner, usize, u64, Box<dyn Instance>) -> Result<T> + Sync + 'a;

fn optimum_of(record: &Record) -> Option<u32> {
    record.cost().filter(|_| record.status == RunStatus::Optimal)
}

impl<'a> Examiner<'a> {
    pub(super) fn examine_all(&self, sets: &'a [InstanceSet]) -> Result<Findings<'a>> {
        let instances =
            self.map(sets, &|examiner, set, number, instance| examiner.examine(set, number, &*instance))?;
        let names = self.heuristics.iter().map(|heuristic| heuristic.spelling.as_str()).collect();
        Ok(Findings { sets, names, instances })
    }

    /// Gives one thread to each instance, and returns the results in plan order.
    pub fn map<T: Send>(&self, sets: &[InstanceSet], work: &Work<T>) -> Result<Vec<T>> {
        sets.iter().try_for_each(InstanceSet::check_sampling)?;
        for set in sets {
            for (_, instance) in set.samples()? {
                let best = self.lab.best_for(&*instance, self.bench)?;
                let mut variants = self.heuristics.iter().chain([&best]);
                variants.try_for_each(|variant| instance.prepare(variant, self.bench))?;
            }
        }
        self.bench.watcher.start("instances", &Vec::from_iter(sets.iter().map(|set| set.count)));
        let jobs = sets.iter().enumerate();
        let jobs =
            jobs.flat_map(|(index, set)| set.instances(|_| true).map(move |numbered| (index, numbered)));
        let results = Mutex::new(InOrder::default());
        Threads::spread(
            self.bench.threads.count(),
            Parallel::Boards,
            jobs.zip(0..),
            |((set, numbered), place), threads| {
                let ((number, instance), limits) = (numbered?, &sets[set].own.limits(self.bench.limits));
                let examiner = Examiner { bench: Bench { threads, limits, ..self.bench }, ..*self };
                let result = work(&examiner, set, number, instance)
                    .map_err(|error| error.within(format!("set {}, number {number}", sets[set].name)))?;
                results.lock().expect("no examiner panicked").insert(place, result);
                self.bench.watcher.step(set, 1);
                Ok(())
            },
        )?;
        let mut results = results.into_inner().expect("no examiner panicked");
        Ok(std::iter::from_fn(|| results.pop()).collect())
    }

    fn solve(&self, instance: &dyn Instance) -> Result<Record> {
        let record = instance.run(&self.lab.best_for(instance, self.bench)?, self.bench)?;
        if record.status == RunStatus::Interrupted { Err(Error::Interrupted) } else { Ok(record) }
    }

    pub fn distance(&self, instance: &dyn Instance) -> Result<Option<u32>> {
        self.solve(instance).map(|record| optimum_of(&record))
    }

    /// Positions along a cheapest solution and in each heuristic's tree, with their true distances.
    pub fn sample(&self, instance: &dyn Instance) -> Result<Sample> {
        let (truth, seed) = (self.solve(instance)?, word_of(&instance.fingerprint()));
        let (optimum, &Self { per_tree, is_timed, bench, .. }) = (optimum_of(&truth), self);
        let solution =
            truth.solution.as_ref().filter(|_| optimum.is_some()).map_or("", |solution| &solution.moves);
        let surveying = Surveying { bound: truth.lower_bound.unwrap_or(0), per_tree, seed, is_timed };
        let survey = instance
            .explore(self.heuristics, bench, |trees| trees.survey(solution, surveying, bench.limits))?;
        let mut positions = Vec::new();
        for (sampled, puzzle) in survey.positions {
            // The rest of a cheapest solution is itself a cheapest one.
            let (status, distance) = if sampled.tree.is_none() || sampled.moves.is_empty() {
                (truth.status, optimum.map(|optimum| optimum - sampled.depth))
            } else {
                self.solve(&*puzzle).map(|record| (record.status, optimum_of(&record)))?
            };
            positions.push((Position { sampled, status, distance, text: None }, puzzle));
        }
        Ok(Sample { positions, nanoseconds: survey.nanoseconds, optimum })
    }

    fn examine(&self, set: usize, number: u64, instance: &dyn Instance) -> Result<Examined> {
        let (sample, mut positions) = (self.sample(instance)?, Vec::new());
        for (position, puzzle) in sample.positions {
            let is_faulty = (0..self.heuristics.len()).any(|heuristic| position.is_overestimated(heuristic));
            positions.push(Position { text: is_faulty.then(|| puzzle.text()).transpose()?, ..position });
        }
        let mut tree_sizes = Vec::new();
        if let Some(optimum) = sample.optimum {
            // One seed for all, so that heuristics which agree get the same size.
            let seed = word_of(&instance.fingerprint());
            let sampling = Sampling { optimum, seed, is_rough: true, enough: f64::INFINITY };
            let sizes =
                self.heuristics.iter().map(|heuristic| instance.tree_size(heuristic, sampling, self.bench));
            // An instance counts for all heuristics or for none.
            tree_sizes = match sizes.map(|size| Ok(size?.nodes)).collect() {
                Err(Error::Input(_)) => Vec::new(),
                sizes => sizes?,
            };
        }
        Ok(Examined {
            set,
            number,
            text: instance.text()?,
            positions,
            nanoseconds: sample.nanoseconds,
            tree_sizes,
        })
    }
}
