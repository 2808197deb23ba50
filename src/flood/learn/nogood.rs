//! Nogoods, and how they are made from a cut or from a node's children.

use super::task::Layer;
use crate::bits::{Bits, ones};
use crate::flood::graph::Graph;

/// A closed set of regions that needs more slack than some `k`, which its holder knows.
#[derive(Clone, Copy)]
pub(super) struct Nogood<const N: usize> {
    pub regions: Bits<N>,
    /// Every neighbour of `regions`, and perhaps some of `regions` themselves.
    pub neighbors: Bits<N>,
    /// Its place in the proof log, if there is one.
    pub id: u32,
}

impl<const N: usize> Nogood<N> {
    pub const EMPTY: Self = Self { regions: Bits::EMPTY, neighbors: Bits::EMPTY, id: 0 };

    /// What must be unseen before `color` is played, for this nogood to be unseen after it.
    #[inline(always)]
    pub fn before(&self, graph: &Graph<N>, color: usize) -> Bits<N> {
        self.regions | (self.neighbors & graph.by_color[color])
    }

    #[inline(always)]
    pub fn add(&mut self, graph: &Graph<N>, regions: Bits<N>) {
        self.neighbors |= graph.neighbors(&(regions - self.regions));
        self.regions |= regions;
    }

    /// Adds regions of `unseen`, which is closed and holds this set, until this set is closed:
    /// until every colour that touches it has a region in it.
    #[inline(always)]
    pub fn close_within(&mut self, graph: &Graph<N>, unseen: &Bits<N>, colors: u64) {
        let mut absent = colors ^ graph.colors_in(&self.regions, colors);
        while absent != 0 {
            let touching = graph.colors_in(&self.neighbors, absent);
            if touching == 0 {
                return;
            }
            absent ^= touching;
            for color in ones(touching) {
                // Far regions stay unseen longest, so the nogood serves the most positions.
                let choice = graph.by_color[color] & *unseen;
                let farthest = (choice & self.neighbors).last().or_else(|| choice.last());
                let region = farthest.expect("a closed set has every colour that touches it");
                self.regions.insert(region);
                graph.add_neighbors(region, &mut self.neighbors);
            }
        }
    }

    /// The reason that an estimate of `unseen` was too high, from the layers that its colour-blind
    /// steps left, none of them empty. Without them, the whole position is the reason.
    #[inline(always)]
    pub fn from_cut(graph: &Graph<N>, unseen: &Bits<N>, trail: &[Layer<N>]) -> Self {
        let mut nogood = Self::EMPTY;
        let Some(farthest) = trail.last().and_then(|layer| layer.unseen.last()) else {
            nogood.add(graph, *unseen);
            return nogood;
        };
        // It starts as the farthest region, and each layer adds one ring around it.
        nogood.neighbors.insert(farthest);
        for layer in trail.iter().rev() {
            nogood.add(graph, nogood.neighbors);
            nogood.close_within(graph, &layer.unseen, layer.colors);
        }
        nogood
    }
}
