//! Reads one folder's `runs.csv`, in any format.

use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use rustc_hash::FxHashMap;

use super::names::{Names, Place};
use super::run::RunResult;
use super::{Results, SetResults, Source, VariantResults};
use crate::Result;
use crate::error::refuse;
use crate::experiment::folder::names::{COUNTERS, RUNS};
use crate::experiment::folder::rows::{CounterRow, RunRow, USUAL_RULES};
use crate::experiment::folder::sheet::{self, Row};
use crate::experiment::folder::{Alias, Design, Manifest, RETIRED_MARK, aliases, limits_of};
use crate::experiment::format_1::InstanceHashes;
use crate::lab::RunStatus;
use crate::lab::{DomainFacts, Spelling, VariantFacts};
use crate::words::quote;

impl Results {
    /// Reads `runs.csv`, less the rows that the plan now leaves out. Without a manifest, sets and
    /// variants stand in the order of the file.
    pub fn read(folder: &Path) -> Result<Self> {
        Self::read_with(folder, false)
    }

    /// With `has_retired`, the old rows of variants that were run afresh are read too.
    pub fn read_with(folder: &Path, has_retired: bool) -> Result<Self> {
        if !folder.is_dir() {
            refuse!("{} is not a folder; give the folder that a sweep wrote", folder.display());
        }
        let manifest = Manifest::read(folder)?;
        let mut results = Self::empty(folder);
        if let Some(manifest) = &manifest {
            results.follow(&manifest.design, has_retired);
            let names = &mut results.sources[0].variants;
            for Alias { in_files, in_manifest } in aliases(manifest) {
                names.find(&in_manifest).into_iter().for_each(|place| names.add(&in_files, place));
            }
        }
        results.sources[0].manifest = manifest;

        let (path, is_growing) = (folder.join(RUNS), results.sources[0].is_growing());
        if path.exists() || !is_growing {
            sheet::read(&path, &RunRow::READ, is_growing, &mut |row| results.add_row(row))?;
        }
        for set in &mut results.sets {
            set.sort_runs(&results.variants).map_err(|error| error.within(path.display()))?;
        }
        results.hash_format_1(folder);
        results.sets.iter_mut().for_each(SetResults::fill_in_instances);
        Ok(results)
    }

    /// Gives each run its value of one counter, and returns the names of all that the folders have.
    pub fn read_counter(&mut self, wanted: &str) -> Result<BTreeSet<String>> {
        let mut names = BTreeSet::new();
        self.sets
            .iter_mut()
            .flat_map(|set| &mut set.runs)
            .flatten()
            .for_each(|run| run.counter = None.into());
        for (place, source) in self.sources.iter().enumerate() {
            let path = source.folder.join(COUNTERS);
            let add = &mut |row: &Row| {
                let CounterRow { counter, value, .. } = CounterRow::read(row)?;
                if counter.eq_ignore_ascii_case(wanted)
                    && let Some((set, variant)) = source.locate(row)
                    && let Some(run) = self.sets[set].place_of(variant, row.whole("board")?)
                    && let run = &mut self.sets[set].runs[variant][run]
                    && usize::from(run.source) == place
                {
                    run.counter = Some(value).into();
                }
                names.insert(counter);
                Ok(())
            };
            if path.exists() {
                sheet::read(&path, &CounterRow::READ, source.is_growing(), add)?;
            }
        }
        Ok(names)
    }

    /// Format 1 stored no hashes, so its instances are made again where they can be.
    fn hash_format_1(&mut self, folder: &Path) {
        let Some(manifest) = &self.sources[0].manifest else { return };
        let hashes = InstanceHashes::new(folder, &manifest.design, &[]);
        for set in &mut self.sets {
            for run in set.runs.iter_mut().flatten().filter(|run| !run.has_instance_hash) {
                if let Some(hash) = hashes
                    .get(&set.name, run.board.into())
                    .and_then(|hash| u64::from_str_radix(hash, 16).ok())
                {
                    (run.instance, run.has_instance_hash) = (hash, true);
                }
            }
        }
    }

    fn empty(folder: &Path) -> Self {
        let source = Source {
            folder: folder.to_owned(),
            manifest: None,
            run_count: 0,
            limits: Vec::new(),
            sets: Names::default(),
            variants: Names::default(),
        };
        Self {
            sources: vec![source],
            domain: DomainFacts::default(),
            variants: Vec::new(),
            sets: Vec::new(),
            left_out_variants: Vec::new(),
            left_out_sets: Vec::new(),
            remarks: Vec::new(),
        }
    }

    /// Takes the domain, variants and sets of a plan.
    fn follow(&mut self, design: &Design, has_retired: bool) {
        self.domain = design.domain.clone();
        let (retired, left_out): (Vec<_>, Vec<_>) =
            design.left_out.variants.iter().partition(|name| has_retired && name.contains(RETIRED_MARK));
        for name in design.variants.iter().chain(retired) {
            self.add_variant(name, design.facts(name));
        }
        for set in &design.sets {
            self.add_set(&set.name, set.identity.clone());
        }
        let source = &mut self.sources[0];
        for name in left_out {
            source.variants.add(name, Place::LeftOut);
            self.left_out_variants.push(name.clone());
        }
        let planned = HashSet::<_>::from_iter(design.sets.iter().map(|set| &set.name));
        for set in design.left_out.sets.iter().filter(|set| !planned.contains(&set.name)) {
            source.sets.add(&set.name, Place::LeftOut);
            self.left_out_sets.push(set.name.clone());
        }
    }

    fn add_variant(&mut self, name: &str, facts: VariantFacts) {
        self.sources[0].variants.add(name, Place::At(self.variants.len()));
        self.variants.push(VariantResults {
            name: name.into(),
            spelling: Spelling::of(name),
            label: None,
            is_exact: facts.exact,
            origin: (0, name.into()),
            facts,
        });
    }

    fn add_set(&mut self, name: &str, identity: String) {
        self.sources[0].sets.add(name, Place::At(self.sets.len()));
        self.sets.push(SetResults { name: name.into(), identity, ..SetResults::default() });
    }

    /// Learns from a row what a manifest would have said.
    fn learn_from(&mut self, row: &Row, run: &RunResult) {
        let domain = row.text("domain").to_lowercase();
        if !domain.is_empty() && domain != self.domain.name {
            self.domain.name = domain;
            self.domain.noun = "instance".into();
            self.domain.size_unit = "size".into();
            self.domain.best.clear();
        }
        let (set, variant) = (row.text("set"), row.text("variant"));
        if self.sources[0].sets.find(set).is_none() {
            // A name does not say which seed made a set, so it means nothing outside this folder.
            self.add_set(set, format!("{set} in {}", self.sources[0].folder.display()));
            // Rows that no sweep wrote are taken as their author gave them.
            let rules = Some(row.text("rules")).filter(|rules| !rules.is_empty()).unwrap_or(USUAL_RULES);
            self.sets.last_mut().expect("one was added").rules.insert(rules.into());
        }
        if self.sources[0].variants.find(variant).is_none() {
            let name = variant.to_lowercase();
            self.add_variant(&name, VariantFacts::of_format_1(&name, 1));
        }
        let has_count = run.nodes.get().is_some();
        if (run.status == RunStatus::Solved || run.is_finished() && !has_count)
            && let Some((_, variant)) = self.sources[0].locate(row)
        {
            self.variants[variant].is_exact = false;
        }
    }

    fn add_row(&mut self, row: &Row) -> Result<()> {
        let fields = RunRow::read(row)?;
        let mut run = RunResult::of(&fields, row)?;
        if self.sources[0].manifest.is_none() {
            self.learn_from(row, &run);
        }
        let source = &mut self.sources[0];
        let set = source.sets.find(row.text("set")).ok_or_else(|| row.bad("set", "a set of this sweep"))?;
        let variant = source.variants.find(row.text("variant"));
        let variant = variant.ok_or_else(|| row.bad("variant", "a variant of this sweep"))?;
        let (Place::At(set), Place::At(variant)) = (set, variant) else { return Ok(()) };
        let mut limits = fields.limits();
        if let Some(Manifest { design, .. }) = &source.manifest {
            let (planned, board) = (&design.sets[set], u64::from(run.board));
            if !(1..=planned.boards).contains(&board) {
                let is_left_out =
                    design.left_out.sets.iter().any(|set| set.name == planned.name && board <= set.boards);
                return if is_left_out && board > 0 {
                    Ok(())
                } else {
                    Err(row.bad("board", "a board of its set"))
                };
            }
            if design.variants.get(variant).is_some_and(|name| !planned.runs(name)) {
                return Ok(());
            }
            // A higher limit that a run has not met is as good as its own.
            limits = Some(limits_of(&fields, design).widened(planned.limits(design.limits()), run.status));
        }
        limits.into_iter().for_each(|limits| source.note_limits(&mut run, limits));
        let set = &mut self.sets[set];
        set.size = set.size.max(size_of(&fields));
        // Two are enough to show that they are mixed.
        if !fields.rules.is_empty() && set.rules.len() < 2 && !set.rules.contains(&fields.rules) {
            set.rules.insert(fields.rules.clone());
        }
        let sides =
            [fields.rows, fields.cols].map(|side| side.map(|side| side as u64).or_else(|| size_of(&fields)));
        set.include_sides(sides.into_iter().flatten());
        set.colors = set.colors.max(fields.colors.map(|colors| colors as u64));
        set.runs.resize_with(self.variants.len(), Vec::new);
        let runs = &mut set.runs[variant];
        if runs.is_empty() {
            // A plan may have very many sets of one board, and `push` would reserve four.
            runs.reserve_exact(1);
        }
        runs.push(run);
        source.run_count += u64::from(self.variants[variant].spelling.retired.is_none());
        Ok(())
    }
}

/// The size `4x5` is 20, and `3+4` is 7. A domain may also have sizes that are no numbers.
fn size_of(RunRow { size, rows, cols, .. }: &RunRow) -> Option<u64> {
    if size.is_empty() {
        return ((*rows)? as u64).checked_mul((*cols)? as u64);
    }
    let product = |term: &str| {
        term.split(['x', 'X']).try_fold(1u64, |product, side| product.checked_mul(side.trim().parse().ok()?))
    };
    size.split('+').try_fold(0u64, |sum, term| sum.checked_add(product(term)?))
}

impl SetResults {
    fn sort_runs(&mut self, variants: &[VariantResults]) -> Result<()> {
        self.runs.resize_with(variants.len(), Vec::new);
        for (runs, variant) in self.runs.iter_mut().zip(variants) {
            runs.sort_unstable_by_key(|run| run.board);
            runs.shrink_to_fit();
            if let Some(pair) = runs.windows(2).find(|pair| pair[0].board == pair[1].board) {
                let (board, set) = (pair[0].board, quote(&self.name));
                refuse!("board {board} of set {set} has two rows for `{}`", variant.name);
            }
        }
        Ok(())
    }

    /// Gives an instance to each run whose row had none: that of another row of its board, or
    /// else a stand-in made of the set's identity and the board's number.
    pub(super) fn fill_in_instances(&mut self) {
        if self.runs.iter().flatten().all(|run| run.has_instance_hash) {
            return;
        }
        let hashed = self.runs.iter().flatten().filter(|run| run.has_instance_hash);
        let hashes: FxHashMap<u32, u64> = hashed.map(|run| (run.board, run.instance)).collect();
        for run in self.runs.iter_mut().flatten().filter(|run| !run.has_instance_hash) {
            run.instance = hashes.get(&run.board).copied().unwrap_or_else(|| {
                let mut hasher = DefaultHasher::new();
                (&self.identity, run.board).hash(&mut hasher);
                hasher.finish()
            });
        }
    }
}
