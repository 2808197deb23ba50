//! Samples positions of a puzzle, and asks several heuristics about each.

use std::hint::black_box;

use cpu_time::ThreadTime;

use super::sample::{Member, Tree, Walk};
use super::{Domain, Heuristic, Limits, Node, NodeOf, Space, round_up, unrounded};
use crate::Result;
use crate::random::Random;

const WALK_WIDTH: usize = 32;
/// Enough that reading the clock is a small part of their time.
const TIMED_EVALUATIONS: usize = 1000;

/// Which positions to sample from the trees.
#[derive(Clone, Copy)]
pub(crate) struct Surveying {
    /// That of the iteration which is sampled.
    pub bound: u32,
    /// The most from each heuristic's tree.
    pub per_tree: usize,
    pub seed: u64,
    /// Whether to measure what an evaluation costs.
    pub is_timed: bool,
}

/// What a heuristic says about a position.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub estimate: u32,
    /// Before it is rounded up.
    pub unrounded: f64,
    /// Whether some move lowers the estimate by more than it costs.
    pub is_inconsistent: bool,
}

/// An unsolved position.
pub(crate) struct Sampled {
    /// The heuristic in whose tree it was met, unless it lies on the solution.
    pub tree: Option<usize>,
    /// The cost of the moves that lead to it.
    pub depth: u32,
    pub moves: String,
    /// One for each heuristic.
    pub readings: Vec<Reading>,
}

pub(crate) struct Survey<P> {
    /// Each also as a puzzle that starts there.
    pub positions: Vec<(Sampled, P)>,
    /// For each heuristic, the time of one evaluation.
    pub nanoseconds: Vec<f64>,
}

type Describe<'a, D, P> = dyn Fn(&<D as Domain>::State, &[<D as Domain>::Move]) -> Result<(P, String)> + 'a;

pub(crate) struct Surveyor<'a, D: Domain, P> {
    /// One puzzle under each heuristic.
    pub spaces: &'a [Space<'a, D>],
    /// Whether the last of these moves is the solution's, given that the others are.
    pub follows_solution: &'a dyn Fn(&[D::Move]) -> bool,
    /// The puzzle that starts at a position, and the words of the moves that led to it.
    pub describe: &'a Describe<'a, D, P>,
}

struct Reached<D: Domain> {
    state: D::State,
    moves: Vec<D::Move>,
    cost: u32,
    tree: Option<usize>,
}

/// A node that a walk expanded.
struct Kept<D: Domain> {
    node: NodeOf<D>,
    /// Its parent's place among all such nodes.
    parent: Option<usize>,
    weight: f64,
}

impl<D: Domain, P> Surveyor<'_, D, P> {
    pub fn survey(&self, surveying: Surveying, limits: &Limits) -> Result<Survey<P>> {
        let spaces = self.spaces;
        let mut reached = self.along_solution();
        for tree in 0..spaces.len() {
            reached.extend(self.within_tree(tree, surveying, limits)?);
        }
        reached.retain(|position| !self.domain().is_goal(&position.state));
        let states = Vec::from_iter(reached.iter().map(|position| position.state.clone()));
        let mut positions = Vec::new();
        for Reached { state, moves, cost, tree } in reached {
            let (puzzle, moves) = (self.describe)(&state, &moves)?;
            positions
                .push((Sampled { tree, depth: cost, moves, readings: self.read(spaces, &state) }, puzzle));
        }
        let nanoseconds = spaces
            .iter()
            .filter(|_| surveying.is_timed)
            .map(|space| time(space.heuristic(), &states))
            .collect();
        Ok(Survey { positions, nanoseconds })
    }

    fn domain(&self) -> &D {
        self.spaces[0].domain()
    }

    /// Each child's cost is that of its own move.
    fn children(&self, state: &D::State) -> Vec<NodeOf<D>> {
        self.spaces[0].children_uncounted(&Node::unsolved(state.clone(), 0, 0))
    }

    fn along_solution(&self) -> Vec<Reached<D>> {
        let (state, cost) = (self.domain().start(), self.domain().start_cost());
        let next = |last: &Reached<D>| {
            self.children(&last.state).into_iter().find_map(|Node { step, state, cost, .. }| {
                let moves = [&last.moves[..], &[step?]].concat();
                (self.follows_solution)(&moves).then(|| Reached {
                    state,
                    moves,
                    cost: last.cost + cost,
                    tree: None,
                })
            })
        };
        std::iter::successors(Some(Reached { state, moves: Vec::new(), cost, tree: None }), next).collect()
    }

    /// Nodes that the heuristic's IDA* expands, each as likely as any other.
    fn within_tree(&self, tree: usize, surveying: Surveying, limits: &Limits) -> Result<Vec<Reached<D>>> {
        let random = &mut Random::new([surveying.seed, tree as u64, 0, 0]);
        let kept = self.walk(tree, Walk { bound: surveying.bound, width: WALK_WIDTH, random, limits })?;
        let stride = kept.iter().map(|kept| kept.weight).sum::<f64>() / surveying.per_tree as f64;
        let (mut credit, mut chosen) = (random.fraction() * stride, Vec::new());
        for last in &kept {
            credit += last.weight;
            if credit < stride {
                continue;
            }
            credit %= stride;
            let ancestors = std::iter::successors(Some(last), |child| Some(&kept[child.parent?]));
            let mut moves = Vec::from_iter(ancestors.filter_map(|ancestor| ancestor.node.step));
            moves.reverse();
            chosen.push(Reached {
                state: last.node.state.clone(),
                moves,
                cost: last.node.cost,
                tree: Some(tree),
            });
        }
        Ok(chosen)
    }

    fn walk(&self, tree: usize, walk: Walk) -> Result<Vec<Kept<D>>> {
        // Where each node of the level above stands in `kept`.
        let (mut kept, mut above) = (Vec::new(), Vec::new());
        Tree { space: &self.spaces[tree], best_first: false }.walk(walk, &mut |nodes, members| {
            let mut level = vec![0; nodes.len()];
            for &Member { place, parent, weight, .. } in members {
                level[place] = kept.len();
                kept.push(Kept { node: nodes[place].clone(), parent: above.get(parent).copied(), weight });
            }
            above = level;
        })?;
        Ok(kept)
    }

    fn read(&self, spaces: &[Space<D>], state: &D::State) -> Vec<Reading> {
        let children = self.children(state);
        let read = |space: &Space<D>| {
            let unrounded = unrounded(space.heuristic(), state);
            let estimate = round_up(unrounded);
            let is_inconsistent = children.iter().any(|child| {
                let after = if child.is_goal { 0 } else { space.heuristic().estimate(&child.state) };
                estimate > after.saturating_add(child.cost)
            });
            Reading { estimate, unrounded, is_inconsistent }
        };
        spaces.iter().map(read).collect()
    }
}

fn time<S: Clone>(heuristic: &dyn Heuristic<S>, positions: &[S]) -> f64 {
    let many = || positions.iter().cycle().take(TIMED_EVALUATIONS);
    let batch = Vec::from_iter(many().filter(|_| heuristic.prefers_batches()).cloned());
    let started = ThreadTime::now();
    if batch.is_empty() {
        many().for_each(|position| _ = black_box(heuristic.estimate(black_box(position))));
    } else {
        heuristic.estimate_all(&batch, &mut [0.0; TIMED_EVALUATIONS]);
    }
    started.elapsed().as_nanos() as f64 / TIMED_EVALUATIONS as f64
}
