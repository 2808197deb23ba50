//! The best solution so far, and the attempts to better it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::attempt::{Attempt, Hurry};
use super::compass::Compass;
use super::map::Map;
use crate::bits::Cpu;
use crate::flood::Color;
use crate::flood::regions::Regions;
use crate::random::Random;
use crate::search::Crew;

/// Of the first attempt of [`Improver::improve_until`], which shows how long one takes.
const FIRST_WIDTH: usize = 8;
/// Wider attempts gain less than more of them.
const WIDEST: usize = 4096;
/// A thread is of use only with memory for this width.
const LEAST_USEFUL_WIDTH: usize = 64;
/// An attempt from the start is planned to take one part in this many of the time.
const TIME_PARTS: f64 = 3.0;
/// How long after a time limit or a cancel a first solution may take, before its beam narrows to one.
const GRACE: Duration = Duration::from_millis(60);

/// After this many attempts in a row without a gain, the time is better spent on the lower bound.
const PATIENCE: usize = 200;

#[derive(Default)]
struct Progress {
    /// Without its finishing moves.
    best: Option<Vec<Color>>,
    attempts: u64,
    /// The attempts that have ended since the best got shorter.
    fruitless: usize,
}

pub(crate) struct Improver<'a> {
    map: Map<'a>,
    cpu: Cpu,
    crew: &'a Crew<'a>,
    finishing_moves: usize,
    progress: Mutex<Progress>,
}

impl<'a> Improver<'a> {
    pub fn new(regions: &'a Regions, cpu: Cpu, crew: &'a Crew<'a>) -> Self {
        let map = Map::new(regions);
        let finishing_moves = map.start().colors.count_ones() as usize;
        Self { map, cpu, crew, finishing_moves, progress: Mutex::default() }
    }

    fn best(&self) -> Option<Vec<Color>> {
        self.progress.lock().expect("no attempt panicked").best.clone()
    }

    pub fn length(&self) -> Option<usize> {
        self.best().map(|best| best.len() + self.finishing_moves)
    }

    pub fn solution(&self) -> Option<Vec<Color>> {
        self.best().map(|best| self.map.replay(&best).1)
    }

    /// One attempt from the start, on this thread. There is a solution afterwards, even if the run is stopped.
    pub fn attempt(&self, width: usize) {
        let deadline = self.crew.clock.limits.time.map(|limit| limit.saturating_add(GRACE));
        let started = self.crew.clock.elapsed();
        let is_late = || match deadline {
            Some(deadline) if !self.crew.clock.limits.is_cancelled() => self.crew.clock.elapsed() > deadline,
            _ => self.crew.clock.stop().is_some() && self.crew.clock.elapsed() > started + GRACE,
        };
        let width = width.min(self.widest(1));
        self.crew.meter.hold(self.bytes(width));
        self.search(&[], width, &mut Compass::new(&self.map), &is_late);
    }

    /// Makes attempts on every thread until the run's clock shows `deadline`, `is_enough` accepts the
    /// best length, or they stop gaining. Returns the threads that took part.
    pub fn improve_until(&self, deadline: Duration, is_enough: &(dyn Fn(usize) -> bool + Sync)) -> usize {
        let clock = self.crew.clock;
        let started = clock.elapsed();
        self.attempt(FIRST_WIDTH);
        let is_over = || clock.elapsed() >= deadline || clock.stop().is_some();
        let is_stuck = || self.progress.lock().expect("no attempt panicked").fruitless >= PATIENCE;
        let is_done = || is_over() || is_stuck() || self.length().is_some_and(is_enough);
        if is_done() {
            return 1;
        }
        let budget = deadline.saturating_sub(started).as_secs_f64() / TIME_PARTS;
        let seats = (clock.limits.memory / self.bytes(LEAST_USEFUL_WIDTH))
            .clamp(1, self.crew.threads.count() as u64) as usize;
        let taken = AtomicUsize::new(0);
        self.crew.share(&|recruit| {
            if taken.fetch_add(1, Relaxed) >= seats {
                return;
            }
            let (mut compass, mut width) = (Compass::new(&self.map), 2 * FIRST_WIDTH);
            let mut random = self.next_random();
            while !is_done() {
                recruit();
                let workers = taken.load(Relaxed).min(seats);
                width = width.min(self.widest(workers));
                self.crew.meter.hold(workers as u64 * self.bytes(width));
                let (best, before) = (self.best().unwrap_or_default(), clock.elapsed());
                let kept = moves_to_keep(best.len(), &mut random);
                self.search(&best[..kept], width, &mut compass, &is_over);
                // Widen, if twice the width would still keep to the plan.
                let share_searched = 1.0 - kept as f64 / best.len().max(1) as f64;
                if (clock.elapsed() - before).as_secs_f64() < budget * share_searched / 2.0 {
                    width *= 2;
                }
            }
        });
        taken.into_inner().min(seats)
    }

    /// The bytes that an attempt takes.
    fn bytes(&self, width: usize) -> u64 {
        let depth = self.length().unwrap_or(self.map.regions.len() / 8);
        let per_width = Attempt::bytes_per_width(&self.map, self.finishing_moves, depth);
        (self.map.regions.len() * Compass::BYTES_PER_REGION + width * per_width) as u64
    }

    /// The width at which so many attempts fit in the memory together.
    fn widest(&self, workers: usize) -> usize {
        let room = (self.crew.clock.limits.memory / workers as u64).saturating_sub(self.bytes(0));
        (room / (self.bytes(1) - self.bytes(0))).clamp(1, WIDEST as u64) as usize
    }

    /// A stream that no other attempt has.
    fn next_random(&self) -> Random {
        let mut progress = self.progress.lock().expect("no attempt panicked");
        progress.attempts += 1;
        Random::new([progress.attempts, 0, 0, 0])
    }

    /// Searches on from `prefix`. A solution as short as the best replaces it, to vary later attempts.
    fn search(&self, prefix: &[Color], width: usize, compass: &mut Compass, is_late: &dyn Fn() -> bool) {
        let best = self.best();
        let when_late = if best.is_some() { Hurry::GiveUp } else { Hurry::Finish };
        let mut attempt = Attempt {
            map: &self.map,
            cpu: self.cpu,
            width,
            most_moves: best.map_or(usize::MAX, |best| best.len().saturating_sub(prefix.len())),
            random: self.next_random(),
            hurry: &|| if is_late() { when_late } else { Hurry::No },
            expanded: 0,
        };
        let rest = attempt.solve(self.map.replay(prefix).0, compass);
        self.crew.meter.add_uncounted(attempt.expanded);
        let Progress { best, fruitless, .. } = &mut *self.progress.lock().expect("no attempt panicked");
        *fruitless += 1;
        let Some(found) = rest.map(|rest| [prefix, &rest].concat()) else { return };
        let shortest = best.as_ref().map_or(usize::MAX, Vec::len);
        if found.len() < shortest {
            *fruitless = 0;
        }
        if found.len() <= shortest {
            *best = Some(found);
        }
    }
}

/// How many of the best solution's moves an attempt keeps. One in four starts afresh, since the
/// opening may be what is wrong.
fn moves_to_keep(length: usize, random: &mut Random) -> usize {
    if random.below(4) == 0 { 0 } else { random.below(length.max(1)) }
}
