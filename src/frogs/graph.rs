//! Every position of a small puzzle and the moves between them, to be drawn.

use rustc_hash::FxHashMap;

use super::domain::Frogs;
use super::puzzle::Puzzle;
use crate::lab::Picture;
use crate::sorting::Arrange;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// On a solution or, with backward moves, on a shortest one.
    Solution,
    /// Not the goal, and with no move.
    DeadEnd,
    Other,
}

pub(crate) struct Vertex {
    pub picture: Picture,
    /// Every move leads to a greater depth, unless backward moves are allowed.
    pub depth: usize,
    pub role: Role,
}

pub(crate) struct Edge {
    pub from: usize,
    pub to: usize,
    pub is_on_solution: bool,
}

/// The start is vertex 0. A move and its undoing are one edge.
pub(crate) struct Graph {
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
}

impl Graph {
    /// It holds every position, so the caller checks first that they are few.
    pub fn new(puzzle: &Puzzle) -> Self {
        let (mut positions, mut depths, mut moves) = (vec![puzzle.start], vec![0], Vec::new());
        let mut places = FxHashMap::from_iter([(puzzle.start, 0)]);
        let mut from = 0;
        while from < positions.len() {
            puzzle.moves(positions[from], |_, child| {
                let to = *places.entry(child).or_insert_with(|| {
                    positions.push(child);
                    depths.push(depths[from] + 1);
                    positions.len() - 1
                });
                moves.push((from, to));
            });
            from += 1;
        }
        let frogs = Frogs::new(*puzzle);
        let has_move = |vertex| moves.binary_search_by_key(&vertex, |&(from, _)| from).is_ok();
        let is_dead_end = Vec::from_iter(
            (0..positions.len()).map(|vertex| !has_move(vertex) && positions[vertex] != puzzle.goal()),
        );

        // Both orders put the moves out of a position after all the moves into it.
        if puzzle.backward {
            moves.retain(|&(from, to)| from < to);
        } else {
            moves.arrange(|&(from, _)| frogs.progress(&positions[from]).iter().sum::<i32>());
            moves.iter().for_each(|&(from, to)| depths[to] = depths[to].max(depths[from] + 1));
        }
        let mut reaches_goal = Vec::from_iter(positions.iter().map(|&position| position == puzzle.goal()));
        let mut edges = Vec::new();
        for &(from, to) in moves.iter().rev() {
            let is_on_solution = reaches_goal[to] && depths[to] > depths[from];
            reaches_goal[from] |= is_on_solution;
            edges.push(Edge { from, to, is_on_solution });
        }
        edges.reverse();

        let vertex = |(place, position)| {
            let role = match (reaches_goal[place], is_dead_end[place]) {
                (true, _) => Role::Solution,
                (_, true) => Role::DeadEnd,
                _ => Role::Other,
            };
            Vertex { picture: frogs.draw(position), depth: depths[place], role }
        };
        Self { vertices: positions.iter().enumerate().map(vertex).collect(), edges }
    }
}
