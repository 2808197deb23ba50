//! Positions with their costs and estimates, as every algorithm makes them.

use super::{Domain, Heuristic, Weight};

/// A position that a search has reached.
#[derive(Clone)]
pub(super) struct Node<S, M> {
    pub state: S,
    /// The move that led here; the root has none.
    pub step: Option<M>,
    pub cost: u32,
    /// What the heuristic said, before any weight. A goal has 0.
    pub estimate: u32,
}

pub(super) type NodeOf<D> = Node<<D as Domain>::State, <D as Domain>::Move>;

/// A puzzle under a heuristic.
pub(crate) struct Space<'a, D, H: ?Sized> {
    pub domain: &'a D,
    pub heuristic: &'a H,
    pub weight: Option<Weight>,
}

impl<D: Domain, H: Heuristic<D::State> + ?Sized> Space<'_, D, H> {
    pub(super) fn root(&self) -> NodeOf<D> {
        let state = self.domain.start();
        let estimate = if self.domain.is_goal(&state) { 0 } else { self.heuristic.estimate(&state) };
        Node { state, step: None, cost: self.domain.start_cost(), estimate }
    }

    /// The node's cost plus its weighted estimate.
    #[inline(always)]
    pub(super) fn value(&self, node: &NodeOf<D>) -> u32 {
        if self.domain.is_goal(&node.state) {
            node.cost
        } else {
            self.unsolved_value(node.cost, node.estimate)
        }
    }

    /// An unsolved position needs at least one move.
    #[inline(always)]
    fn unsolved_value(&self, cost: u32, estimate: u32) -> u32 {
        cost.saturating_add(self.weight.map_or(estimate, |weight| weight.times(estimate)).max(1))
    }

    /// Shows `visit` each child with its value.
    #[inline(always)]
    pub(super) fn children(&self, parent: &NodeOf<D>, mut visit: impl FnMut(NodeOf<D>, u32)) {
        self.domain.children(
            &parent.state,
            #[inline(always)]
            |step, state, cost| {
                let cost = parent.cost.saturating_add(cost);
                let (estimate, value) = if self.domain.is_goal(&state) {
                    (0, cost)
                } else {
                    let estimate = self.heuristic.estimate_after(&parent.state, parent.estimate, &state);
                    (estimate, self.unsolved_value(cost, estimate))
                };
                let child = Node { state, step: Some(step), cost, estimate };
                visit(child, value);
            },
        );
    }

    /// [`children`](Self::children) as one compiled copy, for algorithms that spend their time elsewhere.
    #[inline(never)]
    pub(super) fn children_shared(&self, parent: &NodeOf<D>, visit: &mut dyn FnMut(NodeOf<D>, u32)) {
        self.children(parent, visit);
    }

    /// The least cost of a solution, if every node of a value below `bound` has been expanded.
    /// Some node on a cheapest path is left, and its value is at most the weight times the optimum.
    pub fn proved_by(&self, bound: u32) -> u32 {
        let Some(weight) = self.weight else { return bound };
        let unweighted = Space { weight: None, ..*self };
        weight.divide(bound).max(unweighted.value(&unweighted.root()))
    }
}
