//! Solves the instances of some files, on all threads, and hands on the answers in input order.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::proof_file::ProofFile;
use super::{Budget, Caller, InstanceOptions, Selection, certificates};
use crate::error::refuse;
use crate::experiment::RunRow;
use crate::experiment::files::{OpenFile, set_name};
use crate::experiment::folder::rows::RunName;
use crate::in_order::InOrder;
use crate::lab::{AnyLab, Bench, Counted, Instance, Record, RunStatus, Spacing, Variant, short_hash};
use crate::search::{Limits, Parallel, Threads};
use crate::words::counted;
use crate::{Error, Result, text};

/// What messages call an instance that is in no file.
const TYPED_NAME: &str = "instance";

pub enum Texts {
    /// Files or folders.
    Paths(Vec<PathBuf>),
    /// What a file could hold.
    Typed(String),
}

pub struct SolveOptions {
    pub texts: Texts,
    pub variant: String,
    /// Only the instance with this number.
    pub board: Option<u64>,
    /// Whether to count the optimal solutions.
    pub count: bool,
    pub proof: Option<PathBuf>,
    pub instances: InstanceOptions,
    pub budget: Budget,
}

/// Instances that have been read and checked.
pub struct Batch<'a> {
    caller: Caller<'a>,
    options: SolveOptions,
    pub(crate) lab: Arc<AnyLab>,
    pub(crate) noun: String,
    variant: Variant,
    limits: Limits,
    files: Vec<OpenFile>,
    /// Whether the files' names tell them apart without their folders.
    are_names_distinct: bool,
    /// How many are to be solved.
    pub count: u64,
}

/// The answer for one instance.
pub struct Solved<'a> {
    pub(crate) name: String,
    pub(crate) instance: &'a dyn Instance,
    pub(crate) record: Record,
    /// Its optimal solutions, if they were to be counted and it has an optimum.
    pub(crate) counted: Option<Counted>,
    variant: &'a Variant,
    job: &'a Job<'a>,
    batch: &'a Batch<'a>,
}

struct Job<'a> {
    path: &'a Path,
    /// In its file, from 1.
    number: u64,
    instance: Box<dyn Instance>,
}

impl<'a> Caller<'a> {
    pub fn open_batch(self, options: SolveOptions) -> Result<Batch<'a>> {
        let lab = options.instances.lab(self.registry)?;
        let variant = lab.variant(&options.variant).map_err(|error| error.within("--variant"))?;
        if options.count && !variant.is_exact() {
            refuse!("optimal solutions are counted only under an exact variant, and `{variant}` is none");
        }
        if options.proof.is_some() {
            certificates(&lab)?.check_variant(&variant).map_err(|error| error.within("--proof"))?;
        }
        let files = match &options.texts {
            Texts::Paths(paths) => self.open(&lab, paths, &options.instances)?,
            Texts::Typed(text) => {
                let content = lab.supply.read(text.clone(), &options.instances.for_files(&lab)?);
                vec![OpenFile {
                    path: TYPED_NAME.into(),
                    content: content.map_err(|it| it.within(TYPED_NAME))?,
                }]
            }
        };
        let (all, noun) =
            (files.iter().map(|file| file.content.count()).sum(), lab.supply.info(&lab.parts).facts.noun);
        if options.board > Some(all) {
            refuse!("--board is past the end: the input has {}", counted(all, &noun));
        }
        Ok(Batch {
            are_names_distinct: HashSet::<_>::from_iter(files.iter().map(|file| set_name(&file.path))).len()
                == files.len(),
            limits: options.budget.limits(&Limits::default(), self),
            count: options.board.map_or(all, |_| 1),
            caller: self,
            options,
            lab,
            noun,
            variant,
            files,
        })
    }
}

impl Batch<'_> {
    fn jobs(&self) -> impl Iterator<Item = Job<'_>> + Send {
        let all = self.files.iter().flat_map(|file| {
            file.content.instances().zip(1..).map(|(instance, number)| Job {
                path: &file.path,
                number,
                instance,
            })
        });
        all.skip(self.options.board.map_or(0, |board| board as usize - 1)).take(self.count as usize)
    }

    fn variant_for(&self, instance: &dyn Instance) -> Result<Variant> {
        match self
            .variant
            .typed_with_best
            .as_ref()
            .filter(|_| instance.best_variants(self.limits.memory).is_some())
        {
            Some(text) => self.lab.variant_for(text, instance, self.limits.memory),
            None => Ok(self.variant.clone()),
        }
    }

    /// Lends `work` the first instance and its variant.
    pub(crate) fn with_first<T>(
        &self,
        work: impl FnOnce(&dyn Instance, &Variant, Bench) -> Result<T>,
    ) -> Result<T> {
        let instance = self.jobs().next().expect("a file has an instance").instance;
        let variant = self.variant_for(&*instance)?;
        self.options.budget.with_bench(&self.limits, self.caller, |bench| work(&*instance, &variant, bench))
    }

    /// Builds what the variant needs for each size, on all threads.
    pub fn prepare(&self) -> Result<()> {
        if !self.variant.needs_preparing() {
            return Ok(());
        }
        let mut sizes = HashSet::new();
        let mut samples = self.jobs().map(|job| job.instance).filter(|it| sizes.insert(it.shape().size));
        self.options.budget.with_bench(&self.limits, self.caller, |bench| {
            samples.try_for_each(|instance| instance.prepare(&self.variant_for(&*instance)?, bench))
        })
    }

    /// `digest` sees each answer on the thread that found it, and `take` gets what that made, in input order.
    pub fn solve<T: Send>(
        &self,
        digest: &(dyn Fn(Solved) -> Result<T> + Sync),
        take: &mut (dyn FnMut(T) -> Result<()> + Send),
    ) -> Result<()> {
        let (budget, watcher) = (&self.options.budget, self.caller.watcher);
        let create = |path| ProofFile::create(path, certificates(&self.lab)?.header());
        let proof = self.options.proof.as_deref().map(create).transpose()?;
        let (threads, parallel) = match self.variant.threads {
            Some(count) => (count, Parallel::Depth),
            None => (budget.threads(), budget.parallel),
        };
        match self.count {
            1 => watcher.start("solving", &[]),
            count => watcher.start("solved", &[count]),
        }
        let output = Mutex::new((InOrder::default(), proof, take));
        let outcome = Threads::spread(threads, parallel, self.jobs().zip(0..), |(job, place), threads| {
            let bench = Bench { limits: &self.limits, threads, cpu: budget.cpu(), watcher };
            let variant = &self.variant_for(&*job.instance)?;
            let name = instance_name(&self.noun, job.path, job.number, self.files.len());
            let (record, certificate, counted) =
                self.answer(&*job.instance, variant, place, bench).map_err(|error| error.within(&name))?;
            let digested = digest(Solved {
                name,
                instance: &*job.instance,
                record,
                counted,
                variant,
                job: &job,
                batch: self,
            })?;
            watcher.step(0, 1);
            let (waiting, proof, take) = &mut *output.lock().expect("no run panicked");
            waiting.insert(place, (digested, certificate));
            while let Some((digested, certificate)) = waiting.pop() {
                proof.as_mut().zip(certificate).map_or(Ok(()), |(proof, part)| proof.add(&part))?;
                take(digested)?;
            }
            self.limits.check_not_cancelled()
        });
        match (output.into_inner().expect("no run panicked").1, outcome) {
            (Some(proof), Ok(())) => proof.finish(),
            (Some(proof), Err(Error::Interrupted)) => {
                proof.finish_unless_it_replaces(watcher).and(Err(Error::Interrupted))
            }
            (_, outcome) => outcome,
        }
    }

    /// The checked record, the certificate, and the optimal solutions.
    fn answer(
        &self,
        instance: &dyn Instance,
        variant: &Variant,
        place: u64,
        bench: Bench,
    ) -> Result<(Record, Option<String>, Option<Counted>)> {
        let (mut record, certificate) =
            instance.answer(variant, bench, self.options.proof.as_ref().map(|_| place + 1))?;
        record.ask_referee(instance, variant, &self.lab, bench)?;
        let count = |optimum| {
            let guide = if variant.is_doubted { &self.lab.best_for(instance, bench)? } else { variant };
            instance.optimal_solutions(optimum, guide, bench)
        };
        let optimum = record.cost().filter(|_| record.status == RunStatus::Optimal && self.options.count);
        let counted = optimum.map(count).transpose()?;
        record.optimal_solutions = match &counted {
            Some(Ok(solutions)) => Some(solutions.total.clone()),
            _ => (self.options.count && record.status == RunStatus::Unsolvable).then(Default::default),
        };
        Ok((record, certificate, counted))
    }
}

impl Solved<'_> {
    /// As a sweep would store it.
    pub fn row(&self) -> RunRow {
        let (Batch { lab, limits, are_names_distinct, .. }, &Job { path, number, .. }) =
            (self.batch, self.job);
        let run = RunName {
            domain: lab.name(),
            set: &if *are_names_distinct { set_name(path) } else { text::name_of(path) },
            number,
            shape: &self.instance.shape(),
            hash: &short_hash(self.instance),
            variant: &self.variant.spelling,
            limits: limits.into(),
        };
        RunRow::of(&run, &self.record)
    }

    /// The options that every answer names, such as the goal of tiles.
    pub fn stated_options(&self) -> &[(String, String)] {
        self.instance.stated_options()
    }

    /// Optimal solutions, with spaces between their moves. Nothing if a limit stopped their count.
    pub fn list(&self, selection: Selection) -> Option<impl Iterator<Item = String>> {
        let solutions = self.counted.iter().flatten();
        let lines = solutions.flat_map(move |solutions| selection.lines(solutions, Spacing::Always));
        self.record.optimal_solutions.is_some().then_some(lines)
    }
}

/// An instance as results name it. Its file matters only among others.
pub(crate) fn instance_name(noun: &str, path: &Path, number: u64, file_count: usize) -> String {
    if file_count > 1 {
        format!("{}, {noun} {number}", text::name_of(path))
    } else {
        format!("{noun} {number}")
    }
}
