//! A plan's sets, opened and checked. Instances are made only as they are needed.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::files::{OpenFile, open_files, set_name};
use super::folder::SetDesign;
use super::folder::rows::as_text;
use super::plan::{Own, SetGroup, SetSettings, Source};
use crate::error::AtPath;
use crate::lab::{AnyLab, Bench, Instance, Options, RandomKind};
use crate::search::{Parallel, Threads};
use crate::sorting::Arrange;
use crate::words::grouped;
use crate::{Result, digest, text};

const MOST_SETS: usize = 100_000;

pub(crate) struct InstanceSet {
    pub name: String,
    pub count: u64,
    pub own: Own,
    /// The same exactly when the instances are, as far as both sets go.
    identity: String,
    options: Options,
    content: Content,
}

enum Content {
    Random {
        kind: RandomKind,
        seed: u64,
    },
    Files {
        /// Absent for an instance that the plan itself holds.
        path: Option<PathBuf>,
        files: Vec<OpenFile>,
        /// The number of the first instance of each size.
        first_of_size: BTreeMap<String, u64>,
    },
}

/// An instance and its number in its set, from 1.
pub(crate) type Numbered = (u64, Box<dyn Instance>);

/// Every choice of one value for each key. Sizes vary slowest.
pub(super) fn combinations(settings: &SetSettings) -> Result<Vec<Options>> {
    if settings.values().fold(1, |product: usize, values| product.saturating_mul(values.len())) > MOST_SETS {
        return Err(too_many_sets());
    }
    let mut keys = Vec::from_iter(settings);
    keys.arrange(|(key, _)| *key != "size");
    let extend = |choices: Vec<Options>, (key, values): (&String, &Vec<String>)| {
        choices
            .iter()
            .flat_map(|options| values.iter().map(|value| options.clone().with(key, value)))
            .collect()
    };
    Ok(keys.into_iter().fold(vec![Options::default()], extend))
}

fn too_many_sets() -> crate::Error {
    crate::Error::Input(format!("the plan is past the limit of {} sets", grouped(MOST_SETS)))
}

impl InstanceSet {
    fn random(lab: &AnyLab, options: Options, boards: u64, seed: u64) -> Result<Self> {
        let kind = lab.supply.random(&options, seed)?;
        let (name, identity, count) =
            (kind.name.clone(), kind.identity.clone(), boards.min(kind.most.unwrap_or(u64::MAX)));
        Ok(Self {
            name,
            count,
            own: Own::default(),
            identity,
            options,
            content: Content::Random { kind, seed },
        })
    }

    fn from_path(lab: &AnyLab, options: Options, path: &Path) -> Result<Self> {
        let files = open_files(lab, path, &options)?;
        let path = if text::is_standard_input(path) {
            path.to_owned()
        } else {
            std::path::absolute(path).given(path)?
        };
        Ok(Self::from_files(set_name(&path), Some(path), files, options))
    }

    /// The set of one instance, which is named by its text.
    fn written(lab: &AnyLab, text: String) -> Result<Self> {
        let file =
            OpenFile { path: PathBuf::new(), content: lab.supply.read(text.clone(), &Options::default())? };
        Ok(Self::from_files(text, None, vec![file], Options::default()))
    }

    fn from_files(name: String, path: Option<PathBuf>, files: Vec<OpenFile>, options: Options) -> Self {
        let (mut hash, mut count, mut first_of_size) = (Sha256::new(), 0, BTreeMap::new());
        for instance in files.iter().flat_map(|file| file.content.instances()) {
            hash.update(instance.fingerprint());
            hash.update(instance.symbols() + "\n");
            count += 1;
            first_of_size.entry(instance.shape().size).or_insert(count);
        }
        let identity = format!("boards with SHA-256 {}", digest::hex(&hash.finalize()));
        Self {
            name,
            count,
            own: Own::default(),
            identity,
            options,
            content: Content::Files { path, files, first_of_size },
        }
    }

    /// Every set of the groups and then of the `written` instances, each once and under a name of its own.
    pub fn open_all(lab: &AnyLab, groups: &[SetGroup], written: Vec<String>) -> Result<Vec<Self>> {
        let mut sets = NamedSets::default();
        for SetGroup { name, source, settings, assumes_defaults, own } in groups {
            for mut options in combinations(settings)? {
                options.assumes_defaults = *assumes_defaults;
                match source {
                    &Source::Random { boards, seed } => {
                        sets.add(Self::random(lab, options, boards, seed)?, name, own)?
                    }
                    Source::Files(paths) => paths.iter().try_for_each(|path| {
                        sets.add(Self::from_path(lab, options.clone(), path)?, name, own)
                    })?,
                }
            }
        }
        written
            .into_iter()
            .try_for_each(|text| sets.add(Self::written(lab, text)?, &None, &Own::default()))?;
        Ok(sets.sets)
    }

    /// A group that stands for exactly this set, from any working directory.
    pub(super) fn as_group(&self) -> Option<SetGroup> {
        let source = match &self.content {
            &Content::Random { seed, .. } => Source::Random { boards: self.count, seed },
            Content::Files { path, .. } => Source::Files(vec![path.clone()?]),
        };
        let settings = self.options.iter().map(|(key, value)| (key.into(), vec![value.into()])).collect();
        Some(SetGroup {
            name: Some(self.name.clone()),
            source,
            settings,
            assumes_defaults: true,
            own: self.own.clone(),
        })
    }

    pub(super) fn design(&self) -> SetDesign {
        let [node_limit, time_limit] = self.own.spelled_limits();
        let variants = self.own.variants.as_ref().map(|own| own.iter().map(ToString::to_string).collect());
        SetDesign {
            name: self.name.clone(),
            boards: self.count,
            identity: self.identity.clone(),
            variants,
            node_limit,
            time_limit,
        }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The user's files that it was read from.
    pub fn files(&self) -> &[OpenFile] {
        if let Content::Files { path: Some(_), files, .. } = &self.content { files } else { &[] }
    }

    /// One instance of each size.
    pub fn samples(&self) -> Result<Vec<Numbered>> {
        let numbers = match &self.content {
            Content::Random { .. } => HashSet::from([1]),
            Content::Files { first_of_size, .. } => first_of_size.values().copied().collect(),
        };
        self.instances(|number| numbers.contains(&number)).take(numbers.len()).collect()
    }

    /// Refuses a set with an instance that is too large to sample.
    pub fn check_sampling(&self) -> Result<()> {
        self.instances(|_| true).try_for_each(|numbered| {
            let (number, instance) = numbered?;
            instance
                .check_sampling()
                .map_err(|error| error.within(format!("set {}, number {number}", self.name)))
        })
    }

    /// The instances whose numbers are `wanted`.
    pub fn instances<'a>(
        &'a self,
        wanted: impl Fn(u64) -> bool + Send + 'a,
    ) -> Box<dyn Iterator<Item = Result<Numbered>> + Send + 'a> {
        match &self.content {
            Content::Random { kind, .. } => {
                let numbers = (1..=self.count).filter(move |&number| wanted(number));
                Box::new(numbers.map(|number| Ok((number, (kind.make)(number)?))))
            }
            Content::Files { files, .. } => {
                let numbered = (1..).zip(files.iter().flat_map(|file| file.content.instances()));
                Box::new(numbered.filter(move |(number, _)| wanted(*number)).map(Ok))
            }
        }
    }
}

/// Hears the place of an instance's set first.
type Work<'a, T> = dyn Fn(usize, &dyn Instance, &T, Bench) -> Result<()> + Sync + 'a;

/// Gives one thread to each instance that is `due`, by its place among those of all sets. Progress calls them `steps`.
pub(super) fn for_each_due<T: Sync>(
    sets: &[InstanceSet],
    due: &BTreeMap<u64, T>,
    steps: &'static str,
    bench: Bench,
    work: &Work<T>,
) -> Result<()> {
    let firsts = Vec::from_iter(
        sets.iter().scan(0, |before, set| Some(std::mem::replace(before, *before + set.count))),
    );
    let left = Vec::from_iter(
        sets.iter().zip(&firsts).map(|(set, &first)| due.range(first..first + set.count).count() as u64),
    );
    bench.watcher.start(steps, &left);
    let with_work = sets.iter().zip(&firsts).enumerate().filter(|&(index, _)| left[index] > 0);
    let jobs = with_work.flat_map(|(index, (set, &first))| {
        let instances = set.instances(move |number| due.contains_key(&(first + number - 1)));
        instances.map(move |numbered| {
            numbered.map(|(number, instance)| (index, instance, &due[&(first + number - 1)]))
        })
    });
    Threads::spread(bench.threads.count(), Parallel::Boards, jobs, |job, threads| {
        let (set, instance, known) = job?;
        let limits = &sets[set].own.limits(bench.limits);
        work(set, &*instance, known, Bench { threads, limits, ..bench }).map(|()| bench.watcher.step(set, 1))
    })
}

/// Sets as they are opened.
#[derive(Default)]
struct NamedSets {
    sets: Vec<InstanceSet>,
    /// The place of each set, by the name that it asked for and its identity.
    places: HashMap<(String, String), usize>,
    /// For each name that is taken, as a CSV file spells it, the last number put after it.
    last_copies: HashMap<String, usize>,
}

impl NamedSets {
    fn add(&mut self, set: InstanceSet, chosen_name: &Option<String>, own: &Own) -> Result<()> {
        let wanted = chosen_name.clone().unwrap_or_else(|| set.name.clone());
        let key = (wanted.clone(), set.identity.clone());
        if let Some(twin) = self.places.get(&key).map(|&place| &mut self.sets[place])
            && twin.name == wanted
            && twin.own.spelled_limits() == own.spelled_limits()
            && (twin.own.variants == own.variants || twin.count == set.count)
        {
            twin.count = twin.count.max(set.count);
            twin.own.variants =
                twin.own.variants.take().zip(own.variants.clone()).map(|both| <[_; 2]>::from(both).concat());
            return Ok(());
        }
        let mut name = wanted.clone();
        while self.last_copies.contains_key(&*as_text(&name)) {
            let copy = self.last_copies.entry(as_text(&wanted).into()).or_default();
            *copy += 1;
            name = format!("{wanted} ({copy})");
        }
        self.last_copies.insert(as_text(&name).into(), 1);
        self.places.insert((name.clone(), key.1), self.sets.len());
        self.sets.push(InstanceSet { name, own: own.clone(), ..set });
        if self.sets.len() > MOST_SETS { Err(too_many_sets()) } else { Ok(()) }
    }
}
