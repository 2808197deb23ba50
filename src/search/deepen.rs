//! The deepening loop, which every kind of depth-first pass shares.

use std::ops::AddAssign;
use std::time::Instant;

use cpu_time::ThreadTime;

use super::meter::Meter;
use super::{Clock, Iteration, Limits, Outcome, Status, Threads};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub expanded: u64,
    pub generated: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
    }
}

/// What one iteration is asked to do.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub bound: u32,
    /// The expansions left under the node limit.
    pub allowance: u64,
    /// The expansions of the iteration before, as a hint of this one's size.
    pub previous: u64,
    pub number: u32,
}

impl Pass {
    /// Orders all the packets of a run, for [`Memory`](super::Memory).
    pub fn stamp(self, packet: usize) -> u64 {
        u64::from(self.number) << 32 | packet as u64
    }
}

/// How an iteration, or a part of one, ended.
pub(crate) enum PassEnd<M> {
    Found(Vec<M>),
    /// With the least value that was cut, or `u32::MAX` if nothing was.
    Failed(u32),
    Stopped(Status),
}

/// Hears the new lower bound and the expansions after each failed iteration, and returns
/// whether to stop.
pub(crate) type Between<'a> = dyn FnMut(u32, u64) -> bool + 'a;

/// The clock, the threads and the meter of one run.
pub(crate) struct Run<'a> {
    pub clock: Clock<'a>,
    pub threads: &'a Threads,
    pub meter: Meter,
}

impl<'a> Run<'a> {
    pub fn new(limits: &'a Limits, threads: &'a Threads) -> Self {
        Self { clock: Clock::start(limits), threads, meter: Meter::default() }
    }

    /// [`Threads::share`], with the helpers' CPU time charged to this run.
    pub fn share(&self, work: &(dyn Fn(&mut dyn FnMut()) + Sync)) -> usize {
        let driver = std::thread::current().id();
        self.threads.share(&|recruit| self.charge_if_helper(driver, || work(recruit)))
    }

    /// [`Threads::with_helper`], with the helper's CPU time charged to this run.
    pub fn with_helper<T>(&self, lead: impl FnOnce() -> T, help: impl FnOnce() + Send) -> (T, usize) {
        let driver = std::thread::current().id();
        self.threads.with_helper(lead, || self.charge_if_helper(driver, help))
    }

    /// Does `work`, and adds its CPU time to the run's. The time of the `driver` is counted already.
    fn charge_if_helper(&self, driver: std::thread::ThreadId, work: impl FnOnce()) {
        let helper_start = (std::thread::current().id() != driver).then(ThreadTime::now);
        work();
        if let Some(start) = helper_start {
            self.meter.add_helper_time(start.elapsed());
        }
    }

    /// Raises the bound from `first` until a pass does not fail or `ceiling` is passed.
    /// A pass returns its end, its counts and the number of threads that it used.
    pub fn deepen<M>(
        &self,
        (first, ceiling): (u32, u32),
        between: &mut Between,
        search: &mut dyn FnMut(Pass) -> (PassEnd<M>, Counts, usize),
    ) -> Outcome<M> {
        let allowance = self.clock.limits.nodes.unwrap_or(u64::MAX);
        let mut pass = Pass { bound: first, allowance, previous: 0, number: 0 };
        let mut iterations = Vec::new();
        let mut threads = self.threads.reserved();
        let (status, moves) = loop {
            let started = Instant::now();
            let (end, counts, used) = search(pass);
            threads = threads.max(used);
            iterations.push(Iteration {
                bound: pass.bound,
                completed: matches!(end, PassEnd::Failed(_)),
                expanded: counts.expanded,
                generated: (!matches!(end, PassEnd::Stopped(_))).then_some(counts.generated),
                seconds: started.elapsed().as_secs_f64(),
            });
            match end {
                PassEnd::Found(moves) => break (Status::Solved, Some(moves)),
                PassEnd::Stopped(status) => break (status, None),
                PassEnd::Failed(next) if next > ceiling => break (Status::Unsolvable, None),
                PassEnd::Failed(next) => pass.bound = next,
            }
            if between(pass.bound, counts.expanded) {
                break (Status::Cancelled, None);
            }
            pass.allowance -= counts.expanded;
            pass.previous = counts.expanded;
            pass.number += 1;
        };
        let seconds = self.clock.elapsed().as_secs_f64();
        Outcome { status, moves, lower_bound: pass.bound, iterations, threads, seconds }
    }
}
