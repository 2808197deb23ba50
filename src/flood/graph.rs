//! The moves of Flood-It on bitsets of regions.

use super::Color;
use super::regions::{Cell, Regions};
use crate::bits::{Bits, Cpu, Family, ones};

/// Past this many words, a set of neighbours for every region is slower than a list.
const DENSE_WORDS: usize = 12;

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
    /// The regions of each colour.
    pub by_color: Family<N>,
    /// The position before the first move.
    pub start: Flood<N>,
    /// Each region's neighbours, if the sets are narrow.
    adjacent: Vec<Bits<N>>,
}

impl<'a, const N: usize> Graph<'a, N> {
    pub fn new(regions: &'a Regions, colors: usize, cpu: Cpu) -> Self {
        let mut adjacent = Vec::new();
        if N <= DENSE_WORDS {
            adjacent = vec![Bits::EMPTY; regions.len()];
            for cell in regions.cells() {
                insert_sides(cell, &mut adjacent[usize::from(cell.region)]);
            }
        }
        let mut by_color = vec![Bits::EMPTY; colors];
        let mut start = Flood { unseen: Bits::EMPTY, border: Bits::EMPTY, colors: 0 };
        for region in 1..regions.len() {
            by_color[usize::from(regions.color(region))].insert(region);
            start.unseen.insert(region);
            start.colors |= 1 << regions.color(region);
        }
        let graph = Self { regions, cpu, by_color: Family::new(by_color, cpu), start, adjacent };
        start.border.insert(0);
        graph.absorb_border(&mut start);
        Self { start, ..graph }
    }

    /// Adds the neighbours of `region` to `found`. It may add `region` as well.
    #[inline(always)]
    pub fn add_neighbors(&self, region: usize, found: &mut Bits<N>) {
        if N <= DENSE_WORDS {
            *found |= self.adjacent[region];
        } else {
            self.regions.cells_of(region).iter().for_each(|cell| insert_sides(cell, found));
        }
    }

    /// Every neighbour of a member of `set`, and perhaps some members.
    #[inline(always)]
    pub fn neighbors(&self, set: &Bits<N>) -> Bits<N> {
        let mut found = Bits::EMPTY;
        set.for_each(
            #[inline(always)]
            |region| self.add_neighbors(region, &mut found),
        );
        found
    }

    /// Which of `colors` occur in `set`.
    #[inline(always)]
    pub fn colors_in(&self, set: &Bits<N>, colors: u64) -> u64 {
        self.by_color.meeting(set, colors)
    }

    /// Floods these regions of the border, shows each to `visit`, and returns whether that
    /// uncovers any other.
    #[inline(always)]
    fn absorb(&self, flood: &mut Flood<N>, regions: &Bits<N>, mut visit: impl FnMut(usize)) -> bool {
        let mut neighbors = Bits::EMPTY;
        regions.for_each(
            #[inline(always)]
            |region| {
                self.add_neighbors(region, &mut neighbors);
                visit(region);
            },
        );
        let uncovered = neighbors & flood.unseen;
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
            let mut regions = Bits::EMPTY;
            for color in ones(finishable) {
                regions |= self.by_color[color];
            }
            flood.colors ^= finishable;
            self.absorb(flood, &(regions & flood.border), drop);
        }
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

    /// The start with its finishing moves played.
    pub fn closed_start(&self) -> Flood<N> {
        let mut flood = self.start;
        self.close(&mut flood);
        flood
    }

    /// A whole solution from the moves that lead between closed positions.
    pub fn with_finishing_moves(&self, slack_moves: &[Color]) -> Vec<Color> {
        let mut slack_moves = slack_moves.iter().map(|&color| usize::from(color));
        let (mut flood, mut moves) = (self.start, Vec::new());
        while let Some(color) = ones(self.finishable(&flood)).next().or_else(|| slack_moves.next()) {
            flood = self.play(&flood, color).unwrap_or(flood);
            moves.push(color as Color);
        }
        moves
    }
}

#[inline(always)]
fn insert_sides<const N: usize>(cell: &Cell, set: &mut Bits<N>) {
    for beside in cell.sides {
        set.insert(usize::from(beside));
    }
}
