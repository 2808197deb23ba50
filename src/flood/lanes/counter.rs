//! Counts the subtrees of a [`Forest`] on one thread, a batch at a time.
//!
//! A position's *depth* is its cost or, under `+forced`, its cost plus the colours that are left. Either way it
//! rises by one with each move, so the positions of a batch all have the same budget.

use std::sync::Arc;

use super::layout::Layout;
use super::queue::{Kin, Queues, word_of, word_of_mut};
use super::sleep::Tried;
use super::view::{Lanes, OnLanes, on_vectors, transpose_all};
use crate::bits::{Block, LANES, LaneNumbers, LaneSet, ones};
use crate::flood::MAX_COLORS;
use crate::search::{Counted, Counts, Forest};

/// Above this, a value may be what is left of one that was too large for a lane.
pub(crate) const HIGHEST_BOUND: u32 = LaneNumbers::MOST - MAX_COLORS as u32 - 2;
/// Children are expanded where they lie if they fill this many lanes, since queueing them would cost more than the
/// empty lanes do. A heuristic that walks the board pays far more for an empty lane.
const DENSE: usize = LANES / 8;
const DENSE_IF_WALKED: usize = LANES * 13 / 16;
/// Bounds what one batch can add to the queues.
const MOST_IN_PLACE: usize = 256;
/// A solution may wait long in a deep queue that seldom fills. So those are emptied whenever the work has grown by
/// one part in this many, and by enough batches to pay for it.
const FLUSH_PARTS: u64 = 8;
const LEAST_BETWEEN_FLUSHES: u64 = 64 * LANES as u64;

/// Writes the flooded and the tried regions of a root into two sets, and returns its depth.
pub(crate) type Roots<'a> = dyn Fn(usize, &mut [u64], &mut [u64]) -> u32 + 'a;

/// The options that change the tree. `sleep` implies `forced`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pruning {
    pub forced: bool,
    pub sleep: bool,
}

pub(crate) struct Counter<'a> {
    layout: Arc<Layout>,
    heuristic: &'a dyn OnLanes,
    forest: &'a Forest<'a>,
    is_forced: bool,
    /// Under `+sleep`, where the queues hold these after the flooded regions.
    tried: Option<Tried>,
    queues: Queues,
    least_cut: u32,
    /// Of the batch in hand, each with what has been counted for it.
    kins: Vec<(Kin, Counts)>,
    /// Room that every expansion needs for a moment.
    colors_left: Vec<LaneNumbers>,
    estimates: Vec<LaneNumbers>,
    flooded_and_seen: Vec<Block>,
    picks: Vec<Pick>,
}

/// The children after one move.
struct Family {
    color: usize,
    /// First those that are legal, and then those that are left to expand.
    lanes: LaneSet,
    unsolved: LaneSet,
    is_in_place: bool,
}

/// A child on its way to a queue.
#[derive(Clone, Copy)]
struct Pick {
    lane: u16,
    color: u16,
}

impl<'a> Counter<'a> {
    pub fn new(layout: &Layout, heuristic: &'a dyn OnLanes, pruning: Pruning, forest: &'a Forest) -> Self {
        let words = layout.words() * if pruning.sleep { 2 } else { 1 };
        Self {
            // A copy of its own, so that no other thread counts references to it.
            layout: Arc::new(layout.clone()),
            heuristic,
            forest,
            is_forced: pruning.forced,
            tried: pruning.sleep.then(|| Tried::new(layout.words())),
            queues: Queues::new(words, forest.bound as usize + layout.by_color.len() + 1),
            least_cut: u32::MAX,
            kins: Vec::new(),
            colors_left: Vec::new(),
            estimates: Vec::new(),
            flooded_and_seen: vec![[LaneSet::NONE; 64]; 2 * layout.words()],
            picks: Vec::new(),
        }
    }

    /// Takes the deepest whole batch, so that few wait. Without one it takes further roots, and follows them down
    /// until they fill a batch.
    pub fn count(mut self, roots: &Roots, recruit: &mut dyn FnMut()) -> Counted {
        let (mut expanded, mut next_flush) = (0, LEAST_BETWEEN_FLUSHES);
        // The queues from here on are to be emptied, or from here on followed down.
        let (mut flushing, mut following) = (None, None);
        while self.forest.needed() > 0 {
            if let Some(least) = flushing {
                let depth = self.queues.deepest_whole(least).or_else(|| self.queues.shallowest(least));
                flushing = depth.map(|_| least);
                expanded += depth.map_or(0, |depth| self.expand_batch(depth));
            } else if let Some(depth) = self.queues.deepest_whole(0) {
                (expanded, following) = (expanded + self.expand_batch(depth), None);
                if expanded >= next_flush {
                    (flushing, next_flush) =
                        (Some(depth + 1), expanded + LEAST_BETWEEN_FLUSHES.max(expanded / FLUSH_PARTS));
                }
            } else if let Some(depth) = following.and_then(|least| self.queues.shallowest(least)) {
                (expanded, following) = (expanded + self.expand_batch(depth), Some(depth + 1));
            } else if self.take_roots(roots) || self.queues.shallowest(0).is_some() {
                following = Some(0);
                recruit();
            } else {
                break;
            }
        }
        let bytes = self.queues.bytes() + size_of_val(&self.flooded_and_seen[..]) as u64;
        if (HIGHEST_BOUND + 2..u32::MAX).contains(&self.least_cut) {
            self.forest.abandon();
        }
        Counted { least_cut: self.least_cut, bytes }
    }

    fn take_roots(&mut self, roots: &Roots) -> bool {
        let (taken, mut sets) = (self.forest.take(), vec![0; 2 * self.layout.words()]);
        for root in taken.clone() {
            let (flooded, tried) = sets.split_at_mut(self.layout.words());
            let depth = roots(root, flooded, tried) as usize;
            let (blocks, lanes) = self.queues.room(depth, root, 1);
            blocks.iter_mut().zip(&sets).for_each(|(block, &word)| *word_of_mut(block, lanes.start) = word);
        }
        !taken.is_empty()
    }

    /// Returns the expansions.
    fn expand_batch(&mut self, depth: usize) -> u64 {
        let (mut batch, needed) = (self.queues.pop(depth), self.forest.needed());
        self.kins.clear();
        self.kins.extend(batch.kins.drain(..).map(|kin| (kin, Counts::default())));
        let live = self.lanes_of_roots_before(needed);
        let (flooded, tried) = batch.blocks.split_at_mut(self.layout.words());
        let parents = (!live.is_empty()).then(|| Lanes::load(&self.layout, flooded, live));
        self.tried.iter_mut().for_each(|own| own.load(tried, self.layout.cpu));
        self.queues.recycle(batch);
        parents.into_iter().for_each(|parents| self.expand(parents, depth as u32, 1));
        if self.queues.bytes() > self.forest.bytes_per_thread {
            self.forest.abandon();
        }
        self.forest.add(&mut self.kins.iter().map(|(kin, counts)| (kin.root, *counts)))
    }

    fn lanes_of_roots_before(&self, end: usize) -> LaneSet {
        let all = LaneSet::of(0..self.kins.last().map_or(0, |(kin, _)| kin.lanes.end));
        let later = self.kins.iter().filter(|(kin, _)| kin.root >= end);
        later.fold(all, |lanes, (kin, _)| lanes & !LaneSet::of(kin.lanes.clone()))
    }

    /// `cousins` bounds how many expansions like this one the batch in hand leads to.
    #[inline(never)]
    fn expand(&mut self, mut parents: Lanes, depth: u32, cousins: usize) {
        if self.is_forced {
            parents.finish();
        }
        let cousins = cousins * parents.palette();
        let (mut families, has_walked) = self.make_children(&mut parents);
        let dense = match has_walked {
            // Tried regions are handed down only through the queues.
            _ if cousins > MOST_IN_PLACE || self.tried.is_some() => usize::MAX,
            true => DENSE_IF_WALKED,
            false => DENSE,
        };
        on_vectors!(self.layout.cpu, {
            self.tally(parents.live, &families);
            self.cut(&mut families, depth + 1, dense);
            self.enqueue(&mut parents, &families, depth as usize + 1);
        });
        for family in families.iter().filter(|family| family.is_in_place) {
            self.expand(parents.child(family.color, family.lanes), depth + 1, cousins);
        }
    }

    /// Also estimates them, and returns whether that took passes over the regions. Each family's view is made as the
    /// heuristic comes to it, so that it takes the room of the one before, which is still in the cache.
    fn make_children(&mut self, parents: &mut Lanes) -> (Vec<Family>, bool) {
        let mut families = Vec::with_capacity(parents.palette());
        let mut legal = parents.border();
        if let Some(tried) = &mut self.tried {
            on_vectors!(self.layout.cpu, {
                for (color, legal) in legal.iter_mut().enumerate() {
                    *legal &= tried.awake(parents.settled(), color);
                }
            });
        }
        let moves = legal.into_iter().enumerate().filter(|(_, legal)| !legal.is_empty());
        let mut views = moves.map(|(color, legal)| {
            let mut children = parents.child(color, legal);
            if self.is_forced {
                children.keep_uncovering(parents);
                children.finish();
                self.colors_left.push(children.colors_left());
            }
            families.push(Family {
                color,
                lanes: children.live,
                unsolved: children.unsolved(),
                is_in_place: false,
            });
            children
        });
        let has_walked = self.heuristic.estimate_lanes(&mut views, &mut self.estimates);
        (families, has_walked)
    }

    #[inline(always)]
    fn tally(&mut self, parents: LaneSet, families: &[Family]) {
        for (kin, counts) in &mut self.kins {
            for (word, own) in words_of(kin) {
                let count = |lanes: &LaneSet| u64::from((lanes.0[word] & own).count_ones());
                counts.expanded += count(&parents);
                for family in families {
                    counts.generated += count(&family.lanes);
                }
            }
        }
    }

    /// Leaves each family the unsolved children within the bound, and tells the forest of any solution.
    #[inline(always)]
    fn cut(&mut self, families: &mut [Family], depth: u32, dense: usize) {
        let bound = self.forest.bound;
        for (place, (family, values)) in families.iter_mut().zip(&mut self.estimates).enumerate() {
            // An unsolved position needs at least one move.
            values.count(!values.above_all(0));
            let (solved, mut budget) = (family.lanes & !family.unsolved, bound.saturating_sub(depth));
            let mut base = depth;
            // Under `+forced` the depth counts a move for each colour that is left, and so does the estimate.
            if let Some(colors) = self.colors_left.get(place) {
                let is_wrong = values.is_wrong;
                *values += depth.into();
                values.subtract(colors);
                (values.is_wrong, base, budget) = (is_wrong, 0, bound);
            }
            if values.is_wrong {
                self.forest.abandon();
            }
            if !solved.is_empty() {
                match depth > bound {
                    true => self.least_cut = self.least_cut.min(depth),
                    false => open_roots(self.forest, &self.kins, solved),
                }
            }
            let cut = family.unsolved & values.above_all(budget);
            if self.least_cut > bound + 1 && !cut.is_empty() {
                self.least_cut = self.least_cut.min(base + values.least(cut));
            }
            family.lanes = family.unsolved & !cut;
            // Those at the bound or one below have small subtrees.
            let small =
                family.lanes & budget.checked_sub(2).map_or(LaneSet::ALL, |far| values.above_all(far));
            family.is_in_place = small.len() >= dense;
        }
        self.colors_left.clear();
        self.estimates.clear();
    }

    /// A child has its parent's flooded regions, and the seen ones of its colour.
    #[inline(always)]
    fn enqueue(&mut self, parents: &mut Lanes, families: &[Family], depth: usize) {
        let families = families.iter().filter(|family| !family.is_in_place && !family.lanes.is_empty());
        if families.clone().next().is_none() {
            return;
        }
        let (sets, words) = (parents.settled(), self.layout.words());
        let (in_play, parts) = (sets.in_play(), sets.parts());
        let words_in_play = in_play.start / 64..in_play.end.div_ceil(64);
        let (flooded, seen) = self.flooded_and_seen.split_at_mut(words);
        for (blocks, by_region) in [(&mut *flooded, parts.flooded), (&mut *seen, parts.seen)] {
            let by_region = &by_region[64 * words_in_play.start..by_region.len().min(64 * words_in_play.end)];
            blocks[words_in_play.clone()].as_flattened_mut()[..by_region.len()].copy_from_slice(by_region);
            transpose_all(self.layout.cpu, &mut blocks[words_in_play.clone()]);
        }
        let mut of_color = [0; MAX_COLORS];
        for (kin, _) in &self.kins {
            self.picks.clear();
            for family in families.clone() {
                for (word, own) in words_of(kin) {
                    for bit in ones(family.lanes.0[word] & own) {
                        self.picks.push(Pick { lane: (64 * word + bit) as u16, color: family.color as u16 });
                    }
                }
            }
            let mut picks = &self.picks[..];
            while !picks.is_empty() {
                let (blocks, lanes) = self.queues.room(depth, kin.root, picks.len());
                let (blocks, tried_blocks) = blocks.split_at_mut(words);
                if let Some(tried) = &mut self.tried {
                    for (word, block) in tried_blocks.iter_mut().enumerate() {
                        for (lane, pick) in lanes.clone().zip(picks) {
                            let (parent, color) = (usize::from(pick.lane), usize::from(pick.color));
                            let seen =
                                if words_in_play.contains(&word) { word_of(&seen[word], parent) } else { 0 };
                            let taken = seen & self.layout.by_color[color].words[word];
                            *word_of_mut(block, lane) = tried.hand_down(word, parent, taken);
                        }
                    }
                }
                for (word, block) in blocks.iter_mut().enumerate() {
                    if !words_in_play.contains(&word) {
                        let same = if word < words_in_play.start { u64::MAX } else { 0 };
                        lanes.clone().for_each(|lane| *word_of_mut(block, lane) = same);
                        continue;
                    }
                    of_color
                        .iter_mut()
                        .zip(&self.layout.by_color)
                        .for_each(|(own, all)| *own = all.words[word]);
                    let (flooded, seen) = (&flooded[word], &seen[word]);
                    for (lane, pick) in lanes.clone().zip(picks) {
                        let (parent, color) = (usize::from(pick.lane), usize::from(pick.color) % MAX_COLORS);
                        *word_of_mut(block, lane) =
                            word_of(flooded, parent) | word_of(seen, parent) & of_color[color];
                    }
                }
                picks = &picks[lanes.len()..];
            }
        }
    }
}

#[cold]
fn open_roots(forest: &Forest, kins: &[(Kin, Counts)], solved: LaneSet) {
    let holders = kins.iter().filter(|(kin, _)| !(solved & LaneSet::of(kin.lanes.clone())).is_empty());
    holders.for_each(|(kin, _)| forest.open(kin.root));
}

/// The words of a set of lanes that hold some of a kin, each with the bits of those.
#[inline(always)]
fn words_of(Kin { lanes, .. }: &Kin) -> impl Iterator<Item = (usize, u64)> + use<> {
    let (first, last) = (lanes.start, lanes.end - 1);
    (first / 64..last / 64 + 1).map(move |word| {
        let from_first = u64::MAX << first.saturating_sub(64 * word);
        (word, from_first & u64::MAX >> (64 * word + 63).saturating_sub(last))
    })
}
