//! The loop that A* and greedy search share.
//!
//! Duplicates are found when they leave the open list, so only expanded positions are hashed, and
//! those keep only their keys.

use super::lists::{NO_PARENT, OpenList, Positions, Reached, Waiting, moves_along};
use crate::search::{Choices, Found, Keyed, Node, NodeOf, Parameter, Rank, Run, Space, Status, Weight};

pub(super) const BATCH: Parameter = Parameter::whole(
    "batch",
    "Expand the N best nodes together, and estimate their children in one call",
    1..=1_000_000,
)
.usually(1.0);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ranking {
    /// By cost plus weighted estimate.
    Value(Weight),
    /// By the estimate alone.
    Estimate,
}

impl Ranking {
    #[inline(always)]
    fn of<S, M>(self, node: &Node<S, M>, real: Option<f64>) -> Rank {
        match self {
            // Exact search gains by rounding up.
            Self::Value(weight) => weight.rank(node, real.filter(|_| weight != Weight::ONE)),
            Self::Estimate => real.map_or(Rank::whole(node.value() - node.cost), Rank::real),
        }
    }
}

pub(super) fn best_first<D: Keyed>(
    space: &Space<D>,
    ranking: Ranking,
    options: &Choices,
    run: &mut Run,
) -> Found<D::Move> {
    let (domain, batch_size) = (space.domain(), options.number(BATCH.name()).unwrap_or(1.0) as usize);
    let (mut open, mut closed) = (OpenList::new(), Positions::new());
    // The nodes to expand together, and their places in `closed`.
    let (mut batch, mut places): (Vec<NodeOf<D>>, Vec<u32>) = (Vec::new(), Vec::new());
    let root = space.root();
    let reach = |rank: Rank, run: &mut Run| {
        if let Ranking::Value(weight) = ranking {
            run.reach(rank.floor());
            run.prove(weight.proved_by(rank.floor()));
        }
    };
    reach(ranking.of(&root, None), run);
    open.push(ranking.of(&root, None), root.cost, Waiting::of(root, NO_PARENT));
    if ranking != Ranking::Estimate {
        run.count("reopened", 0);
    }
    loop {
        while batch.len() < batch_size
            && let Some((rank, cost, best)) = open.pop()
        {
            if domain.is_goal(&best.state) {
                if batch.is_empty() {
                    reach(rank, run);
                    let key = domain.key(&best.state);
                    return Ok(moves_along(space, closed.ancestors(best.link).rev().chain([&key])));
                }
                // The batch's children may hold a cheaper one.
                open.push(rank, cost, best);
                break;
            }
            let batch_bytes = batch.len() * size_of::<NodeOf<D>>();
            run.hold(open.bytes() + closed.bytes_with_room()? + batch_bytes as u64)?;
            let reached = Reached { key: domain.key(&best.state), parent: best.link, cost };
            let place = match closed.find(&reached.key) {
                None => closed.add(reached),
                Some(place) if ranking == Ranking::Estimate || closed[place].cost <= cost => continue,
                Some(place) => {
                    run.count("reopened", 1);
                    closed.replace(place, reached)
                }
            };
            if batch.is_empty() {
                reach(rank, run);
            }
            batch.push(Node::unsolved(best.state, cost, best.estimate));
            places.push(place);
        }
        if batch.is_empty() {
            return Err(Status::Unsolvable);
        }
        run.expand_ranked(space, &batch, |parent, child, real| {
            open.push(ranking.of(&child, real), child.cost, Waiting::of(child, places[parent]));
        })?;
        batch.clear();
        places.clear();
    }
}
