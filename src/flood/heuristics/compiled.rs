//! A heuristic compiled for every width of set, so that a solve picks its code once.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::evaluator::{Evaluator, Function};
use super::positions::{Carrier, OnPositions};
use super::view::{GraphView, LowerBound};
use super::{Colors, Untouched, UntouchedMinusOne, Zero};
use crate::Result;
use crate::bits::{PerWidth, WidthJob};
use crate::flood::domain::FloodDomain;
use crate::flood::{Board, Position};
use crate::lab::{self, Bench, Definition, Maker, Setup, Variant};
use crate::search::{Carrying, Heuristic, Largest, Space};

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
    pub fn make(variant: &Variant, board: &Board, bench: Bench) -> Result<Self> {
        match &variant.heuristics[..] {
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
    pub fn evaluator<const N: usize>(&self) -> Evaluator<N> {
        match self {
            _ if self.is::<Zero>() => Evaluator::Zero,
            _ if self.is::<Colors>() => Evaluator::Colors,
            _ if self.is::<Untouched>() => Evaluator::Untouched { less: 0 },
            _ if self.is::<UntouchedMinusOne>() => Evaluator::Untouched { less: 1 },
            _ => Evaluator::Call(self.function()),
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
        carrying.unwrap_or_else(|| Space::new(domain, domain))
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
fn define(name: &str, description: &str, compiled: Compiled) -> Definition<Board> {
    Definition::of(name, description, Maker::new(move |_: &Board, _| Ok(compiled.clone()))).plain()
}

pub(crate) fn define_bound(name: &str, description: &str, bound: impl LowerBound) -> Definition<Board> {
    define(name, description, Compiled::of(bound))
}

pub(crate) fn define_function(
    name: &str,
    description: &str,
    estimate: impl Fn(&Position) -> u32 + Send + Sync + 'static,
) -> Definition<Board> {
    define(name, description, Compiled::Positions(OnPositions::plain(estimate)))
}

impl<H: for<'a> Heuristic<Position<'a>> + Send + 'static> lab::Estimator<Board, OnPositions> for H {
    fn erase(make: impl Fn(&Board, &Setup) -> Result<H> + Send + Sync + 'static) -> Maker {
        Maker::new(move |board, setup| make(board, setup).map(OnPositions::plain).map(Compiled::Positions))
    }
}

impl<C, V> lab::Estimator<Board, Carrier<(), V>> for C
where
    C: for<'a> Carrying<Position<'a>, Carried = V> + Send + 'static,
    V: Copy + Default + Send + Sync + 'static,
{
    fn erase(make: impl Fn(&Board, &Setup) -> Result<C> + Send + Sync + 'static) -> Maker {
        Maker::new(move |board, setup| make(board, setup).map(OnPositions::carrying).map(Compiled::Positions))
    }
}
