//! `idalab solve`.

mod answer;
mod ledger;
mod optimal;
mod proof_file;

use std::collections::HashSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::Args;
use indicatif::ProgressBar;

use self::answer::{Output, Printed, Solved};
use self::ledger::Ledger;
use self::optimal::OptimalOptions;
use self::proof_file::ProofFile;
use super::instances::{FileOptions, certificates, instance_name};
use super::interrupt::Interrupt;
use super::options::SearchOptions;
use super::pictures::search_tree::{MOST_NODES, SearchTree};
use super::progress::Progress;
use super::{Exit, Session, console};
use crate::error::refuse;
use crate::experiment::files::{OpenFile, set_name};
use crate::lab::{AnyLab, Bench, DomainFacts, Instance, RunStatus, Variant, Wishes};
use crate::search::{Limits, Parallel, Threads};
use crate::words::{counted, split_outside_brackets};
use crate::{Error, Registry, Result, text, values};

/// Find optimal solutions. If a limit or Ctrl-C stops the search, give a proved bound, and for Flood-It a good solution
#[derive(Args)]
#[command(after_help = "Examples:
  idalab solve board.csv
  idalab solve contest.txt --output lengths --proof contest.proof
  idalab solve board.csv --output svg > steps.svg
  idalab solve board.csv --count
  idalab solve korf100.txt --domain tiles --variant pdb663
  idalab generate --size 100 --colors 10 | idalab solve --time-limit 5s")]
pub(super) struct Solve {
    /// Instance files or folders, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    paths: Vec<PathBuf>,
    /// The heuristic and its options; `idalab heuristics` explains them
    #[arg(long, alias = "variants", value_name = "V", default_value = "best")]
    variant: String,
    /// What to print for each instance, on standard output
    #[arg(long, value_name = "KIND", default_value = "text", ignore_case = true)]
    output: Output,
    /// Only the instance with this number, as in the `board` column of a sweep
    #[arg(long, value_name = "N", value_parser = values::boards, conflicts_with = "proof")]
    board: Option<u64>,
    /// Play each solution step by step
    #[arg(long)]
    show: bool,
    /// Write a Flood-It certificate for `idalab verify`; the variant needs +learn, which `best` has
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    optimal: OptimalOptions,
    #[command(flatten)]
    files: FileOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Solve {
    pub fn run(self, registry: &Registry, interrupt: &Interrupt) -> Result<Exit> {
        let lab = self.files.instances.domain.lab(registry)?;
        let (domain, variant) =
            (&lab.about().facts, &lab.variant(&self.variant).map_err(|error| error.within("--variant"))?);
        let memory = self.search.memory();
        let variant_for = |instance: &dyn Instance| match &variant.typed_with_best {
            Some(text) => lab.variant_for(text, instance, memory),
            None => Ok(variant.clone()),
        };
        if self.show && self.output != Output::Text {
            refuse!("--show goes with --output text");
        }
        self.optimal.check(self.output)?;
        if self.optimal.counts() && !variant.facts.exact {
            refuse!(
                "optimal solutions are counted only under an exact variant, and `{}` is none",
                variant.spelling
            );
        }
        let certificates = self.proof.as_ref().map(|_| certificates(&lab)).transpose()?;
        if let Some(certificates) = certificates {
            certificates.check_variant(variant).map_err(|error| error.within("--proof"))?;
        }
        if self.paths.iter().any(|path| text::is_standard_input(path)) && std::io::stdin().is_terminal() {
            console::note(format!("Type or paste {}s, and end with Ctrl-D.", domain.noun));
        }
        let files = self.files.open(&lab, &self.paths)?;
        let all: u64 = files.iter().map(|file| file.content.count()).sum();
        if self.board > Some(all) {
            refuse!("--board is past the end: the input has {}", counted(all, &domain.noun));
        }
        let count = self.board.map_or(all, |_| 1);
        let is_tree = matches!(self.output, Output::Tree | Output::Dot);
        if (is_tree || self.output == Output::Svg) && count > 1 {
            refuse!(
                "this --output draws one solution, and there are {}; choose one with --board",
                counted(count, &domain.noun)
            );
        }
        let limits = &self.search.limits(Limits { cancel: interrupt.cancel.clone(), ..Limits::default() });
        let (threads, parallel) = variant
            .threads
            .map_or((self.search.threads(), self.search.parallel()), |count| (count, Parallel::Depth));
        let bench = Bench {
            limits,
            threads: &Threads::new(self.search.threads()),
            cpu: self.search.cpu(),
            watcher: &Progress::default(),
        };
        if let Some(job) = jobs(&files, self.board).take(usize::from(is_tree)).next() {
            return self
                .draw_tree(&*job.instance, &variant_for(&*job.instance)?, &lab, bench)
                .map(|()| Exit::Done);
        }
        if variant.needs_preparing() {
            let mut sizes = HashSet::new();
            let mut samples = jobs(&files, self.board).filter(|job| sizes.insert(job.instance.shape().size));
            samples.try_for_each(|job| job.instance.prepare(&variant_for(&*job.instance)?, bench))?;
        }

        let bar = if count > 1 {
            console::progress(Some(count), "solved")
        } else {
            console::progress(None, "solving")
        };
        let batch = Batch {
            options: &self,
            domain,
            lab: &lab,
            limits,
            file_count: files.len(),
            are_names_distinct: HashSet::<_>::from_iter(files.iter().map(|file| set_name(&file.path))).len()
                == files.len(),
            bar: &bar,
        };
        let proof = self
            .proof
            .as_deref()
            .zip(certificates)
            .map(|(path, kind)| ProofFile::create(path, kind.header()));
        let ledger = Mutex::new(Ledger::open(self.output, self.optimal, proof.transpose()?, bar.clone())?);
        let session = Session::current();
        let outcome = interrupt.deferred(|| {
            Threads::spread(threads, parallel, jobs(&files, self.board), |job, threads| {
                let printed = batch.solve(&job, &variant_for(&*job.instance)?, threads)?;
                let mut ledger = ledger.lock().expect("no run panicked");
                Session::serving(session.as_ref(), || {
                    ledger.add(job.place, printed, &|| limits.is_cancelled())
                })?;
                limits.check_not_cancelled()
            })
        });
        bar.finish_and_clear();
        let ledger = ledger.into_inner().expect("no run panicked");
        match outcome {
            Ok(()) => ledger.close(&domain.noun),
            Err(Error::Interrupted) => {
                ledger.close_interrupted(count, &domain.noun).and(Err(Error::Interrupted))
            }
            Err(error) => Err(error),
        }
    }

    fn draw_tree(
        &self,
        instance: &dyn Instance,
        variant: &Variant,
        lab: &AnyLab,
        bench: Bench,
    ) -> Result<()> {
        let heuristic = split_outside_brackets(&variant.spelling, '+').next().unwrap_or_default();
        let variant = &if variant.is_best && !variant.is_plain_ida_star() {
            lab.variant(heuristic)?
        } else {
            variant.clone()
        };
        if !variant.is_plain_ida_star() || self.proof.is_some() {
            refuse!(
                "a tree is drawn for exact IDA* without memory, such as --variant '{heuristic}', and without --proof"
            );
        }
        let Some(passes) = bench.untimed(|bench| instance.trace(variant, MOST_NODES, bench))? else {
            refuse!(
                "the trees have more than {MOST_NODES} nodes, which cannot be read; take an easier instance or a stronger heuristic"
            );
        };
        bench.limits.check_not_cancelled()?;
        let tree = SearchTree::new(instance, &variant.spelling, passes);
        console::print(if self.output == Output::Dot { tree.dot() } else { tree.svg() })
    }
}

struct Job<'a> {
    path: &'a Path,
    /// In its file, from 1.
    number: u64,
    /// Among the instances of all files, from 0.
    place: u64,
    instance: Box<dyn Instance>,
}

fn jobs(files: &[OpenFile], only: Option<u64>) -> impl Iterator<Item = Job<'_>> + Send {
    let instances = files
        .iter()
        .flat_map(|file| file.content.instances().zip(1..).map(move |numbered| (&file.path, numbered)));
    let chosen = instances.zip(1..).filter(move |&(_, number)| only.is_none_or(|only| only == number));
    chosen.map(|(instance, _)| instance).zip(0..).map(|((path, (instance, number)), place)| Job {
        path,
        number,
        place,
        instance,
    })
}

/// What is the same for every instance.
struct Batch<'a> {
    options: &'a Solve,
    domain: &'a DomainFacts,
    lab: &'a AnyLab,
    limits: &'a Limits,
    file_count: usize,
    /// Whether the files' names tell them apart without their folders.
    are_names_distinct: bool,
    bar: &'a ProgressBar,
}

impl Batch<'_> {
    fn solve(
        &self,
        &Job { path, number, place, ref instance }: &Job,
        variant: &Variant,
        threads: &Threads,
    ) -> Result<Printed> {
        let (&Self { options, lab, limits, .. }, instance) = (self, &**instance);
        let bench = Bench { limits, threads, cpu: options.search.cpu(), watcher: &() };
        let name = instance_name(&self.domain.noun, path, number, self.file_count);
        let is_watched = !self.bar.is_hidden();
        let show_bounds = |lower, upper: Option<usize>| {
            if is_watched {
                let upper = upper.map_or("?".into(), |moves| moves.to_string());
                self.bar.set_message(format!("{lower} to {upper} moves, {name}"));
            }
        };
        let wishes =
            Wishes { certificate: options.proof.as_ref().map(|_| place + 1), progress: &show_bounds };
        let (mut record, certificate) =
            instance.answer(variant, bench, wishes).map_err(|error| error.within(&name))?;
        record.ask_referee(instance, variant, lab, bench).map_err(|error| error.within(&name))?;
        let optimum =
            record.cost().filter(|_| record.status == RunStatus::Optimal && options.optimal.counts());
        let count = |optimum| {
            let guide = if variant.is_doubted { &lab.best_for(instance, bench)? } else { variant };
            instance.optimal_solutions(optimum, guide, bench)
        };
        let counted = optimum.map(count).transpose();
        let counted = counted.map_err(|error| error.within(&name))?;
        record.optimal_solutions = match &counted {
            Some(Ok(solutions)) => Some(solutions.total.clone()),
            _ => (options.optimal.counts() && record.status == RunStatus::Unsolvable).then(Default::default),
        };
        let set = if self.are_names_distinct { set_name(path) } else { text::name_of(path) };
        let solved =
            Solved { domain: &self.domain.name, name, set, number, instance, variant, limits, record };
        let mut printed = solved.print(options.output, options.show, certificate)?;
        if options.optimal.counts() {
            solved.add_count(&mut printed, counted, options.optimal.lists());
        }
        Ok(printed)
    }
}
