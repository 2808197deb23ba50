//! A heuristic compiled for every width of set, so that a solve picks its code once.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::evaluator::{Evaluator, Function};
use super::positions::{Carrier, OnPositions};
use super::single::NARROW;
use super::view::{GraphView, LowerBound};
use super::{Colors, Number, Untouched, UntouchedMinusOne, Zero};
use crate::Result;
use crate::bits::{LaneNumbers, PerWidth, WidthJob};
use crate::flood::domain::FloodDomain;
use crate::flood::graph::Graph;
use crate::flood::lanes::{LaneSearch, Lanes, OnLanes};
use crate::flood::switches::Switches;
use crate::flood::{Board, Position};
use crate::lab::{self, Bench, Definition, Maker, Setup, Variant};
use crate::search::{Carrying, Heuristic, Largest, Space};

/// A heuristic that has been made for one board.
#[derive(Clone)]
pub(crate) enum Compiled {
    /// A [`LowerBound`], and its [`Function`] for each width.
    OnViews {
        kind: TypeId,
        functions: Arc<PerWidth>,
        lanes: Option<Arc<dyn OnLanes>>,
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
        let shared = Shared(Arc::new(bound));
        let lanes = B::ON_LANES.map(|_| Arc::new(shared.clone()) as Arc<dyn OnLanes>);
        Self::OnViews { kind: TypeId::of::<B>(), functions: Arc::new(PerWidth::all(shared)), lanes }
    }

    /// Its code for lanes, if all its parts have any.
    pub fn on_lanes(&self) -> Option<Arc<dyn OnLanes>> {
        match self {
            Self::OnViews { lanes, .. } | Self::Positions(OnPositions { lanes, .. }) => lanes.clone(),
            Self::Largest(parts) => {
                Some(Arc::new(LargestOnLanes(parts.iter().map(Self::on_lanes).collect::<Option<_>>()?)))
            }
        }
    }

    pub fn has_given_up(&self) -> bool {
        match self {
            Self::OnViews { .. } => false,
            Self::Positions(heuristic) => Heuristic::<GraphView<1>>::has_given_up(heuristic),
            Self::Largest(parts) => parts.iter().any(Self::has_given_up),
        }
    }

    /// Whether it is `B` alone.
    pub fn is<B: LowerBound>(&self) -> bool {
        matches!(self, Self::OnViews { kind, .. } if *kind == TypeId::of::<B>())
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
            Self::OnViews { functions, .. } => functions.get(N),
            Self::Positions(heuristic) => Box::new(heuristic.clone()),
            Self::Largest(parts) => Box::new(Largest(parts.iter().map(Self::function).collect())),
        }
    }

    /// Flood-It under this heuristic.
    pub(in crate::flood) fn domain<'a, const N: usize>(
        &self,
        graph: &'a Graph<'a, N>,
        switches: Switches,
    ) -> FloodDomain<'a, N> {
        let lanes = self
            .on_lanes()
            .map(|heuristic| LaneSearch::new(graph.regions, graph.palette, graph.cpu, heuristic));
        FloodDomain { graph, switches, evaluator: self.evaluator(), lanes, small_tree: None }
    }

    /// What an algorithm searches. `domain` was made with this heuristic.
    pub(in crate::flood) fn space<'a, const N: usize>(
        &self,
        domain: &'a FloodDomain<'a, N>,
    ) -> Space<'a, FloodDomain<'a, N>> {
        let carrying =
            if let Self::Positions(heuristic) = self { heuristic.carrying_space(domain) } else { None };
        let mut space = carrying.unwrap_or_else(|| Space::new(domain, domain));
        // What `+sleep` skips depends on the order of siblings, and lanes take them by colour.
        let Switches { sleep, order, .. } = domain.switches;
        space.bulk = (domain.lanes.is_some() && !(sleep && order)).then_some(domain);
        space
    }
}

/// The kind of [`lab::Estimator`] that is a [`LowerBound`].
pub struct Shared<B>(Arc<B>);

impl<B> Clone for Shared<B> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<B: LowerBound> WidthJob for Shared<B> {
    type Output = Box<dyn Any>;

    fn run<const N: usize>(self) -> Box<dyn Any> {
        Box::new(Box::new(self) as Box<Function<N>>)
    }
}

impl<B: LowerBound, const N: usize> Heuristic<GraphView<'_, N>> for Shared<B> {
    fn estimate(&self, view: &GraphView<N>) -> u32 {
        let bound = &*self.0;
        // A `Bound` leaves the instruction set to the methods that it calls. Only on narrow sets do those calls matter.
        if const { B::ON_LANES.is_some() && N > NARROW } {
            return bound.estimate(*view);
        }
        view.graph.cpu.call(
            #[inline(always)]
            move || bound.estimate(*view),
        )
    }
}

impl<B: LowerBound> OnLanes for Shared<B> {
    fn estimate_lanes(
        &self,
        views: &mut dyn Iterator<Item = Lanes>,
        estimates: &mut Vec<LaneNumbers>,
    ) -> bool {
        let mut has_walked = false;
        for mut view in views {
            estimates.extend(B::ON_LANES.map(|value| value(&self.0, &mut view)));
            has_walked |= view.is_settled();
        }
        has_walked
    }
}

struct LargestOnLanes(Vec<Arc<dyn OnLanes>>);

impl OnLanes for LargestOnLanes {
    fn estimate_lanes(
        &self,
        views: &mut dyn Iterator<Item = Lanes>,
        estimates: &mut Vec<LaneNumbers>,
    ) -> bool {
        let (views, first, mut has_walked) = (Vec::from_iter(views), estimates.len(), false);
        estimates.resize(first + views.len(), LaneNumbers::ZERO);
        for part in &self.0 {
            let mut own = Vec::with_capacity(views.len());
            has_walked |= part.estimate_lanes(&mut views.iter().cloned(), &mut own);
            estimates[first..]
                .iter_mut()
                .zip(own)
                .for_each(|(largest, own)| *largest = Number::max(*largest, own));
        }
        has_walked
    }
}

/// A heuristic on positions that takes lanes too, as one in Python does. It is its own kind of [`lab::Estimator`].
#[doc(hidden)]
pub struct WithLanes<H>(pub H);

impl<H: for<'a> Heuristic<Position<'a>> + OnLanes + 'static> lab::Estimator<Board, WithLanes<()>>
    for WithLanes<H>
{
    fn erase(make: impl Fn(&Board, &Setup) -> Result<Self> + Send + Sync + 'static) -> Maker {
        let compiled = |Self(heuristic)| Compiled::Positions(OnPositions::with_lanes(heuristic));
        Maker::new(move |board, setup| make(board, setup).map(compiled)).in_bulk(true)
    }
}

impl<B: LowerBound> lab::Estimator<Board, Shared<()>> for B {
    fn erase(make: impl Fn(&Board, &Setup) -> Result<B> + Send + Sync + 'static) -> Maker {
        Maker::new(move |board, setup| make(board, setup).map(Compiled::of)).in_bulk(B::ON_LANES.is_some())
    }
}

/// One heuristic for all boards.
fn define(name: &str, description: &str, compiled: Compiled) -> Definition<Board> {
    let has_lanes = compiled.on_lanes().is_some();
    Definition::of(name, description, Maker::new(move |_: &Board, _| Ok(compiled.clone())).in_bulk(has_lanes))
        .plain()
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
