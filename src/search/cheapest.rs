//! Maps all the cheapest solutions of a puzzle whose optimum is known.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::ways::{GOAL, Ways};
use super::{Keyed, NodeOf, Run, Space, Status};

/// A hash map takes up to this many times the size of its entries, while it grows.
const MAP_OVERHEAD: usize = 4;

/// Each with the place that it leads to.
type Moves<T> = Vec<(<T as Terrain>::Move, <T as Terrain>::Place)>;

/// A puzzle, with some knowledge of where no solution lies.
pub(crate) trait Terrain {
    type Place;
    type Key: Hash + Eq;
    type Move: Copy;

    fn key(&self, place: &Self::Place) -> Self::Key;

    /// The cost that has been spent on the way there.
    fn cost(&self, place: &Self::Place) -> u32;

    fn is_goal(&self, place: &Self::Place) -> bool;

    /// The moves, in order, less any after which the optimum surely cannot be met.
    fn promising_moves(&mut self, place: &Self::Place) -> Result<Moves<Self>, Status>;

    /// Why it must stop, if it must, when the map holds so much.
    fn hold(&mut self, bytes: u64) -> Result<(), Status>;
}

/// A position on the path.
struct Visit<T: Terrain> {
    place: T::Place,
    /// The move that led here.
    step: Option<T::Move>,
    untried: std::vec::IntoIter<(T::Move, T::Place)>,
    edges: Vec<(T::Move, u32)>,
}

/// What is known of a position at the least cost at which it was met.
#[derive(Clone, Copy)]
struct Known {
    cost: u32,
    node: Option<u32>,
}

/// Dead ends are remembered while they fit in half of `memory`.
pub(crate) fn map_cheapest<T: Terrain>(
    terrain: &mut T,
    start: T::Place,
    memory: u64,
) -> Result<Ways<T::Move>, Status> {
    let (mut ways, mut known) = (Ways::of_goal(), FxHashMap::<T::Key, Known>::default());
    let visit = |terrain: &mut T, step, place| {
        Ok(Visit::<T> {
            untried: terrain.promising_moves(&place)?.into_iter(),
            place,
            step,
            edges: Vec::new(),
        })
    };
    let mut path = if terrain.is_goal(&start) { Vec::new() } else { vec![visit(terrain, None, start)?] };
    while let Some(last) = path.last_mut() {
        if let Some((step, child)) = last.untried.next() {
            let (cost, seen) = (terrain.cost(&child), known.get(&terrain.key(&child)).copied());
            match seen.filter(|seen| seen.cost <= cost) {
                _ if terrain.is_goal(&child) => last.edges.push((step, GOAL)),
                // No cheapest solution reaches a position by a dearer way than another.
                Some(seen) => {
                    last.edges.extend(seen.node.filter(|_| seen.cost == cost).map(|node| (step, node)))
                }
                None => path.push(visit(terrain, Some(step), child)?),
            }
            continue;
        }
        let Visit { place, step, edges, .. } = path.pop().expect("it is the last");
        let (node, map_bytes) =
            (ways.add(edges), (MAP_OVERHEAD * known.len() * size_of::<(T::Key, Known)>()) as u64);
        terrain.hold(map_bytes + ways.bytes())?;
        if node.is_some() || map_bytes < memory / 2 {
            known.insert(terrain.key(&place), Known { cost: terrain.cost(&place), node });
        }
        match path.last_mut() {
            Some(parent) => parent.edges.extend(step.zip(node)),
            None if node.is_none() => return Ok(Ways::none()),
            None => {}
        }
    }
    Ok(ways)
}

/// Any puzzle, under an admissible heuristic.
pub(crate) struct Guided<'a, 'run, D: Keyed> {
    pub space: &'a Space<'a, D>,
    pub optimum: u32,
    pub run: Run<'run>,
}

impl<D: Keyed> Terrain for Guided<'_, '_, D> {
    type Place = NodeOf<D>;
    type Key = D::Key;
    type Move = D::Move;

    fn key(&self, node: &NodeOf<D>) -> D::Key {
        self.space.domain().key(&node.state)
    }

    fn cost(&self, node: &NodeOf<D>) -> u32 {
        node.cost
    }

    fn is_goal(&self, node: &NodeOf<D>) -> bool {
        node.is_goal
    }

    fn promising_moves(&mut self, node: &NodeOf<D>) -> Result<Vec<(D::Move, NodeOf<D>)>, Status> {
        let mut moves = Vec::new();
        self.run.expand(self.space, node, |child| {
            moves.extend(child.step.filter(|_| child.value() <= self.optimum).map(|step| (step, child)));
        })?;
        Ok(moves)
    }

    fn hold(&mut self, bytes: u64) -> Result<(), Status> {
        self.run.hold(bytes)
    }
}
