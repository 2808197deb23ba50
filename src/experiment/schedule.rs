//! Hands a sweep's runs to threads, and writes their rows.

use std::sync::{Arc, OnceLock};

use super::folder::rows::{CounterRow, IterationRow, Lines, RunName, RunRow};
use super::folder::{Journals, Order, Part};
use super::outside::{Program, discredited, run_variant};
use super::pauses::Pauses;
use super::sets::InstanceSet;
use super::settings::Settings;
use crate::lab::{
    Bench, DomainFacts, Instance, Record, RunStatus, Shape, Timings, Variant, Watcher, short_hash,
};
use crate::search::{Limits, Parallel, Threads};
use crate::sorting::Arrange;
use crate::{Error, Result};

/// An instance, which the jobs of its variants share.
struct Subject {
    set: usize,
    number: u64,
    /// Among the instances of all sets.
    place: u64,
    instance: Box<dyn Instance>,
    /// Made by the first job that needs them, so that handing out jobs stays quick.
    shape_and_hash: OnceLock<(Shape, String)>,
}

/// One run, or all the runs of an instance that are timed by turns.
struct Job<'a> {
    subject: Arc<Subject>,
    /// Each with its place in the plan.
    variants: Vec<(usize, &'a Variant)>,
}

pub(super) struct Schedule<'a> {
    pub domain: &'a DomainFacts,
    pub sets: &'a [InstanceSet],
    pub variants: &'a [Variant],
    pub programs: &'a [Program],
    pub order: &'a Order,
    /// Whether the run at a place is this process's to do.
    pub is_due: &'a (dyn Fn(u64) -> bool + Sync),
    pub repeat: usize,
    pub limits: &'a Limits,
    pub settings: &'a Settings,
    pub journals: &'a Journals<'a>,
    pub watcher: &'a dyn Watcher,
    pub pauses: &'a Pauses,
}

impl<'a> Schedule<'a> {
    pub fn run(&self) -> Result<()> {
        let (&Settings { threads, parallel, .. }, alone) = (self.settings, Threads::new(1));
        Threads::spread(
            threads,
            parallel,
            self.jobs(|variant| variant.threads.is_none()),
            |job, threads| {
                // Splitting a search with memory would change its counts, which only `depth` may do.
                let may_split =
                    |variant: &Variant| parallel == Parallel::Depth || variant.repeats_on_any_threads();
                self.run_job(&job?, &|variant| if may_split(variant) { threads } else { &alone })
            },
        )?;

        // A variant that names its threads has the machine to itself.
        for job in self.jobs(|variant| variant.threads.is_some()) {
            let job = job?;
            let teams = Vec::from_iter(
                job.variants.iter().filter_map(|(_, variant)| variant.threads).map(Threads::new),
            );
            teams.iter().filter(|team| team.count() > 1).try_for_each(|team| team.pool().map(drop))?;
            let team_of = |variant: &Variant| teams.iter().find(|team| Some(team.count()) == variant.threads);
            self.run_job(&job, &|variant| team_of(variant).unwrap_or(&alone))?;
        }
        Ok(())
    }

    /// The due runs of the `wanted` variants, in plan order.
    fn jobs(&self, wanted: fn(&Variant) -> bool) -> impl Iterator<Item = Result<Job<'a>>> + Send {
        let Self { sets, variants, order, is_due, repeat, .. } = *self;
        let sets = if variants.iter().any(wanted) { sets } else { &[] };
        let mut instances_before = 0;
        sets.iter().enumerate().flat_map(move |(set, instances)| {
            let first = instances_before;
            instances_before += instances.count;
            let due_variants = move |number: u64| {
                let is_due = move |&(index, variant): &(usize, &Variant)| {
                    wanted(variant) && is_due(order.place(first + number - 1, index))
                };
                variants.iter().enumerate().filter(is_due)
            };
            instances.instances(move |number| due_variants(number).next().is_some()).flat_map(
                move |numbered| {
                    let (number, instance) = match numbered {
                        Ok(numbered) => numbered,
                        Err(error) => return vec![Err(error)],
                    };
                    let subject = Arc::new(Subject {
                        set,
                        number,
                        place: first + number - 1,
                        instance,
                        shape_and_hash: OnceLock::new(),
                    });
                    let due = Vec::from_iter(due_variants(number));
                    let together = if repeat > 1 { due.len() } else { 1 };
                    due.chunks(together)
                        .map(|variants| Ok(Job { subject: subject.clone(), variants: variants.to_vec() }))
                        .collect()
                },
            )
        })
    }

    fn run_job<'t>(
        &self,
        Job { subject, variants }: &Job,
        threads_of: &dyn Fn(&Variant) -> &'t Threads,
    ) -> Result<()> {
        let (instance, set) = (&*subject.instance, &self.sets[subject.set].name);
        let at_instance =
            |error: Error| error.within(format!("set {set}, {} {}", self.domain.noun, subject.number));
        let limits = &self.sets[subject.set].own.limits(self.limits);
        let bench = |variant| Bench {
            limits,
            threads: threads_of(variant),
            cpu: self.settings.cpu,
            watcher: self.watcher,
        };

        let mut rounds: Vec<Vec<Record>> = vec![Vec::new(); variants.len()];
        for _ in 0..self.repeat {
            for (&(_, variant), records) in variants.iter().zip(&mut rounds) {
                // A run that a limit stopped has no time worth measuring again.
                if records.first().is_none_or(|first| first.status.is_finished()) {
                    let record = self.run_unpaused(variant, instance, bench(variant));
                    records.push(unless_interrupted(record.map_err(at_instance)?)?);
                }
            }
        }
        let (shape, hash) = subject.shape_and_hash.get_or_init(|| (instance.shape(), short_hash(instance)));
        self.limits.check_not_cancelled()?;
        for (&(index, variant), records) in variants.iter().zip(rounds) {
            let mut record = typical(records);
            match record.check_against_file(instance, variant) {
                Err(fault) if variant.is_program() => {
                    record = record.concluded(None, discredited(&fault));
                }
                checked => checked.map_err(at_instance)?,
            }
            let (domain, number, limits) = (&self.domain.name, subject.number, limits.into());
            if let Some(note) = &record.note {
                self.watcher
                    .note(&format!("set {set}, {} {number}, {}: {note}", self.domain.noun, variant.spelling));
            }
            record.postpone_claim(variant);
            let run = RunName { domain, set, number, shape, hash, variant: &variant.spelling, limits };
            self.write(self.order.place(subject.place, index), &run, &record)?;
            self.watcher.step(subject.set, 1);
        }
        Ok(())
    }

    /// Runs again what a pause of the process has spoilt. Where pauses keep coming, the last try stands.
    fn run_unpaused(&self, variant: &Variant, instance: &dyn Instance, bench: Bench) -> Result<Record> {
        const MOST_TRIES: usize = 4;
        /// A pause that is a smaller share of a run than this is within the noise of its time.
        const HARMLESS_SHARE: f64 = 0.02;
        for _ in 1..MOST_TRIES {
            let before = self.pauses.total();
            let record = run_variant(variant, self.programs, instance, bench)?;
            let paused = (self.pauses.total() - before).as_secs_f64();
            if paused <= HARMLESS_SHARE * record.seconds || bench.limits.is_cancelled() {
                return Ok(record);
            }
        }
        run_variant(variant, self.programs, instance, bench)
    }

    fn write(&self, place: u64, run: &RunName, record: &Record) -> Result<()> {
        let counters = record.counters.iter().map(|&(name, value)| CounterRow::of(run, name, value));
        let iterations = record.iterations.iter().map(|iteration| IterationRow::of(run, iteration));
        let counters = match record.counters.is_empty() {
            true => Vec::new(),
            false => Lines::of(|lines| counters.for_each(|row| row.write(lines))),
        };
        let iterations = Lines::of(|lines| iterations.for_each(|row| row.write(lines)));
        let row = Lines::of(|lines| RunRow::of(run, record).write(lines));
        self.journals.at(place).append(&[
            (Part::Extras, &counters),
            (Part::Details, &iterations),
            (Part::Rows, &row),
        ])
    }
}

fn unless_interrupted(record: Record) -> Result<Record> {
    if record.status == RunStatus::Interrupted { Err(Error::Interrupted) } else { Ok(record) }
}

/// One record for a run's rounds: their median time, with the counts of the finished round nearest to it.
fn typical(mut rounds: Vec<Record>) -> Record {
    // Another program that fails once has failed.
    let fault =
        rounds.iter().position(|round| matches!(round.status, RunStatus::Failed | RunStatus::Invalid));
    if rounds.len() == 1 || fault.is_some() {
        return rounds.swap_remove(fault.unwrap_or(0));
    }
    rounds.arrange_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let (repeats, least, most) = (rounds.len(), rounds[0].seconds, rounds[rounds.len() - 1].seconds);
    let median = (rounds[(repeats - 1) / 2].seconds + rounds[repeats / 2].seconds) / 2.0;
    let finished = rounds.into_iter().filter(|round| round.status.is_finished());
    let nearest = finished.min_by(|a, b| (a.seconds - median).abs().total_cmp(&(b.seconds - median).abs()));
    let nearest = nearest.expect("only a run whose first round finished is repeated");
    Record { seconds: median, timings: Some(Timings { repeats, least, most }), ..nearest }
}
