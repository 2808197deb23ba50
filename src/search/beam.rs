//! Beam search: breadth-first, keeping only the best few positions at each depth.

use rustc_hash::FxHashSet;

use super::node::{NodeOf, Space};
use super::{Counts, Heuristic, Iteration, Keyed, Outcome, Pacer, Run, Status};

/// A hash set takes up to this many times the size of its keys, while it grows.
const SET_OVERHEAD: usize = 4;

/// A child that competes for a place in the next level.
struct Candidate<D: Keyed> {
    node: NodeOf<D>,
    /// Its value, and then the domain's tie-break.
    rank: (u32, u32),
    /// Its parent's place in the trail.
    parent: usize,
}

/// How a kept position was reached.
struct Link<M> {
    step: Option<M>,
    parent: usize,
}

struct Beam<'a, D: Keyed> {
    space: &'a Space<'a, D, dyn Heuristic<D::State> + 'a>,
    run: &'a Run<'a>,
    /// Every position ever kept. None is kept twice, so the search cannot circle.
    kept: FxHashSet<D::Key>,
    trail: Vec<Link<D::Move>>,
    counts: Counts,
    pacer: Pacer,
}

impl<D: Keyed> Beam<'_, D> {
    fn search(&mut self, width: usize) -> Result<Vec<D::Move>, Status> {
        let mut candidates = vec![Candidate { node: self.space.root(), rank: (0, 0), parent: usize::MAX }];
        while !candidates.is_empty() {
            candidates.sort_by_key(|candidate| candidate.rank);
            if let Some(goal) =
                candidates.iter().find(|candidate| self.space.domain.is_goal(&candidate.node.state))
            {
                return Ok(self.path_to(goal));
            }
            candidates = self.expand_best(&candidates, width)?;
        }
        Err(Status::DeadEnd)
    }

    /// The children of the first `width` new positions of a sorted level.
    fn expand_best(&mut self, level: &[Candidate<D>], width: usize) -> Result<Vec<Candidate<D>>, Status> {
        let (space, full) = (self.space, self.trail.len().saturating_add(width));
        let mut children = Vec::new();
        for Candidate { node, parent, .. } in level {
            if self.trail.len() == full {
                break;
            }
            if !self.kept.insert(space.domain.key(&node.state)) {
                continue;
            }
            self.check_limits(level.len() + children.len())?;
            let place = self.trail.len();
            self.trail.push(Link { step: node.step, parent: *parent });
            self.counts.expanded += 1;
            space.children_shared(node, &mut |node, value| {
                self.counts.generated += 1;
                children.push(Candidate {
                    rank: (value, space.domain.tie_break(&node.state)),
                    node,
                    parent: place,
                });
            });
        }
        Ok(children)
    }

    fn check_limits(&mut self, candidates: usize) -> Result<(), Status> {
        let limits = self.run.clock.limits;
        // A vector may be half empty, and sorting takes room of its own.
        let per_kept = SET_OVERHEAD * size_of::<D::Key>() + 2 * size_of::<Link<D::Move>>();
        let bytes = (self.trail.len() * per_kept + 2 * candidates * size_of::<Candidate<D>>()) as u64;
        if limits.nodes == Some(self.counts.expanded) {
            return Err(Status::NodeLimit);
        }
        if bytes > limits.memory {
            return Err(Status::MemoryLimit);
        }
        self.run.meter.hold(bytes);
        self.pacer.is_due().then(|| self.run.clock.stop()).flatten().map_or(Ok(()), Err)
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

/// Searches on the caller's thread, and ends at the first depth that holds a goal. It proves no
/// more than the root's estimate.
pub(crate) fn beam<'a, D: Keyed>(
    space: &'a Space<'a, D, dyn Heuristic<D::State> + 'a>,
    width: usize,
    run: &'a Run<'a>,
) -> Outcome<D::Move> {
    let (kept, counts) = (FxHashSet::default(), Counts::default());
    let mut beam = Beam { space, run, kept, trail: Vec::new(), counts, pacer: Pacer::new() };
    let found = beam.search(width);
    let status = found.as_ref().err().copied().unwrap_or(Status::Solved);
    let (lower_bound, seconds) = (space.value(&space.root()), run.clock.elapsed().as_secs_f64());
    let whole = Iteration {
        bound: lower_bound,
        completed: false,
        expanded: beam.counts.expanded,
        generated: matches!(status, Status::Solved | Status::DeadEnd).then_some(beam.counts.generated),
        seconds,
    };
    Outcome { status, moves: found.ok(), lower_bound, iterations: vec![whole], threads: 1, seconds }
}
