//! A position as a researcher's heuristic sees it.

use super::Color;
use super::graph::{Flood, Graph};
use super::regions::{Cell, Regions};
use crate::bits::ones;

/// A position on a board's graph of one-coloured regions.
///
/// Regions are numbered from 0, the origin's. Each is flooded, on the border of the flood, or
/// unseen. A [`View`](super::heuristics::View) has them as sets, and can play moves.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    regions: &'a Regions,
    unseen: &'a [u64],
    border: &'a [u64],
    colors: u64,
}

impl<'a> Position<'a> {
    #[inline(always)]
    pub(crate) fn new<const N: usize>(graph: &Graph<'a, N>, flood: &'a Flood<N>) -> Self {
        let (unseen, border) = (flood.unseen.words(), flood.border.words());
        Self { regions: graph.regions, unseen, border, colors: flood.colors }
    }

    /// How many regions the board has.
    pub fn region_count(&self) -> usize {
        self.regions.len()
    }

    /// A region's colour, which is below [`MAX_COLORS`](super::MAX_COLORS).
    pub fn color(&self, region: usize) -> Color {
        self.regions.color(region)
    }

    /// How many cells a region has.
    pub fn size(&self, region: usize) -> usize {
        self.regions.cells_of(region).len()
    }

    /// For each cell of a region, the regions on its four sides. Its own stands in for the board's edge.
    #[inline(always)]
    pub fn cells(&self, region: usize) -> impl Iterator<Item = [usize; 4]> + use<'a> {
        self.regions
            .cells_of(region)
            .iter()
            .map(|&Cell { sides: [a, b, c, d], .. }| [a.into(), b.into(), c.into(), d.into()])
    }

    /// The regions that touch a region, each once.
    pub fn neighbors(&self, region: usize) -> impl Iterator<Item = usize> + use<'a> {
        self.regions.neighbors(region).iter().map(|&neighbor| neighbor.into())
    }

    /// Whether a region is part of the flood.
    pub fn is_flooded(&self, region: usize) -> bool {
        (self.unseen[region / 64] | self.border[region / 64]) >> (region % 64) & 1 == 0
    }

    /// The regions outside the flood that touch it.
    pub fn border(&self) -> impl Iterator<Item = usize> + use<'a> {
        members(self.border)
    }

    /// The regions that neither are flooded nor touch the flood.
    pub fn unseen(&self) -> impl Iterator<Item = usize> + use<'a> {
        members(self.unseen)
    }

    /// How many colours are left outside the flood.
    pub fn colors_left(&self) -> u32 {
        self.colors.count_ones()
    }
}

fn members(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
}
