//! `idalab verify`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::options::{BoardOptions, board_name};
use super::{Exit, console};
use crate::Result;
use crate::flood::Board;
use crate::flood::formats::{BoardFile, Solutions};
use crate::flood::proof::ProofReader;
use crate::text;
use crate::words::counted;

/// Check any solver's solutions, or a proof that they are shortest
#[derive(Args)]
#[command(group = ArgGroup::new("evidence").required(true).multiple(true))]
#[command(after_help = "Examples:
  idalab verify boards.txt --solutions moves.txt
  idalab verify boards.txt --proof boards.proof")]
pub(super) struct Verify {
    /// Board files or folders, or - for standard input
    #[arg(value_name = "BOARDS", required = true)]
    paths: Vec<PathBuf>,
    /// One solution a line, in the board's own symbols
    #[arg(long, value_name = "FILE", group = "evidence")]
    solutions: Option<PathBuf>,
    /// What `solve --proof` wrote for these boards
    #[arg(long, value_name = "FILE", group = "evidence")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    boards: BoardOptions,
}

type Files = [(PathBuf, BoardFile)];

fn named_boards(files: &Files) -> impl Iterator<Item = (String, Board)> {
    files.iter().flat_map(|(path, file)| {
        file.entries().zip(1..).map(|(entry, number)| (board_name(path, number, files.len()), entry.board))
    })
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        let files = self.boards.open(&self.paths)?;
        let count = files.iter().map(|(_, file)| file.count).sum();
        let are_valid = self.solutions.map_or(Ok(true), |path| check_solutions(&files, count, &path))?;
        if let Some(path) = self.proof {
            check_proof(&files, count, &path)?;
        }
        Ok(if are_valid { Exit::Done } else { Exit::Failed })
    }
}

fn check_solutions(files: &Files, count: u64, path: &Path) -> Result<bool> {
    let text = text::read(path, text::MAX_FILE_BYTES)?;
    let (mut solutions, mut valid, mut total) = (Solutions::new(&text, count), 0, 0);
    for (name, board) in named_boards(files) {
        match solutions.replay(&board) {
            Ok(length) => (valid, total) = (valid + 1, total + length),
            Err(fault) => console::offer(format!("{name}: {fault}\n"))?,
        }
    }
    if let Some(line) = solutions.spare_line() {
        console::offer(format!(
            "line {line}: there are more solutions than the {}\n",
            counted(count, "board")
        ))?;
    }
    console::offer(format!("{valid} of {count} solutions are valid, total length {total}\n"))?;
    Ok(valid == count && solutions.spare_line().is_none())
}

fn check_proof(files: &Files, count: u64, path: &Path) -> Result<()> {
    let name = text::name_of(path);
    let mut reader = ProofReader::new(text::stream(path)?).map_err(|error| error.within(&name))?;
    let (bar, mut optimal, mut total) = (console::progress(Some(count), "boards"), 0, 0);
    for (board_name, board) in bar.wrap_iter(named_boards(files)) {
        let proved = reader.verify(&board).map_err(|error| error.within(&name))?;
        total += proved.length;
        if proved.length == proved.lower_bound {
            optimal += 1;
        } else {
            let bounds =
                format!("{} moves, not proved shortest; at least {}", proved.length, proved.lower_bound);
            bar.suspend(|| console::offer(format!("{board_name}: {bounds}\n")))?;
        }
    }
    reader.finish().map_err(|error| error.within(&name))?;
    console::offer(format!(
        "the proof holds: {optimal} of {count} solutions are optimal, total length {total}\n"
    ))
}
