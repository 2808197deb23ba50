//! `idalab verify`.

mod boards;
mod moves;
mod proof;
mod solutions;

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::Exit;
use super::instances::FileOptions;
use crate::error::refuse;
use crate::registry::DEFAULT_DOMAIN;
use crate::{Registry, Result};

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
    pub fn run(self, registry: &Registry) -> Result<Exit> {
        let lab = self.files.instances.domain.lab(registry)?;
        let domain = lab.about().facts;
        if self.proof.is_some() && domain.name != DEFAULT_DOMAIN {
            refuse!("--proof is for Flood-It; the domain {} has no certificates", domain.name);
        }
        let files = self.files.open(&*lab, &self.paths)?;
        let count = files.iter().map(|file| file.content.count()).sum();
        let are_valid = match &self.solutions {
            Some(path) if domain.name == DEFAULT_DOMAIN => solutions::check(&files, count, path)?,
            Some(path) => moves::check(&files, &domain.noun, path)?,
            None => true,
        };
        if let Some(path) = self.proof {
            proof::check(&files, count, &path)?;
        }
        Ok(if are_valid { Exit::Done } else { Exit::Failed })
    }
}
