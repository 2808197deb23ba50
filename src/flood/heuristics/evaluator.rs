//! A heuristic's code for one width of set.

use super::view::GraphView;
use crate::flood::graph::{Flood, Graph};
use crate::search::{Heuristic, unrounded};

pub(super) type Function<const N: usize> = dyn for<'a> Heuristic<GraphView<'a, N>>;

/// A heuristic for sets of `N` words. Those that cost about as little as a call are computed in place.
pub(crate) enum Evaluator<const N: usize> {
    Zero,
    Colors,
    /// One copy of the code serves `untouched` and `untouched-minus-one`.
    Untouched {
        less: u32,
    },
    Call(Box<Function<N>>),
}

impl<const N: usize> Evaluator<N> {
    #[inline(always)]
    pub fn estimate(&self, graph: &Graph<N>, flood: &Flood<N>) -> u32 {
        match self {
            Self::Zero => 0,
            Self::Colors => flood.colors.count_ones(),
            Self::Untouched { less } => {
                GraphView { graph, flood: *flood }.count_untouched().saturating_sub(*less)
            }
            // Lending a copy lets the caller keep a narrow position in registers.
            Self::Call(function) => function.estimate(&GraphView { graph, flood: *flood }),
        }
    }

    pub fn unrounded(&self, graph: &Graph<N>, flood: &Flood<N>) -> f64 {
        match self {
            Self::Call(function) => unrounded(&**function, &GraphView { graph, flood: *flood }),
            _ => self.estimate(graph, flood).into(),
        }
    }

    /// Whether it costs more than a move does.
    pub fn is_costly(&self) -> bool {
        matches!(self, Self::Call(_) | Self::Untouched { .. })
    }

    pub fn prefers_batches(&self) -> bool {
        matches!(self, Self::Call(function) if function.prefers_batches())
    }

    pub fn estimate_all(&self, views: &[GraphView<N>], estimates: &mut [f64]) {
        match self {
            Self::Call(function) => function.estimate_all(views, estimates),
            _ => views
                .iter()
                .zip(estimates)
                .for_each(|(view, it)| *it = self.estimate(view.graph, &view.flood).into()),
        }
    }
}
