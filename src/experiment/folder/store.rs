//! An open folder. Its files of rows and its manifest change only here, and all at once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::commit;
use super::design::Design;
use super::editions::{Comparison, Likeness, variant_of};
use super::keeper;
use super::lock::Lock;
use super::manifest::{Manifest, Sitting};
use super::migration::HashOf;
use super::names::{MANIFEST, PLAN, RUNS};
use super::order::{Order, Places};
use super::report_files::ReportFiles;
use super::rows::RunRow;
use super::sheet;
use super::sources::{Gathered, Revise, Source};
use super::standing::Standing;
use super::writer::Writer;
use crate::disk::Draft;
use crate::lab::Watcher;
use crate::{Error, Result};

/// A locked folder: a whole sweep's, or a shard's inside one.
pub(crate) struct Folder {
    pub path: PathBuf,
    /// As it is on disk.
    pub manifest: Manifest,
    pub runs: Standing,
    pub frogs: Standing,
    pub(super) locks: Vec<Lock>,
}

/// What a folder's files are made from.
#[derive(Clone, Copy)]
pub(super) struct Rewriting<'a> {
    pub sources: &'a [Source<'a>],
    pub hash_of: &'a HashOf<'a>,
    pub revise: &'a Revise<'a>,
    /// As TOML, if it is to be written too.
    pub plan: Option<&'a str>,
    /// Whether the report's files no longer hold, even if the rows stay as many.
    pub outdates_report: bool,
}

impl<'a> Rewriting<'a> {
    pub fn of(sources: &'a [Source<'a>]) -> Self {
        Self { sources, hash_of: &|_, _| None, revise: &|_, _| (), plan: None, outdates_report: true }
    }
}

impl Folder {
    /// Makes `path` hold the best rows of the sources, in the order of `manifest`.
    pub(super) fn write(path: &Path, manifest: Manifest, locks: Vec<Lock>, from: Rewriting) -> Result<Self> {
        let (runs, frogs) = Default::default();
        let mut folder = Self { path: path.into(), manifest: manifest.clone(), runs, frogs, locks };
        folder.rewrite(manifest, from).map(|()| folder)
    }

    fn rewrite(&mut self, mut manifest: Manifest, from: Rewriting) -> Result<()> {
        let design = &manifest.design;
        let (gathered, order) = (Gathered::from(from.sources, design)?, Order::of(design));
        let runs = Standing::of(&gathered.runs);
        let frogs = Standing::of(&gathered.frogs);
        self.check()?;
        let mut drafts = gathered.draft(from.sources, design, &self.path, from.hash_of, from.revise)?;
        manifest.finished = order.planned().all(|place| runs.has(place))
            && (0..design.frogs.len() as u64).all(|place| frogs.has(place));
        drafts.extend(from.plan.map(|plan| Draft::of(&self.path.join(PLAN), plan.as_bytes())).transpose()?);
        drafts.push(Draft::of(&self.path.join(MANIFEST), manifest.to_toml()?.as_bytes())?);
        if from.outdates_report || gathered.runs.iter().chain(&gathered.frogs).any(|result| result.folder > 0)
        {
            ReportFiles::withdraw(&self.path)?;
        }
        commit::commit(&self.path, drafts)?;
        (self.manifest, self.runs, self.frogs) = (manifest, runs, frogs);
        Ok(())
    }

    /// Writes its own rows again, with their replacements, for a design that may have other names for them.
    fn rewrite_own(&mut self, design: Design, revise: &Revise) -> Result<()> {
        let old = self.manifest.clone();
        let sources = &Source::both(&self.path, &old, None);
        self.rewrite(Manifest { design, ..old.clone() }, Rewriting { revise, ..Rewriting::of(sources) })
    }

    /// Fails if the folder at this path is no longer the one that was opened.
    fn check(&self) -> Result<()> {
        self.locks.iter().try_for_each(Lock::check)
    }

    fn write_manifest(&self) -> Result<()> {
        self.check().and_then(|()| self.manifest.write(&self.path))
    }

    /// Records this process in the manifest, lets `work` add rows, and sorts them in. If anyone disturbs
    /// the folder meanwhile, it sets `cancel`.
    pub fn sit(
        &mut self,
        sitting: Sitting,
        cancel: &AtomicBool,
        work: &dyn Fn(&Writer) -> Result<()>,
    ) -> Result<()> {
        let started = Instant::now();
        ReportFiles::withdraw(&self.path)?;
        self.manifest.sittings.push(sitting);
        self.write_manifest()?;
        let frogs = (!self.manifest.design.frogs.is_empty()).then_some(&self.frogs);
        let writer = Writer::open(&self.path, &self.runs, frogs)?;
        let inspect = || self.check().and_then(|()| writer.check());
        let outcome = keeper::guard(&inspect, &|| writer.sync(), cancel, || work(&writer))?;
        let has_replacements = writer.has_replacements();
        if let Some(sitting) = self.manifest.sittings.last_mut() {
            sitting.seconds = Some(started.elapsed().as_millis() as f64 / 1000.0);
        }
        // A stop should be quick, so it sorts the rows only to take in replacements.
        match outcome.is_ok() || has_replacements && matches!(outcome, Err(Error::Interrupted)) {
            true => self.rewrite_own(self.manifest.design.clone(), &|_, _| ()).and(outcome),
            false => outcome.and(self.write_manifest()),
        }
    }

    /// Shows `visit` each run with its place, in order.
    pub fn visit_runs(&self, visit: &mut dyn FnMut(u64, RunRow)) -> Result<()> {
        let places = Places::of(&self.manifest.design);
        sheet::read(&self.path.join(RUNS), &RunRow::READ, false, &mut |row| {
            places.run(row).map_or(Ok(()), |place| RunRow::read(row).map(|run| visit(place, run)))
        })
    }

    /// Changes the rows at some places.
    pub fn revise<V>(&mut self, values: &BTreeMap<u64, V>, write: fn(&V, &mut RunRow)) -> Result<()> {
        self.rewrite_own(self.manifest.design.clone(), &|place, row| {
            if let Some(value) = values.get(&place) {
                RunRow::revise(row, |run| write(value, run));
            }
        })
    }

    /// Compares old rows with those that were run afresh. They stay apart if any differs, and go if all have
    /// been replaced. Those named in `vouched_for` need not have been, and stand in for what is missing.
    pub fn decide_on_old_rows(&mut self, vouched_for: &[String], watcher: &dyn Watcher) -> Result<()> {
        let mut design = self.manifest.design.clone();
        let (mut comparison, order) = (Comparison::new(&design), Order::of(&design));
        if comparison.likeness.is_empty() {
            return Ok(());
        }
        self.visit_runs(&mut |place, run| comparison.add(order.instance(place), run))?;
        comparison.end_instance();
        for (name, likeness) in comparison.likeness {
            let variant = variant_of(&name);
            if likeness == Likeness::Differs {
                design.undecided.remove(&name);
                watcher.note(&format!(
                    "The old rows of {variant} differ, and stay as {name}; `idalab report --variants` compares the two."
                ));
            } else if likeness == Likeness::Same || vouched_for.contains(&name) {
                design.rejoin(&name);
            }
        }
        if design == self.manifest.design { Ok(()) } else { self.rewrite_own(design, &|_, _| ()) }
    }
}

/// Ends the `--redo` of a folder whose sweep has finished. Asking for the same variant then begins another.
pub(crate) fn conclude_redo(root: &Path) -> Result<()> {
    let is_due = |manifest: &Manifest| manifest.finished && !manifest.redo.begun.is_empty();
    let due = || Manifest::read(root).map(|read| read.filter(is_due));
    if due()?.is_none() {
        return Ok(());
    }
    let _work_lock = Lock::exclusive(root)?;
    due()?.map_or(Ok(()), |manifest| Manifest { redo: Default::default(), ..manifest }.write(root))
}
