//! Gathers rows from several places, and keeps the best for each run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::design::{Design, most_boards};
use super::journal::{Journal, Stored};
use super::layouts::{FROG_FILES, RUN_FILES, frog_limits_of, frog_puzzle_of, frog_row};
use super::manifest::Manifest;
use super::merit::{Demands, Merit};
use super::migration::{self, Alias, HashOf};
use super::names::{REPLACEMENTS, RUNS, SHARDS};
use super::order::{Order, Places};
use super::rows::RunRow;
use super::shard::Shard;
use super::sheet::{self, Row};
use crate::disk::Draft;
use crate::error::AtPath;
use crate::sorting::Arrange;
use crate::words::quote;
use crate::{Error, Result};

/// A folder with rows, and the manifest that says what they are.
pub(super) struct Source<'a> {
    path: PathBuf,
    manifest: &'a Manifest,
    /// If only one shard's share of it is wanted.
    share: Option<Shard>,
}

/// What a source's variant is in the design that its rows are gathered for.
#[derive(Clone, Copy)]
struct Counterpart {
    variant: usize,
    edition: u32,
    fills_memory: bool,
}

impl<'a> Source<'a> {
    /// A folder's rows, and their replacements.
    pub fn both(path: &Path, manifest: &'a Manifest, share: Option<Shard>) -> [Self; 2] {
        [path.into(), path.join(REPLACEMENTS)].map(|path| Self { path, manifest, share })
    }

    fn places(&self) -> Places<'a> {
        let mut places = Places::of(&self.manifest.design);
        for Alias { in_files, in_manifest } in migration::aliases(self.manifest) {
            if let Some(&variant) = places.variants.get(&in_manifest) {
                places.variants.entry(in_files).or_insert(variant);
            }
        }
        places
    }

    /// By its variants. `design` has each of them, unless the source is [foreign](foreign_cause).
    fn counterparts(&self, design: &Design, wanted: &Places) -> Vec<Option<Counterpart>> {
        let own = &self.manifest.design;
        let counterpart = |name: &String| {
            let ours = design.name_for(name, own)?;
            let (edition, fills_memory) =
                (own.editions_of(name).pop_last()?, design.facts(ours).fills_memory);
            Some(Counterpart { variant: wanted.variants[ours], edition, fills_memory })
        };
        own.all_variants().map(counterpart).collect()
    }

    fn runs(&self, design: &Design, wanted: &Places) -> Result<Vec<Stored<Found>>> {
        let (places, counterparts) = (self.places(), self.counterparts(design, wanted));
        let (names, order) = (Vec::from_iter(design.all_variants()), &wanted.order);
        let limits_of = |run: &RunRow| migration::limits_of(run, &self.manifest.design);
        let judge = |own_place: u64, row: &Row| {
            let Counterpart { variant, edition, fills_memory } =
                counterparts[places.order.variant(own_place)]?;
            let place = order.place(wanted.instance(row)?, variant);
            let demands = Demands { limits: order.limits(place), repeats: design.repeats(), fills_memory };
            Some(Found {
                place,
                merit: Merit::of_run(row, edition, demands, &limits_of),
                is_written_anew: row.text("variant") != names[variant] || self.manifest.is_of_older_format(),
            })
        };
        let mut runs =
            Journal { layout: &RUN_FILES, place_of: &|row| places.run(row) }.scan(&self.path, &judge)?;
        if let Some(shard) = self.share {
            runs.retain(|run| order.is_in_share(run.found.place, shard));
        }
        Ok(runs)
    }

    fn frogs(&self, design: &Design) -> Result<Vec<Stored<Found>>> {
        let places = HashMap::<&str, u64>::from_iter(design.frogs.iter().map(|frog| &*frog.puzzle).zip(0..));
        let (stated, now) = (self.manifest.design.limits(), design.limits());
        let judge = |place, row: &Row| {
            let merit = Merit::of_frog_puzzle(row, frog_limits_of(row).unwrap_or(stated), now);
            Some(Found { place, merit, is_written_anew: self.manifest.is_of_older_format() })
        };
        let place_of = &|row: &Row| places.get(&*frog_puzzle_of(row)).copied();
        let mut frogs = Journal { layout: &FROG_FILES, place_of }.scan(&self.path, &judge)?;
        frogs.retain(|frog| self.share.is_none_or(|shard| shard.has_frog_puzzle(frog.found.place)));
        Ok(frogs)
    }

    /// Shows `visit` the rows that `design` plans, with their places there. The source may be growing.
    /// Whoever opens it says what is wrong with a file that cannot be read.
    pub fn visit_runs(&self, design: &Design, visit: &mut dyn FnMut(u64, &Row) -> Result<()>) -> Result<()> {
        let (places, wanted) = (self.places(), Places::of(design));
        let counterparts = self.counterparts(design, &wanted);
        let place_of = |row: &Row| {
            let counterpart = counterparts[*places.variants.get(row.text("variant"))?]?;
            Some(wanted.order.place(wanted.instance(row)?, counterpart.variant))
        };
        let read = sheet::read(&self.path.join(RUNS), &RunRow::READ, true, &mut |row| {
            place_of(row)
                .filter(|&place| wanted.order.is_planned(place))
                .map_or(Ok(()), |place| visit(place, row))
        });
        if matches!(read, Err(Error::Input(_))) { Ok(()) } else { read }
    }
}

/// Why a shard's rows cannot be rows of the folder above it.
pub(super) fn foreign_cause(shard: &Design, design: &Design) -> Option<String> {
    let boards = most_boards(design.all_sets());
    let unknown_set =
        shard.all_sets().find(|set| boards.get(&*set.name).is_none_or(|&most| most < set.boards));
    let variant_cause = |name: &String| match design.name_for(name, shard) {
        None => Some(format!("this sweep has no `{name}`")),
        Some(ours) if design.editions_of(ours) != shard.editions_of(name) => None,
        Some(ours) => {
            shard.facts(name).difference(&design.facts(ours)).map(|it| format!("for `{name}`, {it}"))
        }
    };
    (shard.conflicts_with(design).into_iter().next())
        .or_else(|| unknown_set.map(|set| format!("it has other instances in set {}", quote(&set.name))))
        .or_else(|| shard.all_variants().find_map(variant_cause))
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
    shards.arrange_by(Ord::cmp);
    Ok(shards)
}

/// A result as the design that it is gathered for sees it.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub place: u64,
    pub merit: Merit,
    /// Whether its lines have another name or format than they should.
    is_written_anew: bool,
}

/// May change the row of the run at a place.
pub(super) type Revise<'a> = dyn Fn(u64, &mut Vec<u8>) + 'a;

/// One result for each place, in plan order.
pub(super) struct Gathered {
    pub runs: Vec<Stored<Found>>,
    pub frogs: Vec<Stored<Found>>,
}

impl Gathered {
    pub fn from(sources: &[Source], design: &Design) -> Result<Self> {
        let wanted = Places::of(design);
        let runs = best_of(sources.iter().map(|source| source.runs(design, &wanted)))?;
        Ok(Self { runs, frogs: best_of(sources.iter().map(|source| source.frogs(design)))? })
    }

    /// The files of rows for `folder`, in today's format.
    pub fn draft(
        &self,
        sources: &[Source],
        design: &Design,
        folder: &Path,
        hash_of: &HashOf,
        revise: &Revise,
    ) -> Result<Vec<Draft>> {
        let paths = Vec::from_iter(sources.iter().map(|source| &*source.path));
        let design_of = |result: &Stored<Found>| &sources[result.folder as usize].manifest.design;
        let (names, order) = (Vec::from_iter(design.all_variants()), Order::of(design));
        let new_name =
            |found: &Found| found.is_written_anew.then(|| names[order.variant(found.place)].as_str());
        let mut drafts = RUN_FILES.draft(folder, &paths, &self.runs, &new_name, &|result, row| {
            if result.has_other_columns || result.found.is_written_anew {
                RunRow::revise(row, |run| {
                    migration::upgrade(run, migration::limits_of(run, design_of(result)), hash_of);
                    run.variant.clone_from(names[order.variant(result.found.place)]);
                });
            }
            revise(result.found.place, row);
        })?;
        if design.frogs.is_empty() {
            return Ok(drafts);
        }
        drafts.extend(FROG_FILES.draft(
            folder,
            &paths,
            &self.frogs,
            &|it| it.is_written_anew.then_some(""),
            &|result, row| {
                if result.has_other_columns {
                    *row = frog_row(&String::from_utf8_lossy(row), design_of(result).limits());
                }
            },
        )?);
        Ok(drafts)
    }
}

/// Of equals, the first source's is kept.
fn best_of(sources: impl Iterator<Item = Result<Vec<Stored<Found>>>>) -> Result<Vec<Stored<Found>>> {
    let mut results = Vec::new();
    for (found, folder) in sources.zip(0..) {
        let mut found = found?;
        found.iter_mut().for_each(|result| result.folder = folder);
        // Taking the first vector whole spares a copy of what may be millions of results.
        if results.is_empty() { results = found } else { results.append(&mut found) }
    }
    results.sort_unstable_by_key(|it| (it.found.place, std::cmp::Reverse(it.found.merit), it.folder));
    results.dedup_by_key(|result| result.found.place);
    Ok(results)
}
