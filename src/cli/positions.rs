//! `idalab positions`, which serves a program that embeds the commands.

use clap::Args;

use super::interrupt::Interrupt;
use super::plan_flags::PlanFlags;
use super::progress::Progress;
use super::{Exit, console};
use crate::diagnose::{TREE_POSITIONS, label_positions};
use crate::experiment::Sweep;
use crate::lab::Bench;
use crate::search::{Limits, Threads};
use crate::{Registry, Result, values};

/// Show sampled positions to a heuristic, and print each of its answers beside the true distance
#[derive(Args)]
#[command(after_help = "Example:\n  idalab positions --size 6 --variants layers --observer colors")]
pub(super) struct Positions {
    /// The heuristic that is shown the positions, those of one instance in a call
    #[arg(long, value_name = "H")]
    observer: String,
    /// The most positions from the trees of each instance, besides those along its solution
    #[arg(long, value_name = "N", default_value_t = TREE_POSITIONS, value_parser = values::whole::<usize>)]
    samples: usize,
    #[command(flatten)]
    flags: PlanFlags,
}

impl Positions {
    pub fn run(self, registry: &Registry, interrupt: &Interrupt) -> Result<Exit> {
        let (sweep, search) = (
            Sweep::new(&self.flags.plan(registry)?.for_training(), &Progress::default())?,
            &self.flags.search,
        );
        let limits = &Limits { cancel: interrupt.cancel.clone(), ..sweep.plan.limits.clone() };
        let bench = Bench {
            limits,
            threads: &Threads::new(search.threads()),
            cpu: search.cpu(),
            watcher: &Progress::default(),
        };
        let labelled =
            label_positions(&sweep, &sweep.plan.lab.variant(&self.observer)?, self.samples, bench)?;
        let lines = labelled.iter().map(|(answer, distance)| format!("{answer} {distance}\n"));
        console::print(String::from_iter(lines)).map(|()| Exit::Done)
    }
}
