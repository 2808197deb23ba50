//! A heuristic compiled for every width of set, so that a solve picks its code once.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::positions::OnPositions;
use super::view::{GraphView, LowerBound};
use super::{Colors, Untouched, UntouchedMinusOne, Zero};
use crate::Result;
use crate::bits::{PerWidth, WidthJob};
use crate::flood::Board;
use crate::flood::domain::FloodDomain;
use crate::flood::graph::{Flood, Graph};
use crate::lab::{self, Bench, Definition, Maker, Recipe, Setup};
use crate::search::{Heuristic, Largest, Space, unrounded};

type Function<const N: usize> = dyn for<'a> Heuristic<GraphView<'a, N>>;

/// A heuristic for sets of `N` words. Those that cost about as little as a call are computed in place.
pub(crate) enum Estimator<const N: usize> {
    Zero,
    Colors,
    /// One copy of the code serves `untouched` and `untouched-minus-one`.
    Untouched {
        less: u32,
    },
    Call(Box<Function<N>>),
}

impl<const N: usize> Estimator<N> {
    #[inline(always)]
    pub fn estimate(&self, graph: &Graph<N>, flood: &Flood<N>) -> u32 {
        match self {
            Self::Zero => Zero.estimate(GraphView { graph, flood: *flood }),
            Self::Colors => Colors.estimate(GraphView { graph, flood: *flood }),
            Self::Untouched { less } => {
                Untouched.estimate(GraphView { graph, flood: *flood }).saturating_sub(*less)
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

/// A heuristic that has been made for one board.
#[derive(Clone)]
pub(crate) enum Compiled {
    /// A [`LowerBound`], and its [`Function`] for each width.
    Bound {
        kind: TypeId,
        functions: Arc<PerWidth>,
    },
    Positions(OnPositions),
    Largest(Vec<Self>),
}

impl Compiled {
    /// A variant's heuristic.
    pub fn make(recipe: &Recipe, board: &Board, bench: Bench) -> Result<Self> {
        match &recipe.heuristics[..] {
            [only] => only.make(board, bench),
            parts => {
                parts.iter().map(|part| part.make(board, bench)).collect::<Result<_>>().map(Self::Largest)
            }
        }
    }

    fn of<B: LowerBound>(bound: B) -> Self {
        Self::Bound { kind: TypeId::of::<B>(), functions: Arc::new(PerWidth::all(Bound(Arc::new(bound)))) }
    }

    pub fn has_given_up(&self) -> bool {
        match self {
            Self::Bound { .. } => false,
            Self::Positions(heuristic) => Heuristic::<GraphView<1>>::has_given_up(heuristic),
            Self::Largest(parts) => parts.iter().any(Self::has_given_up),
        }
    }

    /// Whether it is `B` alone.
    pub fn is<B: LowerBound>(&self) -> bool {
        matches!(self, Self::Bound { kind, .. } if *kind == TypeId::of::<B>())
    }

    /// Its code for sets of `N` words. This allocates, so keep the result.
    pub fn estimator<const N: usize>(&self) -> Estimator<N> {
        match self {
            _ if self.is::<Zero>() => Estimator::Zero,
            _ if self.is::<Colors>() => Estimator::Colors,
            _ if self.is::<Untouched>() => Estimator::Untouched { less: 0 },
            _ if self.is::<UntouchedMinusOne>() => Estimator::Untouched { less: 1 },
            _ => Estimator::Call(self.function()),
        }
    }

    fn function<const N: usize>(&self) -> Box<Function<N>> {
        match self {
            Self::Bound { functions, .. } => functions.get(N),
            Self::Positions(heuristic) => Box::new(heuristic.clone()),
            Self::Largest(parts) => Box::new(Largest(parts.iter().map(Self::function).collect())),
        }
    }

    /// What an algorithm searches. `domain` was made with this heuristic.
    pub(in crate::flood) fn space<'a, const N: usize>(
        &self,
        domain: &'a FloodDomain<'a, N>,
    ) -> Space<'a, FloodDomain<'a, N>> {
        let carrying =
            if let Self::Positions(heuristic) = self { heuristic.carrying_space(domain) } else { None };
        let mut space = carrying.unwrap_or_else(|| Space::new(domain, domain));
        space.table_hits_are_cuts = domain.variant.recipe.table_hits_are_cuts;
        space
    }
}

/// The kind of [`lab::Estimator`] that is a [`LowerBound`].
pub struct Bound<B>(Arc<B>);

impl<B> Clone for Bound<B> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<B: LowerBound> WidthJob for Bound<B> {
    type Output = Box<dyn Any>;

    fn run<const N: usize>(self) -> Box<dyn Any> {
        Box::new(Box::new(self) as Box<Function<N>>)
    }
}

impl<B: LowerBound, const N: usize> Heuristic<GraphView<'_, N>> for Bound<B> {
    fn estimate(&self, view: &GraphView<N>) -> u32 {
        let bound = &*self.0;
        view.graph.cpu.call(
            #[inline(always)]
            move || bound.estimate(*view),
        )
    }
}

impl<B: LowerBound> lab::Estimator<Board, Bound<()>> for B {
    fn erase(make: impl Fn(&Board, &Setup) -> Result<B> + Send + Sync + 'static) -> Maker {
        Maker::new(move |board, setup| make(board, setup).map(Compiled::of))
    }
}

/// One heuristic for all boards.
pub(super) fn define(name: &str, description: &str, compiled: Compiled) -> Definition<Board> {
    Definition::of(name, description, Maker::new(move |_: &Board, _| Ok(compiled.clone()))).plain()
}

pub(crate) fn define_bound(name: &str, description: &str, bound: impl LowerBound) -> Definition<Board> {
    define(name, description, Compiled::of(bound))
}
