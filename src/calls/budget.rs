//! What a call may take of the machine.

use std::time::Duration;

use super::Caller;
use crate::bits::Cpu;
use crate::lab::Bench;
use crate::search::{Limits, Parallel, Threads};

/// Less memory than this is a number that lacks its unit.
const LEAST_MEANT_BYTES: u64 = 10_000;

/// What is absent stays as the plan or the default has it. A limit of `Some(None)` is lifted.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    pub threads: Option<usize>,
    pub parallel: Parallel,
    pub node_limit: Option<Option<u64>>,
    pub time_limit: Option<Option<Duration>>,
    pub memory: Option<u64>,
    pub portable: bool,
}

impl Budget {
    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(Threads::available)
    }

    pub(super) fn cpu(&self) -> Cpu {
        if self.portable { Cpu::Portable } else { Cpu::detect() }
    }

    pub(super) fn has_limits(&self) -> bool {
        self.node_limit.is_some() || self.time_limit.is_some() || self.memory.is_some()
    }

    /// `base`, overridden, and stopped by the caller.
    pub(crate) fn limits(&self, base: &Limits, caller: Caller) -> Limits {
        if let Some(bytes @ ..LEAST_MEANT_BYTES) = self.memory {
            caller.watcher.note(&format!(
                "--memory is only {bytes} bytes; a larger amount needs a unit, as in 512MiB."
            ));
        }
        Limits {
            nodes: self.node_limit.unwrap_or(base.nodes),
            time: self.time_limit.unwrap_or(base.time),
            memory: self.memory.unwrap_or(base.memory),
            cancel: caller.cancel.clone(),
        }
    }

    /// Lends `work` all the threads.
    pub(crate) fn with_bench<T>(&self, limits: &Limits, caller: Caller, work: impl FnOnce(Bench) -> T) -> T {
        work(Bench {
            limits,
            threads: &Threads::new(self.threads()),
            cpu: self.cpu(),
            watcher: caller.watcher,
        })
    }
}
