//! Bidirectional A* with error (Sadhukhan, 2013; Alcázar, Riddle and Barley, 2020).
//!
//! Two searches take turns, one from each end. A node's *rank* is its cost plus its estimate, plus
//! its *error*: how far the other side's heuristic falls short of that cost. Under consistent
//! heuristics, a path through an open node of each side costs at least the mean of their ranks. So the
//! best meeting is optimal once the mean of the two least ranks has reached its cost.

use super::lists::{NO_PARENT, OpenList, Positions, Reached, Waiting, moves_along};
use crate::search::{About, Algorithm, Choices, Found, Keyed, Node, Run, Space, Status};

/// Best-first search from both ends. It needs a [way back](Space::with_backward), and consistent heuristics.
#[derive(Clone, Copy, Debug)]
pub struct Bae;

impl Algorithm for Bae {
    const SEARCHES_BACKWARD: bool = true;

    fn about(&self) -> About {
        About::new("bae", "Bidirectional A* with error, within --memory; needs a consistent heuristic")
            .exact()
            .with_iterations()
    }

    fn run<D: Keyed>(&self, space: &Space<D>, _: &Choices, run: &mut Run) -> Found<D::Move> {
        let (backward, root) = (space.backward().ok_or(Status::DeadEnd)?, space.root());
        run.reach(root.value());
        if root.is_goal {
            return Ok(Vec::new());
        }
        let mut sides = [Side::new(space, root.cost), Side::new(backward, 0)];
        let mut best: Option<Meeting> = None;
        for turn in [0, 1].into_iter().cycle() {
            let ranks = sides[0].open.least_rank().zip(sides[1].open.least_rank());
            let lower = ranks.map(|(one, other)| (u64::from(one) + u64::from(other)).div_ceil(2) as u32);
            let Some(lower) = lower.filter(|&lower| best.is_none_or(|best| lower < best.cost)) else { break };
            run.reach(lower);
            run.prove(lower);
            run.hold(sides[0].bytes()? + sides[1].bytes()?)?;
            let [forward, backward] = &mut sides;
            let (own, other) = if turn == 0 { (forward, backward) } else { (backward, forward) };
            own.expand_best(other, turn, &mut best, run)?;
        }
        let Meeting { cost, places } = best.ok_or(Status::Unsolvable)?;
        run.reach(cost);
        run.prove(cost);
        let [to_start, to_goal] = [0, 1].map(|side| sides[side].positions.ancestors(places[side]));
        Ok(moves_along(space, to_start.rev().chain(to_goal.skip(1))))
    }
}

/// A position that both sides have reached.
#[derive(Clone, Copy)]
struct Meeting {
    cost: u32,
    /// Its place on the forward side, and on the backward one.
    places: [u32; 2],
}

/// The search from one end. It files positions as they are generated, so that the other can meet them.
struct Side<'a, D: Keyed> {
    space: &'a Space<'a, D>,
    open: OpenList<D::State>,
    positions: Positions<D::Key>,
}

/// `behind` is the other side's estimate, of the way back to this side's root.
fn rank(cost: u32, estimate: u32, behind: u32) -> u32 {
    cost.saturating_add(estimate).saturating_add(cost.saturating_sub(behind))
}

impl<'a, D: Keyed> Side<'a, D> {
    fn new(space: &'a Space<'a, D>, cost: u32) -> Self {
        let (mut side, root) =
            (Self { space, open: OpenList::new(), positions: Positions::new() }, space.root());
        let place =
            side.positions.add(Reached { key: space.domain().key(&root.state), parent: NO_PARENT, cost });
        side.open.push(rank(cost, root.estimate, 0), cost, Waiting::of(root, place));
        side
    }

    fn bytes(&self) -> Result<u64, Status> {
        Ok(self.open.bytes() + self.positions.bytes_with_room()?)
    }

    /// `turn` is 0 on the forward side, and 1 on the backward one.
    fn expand_best(
        &mut self,
        other: &Self,
        turn: usize,
        best: &mut Option<Meeting>,
        run: &mut Run,
    ) -> Result<(), Status> {
        let Self { space, open, positions } = self;
        // A node is stale once a cheaper way to its position has been found.
        let mut nodes = std::iter::from_fn(|| open.pop());
        let Some((parent_rank, cost, waiting)) =
            nodes.find(|(_, cost, node)| positions[node.link].cost == *cost)
        else {
            return Ok(());
        };
        let parent = Node::unsolved(waiting.state, cost, waiting.estimate);
        let parent_behind = rank(cost, parent.estimate, 0) - parent_rank;
        run.expand(space, &parent, |child| {
            if best.is_some_and(|best| child.value() >= best.cost) {
                return;
            }
            let reached =
                Reached { key: space.domain().key(&child.state), parent: waiting.link, cost: child.cost };
            let place = match positions.find(&reached.key) {
                Some(place) if positions[place].cost <= child.cost => return,
                Some(place) => positions.replace(place, reached),
                None => positions.add(reached),
            };
            if let Some(opposite) = other.positions.find(&positions[place].key) {
                let cost = child.cost.saturating_add(other.positions[opposite].cost);
                if best.is_none_or(|best| cost < best.cost) {
                    let places = if turn == 0 { [place, opposite] } else { [opposite, place] };
                    *best = Some(Meeting { cost, places });
                }
            }
            if !child.is_goal {
                let behind =
                    other.space.heuristic().estimate_after(&parent.state, parent_behind, &child.state);
                open.push(rank(child.cost, child.estimate, behind), child.cost, Waiting::of(child, place));
            }
        })
    }
}
