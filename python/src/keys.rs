//! Keyword arguments as the options of a call. `idalab._keys` has made each a list of texts.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;

use idalab::calls::{
    Budget, InstanceOptions, Look, PlanOptions, PlanSource, ReportOptions, SweepOptions, boards, bytes,
    duration, or_none, repeats, threads, whole,
};
use idalab::{Error, Result};
use pyo3::prelude::*;

/// These are keys of a domain, which checks them itself.
const DOMAIN_KEYS: [&str; 11] =
    ["size", "colors", "format", "origin", "goal", "moves", "cost", "list", "sizes", "skip", "top"];

#[derive(FromPyObject)]
pub struct Keys(HashMap<String, Vec<OsString>>);

impl Keys {
    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn paths(&self, key: &str) -> Vec<PathBuf> {
        self.0.get(key).into_iter().flatten().map(PathBuf::from).collect()
    }

    pub fn texts(&self, key: &str) -> Vec<String> {
        self.0.get(key).into_iter().flatten().map(|text| text.to_string_lossy().into()).collect()
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.has(key).then(|| self.texts(key).join(","))
    }

    pub fn read<T>(&self, key: &str, read: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        self.text(key)
            .map(|text| read(&text).map_err(|error| Error::Input(format!("{key}: {error}"))))
            .transpose()
    }

    pub fn budget(&self) -> Result<Budget> {
        Ok(Budget {
            threads: self.read("threads", threads)?,
            parallel: self.read("parallel", str::parse)?.unwrap_or_default(),
            node_limit: self.read("node_limit", or_none(whole))?,
            time_limit: self.read("time_limit", or_none(duration))?,
            memory: self.read("memory", bytes)?,
            portable: self.has("portable"),
        })
    }

    pub fn instances(&self) -> InstanceOptions {
        let named = DOMAIN_KEYS.into_iter().filter_map(|key| Some((key.into(), self.text(key)?)));
        let others = self.texts("option").into_iter().map(|option| {
            let (key, value) = option.split_once('=').unwrap_or((&option, ""));
            (key.trim().into(), value.into())
        });
        InstanceOptions { domain: self.text("domain"), settings: named.chain(others).collect() }
    }

    pub fn plan(&self) -> Result<PlanOptions> {
        Ok(PlanOptions {
            plan: self.paths("plan").pop().map(PlanSource::File).or(self.text("toml").map(PlanSource::Toml)),
            boards: self.read("boards", boards)?,
            seed: self.read("seed", whole)?,
            input: self.paths("input"),
            variants: self.texts("variants"),
            baseline: self.text("baseline"),
            instances: self.instances(),
            budget: self.budget()?,
        })
    }

    fn look(&self) -> Look {
        Look {
            metric: self.text("metric"),
            labels: self.texts("label"),
            legend: self.text("legend"),
            statistic: self.text("statistic"),
            columns: self.texts("columns"),
            paper: self.has("paper"),
            only: self.texts("only"),
        }
    }

    pub fn sweep(&self) -> Result<SweepOptions> {
        Ok(SweepOptions {
            plan: self.plan()?,
            out: self.paths("out").pop(),
            shard: None,
            repeat: self.read("repeat", repeats)?,
            redo: self.texts("redo"),
            keep: self.texts("keep"),
            estimate: self.has("estimate"),
            count: self.has("count"),
            run_solvers: self.has("run_solvers"),
            look: self.look(),
        })
    }

    pub fn report(&self) -> ReportOptions {
        ReportOptions {
            folders: self.paths("folders"),
            out: self.paths("out").pop(),
            variants: self.texts("variants"),
            sets: self.texts("sets"),
            baseline: self.text("baseline"),
            look: self.look(),
        }
    }
}
