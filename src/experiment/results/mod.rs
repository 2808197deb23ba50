//! The runs of one folder or of several, read back in a compact form.

mod agreement;
mod join;
mod limits;
mod names;
mod read;
mod run;

use std::collections::BTreeSet;
use std::path::PathBuf;

use names::{Names, Place};
pub(crate) use run::RunResult;

use super::folder::rows::USUAL_RULES;
use super::folder::sheet::Row;
use super::folder::{Manifest, RunLimits};
use crate::lab::{DomainFacts, Spelling, VariantFacts};

pub(crate) struct Results {
    pub sources: Vec<Source>,
    pub domain: DomainFacts,
    pub variants: Vec<VariantResults>,
    /// In plan order.
    pub sets: Vec<SetResults>,
    /// What has rows in the folders and is not here, because a plan or a filter left it out.
    pub left_out_variants: Vec<String>,
    pub left_out_sets: Vec<String>,
    /// What joining folders did that a reader must know.
    pub remarks: Vec<String>,
}

/// A folder that the runs came from.
pub(crate) struct Source {
    pub folder: PathBuf,
    pub manifest: Option<Manifest>,
    /// How many of its plan's runs it holds.
    pub run_count: u64,
    /// Each combination of limits that its runs have.
    limits: Vec<RunLimits>,
    sets: Names,
    variants: Names,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct VariantResults {
    pub name: String,
    pub spelling: Spelling,
    /// What the user wants it called.
    pub label: Option<String>,
    pub is_exact: bool,
    /// The place of the first folder that has it, and its name there.
    pub origin: (usize, String),
    /// Without a manifest, little is known of these.
    pub facts: VariantFacts,
}

#[derive(Default)]
pub(crate) struct SetResults {
    pub name: String,
    pub label: Option<String>,
    /// Sets with one identity have the same instance under each board number.
    pub identity: String,
    /// The largest size among its instances, in the domain's unit, and the most colours.
    pub size: Option<u64>,
    pub colors: Option<u64>,
    /// The shortest and the longest side among its instances. Without rows and columns, the size is the side.
    sides: Option<[u64; 2]>,
    /// The `rules` of its rows. Those of older formats have none.
    rules: BTreeSet<String>,
    /// Those at which its runs are [compared](Results::level_limits), if they are known.
    pub limits: Option<RunLimits>,
    /// For each variant, its runs by board.
    pub runs: Vec<Vec<RunResult>>,
}

impl Results {
    /// The least cost of a board of the set at this place, if any variant proved it.
    pub fn optimum(&self, set: usize, board: u32) -> Option<u32> {
        let set = &self.sets[set];
        (0..set.runs.len()).find_map(|variant| set.run(variant, board)?.optimum())
    }

    /// All the runs of one variant.
    pub fn runs_of(&self, variant: usize) -> impl Iterator<Item = &RunResult> + Clone {
        self.sets.iter().flat_map(move |set| &set.runs[variant])
    }
}

impl Source {
    /// Whether a sweep may be writing to the folder, or have been killed while it did.
    pub fn is_growing(&self) -> bool {
        self.manifest.as_ref().is_some_and(|manifest| !manifest.finished)
    }

    /// The places of the set and the variant of one of its rows, unless the results lack them.
    pub fn locate(&self, row: &Row) -> Option<(usize, usize)> {
        match (self.sets.find(row.text("set"))?, self.variants.find(row.text("variant"))?) {
            (Place::At(set), Place::At(variant)) => Some((set, variant)),
            _ => None,
        }
    }
}

impl SetResults {
    /// The side of its instances, if they are all one square, or all have one size that is no grid.
    pub fn side(&self) -> Option<u64> {
        self.sides.filter(|[shortest, longest]| shortest == longest).map(|[side, _]| side)
    }

    /// What makes its puzzle another than that of other sizes and colours, such as `cost heavy` or `--gaps 2`.
    /// A set whose rules are mixed or unknown is like no other.
    pub fn rules(&self) -> String {
        match Vec::from_iter(&self.rules)[..] {
            [only] if only == USUAL_RULES => String::new(),
            [only] => only.clone(),
            [] => self.rules_of_older_format().unwrap_or_else(|| format!("the rules of {}", self.name)),
            _ => format!("the rules of {}", self.name),
        }
    }

    /// The identity of a random set has them, and the name of a puzzle that the plan itself holds.
    fn rules_of_older_format(&self) -> Option<String> {
        let Some(drawn) = self.identity.strip_prefix("random ") else {
            return Some(self.name[self.name.find(" --")?..].trim_start().into());
        };
        let center = self.side().map(|side| format!("origin {0},{0}", side / 2));
        let rule = |part| match part {
            "origin 0,0" => None,
            _ if Some(part) == center.as_deref() => Some("origin center"),
            _ if part.starts_with("size ") || part.starts_with("seed ") || part.ends_with(" colours") => None,
            _ => Some(part),
        };
        Some(Vec::from_iter(drawn.split(", ").skip(1).filter_map(rule)).join(", "))
    }

    fn include_sides(&mut self, sides: impl IntoIterator<Item = u64>) {
        for side in sides {
            self.sides = Some(
                self.sides.map_or([side; 2], |[shortest, longest]| [shortest.min(side), longest.max(side)]),
            );
        }
    }

    /// Where a board stands among a variant's runs.
    pub fn place_of(&self, variant: usize, board: u32) -> Option<usize> {
        self.runs[variant].binary_search_by_key(&board, |run| run.board).ok()
    }

    pub fn run(&self, variant: usize, board: u32) -> Option<&RunResult> {
        self.place_of(variant, board).map(|place| &self.runs[variant][place])
    }
}
