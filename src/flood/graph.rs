//! The moves of Flood-It on bitsets of regions.

use super::Color;
use super::adjacency::Adjacency;
use super::regions::Regions;
use crate::bits::{Bits, Cpu, Family, ones};

/// A position. A region is *seen* once it is flooded or borders the flood.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flood<const N: usize> {
    pub unseen: Bits<N>,
    pub border: Bits<N>,
    /// The colours that are left outside the flood, one bit each.
    pub colors: u64,
}

/// A board's regions as sets of `N` words.
pub(crate) struct Graph<'a, const N: usize> {
    pub regions: &'a Regions,
    pub cpu: Cpu,
    /// How many colours the board has.
    pub palette: usize,
    /// The regions of each colour.
    pub by_color: Family<N>,
    /// The position before the first move.
    pub start: Flood<N>,
    adjacency: Adjacency<'a, N>,
}

impl<'a, const N: usize> Graph<'a, N> {
    pub fn new(regions: &'a Regions, colors: usize, cpu: Cpu) -> Self {
        let adjacency = Adjacency::new(regions);
        let mut by_color = vec![Bits::EMPTY; colors];
        let mut start = Flood { unseen: Bits::EMPTY, border: Bits::EMPTY, colors: 0 };
        for region in 1..regions.len() {
            by_color[usize::from(regions.color(region))].insert(region);
            start.unseen.insert(region);
            start.colors |= 1 << regions.color(region);
        }
        let graph =
            Self { regions, cpu, palette: colors, by_color: Family::new(by_color, cpu), start, adjacency };
        start.border.insert(0);
        graph.absorb_border(&mut start);
        Self { start, ..graph }
    }

    /// Adds the neighbours of `region` to `found`. It may add `region` as well.
    #[inline(always)]
    pub fn add_neighbors(&self, region: usize, found: &mut Bits<N>) {
        self.adjacency.add(region, found);
    }

    /// Every neighbour of a member of `set`, and perhaps some members.
    #[inline(always)]
    pub fn neighbors(&self, set: &Bits<N>) -> Bits<N> {
        self.adjacency.of_all(set, drop)
    }

    /// Which of `colors` occur in `set`.
    #[inline(always)]
    pub fn colors_in(&self, set: &Bits<N>, colors: u64) -> u64 {
        self.by_color.meeting(set, colors)
    }

    /// Floods these regions of the border, shows each to `visit`, and returns whether that
    /// uncovers any other.
    #[inline(always)]
    fn absorb(&self, flood: &mut Flood<N>, regions: &Bits<N>, visit: impl FnMut(usize)) -> bool {
        let uncovered = self.adjacency.of_all(regions, visit) & flood.unseen;
        flood.unseen = flood.unseen - uncovered;
        flood.border = (flood.border - *regions) | uncovered;
        !uncovered.is_empty()
    }

    /// Floods the whole border, whatever its colours.
    #[inline(always)]
    pub fn absorb_border(&self, flood: &mut Flood<N>) {
        flood.border = self.neighbors(&flood.border) & flood.unseen;
        flood.unseen = flood.unseen - flood.border;
    }

    /// The position after `color`, if it borders the flood.
    #[inline(always)]
    pub fn play(&self, flood: &Flood<N>, color: usize) -> Option<Flood<N>> {
        let taken = flood.border & self.by_color[color];
        if taken.is_empty() {
            return None;
        }
        let mut child = *flood;
        self.absorb(&mut child, &taken, drop);
        child.colors ^= u64::from(!self.by_color[color].intersects(&flood.unseen)) << color;
        Some(child)
    }

    /// The colours that one move would finish.
    #[inline(always)]
    pub fn finishable(&self, flood: &Flood<N>) -> u64 {
        flood.colors ^ self.colors_in(&flood.unseen, flood.colors)
    }

    /// Plays finishable colours until none is left. Such a colour must be played exactly once
    /// more, and playing it now only shows more of the board, so an optimum is kept.
    #[inline(always)]
    pub fn close(&self, flood: &mut Flood<N>) {
        loop {
            let finishable = self.finishable(flood);
            if finishable == 0 {
                return;
            }
            if finishable == flood.colors {
                // Nothing is unseen, so there is nothing to uncover.
                (flood.border, flood.colors) = (Bits::EMPTY, 0);
                return;
            }
            self.finish_colors(flood, finishable);
        }
    }

    #[inline(always)]
    fn finish_colors(&self, flood: &mut Flood<N>, finishable: u64) {
        let mut regions = Bits::EMPTY;
        for color in ones(finishable) {
            regions |= self.by_color[color];
        }
        flood.colors ^= finishable;
        self.absorb(flood, &(regions & flood.border), drop);
    }

    /// Plays the colours that can be finished now, or else floods the whole border. Returns whether it did that.
    #[inline(always)]
    pub fn advance(&self, flood: &mut Flood<N>) -> bool {
        let finishable = self.finishable(flood);
        if finishable == 0 {
            self.absorb_border(flood)
        } else {
            self.finish_colors(flood, finishable)
        }
        finishable == 0 && flood.colors != 0
    }

    /// The closed position after `color` in a closed one, if the move uncovers anything. If it
    /// does not, the colour's finishing move takes the same regions, so an optimum is kept.
    /// `visit` sees the regions that the move itself floods.
    #[inline(always)]
    pub fn play_closed(&self, flood: &Flood<N>, color: usize, visit: impl FnMut(usize)) -> Option<Flood<N>> {
        let mut child = *flood;
        if !self.absorb(&mut child, &(flood.border & self.by_color[color]), visit) {
            return None;
        }
        self.close(&mut child);
        Some(child)
    }

    /// [`close`](Self::close) as one shared copy, for callers off the hot path.
    #[inline(never)]
    pub fn closed(&self, mut flood: Flood<N>) -> Flood<N> {
        self.cpu.run(
            #[inline(always)]
            || self.close(&mut flood),
        );
        flood
    }

    /// The start with its finishing moves played.
    pub fn closed_start(&self) -> Flood<N> {
        self.closed(self.start)
    }

    /// A whole solution from the moves that lead between closed positions.
    #[inline(never)]
    pub fn with_finishing_moves(&self, slack_moves: &[Color]) -> Vec<Color> {
        let mut moves = Vec::with_capacity(slack_moves.len() + self.start.colors.count_ones() as usize);
        let mut slack_moves = slack_moves.iter().map(|&color| usize::from(color));
        let mut flood = self.start;
        self.cpu.run(
            #[inline(always)]
            || {
                while let Some(color) = ones(self.finishable(&flood)).next().or_else(|| slack_moves.next()) {
                    flood = self.play(&flood, color).unwrap_or(flood);
                    moves.push(color as Color);
                }
            },
        );
        moves
    }
}
