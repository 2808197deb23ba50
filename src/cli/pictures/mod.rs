//! Pictures of positions, solutions and small puzzles, for a terminal or a paper.

pub(super) mod frog_graph;
mod layout;
pub(super) mod search_tree;
pub(super) mod steps;
pub(super) mod terminal;
