//! Beam search: breadth-first, keeping only the best few positions at each depth.

use rustc_hash::FxHashSet;

use crate::search::{
    About, Algorithm, Choices, Found, Keyed, NodeOf, Parameter, Rank, Run, Space, Status, Weight,
};
use crate::sorting::permute;

const WIDTH: Parameter = Parameter::whole(
    "beam",
    "Beam search that keeps the N best positions of each depth; seldom proved optimal",
    1..=100_000_000,
);
/// A hash set takes up to this many times the size of its keys, while it grows.
const SET_OVERHEAD: usize = 4;
/// The parents whose children a heuristic that prefers batches gets in one call. Memory is checked between calls.
const PARENTS_PER_BATCH: usize = 4096;

/// It ends at the first depth that holds a goal, and proves no more than the value of the start.
#[derive(Clone, Copy, Debug)]
pub struct Beam;

impl Algorithm for Beam {
    fn about(&self) -> About {
        About::chosen_by(WIDTH)
    }

    fn run<D: Keyed>(&self, space: &Space<D>, options: &Choices, run: &mut Run) -> Found<D::Move> {
        let width = options.number(WIDTH.name()).unwrap_or(1.0) as usize;
        let mut search = Search { space, width, kept: FxHashSet::default(), trail: Vec::new() };
        let mut level = vec![Candidate { node: space.root(), rank: (Rank::whole(0), 0), parent: usize::MAX }];
        while !level.is_empty() {
            let sources = best_first(level.iter().map(|candidate| candidate.rank).zip(0..).collect());
            permute(&mut level, sources);
            if let Some(goal) = level.iter().find(|candidate| candidate.node.is_goal) {
                return Ok(search.path_to(goal));
            }
            level = search.expand_best(level, run)?;
        }
        Err(Status::DeadEnd)
    }
}

/// The places in the order of their ranks. This is compiled once for all puzzles.
fn best_first(mut ranks: Vec<((Rank, u32), usize)>) -> Vec<usize> {
    ranks.sort_by_key(|&(rank, _)| rank);
    ranks.iter().map(|&(_, place)| place).collect()
}

/// A child that competes for a place in the next level.
struct Candidate<D: Keyed> {
    node: NodeOf<D>,
    /// Its value, and then the domain's tie-break.
    rank: (Rank, u32),
    /// Its parent's place in the trail.
    parent: usize,
}

/// How a kept position was reached.
struct Link<M> {
    step: Option<M>,
    parent: usize,
}

struct Search<'a, D: Keyed> {
    space: &'a Space<'a, D>,
    width: usize,
    /// Every position ever kept. None is kept twice, so the search cannot circle.
    kept: FxHashSet<D::Key>,
    trail: Vec<Link<D::Move>>,
}

impl<D: Keyed> Search<'_, D> {
    /// The children of the best new positions of a sorted level.
    fn expand_best(&mut self, level: Vec<Candidate<D>>, run: &mut Run) -> Result<Vec<Candidate<D>>, Status> {
        let (Self { space, width, kept, trail }, level_size) = (self, level.len());
        let batch_size = if space.heuristic().prefers_batches() { PARENTS_PER_BATCH } else { 1 };
        let is_new = |candidate: &Candidate<D>| kept.insert(space.domain().key(&candidate.node.state));
        let mut best = level.into_iter().filter(is_new).take(*width);
        let (mut batch, mut children) = (Vec::new(), Vec::with_capacity(level_size));
        loop {
            let first = trail.len();
            batch.clear();
            for Candidate { node, parent, .. } in best.by_ref().take(batch_size) {
                trail.push(Link { step: node.step, parent });
                batch.push(node);
            }
            if batch.is_empty() {
                return Ok(children);
            }
            // A vector may be half empty, and sorting takes room of its own.
            let per_kept = SET_OVERHEAD * size_of::<D::Key>() + 2 * size_of::<Link<D::Move>>();
            run.hold(
                (first * per_kept + 2 * (level_size + children.len()) * size_of::<Candidate<D>>()) as u64,
            )?;
            run.expand_ranked(space, &batch, |parent, node, real| {
                let rank = (Weight::ONE.rank(&node, real), space.domain().tie_break(&node.state));
                children.push(Candidate { node, rank, parent: first + parent });
            })?;
        }
    }

    fn path_to(&self, goal: &Candidate<D>) -> Vec<D::Move> {
        let (mut moves, mut parent) = (Vec::from_iter(goal.node.step), goal.parent);
        while let Some(link) = self.trail.get(parent) {
            moves.extend(link.step);
            parent = link.parent;
        }
        moves.reverse();
        moves
    }
}
