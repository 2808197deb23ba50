//! Many positions of one board, as a set of lanes for each region, and the passes over those.

use std::ops::Range;
use std::sync::Arc;

use super::layout::{Layout, Row};
use crate::bits::{Block, LaneSet};

/// Only the regions between these ends are in play. They are numbered breadth-first, so that is a band.
#[derive(Clone, Copy)]
struct Band {
    /// Every position has flooded the regions before this.
    first_outside: usize,
    /// Every position has seen those before this.
    first_unseen: usize,
    /// None has seen those from here on.
    end: usize,
}

/// A method's `live` are the lanes that matter. The others come out as anything.
#[derive(Clone)]
pub(super) struct Sets {
    pub layout: Arc<Layout>,
    /// The parts of [`Parts`], one after another, so that a copy is one allocation.
    all: Vec<LaneSet>,
    band: Band,
}

pub(super) struct Parts<Slice> {
    /// By region.
    pub flooded: Slice,
    pub seen: Slice,
    /// By colour: where it has yet to be finished, where it has an unseen region, and where the next flood takes it.
    pub left: Slice,
    pub unseen: Slice,
    pub taken: Slice,
}

impl Sets {
    /// `blocks` are the flooded regions, as a set of lanes for each.
    #[inline(always)]
    pub fn new(layout: Arc<Layout>, blocks: &[Block], live: LaneSet) -> Self {
        let (regions, palette) = (layout.colors.len(), layout.by_color.len());
        let (flooded, mut all) =
            (&blocks.as_flattened()[..regions], Vec::with_capacity(2 * regions + 3 * palette));
        all.extend_from_slice(flooded);
        all.extend_from_slice(flooded);
        all.resize(all.capacity(), live);
        let first_outside = flooded.iter().position(|&lanes| !(live & !lanes).is_empty()).unwrap_or(regions);
        let mut this =
            Self { layout, all, band: Band { first_outside, first_unseen: first_outside, end: regions } };
        this.band.end = this.end_of_seen(live);
        this.look(live);
        let mut border = vec![LaneSet::NONE; palette];
        this.add_border(&mut border);
        let Parts { left, unseen, .. } = this.parts_mut().0;
        left.iter_mut()
            .zip(unseen)
            .zip(border)
            .for_each(|((left, unseen), border)| *left &= *unseen | border);
        this
    }

    #[inline(always)]
    pub fn parts(&self) -> Parts<&[LaneSet]> {
        let (regions, palette) = (self.layout.colors.len(), self.layout.by_color.len());
        let (flooded, rest) = self.all.split_at(regions);
        let (seen, rest) = rest.split_at(regions);
        let (left, rest) = rest.split_at(palette);
        let (unseen, taken) = rest.split_at(palette);
        Parts { flooded, seen, left, unseen, taken }
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> (Parts<&mut [LaneSet]>, &Layout) {
        let (regions, palette) = (self.layout.colors.len(), self.layout.by_color.len());
        let (flooded, rest) = self.all.split_at_mut(regions);
        let (seen, rest) = rest.split_at_mut(regions);
        let (left, rest) = rest.split_at_mut(palette);
        let (unseen, taken) = rest.split_at_mut(palette);
        (Parts { flooded, seen, left, unseen, taken }, &self.layout)
    }

    /// The regions that may be on a border.
    #[inline(always)]
    pub fn in_play(&self) -> Range<usize> {
        self.band.first_outside..self.band.end
    }

    /// Adds to each colour the lanes in which it is on the border.
    #[inline(always)]
    pub fn add_border(&self, by_color: &mut [LaneSet]) {
        let (Parts { flooded, seen, .. }, band) = (self.parts(), self.in_play());
        let regions = flooded[band.clone()].iter().zip(&seen[band.clone()]).zip(&self.layout.colors[band]);
        for ((&flooded, &seen), &color) in regions {
            by_color[usize::from(color)] |= seen ^ flooded;
        }
    }

    /// The lanes that have seen more than in `earlier`.
    #[inline(always)]
    pub fn uncovered_since(&self, earlier: &Self) -> LaneSet {
        let (band, mut uncovered) = (earlier.band.first_unseen..self.band.end, LaneSet::NONE);
        for (&now, &then) in self.parts().seen[band.clone()].iter().zip(&earlier.parts().seen[band]) {
            uncovered |= now ^ then;
        }
        uncovered
    }

    /// Floods the border's regions of each colour where it is [taken](Parts::taken), and looks at what that uncovers.
    #[inline(always)]
    pub fn flood(&mut self, live: LaneSet) {
        let Band { mut first_outside, end, .. } = self.band;
        let (Parts { flooded, seen, taken, .. }, layout) = self.parts_mut();
        let regions = flooded[first_outside..end].iter_mut().zip(&seen[first_outside..end]);
        for ((flooded, &seen), &color) in regions.zip(&layout.colors[first_outside..end]) {
            *flooded |= seen & taken[usize::from(color)];
        }
        while first_outside < end && (live & !flooded[first_outside]).is_empty() {
            first_outside += 1;
        }
        self.band = Band { first_outside, end: self.end_of_seen(live).max(end), ..self.band };
        self.look(live);
    }

    #[inline(always)]
    fn end_of_seen(&self, live: LaneSet) -> usize {
        let last_flooded =
            self.parts().flooded[..self.band.end].iter().rposition(|&lanes| !(live & lanes).is_empty());
        usize::from(self.layout.reach[last_flooded.unwrap_or(0)]).max(self.band.first_outside)
    }

    /// A region is seen where a neighbour is flooded.
    #[inline(always)]
    fn look(&mut self, live: LaneSet) {
        let Band { mut first_unseen, end, .. } = self.band;
        let (Parts { flooded, seen, unseen, .. }, layout) = self.parts_mut();
        let rows = &layout.rows[layout.row_starts[first_unseen] as usize..layout.row_starts[end] as usize];
        for &Row { region, neighbors: [a, b, c, d] } in rows {
            let at = |region: u16| flooded[usize::from(region)];
            seen[usize::from(region)] |= (at(a) | at(b)) | (at(c) | at(d));
        }
        for (unseen, of_color) in unseen.iter_mut().zip(&layout.by_color) {
            // The far regions come first, so this mostly ends at once.
            let mut all_seen = *unseen & live;
            for &region in of_color.regions.iter().take_while(|&&region| usize::from(region) >= first_unseen)
            {
                all_seen &= seen[usize::from(region)];
                if all_seen.is_empty() {
                    break;
                }
            }
            *unseen &= live & !all_seen;
        }
        while first_unseen < end && (live & !seen[first_unseen]).is_empty() {
            first_unseen += 1;
        }
        self.band.first_unseen = first_unseen;
    }

    /// The lanes in which `color` has a cell that neither is flooded nor lies beside a flooded one, once the
    /// colour `played` has been.
    #[inline(always)]
    pub fn untouched(&self, color: usize, played: Option<usize>, live: LaneSet) -> LaneSet {
        let (colors, mut all_touched) = (&self.layout.colors, live);
        // A cell of a flooded region has that region on a side, or else the one that the flood came from.
        let flooded = |region: u16| {
            let is_played = Some(colors[usize::from(region)].into()) == played;
            self.all[usize::from(region) + if is_played { colors.len() } else { 0 }]
        };
        let cells = self.layout.by_color[color].cells.iter();
        for &Row { neighbors: [a, b, c, d], .. } in
            cells.take_while(|cell| usize::from(cell.region) >= self.band.first_outside)
        {
            all_touched &= (flooded(a) | flooded(b)) | (flooded(c) | flooded(d));
            if all_touched.is_empty() {
                break;
            }
        }
        live & !all_touched
    }
}
