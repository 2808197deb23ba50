//! One board's way onto lanes, for the search and for positions that come from elsewhere.

use std::sync::{Arc, OnceLock};

use super::counter::{Counter, Pruning, Roots};
use super::layout::Layout;
use super::queue::word_of_mut;
use super::view::{Lanes, OnLanes};
use crate::bits::{Cpu, LANES, LaneNumbers, LaneSet};
use crate::flood::Board;
use crate::flood::regions::Regions;
use crate::search::{Counted, Forest};

/// Puts positions of one board on lanes.
#[doc(hidden)]
#[derive(Clone)]
pub struct LaneBoard(Arc<Layout>);

impl LaneBoard {
    pub fn new(board: &Board) -> Self {
        Self(Arc::new(Layout::new(&Regions::new(board), board.symbols().len(), Cpu::detect())))
    }

    /// `flooded(position, word)` is a word of that position's set of flooded regions.
    pub fn views<'a>(
        &'a self,
        count: usize,
        flooded: &'a dyn Fn(usize, usize) -> u64,
    ) -> impl Iterator<Item = Lanes> + 'a {
        let mut blocks = vec![[LaneSet::NONE; 64]; self.0.words()];
        (0..count).step_by(LANES).map(move |first| {
            let lanes = 0..LANES.min(count - first);
            for (word, block) in blocks.iter_mut().enumerate() {
                lanes.clone().for_each(|lane| *word_of_mut(block, lane) = flooded(first + lane, word));
            }
            Lanes::load(&self.0, &mut blocks, LaneSet::of(lanes))
        })
    }
}

/// A heuristic that takes lanes, on one board.
pub(crate) struct LaneSearch<'a> {
    regions: &'a Regions,
    palette: usize,
    cpu: Cpu,
    heuristic: Arc<dyn OnLanes>,
    /// Most searches are over before they need it.
    board: OnceLock<LaneBoard>,
}

impl<'a> LaneSearch<'a> {
    pub fn new(regions: &'a Regions, palette: usize, cpu: Cpu, heuristic: Arc<dyn OnLanes>) -> Self {
        Self { regions, palette, cpu, heuristic, board: OnceLock::new() }
    }

    fn board(&self) -> &LaneBoard {
        self.board.get_or_init(|| LaneBoard(Arc::new(Layout::new(self.regions, self.palette, self.cpu))))
    }

    pub fn count(
        &self,
        roots: &Roots,
        pruning: Pruning,
        forest: &Forest,
        recruit: &mut dyn FnMut(),
    ) -> Counted {
        Counter::new(&self.board().0, &*self.heuristic, pruning, forest).count(roots, recruit)
    }

    /// Writes the estimates of positions that are given as to [`LaneBoard::views`], unless one is too large for a lane.
    pub fn estimate_all(&self, flooded: &dyn Fn(usize, usize) -> u64, estimates: &mut [f64]) -> bool {
        let mut by_view = Vec::new();
        self.heuristic.estimate_lanes(&mut self.board().views(estimates.len(), flooded), &mut by_view);
        for (estimates, numbers) in estimates.chunks_mut(LANES).zip(&by_view) {
            estimates.iter_mut().zip(numbers.bytes()).for_each(|(estimate, byte)| *estimate = byte.into());
        }
        by_view.iter().all(LaneNumbers::is_exact)
    }
}
