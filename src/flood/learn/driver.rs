//! Chooses the bound of each iteration, until the bounds meet.
//!
//! Without `+jump` the bound rises by one. With it, beams look for a solution between iterations,
//! and once that is near the lower bound, one iteration refutes a move less. If it finds a shorter
//! solution instead, it goes on below that one. So bounds rise from each iteration to the next,
//! and every expansion that went into a refutation counts in a completed iteration.

use std::time::Instant;

use super::beam::Beam;
use super::pass::{Pass, Verdict};
use super::store::Store;
use super::task::{Node, Task};
use super::worker::{Unrefuted, Worker};
use crate::flood::Color;
use crate::search::{Closing, Outcome, Run, Status};

/// An iteration takes about this many times the expansions of the one before.
const GROWTH: u64 = 2;
/// Wider beams find no shorter solutions on the boards that can be proved.
const WIDEST_BEAM: u64 = 4096;
/// A beam may take one part in this many of the memory.
const BEAM_MEMORY_PARTS: u64 = 4;

/// It counts in slack, and reports in whole moves.
pub(super) struct Driver<'a, 'run, const N: usize> {
    task: &'a Task<'a, N>,
    run: Run<'run>,
    root: &'a Node<N>,
    worker: Worker<'a, N>,
    /// No solution has less slack.
    lower: usize,
    /// The shortest solution so far, without its finishing moves.
    best: Option<Vec<Color>>,
    /// The last beam, under `+climb`.
    ladder: Option<Beam<N>>,
    beam_width: u64,
}

impl<'a, 'run, const N: usize> Driver<'a, 'run, N> {
    pub fn new(task: &'a Task<'a, N>, run: Run<'run>, root: &'a Node<N>, lower: usize) -> Self {
        let memory = run.crew.clock.limits.memory;
        let mut worker = Worker::new(task, Store::new(task, memory));
        worker.memory = Some(memory);
        Self { task, root, worker, lower, best: None, ladder: None, beam_width: 0, run }
    }

    /// Searches until the bounds meet, or it is stopped.
    fn prove(&mut self) -> Status {
        loop {
            let verdict = self.iterate();
            self.run.prove(self.in_moves(self.lower));
            if let Err(Unrefuted::Stopped(status)) = verdict {
                break status;
            }
            if !self.is_proved()
                && let Err(status) = self.run.pause()
            {
                break status;
            }
            while self.task.switches.jump && !self.is_proved() && self.widen_beam() {}
            if self.is_proved() {
                break Status::Solved;
            }
        }
    }

    /// Its worker, with the nogoods that have proved the optimum.
    pub fn into_worker(mut self) -> Result<Worker<'a, N>, Status> {
        match self.prove() {
            Status::Solved => Ok(self.worker),
            stop => Err(stop),
        }
    }

    /// A stopped search may have a solution too.
    pub fn solve(mut self) -> Outcome<Color> {
        let status = self.prove();
        self.run.count("nogoods", self.worker.learned);
        if self.task.switches.jump {
            self.run.count("beam_expanded", self.run.crew.meter.beam_expanded());
        }
        let moves = self.best.map(|moves| self.task.graph.with_finishing_moves(&moves));
        let found = moves.clone().filter(|_| status == Status::Solved).ok_or(status);
        Outcome { moves, ..self.run.finish(found) }
    }

    fn in_moves(&self, slack: usize) -> u32 {
        self.task.graph.start.colors.count_ones() + slack as u32
    }

    fn is_proved(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.len() <= self.lower)
    }

    /// How many bounds the next iteration skips, if it is to refute one move less than the best.
    fn jump(&self) -> Option<usize> {
        let skipped = self.best.as_ref()?.len() - 1 - self.lower;
        (skipped <= self.task.tuning.longest_jump).then_some(skipped)
    }

    fn expected_expansions(&self) -> u64 {
        self.run.last_expansions().saturating_mul(GROWTH.pow(1 + self.jump().unwrap_or(0) as u32))
    }

    /// Runs a beam, if the next iteration is worth one twice as wide as the last. Returns whether it did.
    fn widen_beam(&mut self) -> bool {
        let tuning = self.task.tuning;
        let depth = self.best.as_ref().map_or(self.lower, Vec::len);
        let bytes_per_width = Beam::bytes_per_width(self.root, depth);
        let worthwhile = self.expected_expansions() / tuning.expansions_per_beam_node / depth as u64;
        let fitting = self.run.crew.clock.limits.memory / BEAM_MEMORY_PARTS / bytes_per_width;
        let width = worthwhile.min(fitting).clamp(1, WIDEST_BEAM);
        if width < 2 * self.beam_width {
            return false;
        }
        self.ladder = None;
        let beam_bytes = width * bytes_per_width;
        self.worker.store.set_memory(self.run.crew.clock.limits.memory.saturating_sub(beam_bytes));
        let Some(beam) = Beam::search(self.task, self.root, width as usize, depth, self.run.crew) else {
            return false;
        };
        self.run.crew.meter.hold(self.worker.store.bytes() + beam.bytes());
        let solution = beam.solution();
        if self.best.as_ref().is_none_or(|best| solution.len() < best.len()) {
            self.best = Some(solution);
        }
        self.beam_width = width;
        self.run.use_threads(beam.threads);
        self.ladder = self.task.switches.climb.then_some(beam);
        true
    }

    fn iterate(&mut self) -> Verdict {
        let (started, before) = (Instant::now(), self.worker.counts);
        let (mut slack, expected) = (self.lower + self.jump().unwrap_or(0), self.expected_expansions());
        let verdict = loop {
            let verdict = self.pass(slack, expected);
            match &verdict {
                Ok(()) => self.lower = slack + 1,
                Err(Unrefuted::Solved(moves)) => {
                    self.best = Some(moves.clone());
                    slack = moves.len().saturating_sub(1).max(self.lower);
                    if !self.is_proved() {
                        continue;
                    }
                }
                Err(_) => {}
            }
            break verdict;
        };
        let closing = match verdict {
            Ok(()) => Closing::Completed,
            Err(Unrefuted::Stopped(_)) => Closing::CutShort,
            Err(_) => Closing::Answered,
        };
        self.run.add_iteration(self.in_moves(slack), self.worker.counts.since(before), started, closing);
        verdict
    }

    fn pass(&mut self, slack: usize, expected_expansions: u64) -> Verdict {
        if self.root.is_solved() {
            return Err(Unrefuted::Solved(Vec::new()));
        }
        let (crew, limits) = (self.run.crew, self.run.crew.clock.limits);
        let beam_bytes = self.ladder.as_ref().map_or(0, Beam::bytes);
        let pass = Pass {
            task: self.task,
            crew,
            root: self.root,
            slack,
            ladder: self.ladder.as_ref().filter(|_| self.jump().is_some()),
            allowance: limits.nodes.map(|limit| limit - self.worker.counts.expanded),
            memory: limits.memory.saturating_sub(beam_bytes),
        };
        let (verdict, threads) = match crew.threads.should_split(expected_expansions) {
            true => pass.search_together(&mut self.worker),
            false => (pass.search_alone(&mut self.worker), 1),
        };
        self.run.use_threads(threads);
        crew.meter.hold(self.worker.store.bytes() + self.worker.path_bytes + beam_bytes);
        verdict
    }
}
