//! Samples each instance's positions, and finds their true distances.

use std::sync::Mutex;

use crate::digest::word_of;
use crate::experiment::InstanceSet;
use crate::lab::{AnyLab, Bench, Instance, Record, RunStatus, Variant};
use crate::search::{Parallel, Sampled, Sampling, Surveying, Threads};
use crate::{Error, Result};

/// For each instance, shared among the heuristics' trees.
pub(crate) const TREE_POSITIONS: usize = 32;

pub(super) struct Position {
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
pub(super) struct Examiner<'a> {
    pub sets: &'a [InstanceSet],
    pub heuristics: &'a [Variant],
    pub lab: &'a AnyLab,
    pub tree_positions: usize,
    /// Is shown the positions, and not examined.
    pub observer: Option<&'a Variant>,
    pub bench: Bench<'a>,
}

fn optimum_of(record: &Record) -> Option<u32> {
    record.cost().filter(|_| record.status == RunStatus::Optimal)
}

impl<'a> Examiner<'a> {
    pub fn examine_all(&self) -> Result<Findings<'a>> {
        self.sets.iter().try_for_each(InstanceSet::check_sampling)?;
        for set in self.sets {
            for (_, instance) in set.samples()? {
                let best = self.lab.best_for(&*instance, self.bench)?;
                let mut variants = self.heuristics.iter().chain([&best]);
                variants.try_for_each(|variant| instance.prepare(variant, self.bench))?;
            }
        }
        self.bench.watcher.start("instances", &Vec::from_iter(self.sets.iter().map(|set| set.count)));
        let jobs = self.sets.iter().enumerate();
        let jobs =
            jobs.flat_map(|(index, set)| set.instances(|_| true).map(move |numbered| (index, numbered)));
        let instances = Mutex::new(Vec::new());
        Threads::spread(self.bench.threads.count(), Parallel::Boards, jobs, |(set, numbered), threads| {
            let (number, instance) = numbered?;
            let examined = Examiner { bench: Bench { threads, ..self.bench }, ..*self }
                .examine(set, number, &*instance)
                .map_err(|error| error.within(format!("set {}, number {number}", self.sets[set].name)))?;
            instances.lock().expect("no examiner panicked").push(examined);
            self.bench.watcher.step(set);
            Ok(())
        })?;
        let mut instances = instances.into_inner().expect("no examiner panicked");
        instances.sort_by_key(|instance| (instance.set, instance.number));
        let names = self.heuristics.iter().map(|heuristic| heuristic.spelling.as_str()).collect();
        Ok(Findings { sets: self.sets, names, instances })
    }

    fn solve(&self, instance: &dyn Instance) -> Result<Record> {
        let record = instance.run(&self.lab.best_for(instance, self.bench)?, self.bench)?;
        if record.status == RunStatus::Interrupted { Err(Error::Interrupted) } else { Ok(record) }
    }

    pub fn distance(&self, instance: &dyn Instance) -> Result<Option<u32>> {
        self.solve(instance).map(|record| optimum_of(&record))
    }

    fn examine(&self, set: usize, number: u64, instance: &dyn Instance) -> Result<Examined> {
        let (truth, seed) = (self.solve(instance)?, word_of(&instance.fingerprint()));
        let optimum = optimum_of(&truth);
        let solution = truth.solution.as_ref().filter(|_| optimum.is_some());
        let per_tree = self.tree_positions.div_ceil(self.heuristics.len());
        let surveying = Surveying {
            bound: truth.lower_bound.unwrap_or(0),
            per_tree,
            seed,
            has_observer: self.observer.is_some(),
        };
        let moves = solution.map(|solution| solution.moves.as_str());
        let asked = Vec::from_iter(self.heuristics.iter().chain(self.observer).cloned());
        let survey = self.bench.untimed(|bench| instance.survey(&asked, moves, surveying, bench))?;

        let mut positions = Vec::new();
        for (sampled, puzzle) in survey.positions {
            // The rest of a cheapest solution is itself a cheapest one.
            let (status, distance) = if sampled.tree.is_none() || sampled.moves.is_empty() {
                (truth.status, optimum.map(|optimum| optimum - sampled.depth))
            } else {
                self.solve(&*puzzle).map(|record| (record.status, optimum_of(&record)))?
            };
            let mut position = Position { sampled, status, distance, text: None };
            if (0..self.heuristics.len()).any(|heuristic| position.is_overestimated(heuristic)) {
                position.text = Some(puzzle.text()?);
            }
            positions.push(position);
        }
        let mut tree_sizes = Vec::new();
        if let Some(optimum) = optimum.filter(|_| self.observer.is_none()) {
            // One seed for all, so that heuristics which agree get the same size.
            let sampling = Sampling { optimum, seed, is_rough: true, enough: f64::INFINITY };
            let sizes = self
                .heuristics
                .iter()
                .map(|heuristic| self.bench.untimed(|bench| instance.tree_size(heuristic, sampling, bench)));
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
            nanoseconds: survey.nanoseconds,
            tree_sizes,
        })
    }
}
