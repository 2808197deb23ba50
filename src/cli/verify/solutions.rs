//! `verify --solutions`.

use std::path::Path;

use super::named::named_instances;
use crate::cli::console;
use crate::experiment::files::OpenFile;
use crate::lab::{AnyLab, Replays};
use crate::words::{counted, from_text};
use crate::{Result, text};

/// The lines of moves in a file, which may be CSV that idalab wrote, or a column copied from that. Each
/// stays on its line, for messages.
fn moves_in(text: String) -> String {
    let text = crate::input::tidy(text);
    let mut table = csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes());
    let header = table.headers().cloned().unwrap_or_default();
    let [Some(moves), Some(length)] = ["moves", "length"].map(|name| header.iter().position(|it| it == name))
    else {
        return Vec::from_iter(text.split('\n').map(from_text)).join("\n");
    };
    let line = |row: csv::StringRecord| match row.get(length).zip(row.get(moves)) {
        None | Some(("", _)) => "\n?".into(),
        Some((_, moves)) => format!("\n{}", from_text(moves)),
    };
    table.records().map(|row| line(row.unwrap_or_default())).collect()
}

/// Returns whether all are valid.
pub(super) fn check(lab: &AnyLab, files: &[OpenFile], path: &Path) -> Result<bool> {
    let (text, noun) = (moves_in(text::read(path, text::MAX_FILE_BYTES)?), lab.about().facts.noun);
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
