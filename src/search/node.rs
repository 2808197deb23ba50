//! Positions with their costs and estimates, as every algorithm makes them.

use super::{Carrying, Domain};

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

impl<S: Clone, M: Copy, C> Node<S, M, C> {
    /// The same node under a heuristic that carries something else.
    pub(super) fn carrying<Other>(&self, carried: Other) -> Node<S, M, Other> {
        let Self { step, cost, estimate, is_goal, .. } = *self;
        Node { state: self.state.clone(), step, cost, estimate, is_goal, carried }
    }
}

impl<S, M, C> Node<S, M, C> {
    /// Its cost plus its estimate, where an unsolved position needs at least 1.
    #[inline(always)]
    pub fn value(&self) -> u32 {
        if self.is_goal { self.cost } else { self.cost.saturating_add(self.estimate.max(1)) }
    }
}
