//! Shares threads between runs and within an iteration.

use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::refuse;
use crate::words::quote;
use crate::{Error, Result};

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

impl FromStr for Parallel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match &*text.trim().to_lowercase() {
            "auto" => Self::Auto,
            "boards" => Self::Boards,
            "depth" => Self::Depth,
            _ => refuse!("threads are shared by auto, boards or depth, not {}", quote(text)),
        })
    }
}

/// An iteration after a smaller one than this is not worth waking a thread for.
const WORTH_SPLITTING: u64 = 1000;
/// A pool has at most this many threads, or one for each CPU. Its idle threads all poll each other,
/// so 1,024 of them on two CPUs take seconds to settle.
const LARGEST_POOL: usize = 128;

/// The threads that a search may use: the caller's own, and helpers from a rayon pool.
#[derive(Debug)]
pub struct Threads {
    count: usize,
    /// Whether one run has them all to itself.
    dedicated: bool,
    /// How many helpers may start without exceeding `count`.
    idle: AtomicUsize,
    /// Started when it is first needed. The error is what the system said.
    pool: OnceLock<Result<ThreadPool, String>>,
}

impl Threads {
    /// `count` threads, at least one, for one run at a time.
    pub fn new(count: usize) -> Self {
        let count = count.max(1);
        Self { count, dedicated: true, idle: AtomicUsize::new(count - 1), pool: OnceLock::new() }
    }

    /// The CPUs that this process may run on, or fewer if Slurm allocated fewer.
    pub(crate) fn available() -> usize {
        let allowed = std::thread::available_parallelism().map_or(1, usize::from);
        // A Slurm task may see every core of its node, whatever it was given.
        let allocated = |name| std::env::var(name).ok()?.parse().ok().filter(|&cpus: &usize| cpus > 0);
        let allocated = allocated("SLURM_CPUS_PER_TASK").or_else(|| allocated("SLURM_CPUS_ON_NODE"));
        allocated.map_or(allowed, |allocated| allocated.min(allowed))
    }

    /// Does every job on `count` threads, and stops handing them out at the first error.
    ///
    /// Runs are driven from plain threads and only their helpers live in the rayon pool. A run
    /// that waits for its helpers therefore cannot steal, and be timed for, another run's work.
    pub(crate) fn spread<J>(
        count: usize,
        parallel: Parallel,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J, &Threads) -> Result<()> + Sync,
    ) -> Result<()> {
        // A driver without a job would only start and end.
        let busy = jobs.size_hint().1.map_or(count, |most| most.clamp(1, count.max(1)));
        let (drivers, threads) = match parallel {
            Parallel::Depth => (1, Self::new(count)),
            Parallel::Boards => (busy, Self::new(1)),
            Parallel::Auto => {
                (busy, Self { dedicated: false, idle: count.saturating_sub(busy).into(), ..Self::new(count) })
            }
        };
        check_room(drivers).map_err(|cause| cannot_start(count, cause))?;
        // A run would otherwise be timed as if it had threads that never started.
        if threads.reserved() > 1 {
            threads.pool()?;
        }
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
            // No job starts until every driver has.
            let mut queue = lock();
            let start = |_| std::thread::Builder::new().spawn_scoped(scope, drive).map(drop);
            if let Err(cause) = (1..drivers).try_for_each(start) {
                *queue = Err(cannot_start(count, cause));
            }
            drop(queue);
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
        let Some(Ok(pool)) = (self.count > 1).then(|| self.pool()) else {
            work(&mut || ());
            return 1;
        };
        let mut helpers = 0;
        pool.in_place_scope(|scope| {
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

    /// Runs `lead` here, and `help` on each idle thread, up to the `most`. Returns what `lead` does, and how many
    /// threads took part.
    pub(crate) fn with_helpers<T>(
        &self,
        most: usize,
        lead: impl FnOnce() -> T,
        help: &(dyn Fn() + Sync),
    ) -> (T, usize) {
        let Some(Ok(pool)) = (self.count > 1 && most > 0).then(|| self.pool()) else { return (lead(), 1) };
        let idle = self.idle.fetch_update(Relaxed, Relaxed, |idle| Some(idle.saturating_sub(most)));
        let helpers = idle.unwrap_or(0).min(most);
        let result = pool.in_place_scope(|scope| {
            (0..helpers).for_each(|_| scope.spawn(|_| help()));
            lead()
        });
        self.idle.fetch_add(helpers, Relaxed);
        (result, 1 + helpers)
    }

    /// A pool of all the threads, for rayon's parallel iterators.
    pub(crate) fn pool(&self) -> Result<&ThreadPool> {
        let build = || {
            let size = self.count.min(LARGEST_POOL.max(Self::available()));
            check_room(size)?;
            ThreadPoolBuilder::new().num_threads(size).build().map_err(|error| error.to_string())
        };
        self.pool.get_or_init(build).as_ref().map_err(|cause| cannot_start(self.count, cause))
    }
}

/// Refuses threads whose stacks would take over half of a limited address space. Starting them until
/// one fails would leave the others no room to allocate, and that aborts the process.
#[cfg(target_os = "linux")]
fn check_room(threads: usize) -> Result<(), String> {
    /// What the standard library gives a new thread.
    const STACK_BYTES: u64 = 2 << 20;
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
    match limit.filter(|limit| threads as u64 > limit / 2 / STACK_BYTES) {
        Some(limit) => Err(format!("the address space is limited to {}", bytesize::ByteSize(limit))),
        None => Ok(()),
    }
}

#[cfg(not(target_os = "linux"))]
fn check_room(_threads: usize) -> Result<(), String> {
    Ok(())
}

fn cannot_start(count: usize, cause: impl std::fmt::Display) -> Error {
    let source = std::io::Error::other(format!("the system cannot start so many ({cause}); ask for fewer"));
    Error::Io { path: format!("{count} threads").into(), source }
}
