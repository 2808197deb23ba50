//! Counts what IDA* expands before its last iteration exactly, without walking any node twice.
//!
//! A node is expanded in every iteration whose bound reaches the largest value on its path. So nodes are
//! taken in the order of that value, and each rise of it ends an iteration. Nodes of one position, one cost
//! and one parent's position have the same subtree, and stand as one with a weight.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Keyed, Limits, NodeOf, Space};
use crate::Result;

/// The iterations that a count has completed.
pub(super) struct Prefix {
    /// The expansions of each.
    pub iterations: Vec<f64>,
    /// That of the next. It is the optimum or more if the count is whole.
    pub next_bound: u32,
}

/// The largest value on a node's path, and then its cost. Its children come later in this order.
type Rank = (u32, u32);
/// By the keys of a node and of its parent: one such node, and how many there are.
type Group<D> = FxHashMap<[<D as Keyed>::Key; 2], (NodeOf<D>, f64)>;

/// Goes on until the bound reaches `optimum`, or it has made `most` expansions, or has filled the memory.
pub(super) fn count<D: Keyed>(space: &Space<D>, optimum: u32, most: u64, limits: &Limits) -> Result<Prefix> {
    let (root, key) = (space.root(), |node: &NodeOf<D>| space.domain().key(&node.state));
    let most_waiting = limits.memory as usize / (2 * size_of::<([D::Key; 2], NodeOf<D>, f64)>());
    let mut prefix = Prefix { iterations: Vec::new(), next_bound: root.value() };
    let mut groups = BTreeMap::<Rank, Group<D>>::new();
    groups.entry((root.value(), root.cost)).or_default().insert([key(&root), key(&root)], (root, 1.0));
    let (mut nodes, mut expansions, mut waiting) = (0.0, 0, 1);
    while prefix.next_bound < optimum {
        limits.check_not_cancelled()?;
        let Some(group) = groups.first_entry().filter(|group| group.key().0 == prefix.next_bound) else {
            prefix.iterations.push(nodes);
            prefix.next_bound = groups.keys().next().map_or(optimum, |&(value, _)| value);
            continue;
        };
        let (parents, weights): (Vec<_>, Vec<f64>) = group.remove().into_values().unzip();
        expansions += parents.len() as u64;
        if expansions > most || waiting > most_waiting {
            break;
        }
        nodes += weights.iter().sum::<f64>();
        waiting -= parents.len();
        space.children_of_all(&parents, &mut |parent, child| {
            let rank = (child.value().max(prefix.next_bound), child.cost);
            if rank.0 < optimum && !child.is_goal {
                let alike = groups.entry(rank).or_default().entry([key(&child), key(&parents[parent])]);
                let (_, weight) = alike.or_insert_with(|| {
                    waiting += 1;
                    (child, 0.0)
                });
                *weight += weights[parent];
            }
        });
    }
    Ok(prefix)
}
