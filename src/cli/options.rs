//! The options of every command that searches.

use std::time::Duration;

use clap::Args;

use crate::calls::Budget;
use crate::search::Parallel;
use crate::values;

/// A limit, or `none`. The alias keeps clap from reading a nested `Option` as an optional value.
type Liftable<T> = Option<T>;

#[derive(Args)]
#[command(next_help_heading = "Search options")]
pub(super) struct SearchOptions {
    /// Threads to use [default: the Slurm allocation, or else every CPU]
    #[arg(long, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,
    /// auto spreads runs over the threads, and splits iterations when threads would idle; boards gives each run one
    /// thread; depth gives all to each iteration of one run at a time
    #[arg(long, value_name = "MODE", default_value = "auto")]
    parallel: Parallel,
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
    pub fn budget(&self) -> Budget {
        let Self { threads, parallel, node_limit, time_limit, memory, portable } = *self;
        Budget { threads, parallel, node_limit, time_limit, memory, portable }
    }
}
