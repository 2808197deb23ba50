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
use crate::search::{Between, Iteration, Outcome, Run, Status};

/// An iteration takes about this many times the expansions of the one before.
const GROWTH: u64 = 2;
/// Wider beams find no shorter solutions on the boards that can be proved.
const WIDEST_BEAM: u64 = 4096;
/// A beam may take one part in this many of the memory.
const BEAM_MEMORY_PARTS: u64 = 4;

/// It counts in slack, and reports in whole moves.
pub(super) struct Driver<'a, const N: usize> {
    task: &'a Task<'a, N>,
    run: &'a Run<'a>,
    root: &'a Node<N>,
    worker: Worker<'a, N>,
    /// No solution has less slack.
    lower: usize,
    /// The shortest solution so far, without its finishing moves.
    best: Option<Vec<Color>>,
    /// The last beam, under `+climb`.
    ladder: Option<Beam<N>>,
    beam_width: u64,
    iterations: Vec<Iteration>,
    threads: usize,
}

impl<'a, const N: usize> Driver<'a, N> {
    pub fn new(task: &'a Task<'a, N>, run: &'a Run<'a>, root: &'a Node<N>, lower: usize) -> Self {
        Self {
            task,
            run,
            root,
            worker: Worker::new(task, Store::new(task, run.clock.limits.memory)),
            lower,
            best: None,
            ladder: None,
            beam_width: 0,
            iterations: Vec::new(),
            threads: run.threads.reserved(),
        }
    }

    /// A stopped search may have a solution too.
    pub fn solve(mut self, should_cancel: &mut Between) -> Outcome<Color> {
        let status = loop {
            if let Err(Unrefuted::Stopped(status)) = self.iterate() {
                break status;
            }
            if !self.is_proved() && should_cancel(self.in_moves(self.lower), self.last_expansions()) {
                break Status::Cancelled;
            }
            while self.task.variant.jump && !self.is_proved() && self.widen_beam() {}
            if self.is_proved() {
                break Status::Solved;
            }
        };
        Outcome {
            status,
            moves: self.best.as_ref().map(|moves| self.task.graph.with_finishing_moves(moves)),
            lower_bound: self.in_moves(self.lower),
            iterations: self.iterations,
            threads: self.threads,
            seconds: self.run.clock.elapsed().as_secs_f64(),
        }
    }

    fn in_moves(&self, slack: usize) -> u32 {
        self.task.graph.start.colors.count_ones() + slack as u32
    }

    fn is_proved(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.len() <= self.lower)
    }

    fn last_expansions(&self) -> u64 {
        self.iterations.last().map_or(0, |iteration| iteration.expanded)
    }

    /// How many bounds the next iteration skips, if it is to refute one move less than the best.
    fn jump(&self) -> Option<usize> {
        let skipped = self.best.as_ref()?.len() - 1 - self.lower;
        (skipped <= self.task.tuning.longest_jump).then_some(skipped)
    }

    fn expected_expansions(&self) -> u64 {
        self.last_expansions().saturating_mul(GROWTH.pow(1 + self.jump().unwrap_or(0) as u32))
    }

    /// Runs a beam, if the next iteration is worth one twice as wide as the last. Returns whether it did.
    fn widen_beam(&mut self) -> bool {
        let tuning = self.task.tuning;
        let depth = self.best.as_ref().map_or(self.lower, Vec::len);
        let bytes_per_width = Beam::bytes_per_width(self.root, depth);
        let worthwhile = self.expected_expansions() / tuning.expansions_per_beam_node / depth as u64;
        let fitting = self.run.clock.limits.memory / BEAM_MEMORY_PARTS / bytes_per_width;
        let width = worthwhile.min(fitting).clamp(1, WIDEST_BEAM);
        if width < 2 * self.beam_width {
            return false;
        }
        self.ladder = None;
        let beam_bytes = width * bytes_per_width;
        self.worker.store.set_memory(self.run.clock.limits.memory.saturating_sub(beam_bytes));
        let Some(beam) = Beam::search(self.task, self.root, width as usize, depth, self.run) else {
            return false;
        };
        self.run.meter.hold(self.worker.store.bytes() + beam.bytes());
        let solution = beam.solution();
        if self.best.as_ref().is_none_or(|best| solution.len() < best.len()) {
            self.best = Some(solution);
        }
        self.beam_width = width;
        self.threads = self.threads.max(beam.threads);
        self.ladder = self.task.variant.climb.then_some(beam);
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
        let is_stopped = matches!(verdict, Err(Unrefuted::Stopped(_)));
        self.iterations.push(Iteration {
            bound: self.in_moves(slack),
            completed: verdict.is_ok(),
            expanded: self.worker.counts.expanded - before.expanded,
            generated: (!is_stopped).then_some(self.worker.counts.generated - before.generated),
            seconds: started.elapsed().as_secs_f64(),
        });
        verdict
    }

    fn pass(&mut self, slack: usize, expected_expansions: u64) -> Verdict {
        if self.root.is_solved() {
            return Err(Unrefuted::Solved(Vec::new()));
        }
        let (run, limits) = (self.run, self.run.clock.limits);
        let beam_bytes = self.ladder.as_ref().map_or(0, Beam::bytes);
        let pass = Pass {
            task: self.task,
            run,
            root: self.root,
            slack,
            ladder: self.ladder.as_ref().filter(|_| self.jump().is_some()),
            allowance: limits.nodes.map(|limit| limit - self.worker.counts.expanded),
            memory: limits.memory.saturating_sub(beam_bytes),
        };
        let (verdict, threads) = match run.threads.should_split(expected_expansions) {
            true => pass.search_together(&mut self.worker),
            false => (pass.search_alone(&mut self.worker), 1),
        };
        self.threads = self.threads.max(threads);
        run.meter.hold(self.worker.store.bytes() + beam_bytes);
        verdict
    }
}
