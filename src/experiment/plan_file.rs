//! A plan as TOML, read and written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;
use toml::de::DeTable;

use super::fields::{Fields, error_at};
use super::files::restored;
use super::frogs::{self, FrogJob, FrogTable};
use super::outside::{self, Program};
use super::plan::{Baseline, Own, Plan, SetGroup, SetSettings, Source};
use crate::error::refuse;
use crate::lab::{AnyLab, Scope, Variant};
use crate::registry::DEFAULT_DOMAIN;
use crate::search::Limits;
use crate::values::{self, Whole, whole};
use crate::words::quote;
use crate::{Error, Registry, Result, text};

const PLAN_KEYS: [&str; 14] = [
    "name",
    "domain",
    "variants",
    "baseline",
    "node_limit",
    "time_limit",
    "memory",
    "repeat",
    "estimate",
    "count",
    "labels",
    "sets",
    "frogs",
    "solvers",
];
const RANDOM_KEYS: [&str; 2] = ["boards", "seed"];
const MAX_PLAN_BYTES: u64 = 32 << 20;

/// What becomes of the variants that a plan's file names.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Variants {
    Read,
    /// Others take their place, so this program need not know them.
    Replaced,
}

impl Plan {
    /// Reads a plan from TOML. Its instance files are relative to the working directory.
    ///
    /// # Errors
    /// For a bad key or value, with its line and the nearest valid name.
    pub fn parse(toml: &str, registry: &Registry) -> Result<Self> {
        parse(toml, Path::new(""), registry, None, Variants::Read)
    }

    /// Reads a plan's file. Its instance files are relative to it.
    ///
    /// # Errors
    /// As for [`Plan::parse`], or if the file cannot be read.
    pub fn read(path: impl AsRef<Path>, registry: &Registry) -> Result<Self> {
        Self::read_for(path.as_ref(), registry, None, Variants::Read)
    }

    /// `domain` is the one that the user asked for, which the plan need not name but must not contradict.
    pub(crate) fn read_for(
        path: &Path,
        registry: &Registry,
        domain: Option<&str>,
        variants: Variants,
    ) -> Result<Self> {
        let (toml, name) = (text::read(path, MAX_PLAN_BYTES)?, text::name_of(path));
        let mut plan = parse(&toml, path.parent().unwrap_or(Path::new("")), registry, domain, variants)
            .map_err(|error| error.within(&name))?;
        if let Some(baseline) = &mut plan.baseline {
            baseline.named_by = format!("{name}: {}", baseline.named_by);
        }
        Ok(plan)
    }

    /// [`read_for`](Self::read_for), for text that is in no file.
    pub(crate) fn parse_for(
        toml: &str,
        registry: &Registry,
        domain: Option<&str>,
        variants: Variants,
    ) -> Result<Self> {
        parse(toml, Path::new(""), registry, domain, variants)
    }

    pub(crate) fn built_in(registry: &Registry, domain: &str) -> Result<Self> {
        let toml = registry.lab(domain)?.about().plan;
        parse(&toml, Path::new(""), registry, Some(domain), Variants::Read)
            .map_err(|error| error.within("the built-in plan"))
    }

    /// The plan in TOML that reads back as itself.
    pub(crate) fn to_toml(&self) -> Result<String> {
        let file = PlanFile {
            name: self.name.as_deref(),
            domain: self.lab.about().facts.name,
            variants: self.variants.iter().map(|variant| variant.spelling.as_str()).collect(),
            baseline: self.baseline.as_ref().map(|baseline| baseline.variant.spelling.as_str()),
            node_limit: self.limits.nodes.map(Whole),
            time_limit: self.limits.time.map(|time| humantime::format_duration(time).to_string()),
            memory: Whole(self.limits.memory),
            repeat: Some(self.repeat).filter(|&repeat| repeat > 1),
            estimate: self.estimate.then_some(true),
            count: self.count.then_some(true),
            labels: &self.labels,
            sets: self.groups.iter().map(SetTable::new).collect(),
            frogs: self.frogs.iter().map(FrogJob::table).collect(),
            solvers: &self.solvers,
        };
        let toml = toml::to_string(&file).map_err(|error| Error::Input(error.to_string()))?;
        if toml.len() as u64 > MAX_PLAN_BYTES {
            refuse!(
                "with each of its sets written out, the plan is past the limit of {} MiB",
                MAX_PLAN_BYTES >> 20
            );
        }
        Ok(toml)
    }
}

fn table_of(text: &str) -> Result<DeTable<'_>> {
    DeTable::parse(text).map(toml::Spanned::into_inner).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let start = text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        error_at(text, span, format!("{} is not valid TOML: {}", quote(line), error.message()))
    })
}

fn parse(
    text: &str,
    folder: &Path,
    registry: &Registry,
    asked_domain: Option<&str>,
    variants: Variants,
) -> Result<Plan> {
    let table = table_of(text)?;
    let fields = Fields::new(text, &table, 0..0, &PLAN_KEYS, &[])?;
    let named_lab = fields.one("domain", |domain| match asked_domain {
        Some(asked) if !asked.eq_ignore_ascii_case(domain.trim()) => {
            refuse!("the plan is for {}, not {}", quote(domain), quote(asked))
        }
        _ => registry.lab(domain),
    })?;
    let lab = named_lab.map_or_else(|| registry.lab(asked_domain.unwrap_or(DEFAULT_DOMAIN)), Ok)?;
    let limits = Limits {
        nodes: fields.one("node_limit", values::or_none(whole))?.flatten(),
        time: fields.one("time_limit", values::or_none(values::duration))?.flatten(),
        memory: fields.one("memory", values::bytes)?.unwrap_or(Limits::default().memory),
        ..Limits::default()
    };
    let mut frogs = Vec::new();
    for table in fields.tables("frogs", &frogs::KEYS, &PLAN_KEYS)? {
        frogs::read_table(&table, &mut frogs)?;
    }
    let mut solvers: Vec<Program> = Vec::new();
    for table in fields.tables("solvers", &outside::KEYS, &PLAN_KEYS)? {
        let solver = Program::read(&table, folder, &lab)?;
        if solvers.iter().any(|known| known.name == solver.name) {
            return Err(table.error(format!("two solvers are named `{}`", solver.name)));
        }
        solvers.push(solver);
    }
    let mut plan = Plan {
        name: fields.one("name", name)?,
        variants: Vec::new(),
        baseline: None,
        limits,
        repeat: fields.one("repeat", values::repeats)?.unwrap_or(1),
        count: fields.one("count", values::boolean)?.unwrap_or(false),
        estimate: fields.one("estimate", values::boolean)?.unwrap_or(false),
        labels: BTreeMap::new(),
        groups: Vec::new(),
        frogs,
        solvers,
        lab,
        may_lose: Default::default(),
    };
    let read_variants = |fields: &Fields| match variants {
        Variants::Read => fields.variants(|text| stored_variant(&plan, text)),
        Variants::Replaced => Ok(None),
    };
    (plan.groups, plan.variants) = (
        set_groups(&fields, folder, &plan.lab, &read_variants)?,
        read_variants(&fields)?.unwrap_or_default(),
    );
    let spelled = |named: &str| stored_variant(&plan, named).map_or(named.into(), |variant| variant.spelling);
    plan.labels =
        fields.pairs("labels", |named, label| Ok((spelled(named), name(label)?)))?.into_iter().collect();
    let baseline = fields.one("baseline", |text| stored_variant(&plan, text));
    let baseline = if variants == Variants::Read { baseline? } else { baseline.unwrap_or_default() };
    plan.baseline = baseline.map(|variant| Baseline { variant, named_by: fields.line_of("baseline") });
    Ok(plan)
}

/// A plan of format 2 or 3 has `builtin.` before a name that one of the user's own had taken.
fn stored_variant(plan: &Plan, text: &str) -> Result<Variant> {
    plan.variant(&text.replace("builtin.", ""))
}

/// Only the sets of a plan's file, whose variants may be unknown to this program.
pub(super) fn read_sets(path: &Path, lab: &AnyLab) -> Result<Vec<SetGroup>> {
    let text = text::read(path, MAX_PLAN_BYTES)?;
    set_groups(
        &Fields::new(&text, &table_of(&text)?, 0..0, &PLAN_KEYS, &[])?,
        path.parent().unwrap_or(Path::new("")),
        lab,
        &|_| Ok(None),
    )
}

fn name(text: &str) -> Result<String> {
    if text.trim().is_empty() || text.contains(char::is_control) {
        refuse!("a name is one line of text, not {}", quote(text));
    }
    Ok(text.trim().into())
}

fn set_groups(
    plan: &Fields,
    folder: &Path,
    lab: &AnyLab,
    read_variants: &dyn Fn(&Fields) -> Result<Option<Vec<Variant>>>,
) -> Result<Vec<SetGroup>> {
    let own_keys = lab.supply.set_keys();
    let keys = Vec::from_iter(own_keys.iter().map(|key| key.name.as_str()).chain(RANDOM_KEYS).chain([
        "input",
        "name",
        "variants",
        "node_limit",
        "time_limit",
    ]));
    let group = |fields: &Fields| {
        let source = source(fields, folder)?;
        let (is_random, mut settings) = (matches!(source, Source::Random { .. }), SetSettings::new());
        for key in own_keys.iter().filter(|key| fields.mentions(&key.name)) {
            let (name, read) = (&key.name, |text: &str| lab.supply.setting(&key.name, text));
            let values = match key.scope {
                Scope::Random if !is_random => {
                    return Err(fields.error(format!("a set with `input` takes no `{name}`")));
                }
                Scope::Files if is_random => {
                    return Err(fields.error(format!("`{name}` is for a set with `input`")));
                }
                _ if key.is_list && is_random => fields.list(name, read)?.unwrap_or_default(),
                _ => Vec::from_iter(fields.one(name, read)?),
            };
            settings.insert(name.clone(), values);
        }
        let own = Own {
            variants: read_variants(fields)?,
            node_limit: fields.one("node_limit", values::or_none(whole))?,
            time_limit: fields.one("time_limit", values::or_none(values::duration))?,
        };
        Ok(SetGroup { name: fields.one("name", name)?, source, settings, assumes_defaults: true, own })
    };
    plan.tables("sets", &keys, &PLAN_KEYS)?.iter().map(group).collect()
}

fn source(fields: &Fields, folder: &Path) -> Result<Source> {
    if fields.mentions("input") {
        if let Some(key) = RANDOM_KEYS.iter().find(|key| fields.mentions(key)) {
            return Err(fields.error(format!("a set with `input` takes no `{key}`")));
        }
        let path =
            |path: &str| Ok(if path == "-" { PathBuf::from(path) } else { restored(&folder.join(path)) });
        return fields.each("input", path).map(Source::Files);
    }
    if !fields.mentions("size") {
        return Err(fields.error("a set needs `size` or `input`"));
    }
    Ok(Source::Random {
        boards: fields.one("boards", values::boards)?.unwrap_or(Source::DEFAULT_BOARDS),
        seed: fields.one("seed", whole)?.unwrap_or(Source::DEFAULT_SEED),
    })
}

#[derive(Serialize)]
struct PlanFile<'a> {
    name: Option<&'a str>,
    domain: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variants: Vec<&'a str>,
    baseline: Option<&'a str>,
    node_limit: Option<Whole>,
    time_limit: Option<String>,
    memory: Whole,
    repeat: Option<usize>,
    estimate: Option<bool>,
    count: Option<bool>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    labels: &'a BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sets: Vec<SetTable<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    frogs: Vec<FrogTable>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    solvers: &'a [Program],
}

#[derive(Serialize)]
struct SetTable<'a> {
    name: Option<&'a str>,
    input: Option<Vec<String>>,
    #[serde(flatten)]
    settings: &'a SetSettings,
    boards: Option<Whole>,
    seed: Option<Whole>,
    variants: Option<Vec<&'a str>>,
    node_limit: Option<String>,
    time_limit: Option<String>,
}

impl<'a> SetTable<'a> {
    fn new(SetGroup { name, source, settings, own, .. }: &'a SetGroup) -> Self {
        let [node_limit, time_limit] = own.spelled_limits();
        let variants =
            own.variants.as_ref().map(|own| own.iter().map(|variant| variant.spelling.as_str()).collect());
        let table = Self {
            name: name.as_deref(),
            input: None,
            settings,
            boards: None,
            seed: None,
            variants,
            node_limit,
            time_limit,
        };
        match *source {
            Source::Random { boards, seed } => {
                Self { boards: Some(Whole(boards)), seed: Some(Whole(seed)), ..table }
            }
            Source::Files(ref paths) => {
                Self { input: Some(paths.iter().map(|path| path.display().to_string()).collect()), ..table }
            }
        }
    }
}
