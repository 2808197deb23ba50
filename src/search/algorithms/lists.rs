//! The open and closed lists of best-first searches, which count their own memory.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::search::{Keyed, Node, Space, Status};

/// The parent of the root.
pub(super) const NO_PARENT: u32 = u32::MAX;
/// An estimate of a bucket's share of the tree that orders them.
const BUCKET_BYTES: u64 = 96;
/// The items by which a list grows at least.
const LEAST_GROWTH: usize = 4;

/// Pushes with less room to spare than `Vec` would take, and returns the bytes that it added.
fn push_thriftily<T>(items: &mut Vec<T>, item: T) -> u64 {
    let more = if items.len() == items.capacity() { LEAST_GROWTH + items.len() / 8 } else { 0 };
    items.reserve_exact(more);
    items.push(item);
    (more * size_of::<T>()) as u64
}

/// A node on the open list, whose bucket knows its cost.
pub(super) struct Waiting<S> {
    pub state: S,
    pub estimate: u32,
    /// A place among the search's [`Positions`]: its parent's, or its own if it has one yet.
    pub link: u32,
}

impl<S> Waiting<S> {
    #[inline(always)]
    pub fn of<M>(node: Node<S, M>, link: u32) -> Self {
        Self { state: node.state, estimate: node.estimate, link }
    }
}

/// Lower ranks go first, and among equal ones the deeper nodes. They are the greatest, since a tree
/// moves no other entry to add or remove its last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority<R> {
    rank: Reverse<R>,
    cost: u32,
}

pub(super) struct OpenList<S, R = u32> {
    buckets: BTreeMap<Priority<R>, Vec<Waiting<S>>>,
    /// The room of an emptied bucket. The best bucket often comes and goes with a single node.
    spare: Vec<Waiting<S>>,
    bytes: u64,
}

impl<S, R: Copy + Ord> OpenList<S, R> {
    pub fn new() -> Self {
        Self { buckets: BTreeMap::new(), spare: Vec::new(), bytes: 0 }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    fn bytes_of(bucket: &Vec<Waiting<S>>) -> u64 {
        BUCKET_BYTES + (bucket.capacity() * size_of::<Waiting<S>>()) as u64
    }

    pub fn push(&mut self, rank: R, cost: u32, node: Waiting<S>) {
        let bucket = self.buckets.entry(Priority { rank: Reverse(rank), cost }).or_insert_with(|| {
            self.bytes += Self::bytes_of(&self.spare);
            std::mem::take(&mut self.spare)
        });
        self.bytes += push_thriftily(bucket, node);
    }

    pub fn least_rank(&self) -> Option<R> {
        self.buckets.last_key_value().map(|(priority, _)| priority.rank.0)
    }

    /// The best node, after its rank and its cost.
    pub fn pop(&mut self) -> Option<(R, u32, Waiting<S>)> {
        let mut bucket = self.buckets.last_entry()?;
        let Priority { rank: Reverse(rank), cost } = *bucket.key();
        let best = bucket.get_mut().pop()?;
        if bucket.get().is_empty() {
            let emptied = bucket.remove();
            self.bytes -= Self::bytes_of(&emptied);
            if emptied.capacity() == LEAST_GROWTH {
                self.spare = emptied;
            }
        }
        Some((rank, cost, best))
    }
}

/// The cheapest known way to a position.
pub(super) struct Reached<K> {
    pub key: K,
    pub parent: u32,
    pub cost: u32,
}

/// Positions by their keys. Each keeps its place for good.
pub(super) struct Positions<K> {
    nodes: Vec<Reached<K>>,
    index: HashTable<u32>,
}

impl<K: Hash + Eq> Positions<K> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), index: HashTable::new() }
    }

    /// What it will hold once it has taken one more position. It is an error if places are running out.
    pub fn bytes_with_room(&self) -> Result<u64, Status> {
        const MOST_POSITIONS: usize = 4_000_000_000;
        let indexed = self.index.capacity() * if self.is_index_full() { 2 } else { 1 };
        let nodes = self.nodes.capacity().max(self.nodes.len() + self.nodes.len() / 8);
        // The index is at most seven eighths full, and has a control byte for each place.
        let bytes = nodes * size_of::<Reached<K>>() + indexed * 8 / 7 * (size_of::<u32>() + 1);
        if self.nodes.len() < MOST_POSITIONS { Ok(bytes as u64) } else { Err(Status::MemoryLimit) }
    }

    fn is_index_full(&self) -> bool {
        self.index.len() == self.index.capacity()
    }

    pub fn find(&self, key: &K) -> Option<u32> {
        self.index.find(FxBuildHasher.hash_one(key), |&place| self[place].key == *key).copied()
    }

    /// Files a new position, and returns its place.
    pub fn add(&mut self, node: Reached<K>) -> u32 {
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
        place
    }

    /// Files a cheaper way to the position at `place`, and returns that place.
    pub fn replace(&mut self, place: u32, node: Reached<K>) -> u32 {
        self.nodes[place as usize] = node;
        place
    }

    /// The keys from the position at `place` up to the root.
    pub fn ancestors(&self, place: u32) -> std::vec::IntoIter<&K> {
        let at = |place: u32| self.nodes.get(place as usize);
        Vec::from_iter(std::iter::successors(at(place), |node| at(node.parent)).map(|node| &node.key))
            .into_iter()
    }
}

impl<K> Index<u32> for Positions<K> {
    type Output = Reached<K>;

    fn index(&self, place: u32) -> &Reached<K> {
        &self.nodes[place as usize]
    }
}

/// The moves of a path, found again from its keys. The first key is that of the start.
pub(super) fn moves_along<'k, D: Keyed<Key: 'k>>(
    space: &Space<D>,
    keys: impl Iterator<Item = &'k D::Key>,
) -> Vec<D::Move> {
    let (mut node, mut moves) = (Node::unsolved(space.domain().start(), 0, 0), Vec::new());
    for key in keys.skip(1) {
        let children = space.children_uncounted(&node).into_iter();
        let matches = children.filter(|child| space.domain().key(&child.state) == *key);
        // Only a key that breaks its contract leaves no match. The solution then fails its replay.
        let Some(cheapest) = matches.min_by_key(|child| child.cost) else { break };
        moves.extend(cheapest.step);
        node = cheapest;
    }
    moves
}
