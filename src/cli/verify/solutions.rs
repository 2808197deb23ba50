//! `verify --solutions`.

use std::path::Path;

use crate::cli::console;
use crate::cli::instances::named_instances;
use crate::experiment::files::OpenFile;
use crate::lab::{AnyLab, Replays};
use crate::words::counted;
use crate::{Result, text};

/// Returns whether all are valid.
pub(super) fn check(lab: &AnyLab, files: &[OpenFile], path: &Path) -> Result<bool> {
    let (text, noun) = (text::read(path, text::MAX_FILE_BYTES)?, lab.about().facts.noun);
    let Replays { verdicts, spare_line, fault, advice } =
        lab.supply.replay_all(&text, &|| Box::new(files.iter().flat_map(|file| file.content.instances())));
    let (count, mut valid, mut length, mut cost) = (verdicts.len(), 0, 0, 0);
    for ((name, _), verdict) in named_instances(&noun, files).zip(verdicts) {
        match verdict {
            Ok(solution) => {
                (valid, length, cost) =
                    (valid + 1, length + solution.length as u64, cost + u64::from(solution.cost));
            }
            Err(fault) => console::offer(format!("{name}: {fault}\n"))?,
        }
    }
    let spare = spare_line
        .map(|line| format!("line {line}: there are more solutions than the {}", counted(count, &noun)));
    let faults = Vec::from_iter(spare.into_iter().chain(fault));
    faults.iter().try_for_each(|fault| console::offer(format!("{fault}\n")))?;
    let cost = if cost == length { String::new() } else { format!(", total cost {cost}") };
    console::offer(format!("{valid} of {count} solutions are valid, total length {length}{cost}\n"))?;
    advice.into_iter().for_each(console::note);
    Ok(valid == count && faults.is_empty())
}
