//! `idalab heuristics`.

use clap::Args;

use super::{Exit, console};
use crate::registry::DEFAULT_DOMAIN;
use crate::{Registry, Result};

const THREADS: &str = "Give each iteration exactly N threads, with nothing else running";
const LARGEST: &str = "The largest of several heuristics";

/// Explain a domain's heuristics and the options of a variant, and list the domains
#[derive(Args)]
#[command(after_help = "Examples:\n  idalab heuristics\n  idalab heuristics --domain tiles")]
pub(super) struct Heuristics {
    /// The puzzle
    #[arg(long, value_name = "D", default_value = DEFAULT_DOMAIN)]
    domain: String,
}

impl Heuristics {
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        let about = registry.lab(&self.domain).map_err(|error| error.within("--domain"))?.about();
        let line = |name: &str, description: &str| format!("  {name:<20} {description}\n");
        let mut text = format!(
            "{}.\nA variant is a heuristic and any options, as in `{}`.\n",
            about.description, about.facts.best
        );
        text += "\nHeuristics, each a lower bound on the cost that is left:\n";
        text.extend(about.heuristics.iter().map(|(name, description)| line(name, description)));
        text += &line("max(H,H)", LARGEST);
        text += "\nOptions:\n";
        let options = about.options.iter().chain(&[("threads=N", THREADS)]);
        text.extend(options.map(|(name, description)| line(&format!("+{name}"), description)));
        text += &format!("\n`best` is the default exact variant, {}.\n", about.facts.best);
        let domains = Vec::from_iter(registry.labs().iter().map(|lab| lab.about().facts.name));
        console::print(text + &format!("--domain chooses among {}.\n", domains.join(", ")))?;
        Ok(Exit::Done)
    }
}
