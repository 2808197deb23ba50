//! A plan, and the options that override it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::instances::Setting;
use super::{Budget, Caller, InstanceOptions};
use crate::error::refuse;
use crate::experiment::folder::Manifest;
use crate::experiment::folder::names::PLAN;
use crate::experiment::plan::{Baseline, MayLose, SetGroup, SetSettings, Source};
use crate::experiment::{Plan, Sweep, Variants};
use crate::text::is_standard_input;
use crate::{Error, Registry, Result, grid};

#[derive(Clone)]
pub enum PlanSource {
    File(PathBuf),
    Toml(String),
}

#[derive(Clone, Default)]
pub struct PlanOptions {
    /// Without one it is the folder's own, or else the domain's.
    pub plan: Option<PlanSource>,
    pub boards: Option<u64>,
    pub seed: Option<u64>,
    pub input: Vec<PathBuf>,
    /// Each may be a list.
    pub variants: Vec<String>,
    pub baseline: Option<String>,
    pub instances: InstanceOptions,
    pub budget: Budget,
}

impl Caller<'_> {
    /// Opens a plan's sets, and notes what their files held.
    pub(super) fn open_plan(self, plan: &Plan) -> Result<Sweep> {
        let sweep = Sweep::new(plan, self.watcher)?;
        sweep.sets.iter().for_each(|set| self.note_files(set.files()));
        Ok(sweep)
    }
}

impl PlanOptions {
    pub(super) fn plan(&self, caller: Caller) -> Result<Plan> {
        self.plan_from(self.plan.as_ref(), caller)
    }

    /// The plan that a folder was last swept under, if it has one, with the options applied.
    pub(super) fn stored_plan(&self, folder: &Path, caller: Caller) -> Result<Option<Plan>> {
        let path = folder.join(PLAN);
        if self.plan.is_some() || Manifest::read(folder)?.is_none() || !path.exists() {
            return Ok(None);
        }
        let plan = self.plan_from(Some(&PlanSource::File(path)), caller)?;
        let is_typed = |group: &SetGroup| match &group.source {
            Source::Files(paths) => paths.iter().any(|path| is_standard_input(path)),
            Source::Random { .. } => false,
        };
        if self.input.is_empty() && plan.groups.iter().any(is_typed) {
            refuse!(
                "{} was swept from standard input; give the same instances with --input -",
                folder.display()
            );
        }
        Ok(Some(plan))
    }

    fn plan_from(&self, file: Option<&PlanSource>, caller: Caller) -> Result<Plan> {
        let (registry, lab) = (caller.registry, self.instances.lab(caller.registry)?);
        let asked_domain = self.instances.domain.as_ref().map(|_| lab.name());
        let variants = if self.variants.is_empty() { Variants::Read } else { Variants::Replaced };
        let mut plan = match file {
            Some(PlanSource::File(path)) => read_plan(path, registry, asked_domain, variants)?,
            Some(PlanSource::Toml(toml)) => Plan::parse_for(toml, registry, asked_domain, variants)?,
            None => Plan::built_in(registry, lab.name())?,
        };
        let settings = self.instances.settings(&plan.lab)?;
        if file.is_none() {
            self.adapt_built_in(&mut plan, &settings);
        }
        self.choose_sets(&mut plan, &settings)?;
        // A stored plan has a group for each set, and each would otherwise stand for all that the flags name.
        let mut overridden = HashSet::new();
        let blank =
            Vec::from_iter(settings.iter().map(|it| Setting { key: it.key.clone(), values: Vec::new() }));
        plan.groups.retain(|group| {
            let mut group = group.clone();
            self.override_group(&mut group, &blank).is_err() || !group.is_random() || overridden.insert(group)
        });
        plan.groups.iter_mut().try_for_each(|group| self.override_group(group, &settings))?;
        if !self.variants.is_empty() {
            let variants = grid::variants(&self.variants)
                .and_then(|all| all.iter().map(|it| plan.variant(it)).collect());
            plan.variants = variants.map_err(|error| error.within("--variants"))?;
            plan.baseline.take_if(|baseline| {
                plan.variants.iter().all(|variant| variant.spelling != baseline.variant.spelling)
            });
        }
        if let Some(text) = &self.baseline {
            let variant = plan.variant(text).map_err(|error| error.within("--baseline"))?;
            plan.baseline = Some(Baseline { variant, named_by: "--baseline".into() });
        }
        plan.limits = self.budget.limits(&plan.limits, caller);
        if file.is_none() && (!settings.is_empty() || !self.input.is_empty() || self.budget.has_limits()) {
            plan.may_lose =
                MayLose { sets: !self.names_random_sets(&settings), variants: self.variants.is_empty() };
        }
        Ok(plan)
    }

    /// Beside `--input`, a size that files can take describes the files.
    fn names_random_sets(&self, settings: &[Setting]) -> bool {
        settings
            .iter()
            .any(|setting| setting.key.is_list && (self.input.is_empty() || !setting.key.scope.has_files()))
    }

    /// Takes from the built-in plan what would surprise someone who asks for other work.
    fn adapt_built_in(&self, plan: &mut Plan, settings: &[Setting]) {
        if self.names_random_sets(settings) || !self.input.is_empty() {
            plan.frogs.clear();
        }
        if !self.variants.is_empty() {
            // The estimates stand in for runs that this limit stops.
            (plan.limits.nodes, plan.estimate) = (None, false);
        }
        let has_other_sets =
            !settings.is_empty() || !self.input.is_empty() || self.boards.is_some() || self.seed.is_some();
        if has_other_sets || !self.variants.is_empty() || self.budget.has_limits() {
            plan.name = None;
        }
    }

    /// Adds and drops whole groups.
    fn choose_sets(&self, Plan { groups, lab, .. }: &mut Plan, settings: &[Setting]) -> Result<()> {
        let names_random_sets = self.names_random_sets(settings);
        if !self.input.is_empty() {
            // A file that the plan has already is read as the plan says.
            let planned = |path: &PathBuf| {
                let source = Source::Files(vec![std::path::absolute(path).ok()?]);
                groups.iter().find(|group| group.source == source).cloned()
            };
            let new = |path: &PathBuf| SetGroup::of(Source::Files(vec![path.clone()]), SetSettings::new());
            let files =
                Vec::from_iter(self.input.iter().map(|path| planned(path).unwrap_or_else(|| new(path))));
            groups.retain(|group| group.is_random() && names_random_sets);
            groups.extend(files);
        }
        if !groups.iter().any(SetGroup::is_random) {
            if names_random_sets {
                let source = Source::Random { boards: Source::DEFAULT_BOARDS, seed: Source::DEFAULT_SEED };
                let size = lab.about().default_size.map(|size| ("size".into(), vec![size]));
                groups.push(SetGroup::of(source, size.into_iter().collect()));
            } else if self.boards.is_some() || self.seed.is_some() {
                refuse!(
                    "--boards and --seed are for random instances, and this sweep has none; add --size, or leave them out"
                );
            }
        }
        match settings
            .iter()
            .find(|setting| !setting.key.scope.has_random() && groups.iter().all(SetGroup::is_random))
        {
            Some(setting) => refuse!(
                "--{} is for files, and this sweep has none; add --input, or leave it out",
                setting.key.name
            ),
            None => Ok(()),
        }
    }

    fn override_group(&self, group: &mut SetGroup, settings: &[Setting]) -> Result<()> {
        let names_random_sets = self.names_random_sets(settings);
        for Setting { key, values } in settings {
            let applies = match group.is_random() {
                true => key.scope.has_random(),
                false => key.scope.has_files() && !(key.is_list && names_random_sets),
            };
            if applies && !group.is_random() && values.len() > 1 {
                refuse!("beside --input, --{} describes the files and takes one value", key.name);
            }
            if applies {
                group.settings.insert(key.name.clone(), values.clone());
            }
        }
        group.own.node_limit.take_if(|_| self.budget.node_limit.is_some());
        group.own.time_limit.take_if(|_| self.budget.time_limit.is_some());
        if let Source::Random { boards, seed } = &mut group.source {
            (*boards, *seed) = (self.boards.unwrap_or(*boards), self.seed.unwrap_or(*seed));
            // A name such as "small" would no longer be true.
            group.name.take_if(|_| names_random_sets);
        }
        Ok(())
    }
}

fn read_plan(path: &Path, registry: &Registry, domain: Option<&str>, variants: Variants) -> Result<Plan> {
    Plan::read_for(path, registry, domain, variants).map_err(|error| match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("toml") => error,
        _ => Error::Input(format!(
            "{error}\nThis was taken for a plan. Instance files go after --input, and lists take commas."
        )),
    })
}
