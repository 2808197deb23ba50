//! Reads the rows of formats 1 to 3 as those of today's.

use std::time::Duration;

use super::design::Design;
use super::editions::RETIRED_MARK;
use super::limits::RunLimits;
use super::manifest::Manifest;
use super::rows::RunRow;
use crate::lab::{DomainFacts, RunStatus};
use crate::values;

/// Gives the hash of an instance, by its set and its number, if it can be made again. Format 1 stored none.
pub(crate) type HashOf<'a> = dyn Fn(&str, u64) -> Option<String> + 'a;

/// The limits of any row of a folder with this design. Until format 4, only the manifest had them.
pub(crate) fn limits_of(run: &RunRow, design: &Design) -> RunLimits {
    run.limits().unwrap_or_else(|| {
        let retired_under = design.facts.get(&run.variant).and_then(|facts| facts.retired_under.as_deref());
        let mut limits = retired_under.and_then(limits_in_words).unwrap_or_else(|| design.limits());
        // While a row was left out, the limits could rise without it.
        match run.status {
            RunStatus::NodeLimit => limits.nodes = run.expanded.or(limits.nodes),
            RunStatus::TimeLimit => {
                let taken = Duration::try_from_secs_f64(run.seconds).ok();
                limits.time = limits.time.into_iter().chain(taken).min();
            }
            _ => {}
        }
        limits
    })
}

/// Such as `node limit 1000, time limit none, 268435456 bytes`.
fn limits_in_words(words: &str) -> Option<RunLimits> {
    let (nodes, rest) = words.strip_prefix("node limit ")?.split_once(", time limit ")?;
    let (time, memory) = rest.strip_suffix(" bytes")?.split_once(", ")?;
    Some(RunLimits {
        nodes: nodes.parse().ok(),
        time: values::duration(time).ok(),
        memory: memory.parse().ok()?,
    })
}

/// Fills in what follows from the older columns and the manifest. What was not measured then stays empty.
pub(super) fn upgrade(run: &mut RunRow, limits: RunLimits, hash_of: &HashOf) {
    (run.node_limit, run.time_limit, run.memory_limit) =
        (limits.nodes, limits.seconds(), Some(limits.memory));
    if run.domain.is_empty() {
        run.domain = DomainFacts::default().name;
        run.size = run.rows.zip(run.cols).map(|(rows, cols)| format!("{rows}x{cols}")).unwrap_or_default();
        run.instance = hash_of(&run.set, run.board).unwrap_or_default();
        run.cost = run.length;
    }
}

/// A name that a folder's files may have, and the name in its manifest.
pub(crate) struct Alias {
    pub in_files: String,
    pub in_manifest: String,
}

/// Format 3 renamed `V` to `V@1` one file at a time, and could be cut off. It changed a folder's manifest
/// before its files, and a shard's after them.
pub(crate) fn aliases(manifest: &Manifest) -> Vec<Alias> {
    let Manifest { design, redo, .. } = manifest;
    let behind = redo.unrenamed.iter().filter_map(|variant| {
        Some(Alias { in_files: variant.clone(), in_manifest: redo.begun.get(variant)?.clone() })
    });
    let ahead = design.all_variants().filter(|_| manifest.is_of_older_format()).map(|variant| Alias {
        in_files: format!("{variant}{RETIRED_MARK}{}", design.next_number(variant)),
        in_manifest: variant.clone(),
    });
    behind.chain(ahead).collect()
}
