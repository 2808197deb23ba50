//! Makes the children of a node, with their estimates.

use super::node::CarryingNode;
use super::{Carrying, Domain, Node, Weight};

/// A puzzle under a heuristic whose type is known, so that making a child takes no call.
pub(super) struct Expander<'a, D, H> {
    pub domain: &'a D,
    pub heuristic: H,
    pub weight: Weight,
}

impl<D: Domain, H: Carrying<D::State>> Expander<'_, D, H> {
    pub fn root(&self) -> CarryingNode<D, H> {
        let state = self.domain.start();
        let is_goal = self.domain.is_goal(&state);
        let (estimate, carried) = if is_goal { Default::default() } else { self.heuristic.estimate(&state) };
        Node { state, step: None, cost: self.domain.start_cost(), estimate, is_goal, carried }
    }

    /// Shows `visit` each child with its value.
    #[inline(always)]
    pub fn children(&self, parent: &CarryingNode<D, H>, mut visit: impl FnMut(CarryingNode<D, H>, u32)) {
        self.domain.children(
            &parent.state,
            #[inline(always)]
            |step, state, cost| {
                let (cost, is_goal) = (parent.cost.saturating_add(cost), self.domain.is_goal(&state));
                let (estimate, carried, value) = if is_goal {
                    (0, Default::default(), cost)
                } else {
                    let (estimate, carried) = self.heuristic.estimate_after(
                        &parent.state,
                        parent.estimate,
                        &parent.carried,
                        &state,
                    );
                    (estimate, carried, self.weight.unsolved_value(cost, estimate))
                };
                visit(Node { state, step: Some(step), cost, estimate, is_goal, carried }, value);
            },
        );
    }
}
