//! The moves of Flood-It on lists of regions, whose cost grows with the border and not the board.

use crate::bits::ones;
use crate::flood::regions::Regions;
use crate::flood::{Color, MAX_COLORS};

/// A board's regions and their neighbours.
pub(super) struct Map<'a> {
    pub regions: &'a Regions,
    /// Region by region.
    neighbors: Vec<u16>,
    /// Where each region's neighbours start, and where the last one's end.
    starts: Vec<u32>,
}

#[derive(Clone)]
pub(super) struct State {
    /// One bit for each region that is flooded or on the border.
    seen: Vec<u64>,
    pub border: Vec<u16>,
    pub unseen_count: u32,
    unseen_by_color: [u16; MAX_COLORS],
    /// The colours that are left outside the flood, one bit each.
    pub colors: u64,
}

impl State {
    #[inline(always)]
    pub fn is_seen(&self, region: u16) -> bool {
        self.seen[usize::from(region) / 64] >> (region % 64) & 1 == 1
    }

    /// The regions that are seen here and were not in `earlier`.
    pub fn seen_since(&self, earlier: &Self) -> impl Iterator<Item = u16> {
        let words = self.seen.iter().zip(&earlier.seen).enumerate();
        words.flat_map(|(index, (now, then))| ones(now & !then).map(move |bit| (64 * index + bit) as u16))
    }

    pub fn is_solved(&self) -> bool {
        self.colors == 0
    }

    /// The colours that one move would finish.
    pub fn finishable(&self) -> u64 {
        ones(self.colors).filter(|&color| self.unseen_by_color[color] == 0).map(|color| 1 << color).sum()
    }
}

impl<'a> Map<'a> {
    pub fn new(regions: &'a Regions) -> Self {
        let (mut neighbors, mut starts) = (Vec::new(), vec![0]);
        for region in 0..regions.len() {
            neighbors.extend_from_slice(regions.neighbors(region));
            starts.push(neighbors.len() as u32);
        }
        Self { regions, neighbors, starts }
    }

    #[inline(always)]
    pub fn neighbors(&self, region: u16) -> &[u16] {
        let region = usize::from(region);
        &self.neighbors[self.starts[region] as usize..self.starts[region + 1] as usize]
    }

    #[inline(always)]
    pub fn color(&self, region: u16) -> usize {
        self.regions.color(region.into()).into()
    }

    /// The position before the first move.
    pub fn start(&self) -> State {
        let count = self.regions.len();
        let mut state = State {
            seen: vec![0; count.div_ceil(64)],
            border: Vec::new(),
            unseen_count: count as u32 - 1,
            unseen_by_color: [0; MAX_COLORS],
            colors: 0,
        };
        state.seen[0] = 1;
        for region in 1..count as u16 {
            state.unseen_by_color[self.color(region)] += 1;
            state.colors |= 1 << self.color(region);
        }
        self.uncover_around(&mut state, 0);
        state
    }

    fn uncover_around(&self, state: &mut State, region: u16) {
        for &neighbor in self.neighbors(region) {
            if !state.is_seen(neighbor) {
                state.seen[usize::from(neighbor) / 64] |= 1 << (neighbor % 64);
                state.border.push(neighbor);
                state.unseen_count -= 1;
                state.unseen_by_color[self.color(neighbor)] -= 1;
            }
        }
    }

    /// Plays one move, and shows `visit` the regions that it floods.
    #[inline(always)]
    pub fn play(&self, state: &mut State, color: usize, mut visit: impl FnMut(u16)) {
        if state.unseen_by_color[color] == 0 {
            state.colors &= !(1 << color);
        }
        // From the end, so that a removal disturbs only what was looked at or is newly uncovered.
        for place in (0..state.border.len()).rev() {
            if self.color(state.border[place]) == color {
                let region = state.border.swap_remove(place);
                self.uncover_around(state, region);
                visit(region);
            }
        }
    }

    /// Plays the colours that can be finished until none can, and adds them to `moves`.
    #[inline(always)]
    pub fn close(&self, state: &mut State, moves: &mut Vec<Color>, mut visit: impl FnMut(u16)) {
        while let Some(color) = ones(state.finishable()).next() {
            self.play(state, color, &mut visit);
            moves.push(color as Color);
        }
    }

    /// The closed position after these moves between closed positions, and all the moves to it.
    pub fn replay(&self, slack_moves: &[Color]) -> (State, Vec<Color>) {
        let (mut state, mut moves) = (self.start(), Vec::new());
        self.close(&mut state, &mut moves, drop);
        for &color in slack_moves {
            self.play(&mut state, color.into(), drop);
            moves.push(color);
            self.close(&mut state, &mut moves, drop);
        }
        (state, moves)
    }
}
