//! `idalab verify`.

mod proof;
mod solutions;

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::Exit;
use super::options::{BoardOptions, board_name};
use crate::Result;
use crate::flood::Board;
use crate::flood::formats::BoardFile;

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
        let are_valid = self.solutions.map_or(Ok(true), |path| solutions::check(&files, count, &path))?;
        if let Some(path) = self.proof {
            proof::check(&files, count, &path)?;
        }
        Ok(if are_valid { Exit::Done } else { Exit::Failed })
    }
}
