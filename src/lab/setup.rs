//! What a run, or the making of its heuristic, may use.

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::arguments::value_in;
use crate::Result;
use crate::bits::Cpu;
use crate::error::refuse;
use crate::search::{Limits, Threads};

/// Hears how work is going, from any thread. It is the one way in which progress is reported.
pub trait Watcher: Sync {
    /// Something that the user should know, and that is no error.
    fn note(&self, _message: &str) {}
    /// A stage begins: what its steps are called, and how many each set has left. Without sets its length is unknown.
    fn start(&self, _steps: &'static str, _left: &[u64]) {}
    /// So many steps of that set have ended.
    fn step(&self, _set: usize, _count: u64) {}
    /// Long work within a step, such as building a database. It ends when `done` reaches `total`.
    fn prepare(&self, _what: &str, _done: u64, _total: u64) {}
    /// A search has proved a lower bound, and may have a solution of some length.
    fn bounds(&self, _lower: u32, _upper: Option<usize>) {}
}

impl Watcher for () {}

/// The limits and the share of the machine that one run gets.
#[derive(Clone, Copy)]
pub(crate) struct Bench<'a> {
    pub limits: &'a Limits,
    pub threads: &'a Threads,
    pub cpu: Cpu,
    pub watcher: &'a dyn Watcher,
}

/// What a heuristic is given while it is made, which is outside any run's time.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub(super) heuristic: &'a str,
    pub(super) bench: Bench<'a>,
}

impl Setup<'_> {
    /// The heuristic's name in its one spelling, such as `gap-2`.
    pub fn heuristic(&self) -> &str {
        self.heuristic
    }

    /// The value that the variant gives to a [parameter](super::Definition::parameter).
    ///
    /// # Errors
    /// If the heuristic has none of this name and type.
    pub fn parameter<T: FromStr>(&self, name: &str) -> Result<T> {
        match value_in(self.heuristic, name).map(|value| (value, value.parse())) {
            Some((_, Ok(value))) => Ok(value),
            Some((value, _)) => {
                refuse!("`{name}` cannot be {value}, which is no {}", std::any::type_name::<T>())
            }
            None => refuse!("it asks for `{name}`, and has declared no such parameter"),
        }
    }

    /// The bytes that it may take.
    pub fn memory(&self) -> u64 {
        self.bench.limits.memory
    }

    /// The time limit of the run that it is made for, if it is made for one.
    pub fn time_limit(&self) -> Option<std::time::Duration> {
        self.bench.limits.time
    }

    /// Runs `work` where rayon's parallel iterators use the threads that the user allowed.
    ///
    /// # Errors
    /// Those of `work`, or if the threads cannot be started.
    pub fn in_parallel<R: Send>(&self, work: impl FnOnce() -> Result<R> + Send) -> Result<R> {
        self.bench.threads.pool()?.install(work)
    }

    /// Shows how far long work has come. The bar goes when `done` reaches `total`.
    ///
    /// # Errors
    /// [`Error::Interrupted`](crate::Error::Interrupted) once the user has asked to stop.
    pub fn progress(&self, what: &str, done: u64, total: u64) -> Result<()> {
        self.bench.watcher.prepare(what, done, total);
        self.bench.limits.check_not_cancelled()
    }

    /// The flag that stops the command. A heuristic that fails sets it, and may then answer anything:
    /// a sweep or a diagnosis keeps nothing that ends later.
    pub fn cancel_flag(&self) -> Arc<AtomicBool> {
        self.bench.limits.cancel.clone()
    }

    /// Tells the user something that is no error.
    pub fn note(&self, message: &str) {
        self.bench.watcher.note(message);
    }
}
