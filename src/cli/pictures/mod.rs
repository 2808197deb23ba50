//! Pictures of positions, solutions and small puzzles, for a terminal or a paper.

pub(super) mod frog_graph;
mod layout;
mod paints;
pub(super) mod search_tree;
pub(super) mod steps;
mod svg;
pub(super) mod terminal;
