//! `+sleep` on lanes: beside its flooded regions, each position has those that failed moves above it have taken.

use super::layout::Row;
use super::queue::{word_of, word_of_mut};
use super::sets::Sets;
use super::view::transpose_all;
use crate::bits::{Block, Cpu, LaneSet};

/// The tried regions of the batch in hand.
pub(super) struct Tried {
    /// For each word of a set, that of every lane.
    by_lane: Vec<Block>,
    by_region: Vec<Block>,
    /// By region: where a tried region of the colour in hand lies beside it. It is empty between colours.
    near: Vec<LaneSet>,
}

impl Tried {
    pub fn new(words: usize) -> Self {
        let blocks = vec![[LaneSet::NONE; 64]; words];
        Self { by_lane: blocks.clone(), by_region: blocks, near: vec![LaneSet::NONE; 64 * words] }
    }

    pub fn load(&mut self, blocks: &[Block], cpu: Cpu) {
        self.by_lane.copy_from_slice(blocks);
        self.by_region.copy_from_slice(blocks);
        transpose_all(cpu, &mut self.by_region);
    }

    /// The lanes in which `color` uncovers something that its tried regions do not.
    #[inline(always)]
    pub fn awake(&mut self, sets: &Sets, color: usize) -> LaneSet {
        let (parts, band, tried) = (sets.parts(), sets.in_play(), self.by_region.as_flattened());
        let regions = sets.layout.by_color[color].regions.iter().map(|&region| usize::from(region));
        let regions = regions.filter(|region| band.contains(region));
        let border = |region: usize| parts.seen[region] ^ parts.flooded[region];
        let around = |row: &Row| row.neighbors.map(usize::from);
        for region in regions.clone() {
            let taken = border(region) & tried[region];
            sets.layout.rows_of(region).iter().flat_map(around).for_each(|other| self.near[other] |= taken);
        }
        let mut awake = LaneSet::NONE;
        for region in regions.clone() {
            for other in sets.layout.rows_of(region).iter().flat_map(around) {
                awake |= border(region) & !(parts.seen[other] | self.near[other]);
            }
        }
        for row in regions.flat_map(|region| sets.layout.rows_of(region)) {
            around(row).into_iter().for_each(|other| self.near[other] = LaneSet::NONE);
        }
        awake
    }

    /// A word of the tried regions of a parent's next child. Its younger siblings have also tried what it has `taken`.
    #[inline(always)]
    pub fn hand_down(&mut self, word: usize, parent: usize, taken: u64) -> u64 {
        let before = word_of(&self.by_lane[word], parent);
        *word_of_mut(&mut self.by_lane[word], parent) = before | taken;
        before
    }
}
