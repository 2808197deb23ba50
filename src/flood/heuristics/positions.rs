//! Heuristics that look at a [`Position`], which is the same type at every width of set.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use super::view::GraphView;
use crate::bits::{PerWidth, WidthJob};
use crate::flood::Position;
use crate::flood::domain::{FloodDomain, State};
use crate::flood::graph::Graph;
use crate::flood::lanes::OnLanes;
use crate::search::{Afresh, Carrying, Heuristic, Space};

/// It is also the kind of [`Estimator`](crate::lab::Estimator) that is a [`Heuristic`].
#[derive(Clone)]
pub struct OnPositions {
    heuristic: Arc<dyn for<'a> Heuristic<Position<'a>> + Send>,
    /// If it carries a value, its [`MakeSpace`] for each width.
    spaces: Option<Arc<PerWidth>>,
    pub(super) lanes: Option<Arc<dyn OnLanes>>,
}

type MakeSpace<const N: usize> = Box<dyn for<'a> Fn(&'a FloodDomain<'a, N>) -> Space<'a, FloodDomain<'a, N>>>;

impl OnPositions {
    pub(super) fn plain(heuristic: impl for<'a> Heuristic<Position<'a>> + Send + 'static) -> Self {
        Self { heuristic: Arc::new(heuristic), spaces: None, lanes: None }
    }

    pub(super) fn with_lanes(heuristic: impl for<'a> Heuristic<Position<'a>> + OnLanes + 'static) -> Self {
        let heuristic = Arc::new(heuristic);
        Self { heuristic: heuristic.clone(), spaces: None, lanes: Some(heuristic) }
    }

    pub(super) fn carrying<C, V>(heuristic: C) -> Self
    where
        C: for<'a> Carrying<Position<'a>, Carried = V> + Send + 'static,
        V: Copy + Default + Send + Sync + 'static,
    {
        let heuristic = Arc::new(Afresh(heuristic));
        let spaces = PerWidth::coarse(Carrier { heuristic: heuristic.clone(), value: PhantomData });
        Self { heuristic, spaces: Some(Arc::new(spaces)), lanes: None }
    }

    pub(in crate::flood) fn carrying_space<'a, const N: usize>(
        &self,
        domain: &'a FloodDomain<'a, N>,
    ) -> Option<Space<'a, FloodDomain<'a, N>>> {
        Some(self.spaces.as_ref()?.get::<MakeSpace<N>>(N)(domain))
    }
}

impl<const N: usize> Heuristic<GraphView<'_, N>> for OnPositions {
    fn estimate(&self, view: &GraphView<N>) -> u32 {
        self.heuristic.estimate(&Position::new(view.graph, &view.flood))
    }

    fn estimate_all(&self, views: &[GraphView<N>], estimates: &mut [f64]) {
        let positions = Vec::from_iter(views.iter().map(|view| Position::new(view.graph, &view.flood)));
        self.heuristic.estimate_all(&positions, estimates);
    }

    fn prefers_batches(&self) -> bool {
        self.heuristic.prefers_batches()
    }

    fn has_given_up(&self) -> bool {
        self.heuristic.has_given_up()
    }
}

/// The kind of [`Estimator`](crate::lab::Estimator) that is [`Carrying`] a value of type `V`.
pub struct Carrier<C, V> {
    heuristic: Arc<Afresh<C>>,
    value: PhantomData<fn() -> V>,
}

impl<C, V> Clone for Carrier<C, V> {
    fn clone(&self) -> Self {
        Self { heuristic: self.heuristic.clone(), value: PhantomData }
    }
}

impl<C, V> WidthJob for Carrier<C, V>
where
    C: for<'a> Carrying<Position<'a>, Carried = V> + Send + 'static,
    V: Copy + Default + Send + Sync + 'static,
{
    type Output = Box<dyn Any>;

    fn run<const N: usize>(self) -> Box<dyn Any> {
        let make_space: MakeSpace<N> = Box::new(move |domain| {
            Space::carrying(domain, OnGraph { graph: domain.graph, carrier: self.clone() })
        });
        Box::new(make_space)
    }
}

struct OnGraph<'a, const N: usize, C, V> {
    graph: &'a Graph<'a, N>,
    carrier: Carrier<C, V>,
}

impl<const N: usize, C, V> Carrying<State<N>> for OnGraph<'_, N, C, V>
where
    C: for<'a> Carrying<Position<'a>, Carried = V> + Send,
    V: Copy + Default + Send + Sync,
{
    type Carried = V;

    fn estimate(&self, state: &State<N>) -> (u32, V) {
        self.carrier.heuristic.0.estimate(&Position::new(self.graph, &state.flood))
    }

    fn estimate_after(&self, parent: &State<N>, before: u32, carried: &V, child: &State<N>) -> (u32, V) {
        let [parent, child] = [parent, child].map(|state| Position::new(self.graph, &state.flood));
        self.carrier.heuristic.0.estimate_after(&parent, before, carried, &child)
    }
}
