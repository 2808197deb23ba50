//! Positions with their costs and estimates, as every algorithm makes them.

use super::{Carrying, Domain, Weight};

/// A position that a search has reached. `C` is what a [`Carrying`] heuristic keeps with it.
#[derive(Clone, Debug)]
pub struct Node<S, M, C = ()> {
    /// The position.
    pub state: S,
    /// The move that led here. The root has none.
    pub step: Option<M>,
    /// The cost of the moves from the start.
    pub cost: u32,
    /// What the heuristic said, before any weight. A goal has 0.
    pub estimate: u32,
    /// Whether the puzzle is solved here.
    pub is_goal: bool,
    pub(super) carried: C,
}

/// A [`Node`] of a domain.
pub type NodeOf<D> = Node<<D as Domain>::State, <D as Domain>::Move>;

/// A node as the depth-first kernel holds it.
pub(super) type CarryingNode<D, H> =
    Node<<D as Domain>::State, <D as Domain>::Move, <H as Carrying<<D as Domain>::State>>::Carried>;

impl<S, M> Node<S, M> {
    /// An unsolved node again, from the parts that an algorithm has stored.
    pub fn unsolved(state: S, cost: u32, estimate: u32) -> Self {
        Self { state, step: None, cost, estimate, is_goal: false, carried: () }
    }
}

impl<S, M, C> Node<S, M, C> {
    /// Its cost plus its estimate, where an unsolved position needs at least 1.
    #[inline(always)]
    pub fn value(&self) -> u32 {
        Weight::ONE.value(self)
    }
}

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
