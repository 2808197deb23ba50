//! A folder's runs, read back in a compact form.

use std::collections::HashMap;
use std::path::Path;

use super::manifest::Manifest;
use super::rows::as_text;
use super::sheet::{self, Row};
use crate::error::refuse;
use crate::words::quote;
use crate::{Error, Result};

const COLUMNS: [&str; 15] = [
    "set",
    "board",
    "rows",
    "cols",
    "colors",
    "variant",
    "status",
    "length",
    "lower_bound",
    "root_h",
    "expanded",
    "generated",
    "expanded_before_last",
    "threads",
    "seconds",
];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RunResult {
    pub board: u32,
    /// Of the solution, if the run found one.
    pub length: Option<u16>,
    pub is_optimal: bool,
    pub lower_bound: u32,
    pub root_estimate: u32,
    pub threads: u16,
    /// `expanded_before_last`. Only a lower bound, if the run hit a limit.
    pub nodes: u64,
    /// In all iterations.
    pub expanded: u64,
    pub generated: Option<u64>,
    pub seconds: f64,
}

impl RunResult {
    pub fn is_solved(&self) -> bool {
        self.length.is_some()
    }

    fn read(row: &Row) -> Result<Self> {
        let status = row.text("status").to_lowercase();
        let length = match &*status {
            "optimal" | "solved" => Some(row.whole("length")?),
            "node_limit" | "time_limit" => None,
            _ => return Err(row.bad("status", "optimal, solved, node_limit or time_limit")),
        };
        Ok(Self {
            board: row.whole("board")?,
            length,
            is_optimal: status == "optimal",
            lower_bound: row.whole("lower_bound")?,
            root_estimate: row.whole("root_h")?,
            threads: row.whole("threads")?,
            nodes: row.whole("expanded_before_last")?,
            expanded: row.whole("expanded")?,
            generated: row.whole_or_empty("generated")?,
            seconds: row.seconds("seconds")?,
        })
    }
}

#[derive(Default)]
pub(crate) struct SetResults {
    pub name: String,
    /// The most cells and colours that its boards have.
    pub cells: u64,
    pub colors: u64,
    /// For each variant, its runs by board.
    pub runs: Vec<Vec<RunResult>>,
}

pub(crate) struct Results {
    pub manifest: Option<Manifest>,
    pub variants: Vec<String>,
    pub sets: Vec<SetResults>,
    /// Each set's place, by every way in which a file may spell its name.
    set_places: HashMap<String, usize>,
}

impl Results {
    /// Reads `runs.csv`. Without a manifest, sets and variants stand in the order of the file.
    pub fn read(folder: &Path) -> Result<Self> {
        if !folder.is_dir() {
            refuse!("{} is not a folder; give the folder that a sweep wrote", folder.display());
        }
        let (path, manifest) = (folder.join("runs.csv"), Manifest::read(folder)?);
        let mut results =
            Self { manifest: None, variants: Vec::new(), sets: Vec::new(), set_places: HashMap::new() };
        if let Some(Manifest { design, .. }) = &manifest {
            results.variants.clone_from(&design.variants);
            design.sets.iter().for_each(|set| results.add_set(&set.name));
        }
        results.manifest = manifest;
        if !path.exists() && results.is_growing() {
            return Ok(results);
        }
        sheet::read(&path, &COLUMNS, results.is_growing(), &mut |row| results.add(row))?;
        for set in &mut results.sets {
            set.runs.resize(results.variants.len(), Vec::new());
            for (runs, variant) in set.runs.iter_mut().zip(&results.variants) {
                runs.sort_unstable_by_key(|run| run.board);
                if let Some(pair) = runs.windows(2).find(|pair| pair[0].board == pair[1].board) {
                    refuse!(
                        "{}: board {} of set {} has two rows for `{variant}`",
                        path.display(),
                        pair[0].board,
                        quote(&set.name)
                    );
                }
            }
        }
        Ok(results)
    }

    /// Whether a sweep may be writing to the folder, or have been killed while it did.
    pub fn is_growing(&self) -> bool {
        self.manifest.as_ref().is_some_and(|manifest| !manifest.finished)
    }

    fn add_set(&mut self, name: &str) {
        self.set_places.insert(as_text(name).into(), self.sets.len());
        self.set_places.entry(name.into()).or_insert(self.sets.len());
        self.sets.push(SetResults {
            name: name.into(),
            runs: vec![Vec::new(); self.variants.len()],
            ..SetResults::default()
        });
    }

    /// The places of a row's set and variant.
    pub fn locate(&self, row: &Row) -> Result<(usize, usize)> {
        let name = row.text("set");
        let set = self
            .set_places
            .get(name)
            .copied()
            .or_else(|| self.sets.iter().position(|set| set.name.eq_ignore_ascii_case(name)));
        let variant =
            self.variants.iter().position(|variant| variant.eq_ignore_ascii_case(row.text("variant")));
        Ok((
            set.ok_or_else(|| row.bad("set", "a set of this sweep"))?,
            variant.ok_or_else(|| row.bad("variant", "a variant of this sweep"))?,
        ))
    }

    fn add(&mut self, row: &Row) -> Result<()> {
        let run = RunResult::read(row)?;
        if self.manifest.is_none() {
            let variant = row.text("variant").to_lowercase();
            if !self.variants.contains(&variant) {
                self.variants.push(variant);
            }
            if self.locate(row).is_err() {
                self.add_set(row.text("set"));
            }
        }
        let (set, variant) = self.locate(row)?;
        if self
            .manifest
            .as_ref()
            .is_some_and(|manifest| !(1..=manifest.design.sets[set].boards).contains(&run.board.into()))
        {
            return Err(row.bad("board", "a board of its set"));
        }
        let set = &mut self.sets[set];
        set.cells =
            set.cells.max(u64::from(row.whole::<u32>("rows")?) * u64::from(row.whole::<u32>("cols")?));
        set.colors = set.colors.max(row.whole("colors")?);
        set.runs.resize(self.variants.len(), Vec::new());
        set.runs[variant].push(run);
        Ok(())
    }

    /// The sets, less any whose boards a larger one repeats, so that pooling counts no board twice.
    pub fn distinct_sets(&self) -> Vec<&SetResults> {
        let Some(Manifest { design, .. }) = &self.manifest else { return self.sets.iter().collect() };
        let mut largest = HashMap::new();
        for (place, set) in design.sets.iter().enumerate() {
            let known = largest.entry(&set.identity).or_insert(place);
            if set.boards > design.sets[*known].boards {
                *known = place;
            }
        }
        let places = (0..self.sets.len()).filter(|&place| largest[&design.sets[place].identity] == place);
        places.map(|place| &self.sets[place]).collect()
    }

    pub fn run_count(&self) -> u64 {
        self.sets.iter().flat_map(|set| &set.runs).map(|runs| runs.len() as u64).sum()
    }

    /// Fails if one variant's solution is shorter than another has ruled out.
    pub fn check_agreement(&self) -> Result<()> {
        for set in &self.sets {
            let all = || {
                set.runs
                    .iter()
                    .enumerate()
                    .flat_map(|(variant, runs)| runs.iter().map(move |run| (variant, run)))
            };
            let mut shortest: HashMap<u32, (u16, usize)> = HashMap::new();
            for (variant, run) in all() {
                if let Some(length) = run.length {
                    let known = shortest.entry(run.board).or_insert((length, variant));
                    *known = (length, variant).min(*known);
                }
            }
            for (variant, run) in all() {
                let needed = run.length.filter(|_| run.is_optimal).map_or(run.lower_bound, u32::from);
                if let Some(&(length, other)) =
                    shortest.get(&run.board).filter(|(length, _)| u32::from(*length) < needed)
                {
                    let (variant, other) = (&self.variants[variant], &self.variants[other]);
                    return Err(Error::Check(format!(
                        "VARIANTS DISAGREE on board {} of set {}: `{variant}` needs at least {needed} moves, but `{other}` solved it in {length}. A heuristic overestimates, or the file was edited; do not publish these results",
                        run.board,
                        quote(&set.name)
                    )));
                }
            }
        }
        Ok(())
    }
}
