//! `idalab solve`.

mod answer;
mod ledger;

use std::collections::HashSet;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Mutex;

use clap::Args;

use self::answer::{Output, Solved};
use self::ledger::Ledger;
use super::interrupt::Interrupt;
use super::options::{BoardOptions, SearchOptions, board_name};
use super::{Exit, console};
use crate::error::refuse;
use crate::experiment::sets::set_name;
use crate::flood::formats::Entry;
use crate::flood::proof::certificate;
use crate::flood::{ProofLog, Regions, Registry, Solver, solve_bounded};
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
        let limits = self.search.limits(Limits { cancel: interrupt.cancel.clone(), ..Limits::default() });
        let (cpu, is_painted) = (self.search.cpu(), answer::wants_colour());
        let bar =
            console::progress((count > 1).then_some(count), if count > 1 { "boards" } else { "solving" });
        let ledger = Mutex::new(Ledger::open(self.output, self.proof.as_deref(), bar.clone())?);

        let are_names_distinct =
            HashSet::<_>::from_iter(files.iter().map(|(path, _)| set_name(path))).len() == files.len();
        let entries = files.iter().flat_map(|(path, file)| {
            file.entries().zip(1..).map(move |(entry, number)| (path, number, entry))
        });
        let solve_one = |((path, number, entry), place): ((&PathBuf, u64, Entry), u64), threads: &Threads| {
            let (run, name) = (Run::new(&limits, threads), board_name(path, number, files.len()));
            let (regions, log) = (
                Regions::new(&entry.board),
                self.proof.as_ref().map(|_| ProofLog::new(limits.memory.max(LEAST_PROOF_MEMORY))),
            );
            let solver = Solver { log: log.as_ref(), ..Solver::new(&entry.board, &regions, variant, cpu) };
            let is_watched = !bar.is_hidden();
            let answer = solve_bounded(solver, &run, &|lower, upper| {
                if is_watched {
                    let upper = upper.map_or("?".into(), |moves| moves.to_string());
                    bar.set_message(format!("{lower} to {upper} moves, {name}"));
                }
            });
            let answer = answer.map_err(|error| error.within(&name))?;
            let certificate = log.map(|log| certificate(place + 1, &entry.board, &regions, &answer, log));
            let set = if are_names_distinct { set_name(path) } else { text::name_of(path) };
            let solved = Solved { name, set, number, entry: &entry, variant, answer: &answer };
            let record = solved.record(self.output, is_painted, certificate);
            ledger.lock().expect("no run panicked").add(place, record)?;
            if limits.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
        };
        let outcome = interrupt.deferred(|| {
            Threads::spread(self.search.threads(), self.search.parallel(), entries.zip(0..), solve_one)
        });
        bar.finish_and_clear();
        let ledger = ledger.into_inner().expect("no run panicked");
        if matches!(outcome, Err(Error::Interrupted)) && ledger.written() < count {
            console::note(format!("Only the first {} of {count} boards have an answer.", ledger.written()));
        }
        outcome.map(|()| ledger.close())
    }
}
