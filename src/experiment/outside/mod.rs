//! Another program as a variant. Nothing that it says is believed until its moves have been replayed.

#[cfg_attr(target_os = "linux", path = "family_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "family_other.rs")]
mod family;
mod process;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;

use super::fields::Fields;
use crate::digest::{sha256, sha256_of_file};
use crate::error::{AtPath, refuse};
use crate::lab::{
    self, AnyLab, Bench, Instance, Judgement, Record, RunStatus, Solution, Standing, Variant, VariantFacts,
    check_name,
};
use crate::search::Status;
use crate::values;
use crate::words::{one_line, quote};
use crate::{Error, Result};
use process::{Ending, Finished};

pub(super) const KEYS: [&str; 7] = ["name", "command", "format", "exact", "repeatable", "version", "folder"];
/// In a command's words, the path of the instance.
const PLACEHOLDER: &str = "{file}";
/// How much of a program's output the row of a failed run keeps.
const NOTE_CHARACTERS: usize = 300;

/// A `[[solvers]]` table.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Program {
    pub name: String,
    /// The program and its arguments, which no shell ever sees.
    pub command: Vec<String>,
    format: Option<String>,
    /// Whether it claims that its solutions are optimal.
    exact: bool,
    /// Whether it gives the same answer every time. It does unless the plan says otherwise.
    repeatable: Option<bool>,
    version: Option<String>,
    /// Where it runs: the plan's folder, unless the plan names another.
    folder: PathBuf,
}

impl Program {
    pub(super) fn read(fields: &Fields, plan_folder: &Path, lab: &AnyLab) -> Result<Self> {
        let name = fields.one("name", |name| {
            let name = name.trim().to_lowercase();
            check_name("solver", &name).map(|()| name)
        })?;
        let name = name.ok_or_else(|| fields.error("a solver needs a `name`"))?;
        let command = fields.each("command", |word| Ok(word.to_owned()))?;
        if command.len() < 2 && command.first().is_none_or(|line| line.contains(PLACEHOLDER)) {
            return Err(fields.error(r#"`command` is a list of the program and its arguments, such as ["python3", "solver.py", "{file}"]"#));
        }
        let format = fields.one("format", |format| {
            match lab.supply.set_keys().iter().any(|key| key.name == "format") {
                true => lab.supply.setting("format", format),
                false => refuse!("this domain has only one"),
            }
        })?;
        let folder = Path::new(".")
            .join(plan_folder)
            .join(fields.one("folder", |path| Ok(PathBuf::from(path)))?.unwrap_or_default());
        let (exact, folder) = (
            fields.one("exact", values::boolean)?.unwrap_or(false),
            std::path::absolute(&folder).given(&folder)?,
        );
        let (repeatable, version) =
            (fields.one("repeatable", values::boolean)?, fields.one("version", |text| Ok(text.into()))?);
        Ok(Self { name, command, format, exact, repeatable, version, folder })
    }

    pub(super) fn variant(&self) -> Variant {
        let facts = VariantFacts {
            exact: self.exact,
            search_version: 1,
            has_own_parts: true,
            unrepeatable: self.repeatable == Some(false),
            versions: self.version.iter().map(|version| (self.name.clone(), version.clone())).collect(),
            code: self
                .version
                .is_none()
                .then(|| sha256(format!("{:?} {:?}", self.command, self.format))[..16].into()),
            ..VariantFacts::default()
        };
        Variant::of_program(&self.name, facts)
    }

    /// For each word of the command, the file that it names, if any.
    fn paths(&self) -> impl Iterator<Item = (&String, Option<PathBuf>)> {
        let search_path = std::env::var_os("PATH").unwrap_or_default();
        let words = self.command.iter().enumerate().filter(|(_, word)| !word.contains(PLACEHOLDER));
        words.map(move |(place, word)| {
            let is_on_search_path = place == 0 && !word.contains(std::path::is_separator);
            let mut paths: Box<dyn Iterator<Item = PathBuf>> = match is_on_search_path {
                true => Box::new(std::env::split_paths(&search_path).map(|folder| folder.join(word))),
                // An option may hold its file, as in `--model=weights.bin`.
                false => Box::new(
                    [word.as_str(), word.split_once('=').map_or("", |it| it.1)]
                        .into_iter()
                        .map(PathBuf::from),
                ),
            };
            (word, paths.find_map(|path| Some(self.folder.join(path)).filter(|path| path.is_file())))
        })
    }

    /// For each word of the command, a hash of the file that it names, or else nothing.
    pub(super) fn files(&self) -> BTreeMap<String, String> {
        let hash = |path: PathBuf| Some(sha256_of_file(&path).ok()?[..12].to_owned());
        self.paths().map(|(word, path)| (word.clone(), path.and_then(hash).unwrap_or_default())).collect()
    }

    /// For each word of the command, when its file was last written.
    pub(super) fn file_times(&self) -> BTreeMap<String, Option<SystemTime>> {
        self.paths()
            .map(|(word, path)| (word.clone(), path.and_then(|it| it.metadata().ok()?.modified().ok())))
            .collect()
    }

    /// Refuses an instance that its format cannot hold.
    pub(super) fn check_fit(&self, instance: &dyn Instance) -> Result<()> {
        instance
            .for_solver(self.format.as_deref())
            .map(drop)
            .map_err(|error| error.within(format!("solver `{}`", self.name)))
    }

    fn run(&self, instance: &dyn Instance, bench: Bench) -> Result<Record> {
        let handout = instance.for_solver(self.format.as_deref())?;
        let scratch = tempfile::Builder::new().prefix("idalab-").tempdir().at(&std::env::temp_dir())?;
        let file = scratch.path().join("instance.txt");
        std::fs::write(&file, &handout.text).at(&file)?;
        let words = Vec::from_iter(
            self.command.iter().map(|word| word.replace(PLACEHOLDER, &file.to_string_lossy())),
        );
        let finished =
            process::run(&words, &self.folder, &file, bench.limits).map_err(|error| match error {
                Error::Io { source, .. } => Error::Input(format!(
                    "solver `{}`: {} cannot be started: {source}",
                    self.name,
                    quote(&words[0])
                )),
                other => other,
            })?;
        let record = Record {
            // Its share of the sweep. How many it starts is not known.
            threads: Some(1),
            cpu_seconds: finished.cpu_seconds,
            peak_bytes: finished.peak_bytes,
            ..Record::bare(RunStatus::Failed, finished.seconds)
        };
        let record = self.conclude(&finished, &*handout.replay, record)?;
        // It cannot be stopped at the node limit, but it must not win by going past it.
        Ok(match record.expanded.zip(bench.limits.nodes).filter(|(expanded, limit)| expanded > limit) {
            Some((expanded, limit)) => Record {
                status: RunStatus::NodeLimit,
                solution: None,
                lower_bound: None,
                expanded: Some(limit),
                generated: None,
                note: Some(format!("it answered after {expanded} expansions, past the node limit")),
                ..record
            },
            None => record,
        })
    }

    fn conclude(
        &self,
        finished: &Finished,
        replay: &dyn Fn(&str) -> Result<Solution>,
        record: Record,
    ) -> Result<Record> {
        let stopped = |status| Record { status, ..record.clone() };
        let faulty = |status, cause: &str| Record {
            note: Some(with_output(cause, &finished.last_output)),
            ..stopped(status)
        };
        Ok(match (&finished.ending, finished.said("moves")) {
            (Ending::Late, _) => stopped(RunStatus::TimeLimit),
            (Ending::TooLarge, _) => stopped(RunStatus::MemoryLimit),
            (Ending::Cancelled, _) => stopped(RunStatus::Interrupted),
            (Ending::Flooded, _) => {
                faulty(RunStatus::Failed, &format!("it printed more than {} MiB", process::MOST_OUTPUT >> 20))
            }
            (Ending::Exited(status), _) if !status.success() => {
                faulty(RunStatus::Failed, &format!("it ended with {status}"))
            }
            (Ending::Exited(_), None) => faulty(RunStatus::Failed, "it printed no line that starts `moves:`"),
            (Ending::Exited(_), Some(moves)) => match replay(moves) {
                Err(fault) => faulty(RunStatus::Invalid, &fault.to_string()),
                Ok(solution) => {
                    let count = |key| {
                        finished.said(key).and_then(|count| values::whole(&count.replace(',', "")).ok())
                    };
                    let standing = if self.exact { Standing::Exact } else { Standing::Approximate };
                    let ending =
                        lab::Ending { status: Status::Solved, lower_bound: None, cost: Some(solution.cost) };
                    let counted = Record {
                        expanded: count("expanded"),
                        generated: count("generated"),
                        ..record.clone()
                    };
                    counted.concluded(Some(solution), lab::judge(&self.name, standing, ending)?)
                }
            },
        })
    }
}

/// The one of `programs` that a variant stands for, if any.
pub(super) fn program_of<'a>(variant: &Variant, programs: &'a [Program]) -> Option<&'a Program> {
    programs.iter().find(|program| variant.is_program() && program.name == variant.spelling)
}

/// Runs a variant, whether it is one of `programs` or not.
pub(super) fn run_variant(
    variant: &Variant,
    programs: &[Program],
    instance: &dyn Instance,
    bench: Bench,
) -> Result<Record> {
    match program_of(variant, programs) {
        Some(program) => program.run(instance, bench),
        None => instance.run(variant, bench),
    }
}

/// A cause and the end of a program's output, as one line.
fn with_output(cause: &str, output: &str) -> String {
    let words = Vec::from_iter(output.split_whitespace()).join(" ");
    let skipped = words.chars().count().saturating_sub(NOTE_CHARACTERS);
    match one_line(&String::from_iter(words.chars().skip(skipped)), NOTE_CHARACTERS) {
        end if end.is_empty() => cause.into(),
        end => format!("{cause}; its output ended: {end}"),
    }
}

/// Another program's false claim costs it that run, where one of our own would end the sweep.
pub(super) fn discredited(fault: &Error) -> Judgement {
    Judgement { status: RunStatus::Invalid, lower_bound: None, note: Some(fault.to_string()) }
}
