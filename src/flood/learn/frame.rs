//! A node on the learning search's path: its open children, and why the others fail.

use super::landmarks::Distances;
use super::nogood::Nogood;
use super::roomy;
use crate::bits::{Bits, ones};
use crate::flood::graph::{Flood, Graph};

/// More reasons than this give little choice for the time that choosing takes.
const ENOUGH_REASONS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Child<const N: usize> {
    pub flood: Flood<N>,
    pub distances: Distances,
    pub color: usize,
    /// Lower is tried first.
    pub rank: u32,
    /// Whether it was put off once already, because another thread was in it.
    pub deferred: bool,
}

pub(super) struct Frame<const N: usize> {
    pub flood: Flood<N>,
    /// The children still to search, the next one last.
    pub open: Vec<Child<N>>,
    /// The colour of the child being searched.
    pub current: usize,
    /// The colours whose child has a reason to fail.
    pub refuted: u64,
    /// Nogoods of one slack less within this position. There are at most 64.
    reasons: Vec<Nogood<N>>,
    /// For each reason, the colours that it survives.
    survives: Vec<u64>,
}

impl<const N: usize> Frame<N> {
    pub fn new(flood: Flood<N>) -> Self {
        Self {
            flood,
            open: roomy(),
            current: 0,
            refuted: 0,
            reasons: roomy(),
            survives: Vec::with_capacity(32),
        }
    }

    #[inline(always)]
    pub fn reset(&mut self, flood: Flood<N>) {
        self.flood = flood;
        self.open.clear();
        self.refuted = 0;
        self.reasons.clear();
        self.survives.clear();
    }

    #[inline(always)]
    pub fn is_refuted(&self, color: usize) -> bool {
        self.refuted >> color & 1 == 1
    }

    /// Takes note of a nogood of one slack less that lies within this position, and returns
    /// whether more are wanted. It refutes each colour that borders it nowhere, so those
    /// children need never be made.
    #[inline(always)]
    pub fn consider(&mut self, graph: &Graph<N>, nogood: &Nogood<N>) -> bool {
        let colors = self.flood.colors;
        let survives = colors ^ graph.colors_in(&(nogood.neighbors - self.flood.unseen), colors);
        let enough = ENOUGH_REASONS.min(colors.count_zeros() as usize);
        let wanted = if self.reasons.len() < enough { colors } else { !self.refuted };
        if survives & wanted != 0 {
            self.reasons.push(*nogood);
            self.survives.push(survives);
            self.refuted |= survives;
        }
        self.reasons.len() < enough || self.refuted != colors
    }

    /// This position's own nogood, once every child has failed, and the ids of those it rests on.
    ///
    /// Every colour takes a reason, even one that uncovers nothing here, because it may uncover
    /// something in the smaller set.
    #[inline(always)]
    pub fn conclude(&self, graph: &Graph<N>, premises: Option<&mut Vec<u32>>) -> Nogood<N> {
        let colors = self.flood.colors;
        let (mut once, mut twice) = (0, 0);
        for survives in &self.survives {
            twice |= once & survives;
            once |= survives;
        }
        // Colours with no choice go first, so that the others can reuse what they add.
        let (mut union, mut nogood, mut chosen) = (Bits::EMPTY, Nogood::EMPTY, 0u64);
        for group in [colors & !twice, twice] {
            for color in ones(group) {
                let mut choices = 0;
                for survives in self.survives.iter().rev() {
                    choices = choices << 1 | survives >> color & 1;
                }
                let mut least = u32::MAX;
                for index in ones(choices) {
                    let added = self.reasons[index].before(graph, color) - union;
                    least = least.min(burden(&added) << 8 | index as u32);
                }
                let reason = &self.reasons[usize::from(least as u8)];
                chosen |= 1 << least as u8;
                union |= reason.before(graph, color);
                nogood.regions |= reason.regions;
                nogood.neighbors |= reason.neighbors;
            }
        }
        if let Some(premises) = premises {
            premises.extend(ones(chosen).map(|index| self.reasons[index].id));
        }
        nogood.add(graph, union);
        nogood.close_within(graph, &self.flood.unseen, colors);
        nogood
    }
}

/// How much adding these regions weakens a nogood. Near regions are soon seen, so the nearest
/// counts as well as their number.
#[inline(always)]
fn burden<const N: usize>(added: &Bits<N>) -> u32 {
    let (index, word) = added.first_word();
    2 * added.len() + 64 * (N - index) as u32 - word.trailing_zeros()
}
