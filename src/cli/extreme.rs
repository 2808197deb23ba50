//! `idalab extreme`.

use std::sync::atomic::Ordering::Relaxed;

use clap::{Args, ValueEnum};

use super::instances::ReadingOptions;
use super::options::SearchOptions;
use super::{Context, Exit, console};
use crate::extreme::{Maximize, Search};
use crate::{Result, values};

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    /// As `idalab solve` reads it
    Text,
    /// As a picture
    Svg,
}

/// Search for the instance with the longest optimum, the most nodes, or the greatest ratio or error
///
/// What it finds is a record, and need not be the worst case. --time-limit is for the whole search, and is 10 s
/// without --tries. --node-limit and --memory are for each run, and one that they stop does not count.
#[derive(Args)]
#[command(after_help = "Examples:
  idalab extreme --size 8 --maximize optimum
  idalab extreme --size 10 --maximize ratio --variants deadlines,layers --tries 20000 --seed 3
  idalab extreme --domain tiles --size 3 --maximize error --variants manhattan --output svg > worst.svg")]
pub(super) struct Extreme {
    /// The optimal cost, one variant's nodes, the first of two variants' nodes against the second's, or the optimum
    /// less a heuristic's estimate
    #[arg(long, alias = "maximise", value_name = "optimum|nodes|ratio|error", default_value = "optimum")]
    maximize: Maximize,
    /// The variant, or two for a ratio
    #[arg(long, alias = "variant", value_name = "V,V", num_args = 1..)]
    variants: Vec<String>,
    /// A side or ROWSxCOLS, or what else the domain counts [default: 14 for flood]
    #[arg(long)]
    size: Option<String>,
    /// The colours of a board [default: 6]
    #[arg(long, alias = "colours", value_name = "N")]
    colors: Option<String>,
    /// Stop after so many instances; a seed then gives the same one on any number of threads
    #[arg(long, value_name = "N", value_parser = values::tries)]
    tries: Option<u64>,
    /// Decides the random instances and their changes
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::whole::<u64>)]
    seed: u64,
    /// How to print the instance
    #[arg(long, value_name = "KIND", default_value = "text", ignore_case = true)]
    output: Output,
    #[command(flatten)]
    reading: ReadingOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Extreme {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let Self { maximize, variants, size, colors, tries, seed, output, reading, search: machine } = self;
        let instances = reading.with(&[("colors", &colors)]);
        let (domain, options) = (instances.domain, instances.settings);
        let search = Search { domain, size, options, variants, tries, seed, ..Search::new(maximize) };
        context.interrupt.deferred(|| {
            let found = search.run_for(context.caller(), machine.budget())?;
            context.print(match output {
                Output::Text => found.text.clone(),
                Output::Svg => found.svg()?,
            })?;
            console::note(found.to_string());
            Ok(if context.interrupt.cancel.load(Relaxed) { Exit::Interrupted } else { Exit::Done })
        })
    }
}
