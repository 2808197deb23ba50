//! Random instances first, and then chains of small changes that mostly lead upward (Metropolis's rule).
//!
//! What a chain does depends on its number alone, and ties go to the lowest number. So the threads decide nothing.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::target::{Measure, Target};
use crate::Result;
use crate::digest::word_of;
use crate::lab::{Bench, Instance, Random, RandomKind};
use crate::search::{Limits, Parallel, Threads};

/// The random instances to compare with, and the most that they take of the time.
const SAMPLE: u64 = 1000;
const SAMPLE_SHARE: f64 = 0.2;
/// A shorter chain would not get far from its start.
const LEAST_CHAIN: u64 = 10_000;
const MOST_CHAINS: u64 = 64;
/// The chains take turns at these. A cold one climbs steadily, and a warm one leaves a peak sooner.
const TEMPERATURES: [f64; 4] = [0.1, 0.2, 0.07, 0.14];

pub(super) struct Best {
    pub instance: Box<dyn Instance>,
    pub value: f64,
    /// Of the random instance or the chain that gave it.
    number: u64,
}

/// What some tries have shown.
#[derive(Default)]
pub(super) struct Tally {
    pub best: Option<Best>,
    pub tries: u64,
    pub stopped: u64,
}

pub(super) struct RandomSample {
    pub value: Option<f64>,
    pub tries: u64,
}

impl Tally {
    fn add(&mut self, other: Self) {
        let rank = |best: &Option<Best>| best.as_ref().map(|it| (it.value, std::cmp::Reverse(it.number)));
        if rank(&other.best) > rank(&self.best) {
            self.best = other.best;
        }
        (self.tries, self.stopped) = (self.tries + other.tries, self.stopped + other.stopped);
    }
}

pub(super) struct Climb<'a> {
    pub target: &'a Target<'a>,
    pub kind: &'a RandomKind,
    pub seed: u64,
    pub tries: Option<u64>,
    pub time: Option<Duration>,
    pub started: Instant,
    pub bench: Bench<'a>,
}

impl Climb<'_> {
    /// Also returns the changed instances that it tried.
    pub fn run(&self) -> Result<(Tally, RandomSample, u64)> {
        let can_climb = (self.kind.make)(1)?.nudged(&mut Random::new([0; 4])).is_some();
        let (tries, most) = (self.tries.unwrap_or(u64::MAX), self.kind.most.unwrap_or(u64::MAX));
        let (sample, share) = if can_climb { (tries.min(SAMPLE), SAMPLE_SHARE) } else { (tries, 1.0) };
        let mut tally = self.sample(sample.min(most), self.time.map(|time| time.mul_f64(share)))?;
        let random = RandomSample { value: tally.best.as_ref().map(|best| best.value), tries: tally.tries };
        if can_climb {
            let by_threads = self.bench.threads.count() as u64;
            let chains = self.tries.map_or(by_threads, |tries| (tries / LEAST_CHAIN).clamp(2, MOST_CHAINS));
            self.bench.watcher.start("tries", self.tries.as_slice());
            let chain = |number, bench: Bench| {
                self.chain(number, tries / chains + u64::from(number <= tries % chains), bench)
            };
            let mut climbed = self.on_threads(1..=chains, &chain)?;
            climbed.best.iter_mut().for_each(|best| best.number += SAMPLE);
            tally.add(climbed);
        }
        let tries = tally.tries - random.tries;
        Ok((tally, random, tries))
    }

    fn on_threads(
        &self,
        numbers: impl Iterator<Item = u64> + Send,
        work: &(dyn Fn(u64, Bench) -> Result<Tally> + Sync),
    ) -> Result<Tally> {
        let total = Mutex::new(Tally::default());
        Threads::spread(self.bench.threads.count(), Parallel::Boards, numbers, |number, threads| {
            let tally = work(number, Bench { threads, ..self.bench })?;
            total.lock().expect("nothing panics under this lock").add(tally);
            Ok(())
        })?;
        Ok(total.into_inner().expect("nothing panics under this lock"))
    }

    fn is_over(&self, time: Option<Duration>) -> bool {
        self.bench.limits.is_cancelled() || time.is_some_and(|time| self.started.elapsed() >= time)
    }

    /// Counts the try in `tally`, and returns its value and its height if it has any. A run that the end of the
    /// search cuts off is no try.
    fn measure(
        &self,
        instance: &dyn Instance,
        floor: f64,
        tally: &mut Tally,
        bench: Bench,
    ) -> Result<Option<[f64; 2]>> {
        let time = self.time.map(|time| time.saturating_sub(self.started.elapsed()));
        let measure = self.target.measure(
            instance,
            floor,
            Bench { limits: &Limits { time, ..bench.limits.clone() }, ..bench },
        )?;
        // A heuristic that has failed may have answered anything.
        if self.is_over(self.time) {
            return Ok(None);
        }
        bench.watcher.step(0, 1);
        tally.tries += 1;
        tally.stopped += u64::from(matches!(measure, Measure::Stopped));
        Ok(if let Measure::Value { value, height } = measure { Some([value, height]) } else { None })
    }

    fn sample(&self, count: u64, time: Option<Duration>) -> Result<Tally> {
        self.bench.watcher.start("random instances", (count < u64::MAX).then_some(count).as_slice());
        self.on_threads((1..=count).take_while(|_| !self.is_over(time)), &|number, bench| {
            let (instance, mut tally) = ((self.kind.make)(number)?, Tally::default());
            tally.best = self.measure(&*instance, f64::INFINITY, &mut tally, bench)?.map(|[value, _]| Best {
                instance,
                value,
                number,
            });
            Ok(tally)
        })
    }

    fn chain(&self, number: u64, tries: u64, bench: Bench) -> Result<Tally> {
        let mut random = Random::new([self.seed, word_of("extreme"), 0, number]);
        let temperature = TEMPERATURES[(number - 1) as usize % TEMPERATURES.len()];
        let (mut tally, mut height) = (Tally::default(), f64::NEG_INFINITY);
        // The chain stands on the record itself while this is empty.
        let mut here = Some((self.kind.make)(number.min(self.kind.most.unwrap_or(number)))?);
        while tally.tries < tries && !self.is_over(self.time) {
            let from = here.as_ref().or(tally.best.as_ref().map(|best| &best.instance));
            let Some(instance) = from.and_then(|from| from.nudged(&mut random)) else { break };
            // Drawn first, so that a hopeless instance need not be measured in full.
            let floor = height + temperature * random.fraction().ln();
            let Some([value, next]) = self.measure(&*instance, floor, &mut tally, bench)? else {
                // Until some run has finished, it wanders.
                here = if tally.best.is_none() { Some(instance) } else { here };
                continue;
            };
            if tally.best.as_ref().is_none_or(|best| value > best.value) {
                (tally.best, here, height) = (Some(Best { instance, value, number }), None, next);
            } else if next >= floor {
                (here, height) = (Some(instance), next);
            }
        }
        Ok(tally)
    }
}
