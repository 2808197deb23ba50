//! `idalab sweep`.

mod overrides;

use std::path::PathBuf;
use std::sync::OnceLock;

use clap::Args;
use indicatif::ProgressBar;

use super::interrupt::Interrupt;
use super::options::{BoardOptions, SearchOptions, note_files};
use super::{Exit, console, report};
use crate::experiment::values::{self, Shard, Size};
use crate::experiment::{self, Settings, Watcher};
use crate::flood::Registry;
use crate::words::{counted, grouped};
use crate::{Error, Result};

/// Run variants on many boards, write CSV and plots, and compare their node counts
///
/// Flags override the plan. Without a plan they override the built-in one, where --size, --colors and
/// --input also drop its frog puzzles, and --variants its node limit. The same command resumes a sweep
/// that was stopped.
#[derive(Args)]
#[command(after_help = "Examples:
  idalab sweep
  idalab sweep --size 10 --boards 50 --variants deadlines,layers --out reports/duel
  idalab sweep --input boards.txt --variants layers+table,best
  idalab sweep plan.toml --shard 0/4")]
pub(super) struct Sweep {
    /// The plan [default: the built-in one]
    #[arg(value_name = "PLAN.toml")]
    plan: Option<PathBuf>,
    /// Sizes of random boards: sides, or ROWSxCOLS
    #[arg(long, alias = "sizes", value_name = "6,8,12x16", value_delimiter = ',')]
    size: Vec<Size>,
    /// Colour counts of random boards [default: the plan's, or else 6]
    #[arg(long, alias = "colours", value_name = "4,6", value_delimiter = ',', value_parser = values::colors)]
    colors: Vec<usize>,
    /// Random boards for each size and colour count [default: the plan's; 120 in the built-in one]
    #[arg(long, value_name = "N", value_parser = values::boards)]
    boards: Option<u64>,
    /// The seed of the random boards [default: the plan's, or else 1]
    #[arg(long, value_name = "N", value_parser = values::whole::<u64>)]
    seed: Option<u64>,
    /// A file or folder of boards, in place of the plan's sets; may be repeated
    #[arg(long, value_name = "FILE")]
    input: Vec<PathBuf>,
    /// The variants to run; `idalab heuristics` explains them
    #[arg(long, aliases = ["variant", "heuristics"], value_name = "V,V", value_delimiter = ',')]
    variants: Vec<String>,
    /// The variant to compare the others with [default: the plan's, or else the first]
    #[arg(long, value_name = "V")]
    baseline: Option<String>,
    /// The results folder [default: reports/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Run only share I, from 0, of N; `idalab merge` joins the shares
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    board_options: BoardOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Sweep {
    pub fn run(self, registry: &Registry, interrupt: &Interrupt) -> Result<Exit> {
        let sweep = experiment::Sweep::new(&self.plan(registry)?)?;
        let folder = self.out.unwrap_or_else(|| sweep.default_folder());
        sweep.sets.iter().for_each(|set| note_files(set.files()));
        let design = &sweep.design;
        console::note(format!(
            "{}: {} × {}, {}; node limit {}, time limit {}",
            folder.display(),
            counted(design.boards(), "board"),
            counted(design.variants.len(), "variant"),
            counted(design.frogs.len(), "frog puzzle"),
            design.node_limit,
            design.time_limit
        ));
        let settings = Settings {
            threads: self.search.threads(),
            parallel: self.search.parallel(),
            cancel: interrupt.cancel.clone(),
            shard: self.shard,
            cpu: self.search.cpu(),
        };
        let outcome = interrupt.deferred(|| sweep.run(&folder, &settings, &Progress::default()));
        if let Err(Error::Interrupted | Error::Io { .. }) = outcome {
            console::note("The finished runs are kept. The same command resumes the sweep.");
        }
        outcome?;
        let Some(shard) = self.shard else { return report::show(&folder, None, settings.threads) };
        console::note(format!(
            "Shard {shard} is done. When all are, run `idalab merge` on {}.",
            folder.display()
        ));
        Ok(Exit::Done)
    }
}

#[derive(Default)]
struct Progress(OnceLock<ProgressBar>);

impl Watcher for Progress {
    fn start(&self, done: u64, left: u64) {
        if done > 0 {
            console::note(format!("Resuming: {} done, {} left.", counted(done, "run"), grouped(left)));
        }
        self.0.get_or_init(|| console::progress(Some(left), "runs"));
    }

    fn step(&self) {
        self.0.get().inspect(|bar| bar.inc(1));
    }

    fn note(&self, message: &str) {
        self.0.get().inspect(|bar| bar.suspend(|| console::note(message)));
    }
}
