//! What one run on one board searches with.

use super::graph::Graph;
use super::heuristics::Compiled;
use super::learn::{ProofLog, Tuning};
use super::regions::Regions;
use super::switches::Switches;
use super::{Board, Color};
use crate::bits::Cpu;
use crate::lab::Variant;
use crate::search::{Outcome, Run};

pub(super) struct Solver<'a> {
    pub board: &'a Board,
    pub regions: &'a Regions,
    pub variant: &'a Variant,
    pub switches: Switches,
    pub heuristic: &'a Compiled,
    pub cpu: Cpu,
    pub method: Method<'a>,
}

/// The choices that no variant makes.
#[derive(Clone, Copy)]
pub(super) struct Method<'a> {
    /// Whether beams run beside the search, so that it has a solution even if it is stopped.
    pub has_beams: bool,
    /// Only tests and benchmarks do without.
    pub has_lanes: bool,
    /// Tests put smaller trees on lanes than gain by it.
    pub small_tree: Option<u64>,
    pub log: Option<&'a ProofLog>,
    /// The least members that the sets must hold. Tests raise it, so that small boards meet every width.
    pub least_width: usize,
    /// Tests lower these thresholds, so that small boards meet them.
    pub tuning: &'a Tuning,
}

impl Method<'_> {
    pub const USUAL: Self = Self {
        has_beams: false,
        has_lanes: true,
        small_tree: None,
        log: None,
        least_width: 0,
        tuning: &Tuning::MEASURED,
    };
}

/// An algorithm's code for boards. It also gives the heuristic's own value at the start.
pub(super) type Runner = Box<dyn Fn(&Solver, Run) -> (Outcome<Color>, f64) + Send + Sync>;

impl<'a> Solver<'a> {
    /// How many members its sets must hold.
    pub fn width(&self) -> usize {
        self.regions.len().max(self.method.least_width)
    }

    pub fn graph<const N: usize>(&self) -> Graph<'a, N> {
        Graph::new(self.regions, self.board.symbols().len(), self.cpu)
    }

    pub fn search(&self, run: Run) -> (Outcome<Color>, f64) {
        self.variant.algorithm.part.runner::<Runner>()(self, run)
    }
}
