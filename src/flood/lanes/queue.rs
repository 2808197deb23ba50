//! Positions that wait to be expanded, as ordinary sets of their flooded regions.

use std::collections::VecDeque;
use std::ops::Range;

use crate::bits::{Block, LANES, LaneSet};

/// Positions that follow each other, and descend from one root.
#[derive(Clone)]
pub(super) struct Kin {
    pub root: usize,
    pub lanes: Range<usize>,
}

/// Positions that will be expanded together.
pub(super) struct Batch {
    /// For each word of a set, that of every lane.
    pub blocks: Vec<Block>,
    pub kins: Vec<Kin>,
    len: usize,
}

/// A queue of batches for each depth.
pub(super) struct Queues {
    words: usize,
    by_depth: Vec<VecDeque<Batch>>,
    spare: Vec<Batch>,
    /// The batches that have been made.
    made: usize,
}

impl Queues {
    pub fn new(words: usize, depths: usize) -> Self {
        Self { words, by_depth: (0..depths).map(|_| VecDeque::new()).collect(), spare: Vec::new(), made: 0 }
    }

    pub fn bytes(&self) -> u64 {
        (self.made * self.words * size_of::<Block>()) as u64
    }

    /// The deepest depth from `least` on that has a whole batch.
    pub fn deepest_whole(&self, least: usize) -> Option<usize> {
        (least..self.by_depth.len())
            .rfind(|&depth| self.by_depth[depth].front().is_some_and(|it| it.len == LANES))
    }

    /// The shallowest depth from `least` on that has anything.
    pub fn shallowest(&self, least: usize) -> Option<usize> {
        (least..self.by_depth.len()).find(|&depth| !self.by_depth[depth].is_empty())
    }

    pub fn pop(&mut self, depth: usize) -> Batch {
        self.by_depth[depth].pop_front().expect("that depth has a batch")
    }

    pub fn recycle(&mut self, mut batch: Batch) {
        batch.kins.clear();
        self.spare.push(Batch { len: 0, ..batch });
    }

    /// Makes room for up to `count` positions of one root, and returns their blocks and their lanes there.
    #[inline(always)]
    pub fn room(&mut self, depth: usize, root: usize, count: usize) -> (&mut [Block], Range<usize>) {
        if self.by_depth[depth].back().is_none_or(|last| last.len == LANES) {
            self.begin_batch(depth);
        }
        let batch = self.by_depth[depth].back_mut().expect("one was begun");
        let lanes = batch.len..LANES.min(batch.len + count);
        match batch.kins.last_mut().filter(|kin| kin.root == root) {
            Some(kin) => kin.lanes.end = lanes.end,
            None => batch.kins.push(Kin { root, lanes: lanes.clone() }),
        }
        batch.len = lanes.end;
        (&mut batch.blocks, lanes)
    }

    #[inline(never)]
    fn begin_batch(&mut self, depth: usize) {
        let batch = self.spare.pop().unwrap_or_else(|| {
            self.made += 1;
            Batch { blocks: vec![[LaneSet::NONE; 64]; self.words], kins: Vec::new(), len: 0 }
        });
        self.by_depth[depth].push_back(batch);
    }
}

/// A lane's word in a block that has one for each.
#[inline(always)]
pub(super) fn word_of(block: &Block, lane: usize) -> u64 {
    block[lane % 64].0[lane % LANES / 64]
}

#[inline(always)]
pub(super) fn word_of_mut(block: &mut Block, lane: usize) -> &mut u64 {
    &mut block[lane % 64].0[lane % LANES / 64]
}
