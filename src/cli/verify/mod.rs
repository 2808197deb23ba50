//! `idalab verify`.

mod named;
mod proof;
mod solutions;

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::instances::FileOptions;
use super::{Context, Exit};
use crate::Result;
use crate::calls::certificates;

/// Replay solutions from a file, or check a proof that they are shortest
#[derive(Args)]
#[command(group = ArgGroup::new("evidence").required(true).multiple(true))]
#[command(after_help = "Examples:
  idalab verify boards.txt --solutions moves.txt
  idalab verify boards.txt --proof boards.proof
  idalab verify stacks.txt --domain pancakes --solutions flips.txt")]
pub(super) struct Verify {
    /// Instance files or folders, or - for standard input
    #[arg(value_name = "BOARDS", required = true)]
    paths: Vec<PathBuf>,
    /// One solution a line, as `solve --output moves` prints them
    #[arg(long, value_name = "FILE", group = "evidence")]
    solutions: Option<PathBuf>,
    /// What `solve --proof` wrote for these Flood-It boards
    #[arg(long, value_name = "FILE", group = "evidence")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    files: FileOptions,
}

impl Verify {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let options = self.files.options();
        let lab = options.lab(context.registry)?;
        let proof =
            self.proof.as_ref().map(|path| certificates(&lab).map(|checker| (checker, path))).transpose()?;
        let files = context.caller().open(&lab, &self.paths, &options)?;
        let are_valid = self.solutions.map_or(Ok(true), |path| solutions::check(&lab, &files, &path))?;
        if let Some((checker, path)) = proof {
            proof::check(checker, &files, &lab.about().facts.noun, path, &context.progress)?;
        }
        Ok(if are_valid { Exit::Done } else { Exit::Failed })
    }
}
