//! What the search needs to know about a puzzle.

use std::hash::Hash;

/// A puzzle: a start, a goal test and moves.
pub trait Domain: Sync {
    /// A position. It is cloned at every node, so keep it off the heap.
    type State: Clone + Send + Sync;
    /// What a solution is a list of.
    type Move: Copy + Send + Sync;

    /// The first position.
    fn start(&self) -> Self::State;

    /// Whether the puzzle is solved.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `child(move, position, cost)` for every move, always in the same order.
    /// A move costs at least 1.
    fn children(&self, state: &Self::State, child: impl FnMut(Self::Move, Self::State, u32));

    /// The cost of forced moves that [`start`](Self::start) has already played.
    fn start_cost(&self) -> u32 {
        0
    }

    /// A cost that a cheapest solution cannot exceed. Past it the puzzle is unsolvable.
    fn cost_ceiling(&self) -> u32 {
        u32::MAX - 1
    }

    /// Ranks children of equal estimate when the best is tried first. Lower is better.
    fn tie_break(&self, _state: &Self::State) -> u32 {
        0
    }

    /// Tells `younger` which child of `parent` is searched just before it, so that the domain
    /// can skip what that sibling and its own elders have covered.
    fn follow_sibling(
        &self,
        _parent: &Self::State,
        _elder: (Self::Move, &Self::State),
        _younger: &mut Self::State,
    ) {
    }
}

/// A puzzle whose positions can be recognised, as A*, beam search and the table need.
pub trait Keyed: Domain {
    /// What is kept of a position. Memory is counted by its size, so keep it off the heap.
    type Key: Hash + Eq + Send + Sync;

    /// Positions with equal keys must have the same moves, at the same costs, to positions with equal
    /// keys. The one exception is that each may leave out the move back to its own parent.
    fn key(&self, state: &Self::State) -> Self::Key;
}
