//! The options of every command that searches.

use std::time::Duration;

use clap::{Args, ValueEnum};

use super::console;
use crate::bits::Cpu;
use crate::search::{Limits, Parallel, Threads};
use crate::values;

const MOST_THREADS: i64 = 1024;

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    /// Spread runs over the threads, and split iterations when threads would idle
    Auto,
    /// Give each run one thread
    Boards,
    /// Give all threads to each iteration of one run at a time
    Depth,
}

/// A limit, or `none`. The alias keeps clap from reading a nested `Option` as an optional value.
type Liftable<T> = Option<T>;

#[derive(Args)]
#[command(next_help_heading = "Search options")]
pub(super) struct SearchOptions {
    /// Threads to use [default: the Slurm allocation, or else every CPU]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// How to share the threads
    #[arg(long, value_name = "MODE", default_value = "auto", ignore_case = true)]
    parallel: Mode,
    /// Expansions for each run, such as 2e6, or none
    #[arg(long, value_name = "N", value_parser = values::or_none(values::whole::<u64>))]
    node_limit: Option<Liftable<u64>>,
    /// Time for each run, such as 30s, or none
    #[arg(long, value_name = "TIME", value_parser = values::or_none(values::duration))]
    time_limit: Option<Liftable<Duration>>,
    /// Memory for each run, such as 2GiB [default: 256MiB; for a frog puzzle on its own, 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
    /// Do not use AVX2, even if the CPU has it
    #[arg(long)]
    portable: bool,
}

impl SearchOptions {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(Threads::available, usize::from)
    }

    pub fn parallel(&self) -> Parallel {
        match self.parallel {
            Mode::Auto => Parallel::Auto,
            Mode::Boards => Parallel::Boards,
            Mode::Depth => Parallel::Depth,
        }
    }

    pub fn cpu(&self) -> Cpu {
        if self.portable { Cpu::Portable } else { Cpu::detect() }
    }

    pub fn memory(&self) -> u64 {
        self.memory.unwrap_or(Limits::default().memory)
    }

    pub fn has_limits(&self) -> bool {
        self.node_limit.is_some() || self.time_limit.is_some() || self.memory.is_some()
    }

    /// `base`, overridden by the flags.
    pub fn limits(&self, base: Limits) -> Limits {
        if let Some(bytes @ ..10_000) = self.memory {
            console::note(format!(
                "--memory is only {bytes} bytes; a larger amount needs a unit, as in 512MiB."
            ));
        }
        Limits {
            nodes: self.node_limit.unwrap_or(base.nodes),
            time: self.time_limit.unwrap_or(base.time),
            memory: self.memory.unwrap_or(base.memory),
            ..base
        }
    }
}
