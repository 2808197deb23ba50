//! `idalab solve`.

mod answer;
mod ledger;

use std::collections::HashSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::Args;
use indicatif::ProgressBar;

use self::answer::{Output, Record, Solved};
use self::ledger::Ledger;
use super::interrupt::Interrupt;
use super::options::{BoardOptions, SearchOptions, board_name};
use super::{Exit, console};
use crate::error::refuse;
use crate::experiment::sets::set_name;
use crate::flood::formats::Entry;
use crate::flood::proof::certificate;
use crate::flood::{ProofLog, Regions, Registry, Solver, Variant, solve_bounded};
use crate::search::{Limits, Run, Threads};
use crate::{Error, Result, text};

/// A proof needs every nogood, however few `--memory` lets the search use.
const LEAST_PROOF_MEMORY: u64 = 1 << 30;

/// Find shortest solutions, or a good one and a proved bound if a limit or Ctrl-C stops the search
#[derive(Args)]
#[command(after_help = "Examples:
  idalab solve board.csv
  idalab solve contest.txt --output lengths --proof contest.proof
  idalab generate --size 100 --colors 10 | idalab solve --time-limit 5s")]
pub(super) struct Solve {
    /// Board files or folders, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    paths: Vec<PathBuf>,
    /// The heuristic and its options; `idalab heuristics` explains them
    #[arg(long, alias = "variants", value_name = "V", default_value = "best")]
    variant: String,
    /// What to print for each board, on standard output
    #[arg(long, value_name = "KIND", default_value = "text", ignore_case = true)]
    output: Output,
    /// Write a certificate for `idalab verify`; the variant needs +learn, which `best` has
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    boards: BoardOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Solve {
    pub fn run(self, registry: &Registry, interrupt: &Interrupt) -> Result<Exit> {
        let variant = &registry.variant(&self.variant).map_err(|error| error.within("--variant"))?;
        if self.proof.is_some() && !variant.learn {
            refuse!("--proof needs a variant with +learn, such as `best`, and `{variant}` has none");
        }
        if self.paths.iter().any(|path| text::is_standard_input(path)) && std::io::stdin().is_terminal() {
            console::note("Type or paste boards, and end with Ctrl-D.");
        }
        let files = self.boards.open(&self.paths)?;
        let count: u64 = files.iter().map(|(_, file)| file.count).sum();
        let bar = if count > 1 {
            console::progress(Some(count), "boards")
        } else {
            console::progress(None, "solving")
        };
        let batch = Batch {
            options: &self,
            variant,
            limits: self.search.limits(Limits { cancel: interrupt.cancel.clone(), ..Limits::default() }),
            file_count: files.len(),
            are_names_distinct: HashSet::<_>::from_iter(files.iter().map(|(path, _)| set_name(path))).len()
                == files.len(),
            is_painted: answer::wants_colour(),
            bar: &bar,
        };
        let ledger = Mutex::new(Ledger::open(self.output, self.proof.as_deref(), bar.clone())?);
        let boards =
            files.iter().flat_map(|(path, file)| file.entries().zip(1..).map(move |board| (path, board)));
        let jobs = boards.zip(0..).map(|((path, (entry, number)), place)| Job { path, number, place, entry });
        let outcome = interrupt.deferred(|| {
            Threads::spread(self.search.threads(), self.search.parallel(), jobs, |job, threads| {
                let record = batch.solve(&job, threads)?;
                ledger.lock().expect("no run panicked").add(job.place, record)?;
                if batch.limits.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
            })
        });
        bar.finish_and_clear();
        let ledger = ledger.into_inner().expect("no run panicked");
        if matches!(outcome, Err(Error::Interrupted)) && ledger.written() < count {
            console::note(format!("Only the first {} of {count} boards have an answer.", ledger.written()));
        }
        outcome.map(|()| ledger.close())
    }
}

struct Job<'a> {
    path: &'a Path,
    /// In its file, from 1.
    number: u64,
    /// Among the boards of all files, from 0.
    place: u64,
    entry: Entry,
}

/// What is the same for every board.
struct Batch<'a> {
    options: &'a Solve,
    variant: &'a Variant,
    limits: Limits,
    file_count: usize,
    /// Whether the files' names tell them apart without their folders.
    are_names_distinct: bool,
    is_painted: bool,
    bar: &'a ProgressBar,
}

impl Batch<'_> {
    fn solve(&self, job: &Job, threads: &Threads) -> Result<Record> {
        let (&Job { path, number, place, ref entry }, Self { options, variant, limits, .. }) = (job, self);
        let (run, name) = (Run::new(limits, threads), board_name(path, number, self.file_count));
        let regions = Regions::new(&entry.board);
        let log = options.proof.is_some().then(|| ProofLog::new(limits.memory.max(LEAST_PROOF_MEMORY)));
        let solver = Solver {
            log: log.as_ref(),
            ..Solver::new(&entry.board, &regions, variant, options.search.cpu())
        };
        let is_watched = !self.bar.is_hidden();
        let show_bounds = |lower, upper: Option<usize>| {
            if is_watched {
                let upper = upper.map_or("?".into(), |moves| moves.to_string());
                self.bar.set_message(format!("{lower} to {upper} moves, {name}"));
            }
        };
        let answer = &solve_bounded(solver, &run, &show_bounds).map_err(|error| error.within(&name))?;
        let certificate = log.map(|log| certificate(place + 1, &entry.board, &regions, answer, log));
        let set = if self.are_names_distinct { set_name(path) } else { text::name_of(path) };
        Ok(Solved { name, set, number, entry, variant, answer }.record(
            options.output,
            self.is_painted,
            certificate,
        ))
    }
}
