//! The registry of heuristics. A built-in one is a file here and a line in `built_in!`.

mod catalog;
mod colors;
mod deadlines;
mod distance;
pub(super) mod layers;
mod max;
mod untouched;
mod untouched_minus_one;
mod zero;

use std::fmt;
use std::sync::Arc;

use super::graph::{Flood, Graph};
use super::{Board, Position, Regions};
use crate::bits::Cpu;
use crate::digest::sha256;
pub(crate) use catalog::Catalog;

macro_rules! built_in {
    ($($kind:ident in $file:ident,)*) => {
        /// A heuristic of a registry.
        #[derive(Clone)]
        pub(crate) enum Heuristic {
            $($kind,)*
            Custom(Arc<Custom>),
            Largest(Arc<[Self]>),
        }

        impl Heuristic {
            pub const BUILT_IN: &[Self] = &[$(Self::$kind),*];

            /// The name and the description.
            pub fn about(&self) -> (&str, &str) {
                match self {
                    $(Self::$kind => ($file::NAME, $file::DESCRIPTION),)*
                    Self::Custom(custom) => (&custom.name, &custom.description),
                    Self::Largest(_) => ("max(…)", "The largest of several heuristics"),
                }
            }

            #[inline(always)]
            pub fn estimate<const N: usize>(&self, graph: &Graph<N>, flood: &Flood<N>) -> u32 {
                match self {
                    $(Self::$kind => $file::estimate(graph, flood),)*
                    Self::Custom(custom) => (custom.estimate)(&Position::new(graph, flood)),
                    Self::Largest(parts) => {
                        parts.iter().map(|part| part.estimate_cold(graph, flood)).max().unwrap_or(0)
                    }
                }
            }
        }
    };
}

built_in! {
    Zero in zero,
    UntouchedMinusOne in untouched_minus_one,
    Untouched in untouched,
    Colors in colors,
    Distance in distance,
    Max in max,
    Deadlines in deadlines,
    Layers in layers,
}

type Estimate = dyn Fn(&Position) -> u32 + Send + Sync;

pub(crate) struct Custom {
    name: String,
    description: String,
    estimate: Box<Estimate>,
}

impl Heuristic {
    pub fn name(&self) -> &str {
        self.about().0
    }

    /// The name and the fingerprint of each custom part.
    pub fn fingerprints(&self) -> Vec<(String, String)> {
        match self {
            Self::Largest(parts) => parts.iter().flat_map(Self::fingerprints).collect(),
            _ => Vec::from_iter(self.fingerprint().map(|fingerprint| (self.name().into(), fingerprint))),
        }
    }

    /// For a custom heuristic, a hash of its values on some fixed boards. It notices most edits.
    fn fingerprint(&self) -> Option<String> {
        let probe = |number: usize| {
            let board =
                Board::random(1 + number % 7, 2 + number % 8, 2 + number % 5, 0, number as u64).ok()?;
            let regions = Regions::new(&board);
            let graph = Graph::<1>::new(&regions, board.symbols().len(), Cpu::Portable);
            (graph.start.colors != 0).then(|| format!("{} ", self.estimate_cold(&graph, &graph.start)))
        };
        matches!(self, Self::Custom(_))
            .then(|| sha256(&String::from_iter((1..=280).filter_map(probe)))[..12].into())
    }

    /// [`estimate`](Self::estimate) as one shared copy, for callers off the hot path.
    #[inline(never)]
    pub fn estimate_cold<const N: usize>(&self, graph: &Graph<N>, flood: &Flood<N>) -> u32 {
        self.estimate(graph, flood)
    }
}

impl fmt::Debug for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
