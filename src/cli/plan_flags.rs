//! A plan, and the flags that override it.

use std::path::{Path, PathBuf};

use clap::Args;

use super::instances::ReadingOptions;
use super::options::SearchOptions;
use crate::calls::{PlanOptions, PlanSource};
use crate::values;

#[derive(Args)]
pub(super) struct PlanFlags {
    /// The plan [default: the folder's own, or else the domain's built-in one]
    #[arg(value_name = "PLAN.toml")]
    plan: Option<PathBuf>,
    /// Sizes of random instances, such as sides or ROWSxCOLS; 6..9 is a range with both ends, and 6..20:2 has a step
    #[arg(long, alias = "sizes", value_name = "6,8,12x16")]
    size: Vec<String>,
    /// Colour counts of random boards, or a range of them [default: the plan's, or else 6]
    #[arg(long, alias = "colours", value_name = "4,6")]
    colors: Vec<String>,
    /// Random instances in each set [default: the plan's]
    #[arg(long, alias = "instances", value_name = "N", value_parser = values::boards)]
    boards: Option<u64>,
    /// The seed of the random instances [default: the plan's, or else 1]
    #[arg(long, value_name = "N", value_parser = values::whole::<u64>)]
    seed: Option<u64>,
    /// A file or folder of instances, in place of the plan's sets; may be repeated
    #[arg(long, value_name = "FILE")]
    input: Vec<PathBuf>,
    /// The variants to run, where layers{,+order} stands for two; `idalab heuristics` explains them
    #[arg(long, aliases = ["variant", "heuristics"], value_name = "V,V", num_args = 1..)]
    variants: Vec<String>,
    /// The variant to compare the others with [default: the plan's, or else the first]
    #[arg(long, value_name = "V")]
    baseline: Option<String>,
    #[command(flatten)]
    reading: ReadingOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl PlanFlags {
    pub fn options(self) -> PlanOptions {
        let Self { plan, size, colors, boards, seed, input, mut variants, baseline, reading, search } = self;
        // A shell makes several words of braces, and the plan may stand after them.
        let is_plan = |word: &String| {
            word.contains('/') || word.to_lowercase().ends_with(".toml") || Path::new(word).is_file()
        };
        let plan =
            plan.or_else(|| Some(variants.remove(variants.iter().skip(1).position(is_plan)? + 1).into()));
        let [size, colors] = [size, colors].map(|lists| (!lists.is_empty()).then(|| lists.join(",")));
        let (instances, budget) = (reading.with(&[("size", &size), ("colors", &colors)]), search.budget());
        PlanOptions {
            plan: plan.map(PlanSource::File),
            boards,
            seed,
            input,
            variants,
            baseline,
            instances,
            budget,
        }
    }
}
