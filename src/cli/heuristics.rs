//! `idalab heuristics`.

use crate::flood::{BEST, OPTIONS, Registry};

pub(super) fn explain(registry: &Registry) -> String {
    let line = |name: &str, description: &str| format!("  {name:<20} {description}\n");
    let mut text =
        String::from("A variant is a heuristic and any options, as in `colors` or `layers+forced+table`.\n");
    text += "\nHeuristics, each a lower bound on the moves left:\n";
    text.extend(registry.heuristics.iter().map(|heuristic| line(heuristic.about().0, heuristic.about().1)));
    text += "\nOptions:\n";
    text.extend(OPTIONS.map(|(name, description)| line(&format!("+{name}"), description)));
    text + &format!("\n`best` is the fastest exact variant, {BEST}.\n")
}
