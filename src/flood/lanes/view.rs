//! Many positions to look at and to play on, as a heuristic gets them.

use std::sync::Arc;

use super::layout::Layout;
use super::sets::{Parts, Sets};
use crate::bits::{Block, Cpu, LaneNumbers, LaneSet, transpose};

/// Up to [`LANES`](crate::bits::LANES) positions of one board. A lane without one counts as solved.
///
/// A copy shares its sets until one of the two is played on. So a heuristic that only counts colours costs no pass
/// over the regions.
#[doc(hidden)]
#[derive(Clone)]
pub struct Lanes {
    sets: Arc<Sets>,
    pub(super) live: LaneSet,
    /// A move that every lane has played, but not yet on the sets.
    waiting: Option<usize>,
    /// Whether a step may have flooded a colour that has yet to be finished.
    has_stepped: bool,
    cpu: Cpu,
}

/// Evaluates an expression with this machine's vectors.
macro_rules! on_vectors {
    ($cpu:expr, $work:expr) => {
        $cpu.call(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use on_vectors;

impl Lanes {
    /// `blocks` have a word of the flooded regions for each lane, and are used up.
    pub(super) fn load(layout: &Arc<Layout>, blocks: &mut [Block], live: LaneSet) -> Self {
        let cpu = layout.cpu;
        transpose_all(cpu, blocks);
        let sets = Arc::new(on_vectors!(cpu, Sets::new(layout.clone(), blocks, live)));
        Self { sets, live, waiting: None, has_stepped: false, cpu }
    }

    /// The sets, with the waiting move played.
    #[inline(always)]
    pub(super) fn settled(&mut self) -> &Sets {
        if let Some(color) = self.waiting.take() {
            self.play_where(color, self.live);
        }
        &self.sets
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.waiting.is_none()
    }

    /// The positions after a move, in lanes where it is legal. `self` is settled.
    #[inline(always)]
    pub(super) fn child(&self, color: usize, live: LaneSet) -> Self {
        Self { live, waiting: Some(color), ..self.clone() }
    }

    /// Keeps only the lanes that have uncovered something since `parent`.
    pub(super) fn keep_uncovering(&mut self, parent: &Self) {
        let uncovered = on_vectors!(self.cpu, self.settled().uncovered_since(&parent.sets));
        self.live &= uncovered;
    }

    /// Floods the border in the lanes that `take` gives for each colour, from that colour's lanes that are left and
    /// that have an unseen region. If it takes all of a colour, that is finished.
    #[inline(always)]
    fn flood(&mut self, take: impl Fn(usize, LaneSet, LaneSet) -> LaneSet) {
        let sets = Arc::make_mut(&mut self.sets);
        let Parts { left, unseen, taken, .. } = sets.parts_mut().0;
        for (color, ((left, &mut unseen), taken)) in left.iter_mut().zip(unseen).zip(taken).enumerate() {
            *taken = take(color, *left, unseen);
            *left &= unseen | !*taken;
        }
        flood(sets, &self.live);
    }

    #[inline(never)]
    fn play_where(&mut self, played: usize, lanes: LaneSet) {
        on_vectors!(self.cpu, self.flood(|color, _, _| if color == played { lanes } else { LaneSet::NONE }));
    }

    /// For each colour, the lanes in which it has yet to be finished.
    #[inline(always)]
    fn left(&self) -> impl Iterator<Item = LaneSet> {
        let (Parts { left, unseen, .. }, waiting) = (self.sets.parts(), self.waiting);
        // A colour that is played stays only where it had an unseen region.
        (0..left.len())
            .map(move |color| (if Some(color) == waiting { unseen } else { left })[color] & self.live)
    }

    #[inline(always)]
    fn unseen(&mut self) -> impl Iterator<Item = LaneSet> {
        let live = self.live;
        self.settled().parts().unseen.iter().map(move |&unseen| unseen & live)
    }

    #[inline(always)]
    fn finishable(&mut self) -> impl Iterator<Item = LaneSet> {
        let (live, Parts { left, unseen, .. }) = (self.live, self.settled().parts());
        left.iter().zip(unseen).map(move |(&left, &unseen)| left & !unseen & live)
    }

    /// The lanes that have flooded a region, and those that have seen it.
    pub fn region(&mut self, region: usize) -> [LaneSet; 2] {
        let Parts { flooded, seen, .. } = self.settled().parts();
        [flooded[region], seen[region]]
    }

    pub fn palette(&self) -> usize {
        self.sets.layout.by_color.len()
    }

    pub fn unsolved(&self) -> LaneSet {
        on_vectors!(self.cpu, union(self.left()))
    }

    pub fn colors_left(&self) -> LaneNumbers {
        on_vectors!(self.cpu, count(self.left()))
    }

    pub fn has_unseen(&mut self) -> LaneSet {
        on_vectors!(self.cpu, union(self.unseen()))
    }

    pub fn unseen_colors(&mut self) -> LaneNumbers {
        on_vectors!(self.cpu, count(self.unseen()))
    }

    pub fn untouched_colors(&self) -> LaneNumbers {
        on_vectors!(self.cpu, {
            let mut untouched = LaneNumbers::ZERO;
            for color in 0..self.palette() {
                untouched.count(self.sets.untouched(color, self.waiting, self.live));
            }
            untouched
        })
    }

    pub fn has_border(&mut self) -> LaneSet {
        if self.has_stepped { union(self.border().into_iter()) } else { self.unsolved() }
    }

    /// For each colour, the lanes in which it is on the border.
    pub(super) fn border(&mut self) -> Vec<LaneSet> {
        let (mut by_color, live) = (vec![LaneSet::NONE; self.palette()], self.live);
        on_vectors!(self.cpu, {
            self.settled().add_border(&mut by_color);
            by_color.iter_mut().for_each(|lanes| *lanes &= live);
        });
        by_color
    }

    pub fn play(&mut self, color: usize) -> LaneSet {
        let legal = self.border().get(color).copied().unwrap_or(LaneSet::NONE);
        self.play_where(color, legal);
        legal
    }

    pub fn step(&mut self) {
        self.settled();
        self.has_stepped = true;
        let sets = Arc::make_mut(&mut self.sets);
        sets.parts_mut().0.taken.fill(LaneSet::ALL);
        flood(sets, &self.live);
    }

    pub fn finish(&mut self) -> LaneNumbers {
        on_vectors!(self.cpu, {
            let mut moves = LaneNumbers::ZERO;
            while !union(self.finishable()).is_empty() {
                self.finishable().for_each(|lanes| moves.count(lanes));
                self.flood(|_, left, unseen| left & !unseen);
            }
            self.has_stepped = false;
            moves
        })
    }

    pub fn advance(&mut self) -> LaneSet {
        on_vectors!(self.cpu, {
            let blind = !union(self.finishable()) & union(self.left());
            self.flood(|_, _, unseen| blind | !unseen);
            blind
        })
    }
}

/// The one copy of the costly pass.
#[inline(never)]
fn flood(sets: &mut Sets, live: &LaneSet) {
    on_vectors!(sets.layout.cpu, sets.flood(*live));
}

#[inline(never)]
pub(super) fn transpose_all(cpu: Cpu, blocks: &mut [Block]) {
    on_vectors!(cpu, {
        for block in blocks {
            transpose(block);
        }
    });
}

#[inline(always)]
fn union(sets: impl Iterator<Item = LaneSet>) -> LaneSet {
    let mut union = LaneSet::NONE;
    for lanes in sets {
        union |= lanes;
    }
    union
}

/// In each lane, how many of the sets have it.
#[inline(always)]
fn count(sets: impl Iterator<Item = LaneSet>) -> LaneNumbers {
    let mut count = LaneNumbers::ZERO;
    for lanes in sets {
        count.count(lanes);
    }
    count
}

/// A heuristic that takes lanes.
#[doc(hidden)]
pub trait OnLanes: Send + Sync {
    /// Adds the estimates of each of `views` to `estimates`. Returns whether that took passes over the regions.
    fn estimate_lanes(
        &self,
        views: &mut dyn Iterator<Item = Lanes>,
        estimates: &mut Vec<LaneNumbers>,
    ) -> bool;
}
