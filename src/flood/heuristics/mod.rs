//! The registry of heuristics. A built-in one is a file here and a line in `built_in!`.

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
pub(super) use crate::Registry;
use crate::Result;
use crate::bits::Cpu;
use crate::digest::sha256;
use crate::error::refuse;
use crate::lab::check_name;
use crate::words::quote;

macro_rules! built_in {
    ($($kind:ident in $file:ident,)*) => {
        /// A heuristic of a registry.
        #[derive(Clone)]
        pub(crate) enum Heuristic {
            $($kind,)*
            Custom(Arc<Custom>),
        }

        impl Heuristic {
            pub const BUILT_IN: &[Self] = &[$(Self::$kind),*];

            /// The name and the description.
            pub fn about(&self) -> (&str, &str) {
                match self {
                    $(Self::$kind => ($file::NAME, $file::DESCRIPTION),)*
                    Self::Custom(custom) => (&custom.name, &custom.description),
                }
            }

            #[inline(always)]
            pub fn estimate<const N: usize>(&self, graph: &Graph<N>, flood: &Flood<N>) -> u32 {
                match self {
                    $(Self::$kind => $file::estimate(graph, flood),)*
                    Self::Custom(custom) => (custom.estimate)(&Position::new(graph, flood)),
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

    /// For a custom heuristic, a hash of its values on some fixed boards. It notices most edits.
    pub fn fingerprint(&self) -> Option<String> {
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

impl Heuristic {
    /// Adds a heuristic to a registry's, in place of any built-in one of the same name.
    pub fn add_custom(
        heuristics: &mut Vec<Self>,
        name: &str,
        description: &str,
        estimate: impl Fn(&Position) -> u32 + Send + Sync + 'static,
    ) -> Result<()> {
        check_name("heuristic", name)?;
        if heuristics.iter().any(|known| matches!(known, Self::Custom(_)) && known.name() == name) {
            refuse!("the name {} is taken", quote(name));
        }
        heuristics.retain(|known| known.name() != name);
        let custom =
            Custom { name: name.into(), description: description.into(), estimate: Box::new(estimate) };
        heuristics.push(Self::Custom(Arc::new(custom)));
        Ok(())
    }
}
