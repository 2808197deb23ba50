//! `verify --solutions` for any domain but Flood-It.

use std::path::Path;

use crate::cli::console;
use crate::cli::instances::instance_name;
use crate::experiment::files::OpenFile;
use crate::words::counted;
use crate::{Error, Result, text};

pub(super) fn check(files: &[OpenFile], noun: &str, path: &Path) -> Result<bool> {
    let text = text::with_plain_line_ends(text::read(path, text::MAX_FILE_BYTES)?);
    let instances = || {
        files
            .iter()
            .flat_map(|file| file.content.instances().zip(1..).map(move |numbered| (&file.path, numbered)))
    };
    // An instance that is solved at the start has an empty line, or none.
    let is_solved = |instance: &dyn crate::lab::Instance| instance.replay("").is_ok();
    let needed = instances().filter(|(_, (instance, _))| !is_solved(&**instance)).count();
    let lines = text.lines().zip(1..).filter(|(line, _)| {
        line.contains(|c: char| c.is_alphanumeric() || c == '?') && !line.starts_with('#')
    });
    let spare = lines.clone().count().saturating_sub(needed);
    let title_lines = lines
        .clone()
        .take(spare)
        .take_while(|(line, _)| line.trim_start_matches(['"', ' ']).starts_with(char::is_alphabetic));
    let mut lines = lines.skip(title_lines.count());

    let (mut count, mut valid, mut length, mut cost) = (0, 0, 0, 0);
    for (file, (instance, number)) in instances() {
        let line = if is_solved(&*instance) { Some(("", 0)) } else { lines.next() };
        let replayed = match line {
            Some((moves, line)) if moves.trim() != "?" => {
                instance.replay(moves).map_err(|error| error.within(format!("line {line}")))
            }
            _ => Err(Error::Check("there is no solution for it".into())),
        };
        count += 1;
        match replayed {
            Ok(solution) => {
                (valid, length, cost) =
                    (valid + 1, length + solution.length as u64, cost + u64::from(solution.cost))
            }
            Err(fault) => {
                console::offer(format!("{}: {fault}\n", instance_name(noun, file, number, files.len())))?
            }
        }
    }
    let spare_line = lines.next();
    if let Some((_, line)) = spare_line {
        console::offer(format!("line {line}: there are more solutions than the {}\n", counted(count, noun)))?;
    }
    let cost = if cost == length { String::new() } else { format!(", total cost {cost}") };
    console::offer(format!("{valid} of {count} solutions are valid, total length {length}{cost}\n"))?;
    Ok(valid == count && spare_line.is_none())
}
