//! A plan as TOML, read and written.

use std::fmt::Write;
use std::path::Path;

use toml::Value;
use toml::de::DeTable;

use super::fields::{Fields, error_at};
use super::plan::{FrogJob, Plan, RandomBoards, SetGroup, Source};
use super::values::{self, whole};
use crate::Result;
use crate::error::refuse;
use crate::flood::Registry;
use crate::frogs::{Jump, Puzzle};
use crate::search::Limits;
use crate::words::quote;

const PLAN_KEYS: [&str; 8] =
    ["name", "variants", "baseline", "node_limit", "time_limit", "memory", "sets", "frogs"];
const RANDOM_KEYS: [&str; 4] = ["size", "colors", "boards", "seed"];
const SET_KEYS: [&str; 8] = ["size", "colors", "boards", "seed", "input", "format", "origin", "name"];
const FROG_KEYS: [&str; 7] = ["left", "right", "gaps", "jump", "steps", "backward", "paths"];
const DEFAULT_PATHS: u64 = 10_000;
const MOST_PUZZLES: usize = 100_000;

pub(super) fn parse(text: &str, folder: &Path, registry: &Registry) -> Result<Plan> {
    let table = DeTable::parse(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let start = text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        error_at(text, span, format!("{} is not valid TOML: {}", quote(line), error.message()))
    })?;
    let fields = Fields::new(text, table.get_ref(), 0..0, &PLAN_KEYS, &[])?;
    let variant = |text: &str| registry.variant(text);
    let limits = Limits {
        nodes: fields.one("node_limit", values::or_none(whole))?.flatten(),
        time: fields.one("time_limit", values::or_none(values::duration))?.flatten(),
        memory: fields.one("memory", values::bytes)?.unwrap_or(Limits::default().memory),
        ..Limits::default()
    };
    let sets = fields.tables("sets", &SET_KEYS, &PLAN_KEYS)?;
    let frogs = fields.tables("frogs", &FROG_KEYS, &PLAN_KEYS)?;
    let variants = fields.list("variants", variant)?.unwrap_or_default();
    let baseline = fields.one("baseline", |text| match variant(text)? {
        baseline if variants.contains(&baseline) => Ok(baseline),
        baseline => refuse!("`{baseline}` is not one of the variants"),
    })?;
    Ok(Plan {
        name: fields.one("name", name)?,
        variants,
        baseline,
        limits,
        groups: sets.iter().map(|set| set_group(set, folder)).collect::<Result<_>>()?,
        frogs: frogs.iter().map(frog_jobs).collect::<Result<Vec<_>>>()?.concat(),
    })
}

fn name(text: &str) -> Result<String> {
    if text.trim().is_empty() || text.contains(char::is_control) {
        refuse!("a name is one line of text, not {}", quote(text));
    }
    Ok(text.trim().into())
}

fn set_group(fields: &Fields, folder: &Path) -> Result<SetGroup> {
    let source = if fields.has("input") {
        if let Some(key) = RANDOM_KEYS.iter().find(|key| fields.has(key)) {
            return Err(fields.error(format!("a set with `input` takes no `{key}`")));
        }
        let path = |path: &str| Ok(if path == "-" { path.into() } else { folder.join(path) });
        Source::Files { paths: fields.each("input", path)?, format: fields.one("format", str::parse)? }
    } else {
        if fields.has("format") {
            return Err(fields.error("`format` is for a set with `input`"));
        }
        let default = RandomBoards::default();
        Source::Random(RandomBoards {
            sizes: fields
                .list("size", str::parse)?
                .ok_or_else(|| fields.error("a set needs `size` or `input`"))?,
            colors: fields.list("colors", values::colors)?.unwrap_or(default.colors),
            boards: fields.one("boards", values::boards)?.unwrap_or(default.boards),
            seed: fields.one("seed", whole)?.unwrap_or(default.seed),
        })
    };
    Ok(SetGroup { name: fields.one("name", name)?, source, origin: fields.one("origin", str::parse)? })
}

fn frog_jobs(fields: &Fields) -> Result<Vec<FrogJob>> {
    let lefts: Vec<usize> =
        fields.list("left", whole)?.ok_or_else(|| fields.error("a puzzle needs `left`"))?;
    let rights: Option<Vec<usize>> = fields.list("right", whole)?;
    let gaps = fields.list("gaps", whole)?.unwrap_or(vec![1]);
    let jumps = fields.list("jump", str::parse)?.unwrap_or(vec![Jump::Any]);
    let steps = fields.list("steps", whole)?.unwrap_or(vec![1, 2]);
    let backward = fields.one("backward", values::boolean)?.unwrap_or(false);
    let paths = fields.one("paths", whole)?.unwrap_or(DEFAULT_PATHS);
    let mut jobs = Vec::new();
    for &gaps in &gaps {
        for left in &lefts {
            for &right in rights.as_deref().unwrap_or(std::slice::from_ref(left)) {
                let puzzle = Puzzle::new(*left, right, gaps).and_then(|puzzle| puzzle.with_steps(&steps));
                let puzzle = puzzle.map_err(|error| fields.error(error))?.with_backward(backward);
                jobs.extend(jumps.iter().map(|&jump| FrogJob { puzzle: puzzle.with_jump(jump), paths }));
                if jobs.len() > MOST_PUZZLES {
                    return Err(fields.error(format!("this is past the limit of {MOST_PUZZLES} puzzles")));
                }
            }
        }
    }
    Ok(jobs)
}

/// The plan in TOML that [`parse`] reads back.
pub(super) fn write(plan: &Plan) -> String {
    fn text(value: &impl ToString) -> Value {
        value.to_string().into()
    }
    fn number(value: u64) -> Value {
        i64::try_from(value).map_or_else(|_| text(&value), Value::from)
    }
    fn list<T>(items: &[T], item: impl Fn(&T) -> Value) -> Option<Value> {
        (!items.is_empty()).then(|| Value::Array(items.iter().map(item).collect()))
    }
    let mut toml = String::new();
    let mut table = |heading: &str, fields: &[(&str, Option<Value>)]| {
        toml.push_str(heading);
        for (key, value) in fields {
            let _ = value.as_ref().map(|value| writeln!(toml, "{key} = {value}"));
        }
    };
    table(
        "",
        &[
            ("name", plan.name.as_ref().map(text)),
            ("variants", list(&plan.variants, text)),
            ("baseline", plan.baseline.as_ref().map(text)),
            ("node_limit", plan.limits.nodes.map(number)),
            ("time_limit", plan.limits.time.map(|time| text(&humantime::format_duration(time)))),
            ("memory", Some(number(plan.limits.memory))),
        ],
    );
    for group in &plan.groups {
        table(
            "\n[[sets]]\n",
            &[("name", group.name.as_ref().map(text)), ("origin", group.origin.as_ref().map(text))],
        );
        match &group.source {
            Source::Random(random) => table(
                "",
                &[
                    ("size", list(&random.sizes, text)),
                    ("colors", list(&random.colors, |&colors| number(colors as u64))),
                    ("boards", Some(number(random.boards))),
                    ("seed", Some(number(random.seed))),
                ],
            ),
            Source::Files { paths, format } => {
                table(
                    "",
                    &[
                        ("input", list(paths, |path| text(&path.display()))),
                        ("format", format.as_ref().map(text)),
                    ],
                );
            }
        }
    }
    for FrogJob { puzzle, paths } in &plan.frogs {
        table(
            "\n[[frogs]]\n",
            &[
                ("left", Some(number(puzzle.left as u64))),
                ("right", Some(number(puzzle.right as u64))),
                ("gaps", Some(number(puzzle.gaps as u64))),
                ("jump", Some(text(&puzzle.jump))),
                ("steps", list(&puzzle.steps().collect::<Vec<_>>(), |&step| number(step as u64))),
                ("backward", Some(puzzle.backward.into())),
                ("paths", Some(number(*paths))),
            ],
        );
    }
    toml
}
