//! `idalab heuristics`.

use clap::Args;

use super::{Exit, console};
use crate::registry::DEFAULT_DOMAIN;
use crate::{Registry, Result};

const THREADS: &str = "Give each iteration exactly N threads, with nothing else running";
const LARGEST: &str = "The largest of several heuristics";

/// Explain a domain's heuristics, algorithms and options, and list the domains
#[derive(Args)]
#[command(after_help = "Examples:\n  idalab heuristics\n  idalab heuristics --domain tiles")]
pub(super) struct Heuristics {
    /// The puzzle
    #[arg(long, value_name = "D", default_value = DEFAULT_DOMAIN)]
    domain: String,
}

impl Heuristics {
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        let lab = registry.lab(&self.domain).map_err(|error| error.within("--domain"))?;
        let about = lab.about();
        let line = |name: &str, description: &str| format!("  {name:<20} {description}\n");
        let mut text = format!(
            "{}.\nA variant is a heuristic, an algorithm and any options, as in `{}`.\n",
            about.description, about.facts.best
        );
        text += "\nHeuristics, each a lower bound on the cost that is left:\n";
        text.extend(lab.parts.heuristics.all().map(|part| line(&part.signature(), &part.description)));
        text += &line("max(H,H)", LARGEST);
        text += "\nAlgorithms:\n";
        let mut options = Vec::new();
        for algorithm in lab.parts.usable_algorithms() {
            let (name, own_options) = (&algorithm.about.parameters[0], &algorithm.about.parameters[1..]);
            let names = String::from_iter(own_options.iter().map(|option| format!(" +{}", option.usage())));
            let takes = if names.is_empty() { names } else { format!(". Options:{names}") };
            text += &line(&format!("+{}", name.usage()), &format!("{}{takes}", name.description));
            let lines =
                own_options.iter().map(|option| line(&format!("+{}", option.usage()), option.description));
            options.extend(Vec::from_iter(lines.filter(|line| !options.contains(line))));
        }
        text += &format!("\nOptions:\n{}{}", options.concat(), line("+threads=N", THREADS));
        text += &format!("\n`best` is the default exact variant, {}.\n", about.facts.best);
        let domains = Vec::from_iter(registry.domains());
        console::print(text + &format!("--domain chooses among {}.\n", domains.join(", ")))?;
        Ok(Exit::Done)
    }
}
