//! A node on the learning search's path: its open children, and why the others fail.

use super::list::Ticket;
use super::nogood::Nogood;
use super::room::roomy;
use super::task::Node;
use crate::bits::{Bits, ones};
use crate::flood::graph::{Flood, Graph};

/// More reasons than this give little choice for the time that choosing takes.
pub(super) const ENOUGH_REASONS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Child<const N: usize> {
    pub node: Node<N>,
    pub color: usize,
    /// Lower is tried first.
    pub rank: u32,
    /// Whether it was put off once already, because another thread was in it.
    pub deferred: bool,
}

/// A nogood of one slack less that lies within the node.
#[derive(Clone, Copy)]
pub(super) struct Reason<const N: usize> {
    pub nogood: Nogood<N>,
    pub ticket: Ticket,
    /// The colours after which it is still wholly unseen, and whose children it so refutes.
    pub survives: u64,
}

pub(super) struct Frame<const N: usize> {
    pub flood: Flood<N>,
    /// The children still to search, the next one last.
    pub open: Vec<Child<N>>,
    /// The colour of the child being searched.
    pub current: usize,
    /// The colours whose child has a reason to fail.
    pub refuted: u64,
    /// There are at most 64.
    pub reasons: Vec<Reason<N>>,
}

impl<const N: usize> Frame<N> {
    pub fn new(flood: Flood<N>) -> Self {
        Self { flood, open: roomy(), current: 0, refuted: 0, reasons: roomy() }
    }

    #[inline(always)]
    pub fn reset(&mut self, flood: &Flood<N>) {
        self.flood = *flood;
        self.open.clear();
        self.refuted = 0;
        self.reasons.clear();
    }

    #[inline(always)]
    pub fn is_refuted(&self, color: usize) -> bool {
        self.refuted >> color & 1 == 1
    }

    /// The colours that border `nogood` nowhere.
    #[inline(always)]
    pub fn survived_by(&self, graph: &Graph<N>, nogood: &Nogood<N>) -> u64 {
        self.flood.colors ^ graph.colors_in(&(nogood.neighbors - self.flood.unseen), self.flood.colors)
    }

    /// Takes note of a nogood of one slack less that lies within this position, and returns
    /// whether more are wanted. The children that it refutes need never be made.
    #[inline(always)]
    pub fn consider(&mut self, graph: &Graph<N>, nogood: &Nogood<N>, ticket: Ticket) -> bool {
        let (colors, survives) = (self.flood.colors, self.survived_by(graph, nogood));
        // Each colour may yet add one reason, and all must fit a mask.
        let enough = ENOUGH_REASONS.min(colors.count_zeros() as usize);
        let wanted = if self.reasons.len() < enough { colors } else { !self.refuted };
        if survives & wanted != 0 {
            self.reasons.push(Reason { nogood: *nogood, ticket, survives });
            self.refuted |= survives;
        }
        self.reasons.len() < enough || self.refuted != colors
    }

    /// This position's own nogood, once every child has failed, and a mask of the reasons that
    /// it rests on.
    ///
    /// Every colour takes a reason, even one that uncovers nothing here, because it may uncover
    /// something in the smaller set.
    #[inline(always)]
    pub fn conclude(&self, graph: &Graph<N>) -> (Nogood<N>, u64) {
        let (mut once, mut twice) = (0, 0);
        for reason in &self.reasons {
            twice |= once & reason.survives;
            once |= reason.survives;
        }
        // Colours with no choice go first, so that the others can reuse what they add.
        let (mut needed, mut chosen) = (Bits::EMPTY, 0u64);
        for group in [self.flood.colors & !twice, twice] {
            for color in ones(group) {
                let index = self.lightest_reason(graph, color, &needed);
                chosen |= 1 << index;
                needed |= self.reasons[index].nogood.before(graph, color);
            }
        }
        let mut nogood = Nogood::EMPTY;
        for index in ones(chosen) {
            nogood.regions |= self.reasons[index].nogood.regions;
            nogood.neighbors |= self.reasons[index].nogood.neighbors;
        }
        nogood.add(graph, needed);
        nogood.close_within(graph, &self.flood.unseen, self.flood.colors);
        (nogood, chosen)
    }

    /// Of the reasons that refute `color`, the first that adds least to `needed`.
    #[inline(always)]
    fn lightest_reason(&self, graph: &Graph<N>, color: usize, needed: &Bits<N>) -> usize {
        let mut choices = 0u64;
        for reason in self.reasons.iter().rev() {
            choices = choices << 1 | reason.survives >> color & 1;
        }
        if choices.is_power_of_two() {
            return choices.trailing_zeros() as usize;
        }
        // The index rides in the low byte of the burden, so that one `min` picks without a branch.
        let mut least = u32::MAX;
        for index in ones(choices) {
            let added = self.reasons[index].nogood.before(graph, color) - *needed;
            least = least.min(burden(&added) << u8::BITS | index as u32);
        }
        usize::from(least as u8)
    }
}

/// How much adding these regions weakens a nogood. Near regions are soon seen, so the nearest
/// counts as well as their number.
#[inline(always)]
fn burden<const N: usize>(added: &Bits<N>) -> u32 {
    let nearness = 64 * N - added.first_or_end();
    2 * added.len() + nearness as u32
}
