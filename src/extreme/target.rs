//! What is to be greatest, and how an instance is measured.

use std::str::FromStr;

use crate::error::refuse;
use crate::lab::{AnyLab, Bench, Instance, Record, RunStatus, Spelling, Variant};
use crate::search::{Limits, round_up};
use crate::words::quote;
use crate::{Error, Result};

/// A longer optimum is so rare that a chain should hardly ever give one up.
const HEIGHT_OF_A_MOVE: f64 = 4.0;

/// What an instance is to have most of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Maximize {
    /// Its optimal cost. It takes no variant, or an exact one in place of `best`.
    Optimum,
    /// The nodes of one variant.
    Nodes,
    /// The nodes of the first of two variants against the second's, each plus 1.
    Ratio,
    /// The optimum less one heuristic's estimate of the start.
    Error,
}

impl FromStr for Maximize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match &*text.trim().to_lowercase() {
            "optimum" => Self::Optimum,
            "nodes" => Self::Nodes,
            "ratio" => Self::Ratio,
            "error" => Self::Error,
            _ => refuse!("what can be maximized is optimum, nodes, ratio or error, not {}", quote(text)),
        })
    }
}

pub(super) enum Measure {
    Value {
        value: f64,
        /// What the climb goes by. A difference of 1 is a large one.
        height: f64,
    },
    /// A limit stopped a run.
    Stopped,
    Unsolvable,
}

pub(super) struct Target<'a> {
    maximize: Maximize,
    /// For an error, `best` and then the heuristic.
    variants: Vec<Variant>,
    /// As in a report, nodes leave out the last iteration only where that is fair.
    counts_last_iteration: bool,
    lab: &'a AnyLab,
}

impl<'a> Target<'a> {
    pub fn new(
        maximize: Maximize,
        names: &[String],
        lab: &'a AnyLab,
        sample: &dyn Instance,
        memory: u64,
    ) -> Result<Self> {
        let variant =
            |name: &str| lab.variant_for(name, sample, memory).map_err(|error| error.within("--variants"));
        let variants = match (maximize, names) {
            (Maximize::Optimum, []) => vec![variant("best")?],
            (Maximize::Optimum | Maximize::Nodes, [only]) => vec![variant(only)?],
            (Maximize::Ratio, [first, second]) => vec![variant(first)?, variant(second)?],
            (Maximize::Error, [only]) => vec![variant("best")?, lab.parts.bare(&variant(only)?)?],
            (Maximize::Ratio, _) => refuse!("a ratio takes two --variants, as in deadlines,layers"),
            _ => refuse!("name the one variant to measure, with --variants"),
        };
        if maximize == Maximize::Optimum && !variants[0].is_exact() {
            refuse!("{} is not exact, and so finds no optimum", variants[0]);
        }
        let spelling = |variant: &Variant| Spelling::of(&variant.spelling);
        let is_fair = |it: &Variant| {
            it.is_exact() && it.has_iterations() && spelling(it).shares_bounds_with(&spelling(&variants[0]))
        };
        Ok(Self { maximize, counts_last_iteration: !variants.iter().all(is_fair), variants, lab })
    }

    pub fn quantity(&self) -> String {
        let nodes = if self.counts_last_iteration { "nodes" } else { "nodes before the last iteration" };
        match self.maximize {
            Maximize::Optimum => "optimum".into(),
            Maximize::Nodes => format!("{nodes} of {}", self.variants[0]),
            Maximize::Ratio => format!("ratio of {} to {} in {nodes}", self.variants[0], self.variants[1]),
            Maximize::Error => format!("error of {}", self.variants[1]),
        }
    }

    pub fn prepare(&self, sample: &dyn Instance, bench: Bench) -> Result<()> {
        self.variants.iter().try_for_each(|variant| sample.prepare(variant, bench))
    }

    /// A height below `floor` may be left inexact.
    pub fn measure(&self, instance: &dyn Instance, floor: f64, bench: Bench) -> Result<Measure> {
        let mut values = Vec::new();
        for variant in &self.variants[..if self.maximize == Maximize::Ratio { 2 } else { 1 }] {
            let mut record = instance.run(variant, bench)?;
            if self.maximize == Maximize::Optimum {
                record.ask_referee(instance, variant, self.lab, bench)?;
            }
            match self.value_of(&record) {
                Some(value) => values.push(value),
                None if record.status == RunStatus::Unsolvable => return Ok(Measure::Unsolvable),
                None => return Ok(Measure::Stopped),
            }
        }
        let (value, height) = match self.maximize {
            Maximize::Optimum => {
                let promise =
                    instance.promise(values[0] as u32, floor / HEIGHT_OF_A_MOVE - values[0], bench)?;
                (values[0], HEIGHT_OF_A_MOVE * (values[0] + promise))
            }
            Maximize::Nodes => (values[0], values[0].ln_1p()),
            Maximize::Ratio => ((values[0] + 1.0) / (values[1] + 1.0), values[0].ln_1p() - values[1].ln_1p()),
            Maximize::Error => {
                // A run that may expand nothing still asks for the estimate of its start.
                let limits = &Limits { nodes: Some(0), ..bench.limits.clone() };
                let run = instance.run(&self.variants[1], Bench { limits, ..bench })?;
                let Some(estimate) = run.root_estimate.filter(|_| run.status != RunStatus::TimeLimit) else {
                    return Ok(Measure::Stopped);
                };
                (values[0] - f64::from(round_up(estimate)), values[0] - estimate)
            }
        };
        Ok(Measure::Value { value, height })
    }

    fn value_of(&self, record: &Record) -> Option<f64> {
        let nodes = if self.counts_last_iteration { record.expanded } else { record.expanded_before_last };
        match (self.maximize, record.status) {
            (Maximize::Optimum | Maximize::Error, RunStatus::Optimal) => record.cost().map(f64::from),
            (Maximize::Nodes | Maximize::Ratio, RunStatus::Optimal | RunStatus::Solved) => {
                nodes.map(|it| it as f64)
            }
            _ => None,
        }
    }
}
