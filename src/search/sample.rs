//! Walks one iteration of IDA* on a sample of its nodes (Knuth 1975; Chen 1992).
//!
//! The walk goes level by level, and each node has a weight: how many nodes of the tree it stands for.
//! Where a level is too wide, a node is kept with some chance and its weight is divided by that chance.
//! So whatever the chances are, the expected weight of a level is its number of nodes.

use super::{Domain, Limits, NodeOf, Space};
use crate::random::Random;
use crate::sorting::Arrange;
use crate::{Error, Result};

/// What a walk learnt about an iteration.
#[derive(Clone, Copy)]
pub(super) struct Walked {
    /// The estimate of its expansions.
    pub nodes: f64,
    /// Whether every node was kept, so that the estimate is the count.
    pub is_exact: bool,
    /// What the walk itself expanded.
    pub expansions: u64,
    /// The least value that was cut, or `u32::MAX` if nothing was.
    pub least_cut: u32,
    /// The greatest common divisor of the differences between the values that it met.
    pub grain: u32,
    /// Whether it met a position without a move.
    pub has_dead_end: bool,
}

/// What one walk is asked to do.
pub(super) struct Walk<'a> {
    pub bound: u32,
    /// About how many nodes of a level are expanded.
    pub width: usize,
    pub random: &'a mut Random,
    /// Only their cancel flag counts.
    pub limits: &'a Limits,
}

/// The tree of IDA* without memory.
pub(crate) struct Tree<'a, D: Domain> {
    pub space: &'a Space<'a, D>,
    /// Whether children are tried by least estimate, which matters where siblings prune each other.
    pub best_first: bool,
}

/// A node of a level, as far as thinning cares.
#[derive(Clone, Copy)]
pub(super) struct Member {
    value: u32,
    progress: u32,
    /// Its place among the level's nodes.
    pub place: usize,
    /// Its parent's place in the level above.
    pub parent: usize,
    pub weight: f64,
}

/// Sees each level's nodes, and those of them that are kept.
pub(super) type Visit<'a, D> = dyn FnMut(&[NodeOf<D>], &[Member]) + 'a;

impl<D: Domain> Tree<'_, D> {
    pub(super) fn first_bound(&self) -> u32 {
        self.space.root().value()
    }

    pub(super) fn walk(&self, walk: Walk, visit: &mut Visit<D>) -> Result<Walked> {
        let mut walked = Walked {
            nodes: 0.0,
            is_exact: true,
            expansions: 0,
            least_cut: u32::MAX,
            grain: 0,
            has_dead_end: false,
        };
        let mut nodes = vec![self.space.root()];
        let first_value = nodes[0].value();
        let mut members = vec![Member { value: 0, progress: 0, place: 0, parent: 0, weight: 1.0 }];
        let (mut next_nodes, mut next_members) = (Vec::new(), Vec::new());
        while !members.is_empty() {
            if walk.limits.is_cancelled() {
                return Err(Error::Interrupted);
            }
            walked.nodes += total_weight(&members);
            if members.len() > walk.width {
                walked.is_exact = false;
                thin(&mut members, walk.width, walk.random);
            }
            visit(&nodes, &members);
            walked.expansions += members.len() as u64;
            let parents = Vec::from_iter(members.iter().map(|member| nodes[member.place].clone()));
            let (mut with_moves, mut last_parent) = (0, None);
            self.space.children_of_all(&parents, &mut |place, child| {
                let (parent, value) = (&members[place], child.value());
                with_moves += usize::from(last_parent.replace(place) != Some(place));
                walked.grain = common_divisor(walked.grain, value.abs_diff(first_value));
                if value > walk.bound {
                    walked.least_cut = walked.least_cut.min(value);
                } else if !child.is_goal {
                    let (progress, place) = (self.space.domain().tie_break(&child.state), next_nodes.len());
                    next_members.push(Member { value, progress, place, parent: parent.place, ..*parent });
                    next_nodes.push(child);
                }
            });
            walked.has_dead_end |= with_moves < members.len();
            for family in next_members.chunk_by_mut(|elder, younger| elder.parent == younger.parent) {
                self.introduce_siblings(&nodes[family[0].parent], family, &mut next_nodes);
            }
            members.clear();
            nodes.clear();
            std::mem::swap(&mut nodes, &mut next_nodes);
            std::mem::swap(&mut members, &mut next_members);
        }
        Ok(walked)
    }

    /// Tells each child of its elder, in the order in which the search would try them.
    fn introduce_siblings(&self, parent: &NodeOf<D>, family: &mut [Member], nodes: &mut [NodeOf<D>]) {
        if self.best_first {
            sort(family);
        }
        for pair in family.windows(2) {
            if let Ok([elder, younger]) = nodes.get_disjoint_mut([pair[0].place, pair[1].place])
                && let Some(step) = elder.step
            {
                self.space.domain().follow_sibling(&parent.state, (step, &elder.state), &mut younger.state);
            }
        }
    }
}

fn common_divisor(known: u32, next: u32) -> u32 {
    if known == 1 || next == 0 { known } else { common_divisor(next, known % next) }
}

fn sort(members: &mut [Member]) {
    members.sort_unstable_by_key(|member| (member.value, member.progress, member.place));
}

fn total_weight(members: &[Member]) -> f64 {
    members.iter().map(|member| member.weight).sum()
}

/// Keeps about `width` members, at even steps through their order, so that the sample has every kind.
///
/// Nodes of a low value are few, but have large subtrees. So each value gets an equal share of the width.
fn thin(members: &mut Vec<Member>, width: usize, random: &mut Random) {
    sort(members);
    let mut groups = Vec::from_iter(members.chunk_by_mut(|a, b| a.value == b.value));
    // A group that is smaller than its share leaves the rest to the larger ones.
    groups.arrange(|group| group.len());
    let (mut room, mut groups_left) = (width as f64, groups.len());
    for group in groups {
        let share = (room / groups_left as f64).min(group.len() as f64);
        if share < group.len() as f64 {
            thin_group(group, share, random);
        }
        (room, groups_left) = (room - share, groups_left - 1);
    }
    members.retain(|member| member.weight > 0.0);
}

/// Sets the weight of all but about `share` members to 0.
///
/// The few nodes that have come furthest have most of the deep descendants. So each degree of progress
/// gets a part of the share that grows only with the square root of its weight.
fn thin_group(group: &mut [Member], share: f64, random: &mut Random) {
    let is_alike = |a: &Member, b: &Member| a.progress == b.progress;
    let all_parts: f64 = group.chunk_by(is_alike).map(|alike| total_weight(alike).sqrt()).sum();
    let mut credit = random.fraction();
    for alike in group.chunk_by_mut(is_alike) {
        let chance_per_weight = share / (all_parts * total_weight(alike).sqrt());
        for member in alike {
            let chance = member.weight * chance_per_weight;
            if chance >= 1.0 {
                continue;
            }
            credit += chance;
            if credit >= 1.0 {
                credit -= 1.0;
                member.weight /= chance;
            } else {
                member.weight = 0.0;
            }
        }
    }
}
