//! A* with duplicate detection, within a memory limit.
//!
//! Duplicates are found when they leave the open list, so only expanded positions are hashed, and
//! those keep only their keys. A position that is reached again more cheaply is expanded again,
//! which keeps the search optimal under an inconsistent heuristic.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};
use std::time::Instant;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::node::{Node, Space};
use super::{Heuristic, Iteration, Keyed, Outcome, Pacer, Run, Status};

/// The parent of the root.
const NO_PARENT: u32 = u32::MAX;
/// An estimate of a bucket's share of the tree that orders them.
const BUCKET_BYTES: u64 = 96;

/// Pushes with less room to spare than `Vec` would take, and returns the bytes that it added.
fn push_thriftily<T>(items: &mut Vec<T>, item: T) -> u64 {
    let more = if items.len() == items.capacity() { 4 + items.len() / 8 } else { 0 };
    items.reserve_exact(more);
    items.push(item);
    (more * size_of::<T>()) as u64
}

struct Waiting<S> {
    state: S,
    estimate: u32,
    parent: u32,
}

/// Lower values go first, and among equal ones the deeper nodes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    value: u32,
    cost: Reverse<u32>,
}

struct OpenList<S> {
    buckets: BTreeMap<Priority, Vec<Waiting<S>>>,
    bytes: u64,
}

impl<S> OpenList<S> {
    fn push<M>(&mut self, Node { state, cost, estimate, .. }: Node<S, M>, value: u32, parent: u32) {
        let bucket = self.buckets.entry(Priority { value, cost: Reverse(cost) }).or_default();
        self.bytes += if bucket.is_empty() { BUCKET_BYTES } else { 0 };
        self.bytes += push_thriftily(bucket, Waiting { state, estimate, parent });
    }

    fn pop(&mut self) -> Option<(Priority, Waiting<S>)> {
        let mut bucket = self.buckets.first_entry()?;
        let best = (*bucket.key(), bucket.get_mut().pop()?);
        if bucket.get().is_empty() {
            self.bytes -= BUCKET_BYTES + (bucket.remove().capacity() * size_of::<Waiting<S>>()) as u64;
        }
        Some(best)
    }
}

struct Expanded<K> {
    key: K,
    parent: u32,
    cost: u32,
}

struct ClosedList<K> {
    nodes: Vec<Expanded<K>>,
    /// Places in `nodes`, by key.
    index: HashTable<u32>,
}

impl<K: Hash + Eq> ClosedList<K> {
    /// What it will hold once it has taken one more position.
    fn bytes_with_room(&self) -> u64 {
        let indexed = self.index.capacity() * if self.is_index_full() { 2 } else { 1 };
        let nodes = self.nodes.capacity().max(self.nodes.len() + self.nodes.len() / 8);
        // The index is at most seven eighths full, and has a control byte for each place.
        (nodes * size_of::<Expanded<K>>() + indexed * 8 / 7 * (size_of::<u32>() + 1)) as u64
    }

    fn is_index_full(&self) -> bool {
        self.index.len() == self.index.capacity()
    }

    /// Files a position and returns its place, unless it was expanded at no greater cost.
    fn close(&mut self, node: Expanded<K>) -> Option<u32> {
        let hash = FxBuildHasher.hash_one(&node.key);
        if let Some(&place) = self.index.find(hash, |&place| self.nodes[place as usize].key == node.key) {
            let known = &mut self.nodes[place as usize];
            if known.cost <= node.cost {
                return None;
            }
            *known = node;
            return Some(place);
        }
        let place = self.nodes.len() as u32;
        push_thriftily(&mut self.nodes, node);
        // Building the index anew reads the keys in order, and never holds two indexes at once.
        if self.is_index_full() {
            self.index = HashTable::new();
            self.index = HashTable::with_capacity(self.nodes.len());
        }
        let hash_of = |&place: &u32| FxBuildHasher.hash_one(&self.nodes[place as usize].key);
        for unindexed in self.index.len() as u32..=place {
            self.index.insert_unique(hash_of(&unindexed), unindexed, hash_of);
        }
        Some(place)
    }
}

/// The moves to `goal`, found again by following the keys of its ancestors from the start.
fn path_to<D: Keyed>(
    space: &Space<D, dyn Heuristic<D::State> + '_>,
    closed: &ClosedList<D::Key>,
    goal: &Waiting<D::State>,
) -> Vec<D::Move> {
    let goal_key = space.domain.key(&goal.state);
    let (mut keys, mut parent) = (vec![&goal_key], goal.parent);
    while let Some(ancestor) = closed.nodes.get(parent as usize) {
        keys.push(&ancestor.key);
        parent = ancestor.parent;
    }
    let (mut node, mut moves) = (space.root(), Vec::new());
    for key in keys.into_iter().rev().skip(1) {
        let mut matches = Vec::new();
        space.children_shared(&node, &mut |child, _| {
            if space.domain.key(&child.state) == *key {
                matches.push(child);
            }
        });
        // Only a key that breaks its contract leaves no match. The caller's replay then fails.
        let Some(cheapest) = matches.into_iter().min_by_key(|child| child.cost) else { break };
        moves.extend(cheapest.step);
        node = cheapest;
    }
    moves
}

/// The expansions at each greatest value so far, which play the part of IDA*'s iterations.
struct Layers {
    done: Vec<Iteration>,
    bound: u32,
    expanded: u64,
    generated: u64,
    started: Instant,
}

impl Layers {
    fn finish(&mut self, completed: bool, is_stopped: bool) {
        self.done.push(Iteration {
            bound: self.bound,
            completed,
            expanded: std::mem::take(&mut self.expanded),
            generated: Some(std::mem::take(&mut self.generated)).filter(|_| !is_stopped),
            seconds: std::mem::replace(&mut self.started, Instant::now()).elapsed().as_secs_f64(),
        });
    }
}

/// Searches on the caller's thread. Its lower bound is proved however it ends.
pub(crate) fn astar<D: Keyed>(space: &Space<D, dyn Heuristic<D::State> + '_>, run: &Run) -> Outcome<D::Move> {
    let (limits, root) = (run.clock.limits, space.root());
    let bound = space.value(&root);
    let mut layers = Layers { done: Vec::new(), bound, expanded: 0, generated: 0, started: Instant::now() };
    let mut open = OpenList { buckets: BTreeMap::new(), bytes: 0 };
    let mut closed = ClosedList { nodes: Vec::new(), index: HashTable::new() };
    let (mut pacer, mut allowance, mut peak_bytes) = (Pacer::new(), limits.nodes.unwrap_or(u64::MAX), 0);
    open.push(root, bound, NO_PARENT);

    let (status, moves) = loop {
        let Some((Priority { value, cost: Reverse(cost) }, best)) = open.pop() else {
            break (Status::Unsolvable, None);
        };
        if space.domain.is_goal(&best.state) {
            if value > layers.bound {
                layers.finish(true, false);
                layers.bound = value;
            }
            break (Status::Solved, Some(path_to(space, &closed, &best)));
        }
        let bytes = open.bytes + closed.bytes_with_room();
        if bytes > limits.memory || closed.nodes.len() == NO_PARENT as usize {
            break (Status::MemoryLimit, None);
        }
        peak_bytes = bytes.max(peak_bytes);
        if pacer.is_due()
            && let Some(status) = run.clock.stop()
        {
            break (status, None);
        }
        let key = space.domain.key(&best.state);
        let Some(place) = closed.close(Expanded { key, parent: best.parent, cost }) else { continue };
        if value > layers.bound {
            layers.finish(true, false);
            layers.bound = value;
        }
        if allowance == 0 {
            break (Status::NodeLimit, None);
        }
        allowance -= 1;
        layers.expanded += 1;
        let node = Node { state: best.state, step: None, cost, estimate: best.estimate };
        space.children_shared(&node, &mut |child, value| {
            layers.generated += 1;
            open.push(child, value, place);
        });
    };

    layers.finish(status == Status::Unsolvable, !matches!(status, Status::Solved | Status::Unsolvable));
    run.meter.hold(peak_bytes);
    let (lower_bound, seconds) = (space.proved_by(layers.bound), run.clock.elapsed().as_secs_f64());
    Outcome { status, moves, lower_bound, iterations: layers.done, threads: 1, seconds }
}
