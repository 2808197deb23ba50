//! A heuristic with its name, and the choice of them that a variant makes.

use std::fmt;
use std::sync::Arc;

use super::LowerBound;
use super::compiled::{Compiled, Estimator};
use crate::bits::Cpu;
use crate::digest::sha256;
use crate::flood::graph::Graph;
use crate::flood::{Board, Regions};

const PROBED_BOARDS: usize = 280;

pub(super) struct Named {
    pub name: String,
    pub description: String,
    pub is_built_in: bool,
    pub compiled: Compiled,
}

impl Named {
    /// A hash of its values on some fixed boards. It notices most edits.
    fn fingerprint(&self) -> String {
        let estimator = self.compiled.estimator::<1>();
        let probe = |number: usize| {
            let board =
                Board::random(1 + number % 7, 2 + number % 8, 2 + number % 5, 0, number as u64).ok()?;
            let regions = Regions::new(&board);
            let graph = Graph::new(&regions, board.symbols().len(), Cpu::Portable);
            (graph.start.colors != 0).then(|| format!("{} ", estimator.estimate(&graph, &graph.start)))
        };
        sha256(&String::from_iter((1..=PROBED_BOARDS).filter_map(probe)))[..12].into()
    }
}

impl fmt::Debug for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// The heuristics whose largest value is a variant's estimate: one, unless it has `max(…)`.
#[derive(Clone, Debug)]
pub(crate) struct Heuristic {
    pub spelling: String,
    pub(super) parts: Vec<Arc<Named>>,
}

impl Heuristic {
    /// Whether it is `B` alone.
    pub fn is<B: LowerBound>(&self) -> bool {
        matches!(&self.parts[..], [only] if only.compiled.is::<B>())
    }

    /// Its code for sets of `N` words. This allocates, so keep the result.
    pub fn estimator<const N: usize>(&self) -> Estimator<N> {
        let parts = self.parts.iter().map(|part| part.compiled.estimator());
        parts.reduce(Estimator::max).unwrap_or(Estimator::Zero)
    }

    /// The name and the fingerprint of each part that is not built in.
    pub fn fingerprints(&self) -> Vec<(String, String)> {
        let added = self.parts.iter().filter(|part| !part.is_built_in);
        added.map(|part| (part.name.clone(), part.fingerprint())).collect()
    }
}
