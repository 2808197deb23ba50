//! What the threads of one run share.

use cpu_time::ThreadTime;

use super::meter::Meter;
use super::{Clock, Limits, Threads};

/// The clock, the threads and the meter of one run.
pub(crate) struct Crew<'a> {
    pub clock: Clock<'a>,
    pub threads: &'a Threads,
    pub meter: Meter,
}

impl<'a> Crew<'a> {
    /// The run's time starts here.
    pub fn new(limits: &'a Limits, threads: &'a Threads) -> Self {
        Self { clock: Clock::start(limits), threads, meter: Meter::default() }
    }

    /// [`Threads::share`], with the helpers' CPU time charged to this run.
    pub fn share(&self, work: &(dyn Fn(&mut dyn FnMut()) + Sync)) -> usize {
        let driver = std::thread::current().id();
        self.threads.share(&|recruit| self.charge_if_helper(driver, || work(recruit)))
    }

    /// [`Threads::with_helpers`], with the helpers' CPU time charged to this run.
    pub fn with_helpers<T>(
        &self,
        most: usize,
        lead: impl FnOnce() -> T,
        help: &(dyn Fn() + Sync),
    ) -> (T, usize) {
        let driver = std::thread::current().id();
        self.threads.with_helpers(most, lead, &|| self.charge_if_helper(driver, help))
    }

    /// Does `work`, and adds its CPU time to the run's. The time of the `driver` is counted already.
    fn charge_if_helper(&self, driver: std::thread::ThreadId, work: impl FnOnce()) {
        let helper_start = (std::thread::current().id() != driver).then(ThreadTime::now);
        work();
        if let Some(start) = helper_start {
            self.meter.add_helper_time(start.elapsed());
        }
    }
}
