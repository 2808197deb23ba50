//! A sweep's folder on disk: whose it is, and which of its results stand.

use std::path::{Path, PathBuf};

use super::design::Design;
use super::files::{OUTPUTS, PLAN, SHARDS};
use super::format_1::InstanceHashes;
use super::journal::{Journal, Revise, Stored};
use super::lock::Lock;
use super::manifest::Manifest;
use super::rows::RunRow;
use super::sets::InstanceSet;
use super::shard::Shard;
use super::sheet::Row;
use super::{frogs, runs_journal};
use crate::error::{AtPath, refuse};
use crate::{Result, disk, text};

/// The places, in ascending order, of the runs and of the frog puzzles that have their results.
pub(super) struct Done {
    pub runs: Vec<u64>,
    pub frogs: Vec<u64>,
}

impl Done {
    pub fn include(&mut self, other: Self) {
        for (places, others) in [(&mut self.runs, other.runs), (&mut self.frogs, other.frogs)] {
            places.extend(others);
            places.sort_unstable();
            places.dedup();
        }
    }
}

/// A folder with rows, and the design under which they were made.
struct Source {
    path: PathBuf,
    made_under: Design,
}

/// A locked folder: a whole sweep's, or a shard's inside one.
pub(super) struct Folder {
    pub path: PathBuf,
    pub manifest: Manifest,
    /// The design of the manifest on disk, whose limits may be lower.
    made_under: Design,
    locks: Vec<Lock>,
}

impl Folder {
    /// Creates or reopens the sweep's folder, or a shard's own inside it, and repairs its rows.
    /// What a shard has done includes what was merged before. The plan is written last, because
    /// the upgrade of old rows reads the one that was there.
    pub fn open(
        root: &Path,
        design: &Design,
        sets: &[InstanceSet],
        plan: &str,
        shard: Option<Shard>,
    ) -> Result<(Self, Done)> {
        let work_lock = if shard.is_some() { Lock::shared(root) } else { Lock::exclusive(root) }?;
        let _setup_lock = Lock::for_setup(root)?;
        let old = Manifest::read(root)?;
        let design = old.as_ref().map_or_else(|| design.clone(), |old| design.clone().inherit(&old.design));
        let mut whole = Self::adopt(root, old, design.clone(), work_lock)?;
        let hashes = InstanceHashes::new(root, &design, sets);
        let Some(shard) = shard else {
            let done = whole.consolidate(&hashes)?;
            return text::replace(&root.join(PLAN), plan.as_bytes()).map(|()| (whole, done));
        };

        let path = root.join(SHARDS).join(format!("{}-of-{}", shard.index, shard.count));
        let own_lock = Lock::exclusive(&path)?;
        let mut own = Self::adopt(&path, Manifest::read(&path)?, design.clone(), own_lock)?;
        // Other shards may be at work, so the folder above takes in none of them now.
        let merged = match whole.made_under == design {
            true => whole.standing(&[whole.source()])?.done(),
            false => whole.rewrite(vec![whole.source()], &upgrade(&hashes))?,
        };
        own.locks.append(&mut whole.locks);
        let mut done = own.consolidate(&hashes)?;
        text::replace(&root.join(PLAN), plan.as_bytes())?;
        done.include(merged);
        Ok((own, done))
    }

    /// Opens a sweep's folder as it is.
    pub fn reopen(root: &Path) -> Result<Self> {
        let lock = Lock::exclusive(root)?;
        let Some(manifest) = Manifest::read(root)? else { refuse!("{} has no manifest", root.display()) };
        let design = manifest.design.clone();
        Self::adopt(root, Some(manifest), design, lock)
    }

    /// Takes a folder for `design`, if the rows that it may have can be rows of that design.
    fn adopt(path: &Path, old: Option<Manifest>, design: Design, lock: Lock) -> Result<Self> {
        let mut this = Self {
            path: path.to_owned(),
            manifest: Manifest::new(design.clone()),
            made_under: design,
            locks: vec![lock],
        };
        let Some(old) = old else {
            if let Some(name) = OUTPUTS.iter().find(|name| path.join(name).exists()) {
                refuse!(
                    "{} has a `{name}` but no manifest, so it is no sweep's folder; choose another --out",
                    path.display()
                );
            }
            return this.write_manifest().map(|()| this);
        };
        old.design.conflicts_with(&this.manifest.design).check(path)?;
        this.manifest.redo = old.redo;
        (this.manifest.sittings, this.made_under) = (old.sittings, old.design);
        [path.to_owned(), path.join("plots"), path.join("paper")]
            .iter()
            .for_each(|folder| disk::remove_abandoned_drafts(folder));
        Ok(this)
    }

    /// Fails if the folder at this path is no longer the one that was opened.
    pub fn check(&self) -> Result<()> {
        self.locks.iter().try_for_each(Lock::check)
    }

    pub fn write_manifest(&self) -> Result<()> {
        self.check()?;
        self.manifest.write(&self.path)
    }

    fn source(&self) -> Source {
        Source { path: self.path.clone(), made_under: self.made_under.clone() }
    }

    /// This folder and then its shards, whose sittings it takes in. A foreign shard is an error.
    fn sources(&mut self) -> Result<Vec<Source>> {
        let (mut sources, mut foreign) = (vec![self.source()], Vec::new());
        for (shard, path) in shards_in(&self.path)? {
            let mut complain = |cause: &str| {
                foreign.push(format!("shard {shard} in {} is foreign: {cause}", path.display()))
            };
            let Some(Manifest { design, sittings, .. }) = Manifest::read(&path)? else {
                if path.join(runs_journal::LAYOUT.rows.name).exists() {
                    complain("it has no manifest");
                }
                continue;
            };
            let conflicts = design.conflicts_with(&self.manifest.design).causes;
            if !conflicts.is_empty() {
                complain(&conflicts.join("; "));
            }
            let unknown = Vec::from_iter(
                sittings.into_iter().filter(|sitting| !self.manifest.sittings.contains(sitting)),
            );
            self.manifest.sittings.extend(unknown);
            sources.push(Source { path, made_under: design });
        }
        if foreign.is_empty() { Ok(sources) } else { refuse!("{}", foreign.join("\n")) }
    }

    /// Repairs and sorts the rows, takes in those of any shards, and brings them to the current format.
    pub fn consolidate(&mut self, hashes: &InstanceHashes) -> Result<Done> {
        let sources = self.sources()?;
        self.rewrite(sources, &upgrade(hashes))
    }

    /// Changes rows of this folder, which is consolidated. A crash leaves either all changed or none.
    pub fn revise(&mut self, revise: &Revise) -> Result<()> {
        self.rewrite(vec![self.source()], revise).map(drop)
    }

    /// The rows go before the manifest. Until it is written, the old one still tells which rows more
    /// memory supersedes. A row that met a node or time limit shows that itself.
    fn rewrite(&mut self, sources: Vec<Source>, revise: &Revise) -> Result<Done> {
        let (standing, design) = (self.standing(&sources)?, &self.manifest.design);
        let folders = Vec::from_iter(sources.into_iter().map(|source| source.path));
        self.check()?;
        runs_journal::journal(design).rewrite(&folders, &standing.runs, revise)?;
        frogs::journal(design).rewrite(&folders, &standing.frogs, &|_, _| ())?;

        let (done, order) = (standing.done(), design.order());
        let planned_runs = done.runs.iter().filter(|&&place| order.is_planned(place)).count() as u64;
        self.made_under = design.clone();
        self.manifest.finished = planned_runs == design.runs() && done.frogs.len() == design.frogs.len();
        self.write_manifest().map(|()| done)
    }

    /// The results of the sources that stand under this folder's design.
    fn standing(&self, sources: &[Source]) -> Result<Standing> {
        let design = &self.manifest.design;
        let mut runs =
            gather(&runs_journal::journal(design), sources, |old| runs_journal::is_superseded(old, design))?;
        let mut frogs = gather(&frogs::journal(design), sources, |old| frogs::is_superseded(old, design))?;
        let order = design.order();
        if runs.iter().any(|run| run.is_superseded && !order.is_planned(run.place)) {
            refuse!(
                "{}: more memory could change rows that this plan leaves out; put their variants and sets back, or choose another --out",
                self.path.display()
            );
        }
        runs.retain(|run| !run.is_superseded);
        frogs.retain(|frog| !frog.is_superseded);
        Ok(Standing { runs, frogs })
    }
}

/// The folders of a sweep's shards, in order.
pub(super) fn shards_in(root: &Path) -> Result<Vec<(Shard, PathBuf)>> {
    let (parent, mut shards) = (root.join(SHARDS), Vec::new());
    if !parent.exists() {
        return Ok(shards);
    }
    for entry in parent.read_dir().at(&parent)? {
        let entry = entry.at(&parent)?;
        let shard = entry.file_name().to_string_lossy().replace("-of-", "/").parse::<Shard>();
        shards.extend(shard.map(|shard| (shard, entry.path())));
    }
    shards.sort();
    Ok(shards)
}

fn upgrade<'a>(hashes: &'a InstanceHashes) -> impl Fn(&Stored, &mut Vec<u8>) + 'a {
    |result, row| {
        if result.has_other_columns {
            RunRow::revise(row, |run| hashes.upgrade(run));
        }
    }
}

struct Standing {
    runs: Vec<Stored>,
    frogs: Vec<Stored>,
}

impl Standing {
    fn done(&self) -> Done {
        let places = |results: &[Stored]| results.iter().map(|result| result.place).collect();
        Done { runs: places(&self.runs), frogs: places(&self.frogs) }
    }
}

/// One result for each place, in plan order: the first source's, unless that one is superseded.
fn gather<'a, Judge: Fn(u64, &Row) -> bool>(
    journal: &Journal,
    sources: &'a [Source],
    judge_of: impl Fn(&'a Design) -> Judge,
) -> Result<Vec<Stored>> {
    let mut results = Vec::new();
    for (source, folder) in sources.iter().zip(0..) {
        let mut found = journal.scan(&source.path, &judge_of(&source.made_under))?;
        found.iter_mut().for_each(|result| result.folder = folder);
        // Taking the first vector whole spares a copy of what may be millions of results.
        if results.is_empty() { results = found } else { results.append(&mut found) }
    }
    results.sort_unstable_by_key(|result| (result.place, result.is_superseded, result.folder));
    results.dedup_by_key(|result| result.place);
    Ok(results)
}
