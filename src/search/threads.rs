//! Shares threads between runs and within an iteration.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// How a batch of runs uses its threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Parallel {
    /// Spread runs over the threads, and split iterations when threads would idle.
    #[default]
    Auto,
    /// Give each run one thread.
    Boards,
    /// Give all threads to each iteration of one run at a time.
    Depth,
}

/// An iteration after a smaller one than this is not worth waking a thread for.
const WORTH_SPLITTING: u64 = 1000;

/// The threads that a search may use: the caller's own, and helpers from a rayon pool.
#[derive(Debug)]
pub struct Threads {
    count: usize,
    /// Whether one run has them all to itself.
    dedicated: bool,
    /// How many helpers may start without exceeding `count`.
    idle: AtomicUsize,
    pool: OnceLock<ThreadPool>,
}

impl Threads {
    /// `count` threads, at least one, for one run at a time.
    pub fn new(count: usize) -> Self {
        let count = count.max(1);
        Self { count, dedicated: true, idle: AtomicUsize::new(count - 1), pool: OnceLock::new() }
    }

    /// The CPUs that Slurm allocated, or else those of the machine.
    pub(crate) fn available() -> usize {
        // A Slurm task may see every core of its node, whatever it was given.
        let allocated = |name| std::env::var(name).ok()?.parse().ok().filter(|&cpus| cpus > 0);
        allocated("SLURM_CPUS_PER_TASK")
            .or_else(|| allocated("SLURM_CPUS_ON_NODE"))
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Does every job on `count` threads, and stops handing them out at the first error.
    ///
    /// Runs are driven from plain threads and only their helpers live in the rayon pool. A run
    /// that waits for its helpers therefore cannot steal, and be timed for, another run's work.
    pub(crate) fn spread<J, E: Send>(
        count: usize,
        parallel: Parallel,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J, &Threads) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let (drivers, threads) = match parallel {
            Parallel::Depth => (1, Self::new(count)),
            Parallel::Boards => (count, Self::new(1)),
            Parallel::Auto => (count, Self { dedicated: false, idle: 0.into(), ..Self::new(count) }),
        };
        let queue = Mutex::new(Ok(jobs));
        let lock = || queue.lock().expect("no driver panicked");
        let next = || lock().as_mut().ok()?.next();
        let drive = || {
            while let Some(job) = next() {
                if let Err(error) = work(job, &threads) {
                    let mut queue = lock();
                    if queue.is_ok() {
                        *queue = Err(error);
                    }
                }
            }
            if !threads.dedicated {
                threads.idle.fetch_add(1, Relaxed);
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..drivers {
                scope.spawn(drive);
            }
            drive();
        });
        queue.into_inner().expect("no driver panicked").map(drop)
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The threads that a run holds whether it uses them or not.
    pub(crate) fn reserved(&self) -> usize {
        if self.dedicated { self.count } else { 1 }
    }

    pub(crate) fn should_split(&self, previous_expansions: u64) -> bool {
        self.count > 1 && (self.dedicated || previous_expansions >= WORTH_SPLITTING)
    }

    /// Runs `work` here, and on each idle thread whenever this one calls its argument.
    /// Returns how many threads took part.
    pub(crate) fn share(&self, work: &(dyn Fn(&mut dyn FnMut()) + Sync)) -> usize {
        let mut helpers = 0;
        self.pool().in_place_scope(|scope| {
            work(&mut || {
                for _ in 0..self.idle.swap(0, Relaxed) {
                    helpers += 1;
                    scope.spawn(|_| work(&mut || ()));
                }
            });
        });
        self.idle.fetch_add(helpers, Relaxed);
        1 + helpers
    }

    /// A pool of all the threads, for rayon's parallel iterators.
    pub(crate) fn pool(&self) -> &ThreadPool {
        let build = || ThreadPoolBuilder::new().num_threads(self.count).build();
        self.pool.get_or_init(|| build().expect("the system can start threads"))
    }
}
