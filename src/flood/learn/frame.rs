//! A node on the learning search's path: its open children, and why the others fail.

use super::list::{ANY_COLOR, NARROW_WORDS, Ticket};
use super::nogood::Nogood;
use super::room::roomy;
use crate::bits::{Bits, ones};
use crate::flood::MAX_COLORS;
use crate::flood::graph::{Flood, Graph};
use crate::flood::switches::Switches;

/// More reasons than this give little choice for the time that choosing takes.
pub(super) const ENOUGH_REASONS: usize = 16;
/// Under `+frugal`. That takes about as many nodes, each a fifth cheaper on hard boards.
const FEW_REASONS: usize = 8;
/// Under `+frugal+meet`, where nogoods are so wide that reading one waits on memory.
const FEWEST_REASONS: usize = 4;

/// Colours are handled this many at a time, as one or two vectors.
const LANES: usize = 8;

/// A nogood of one slack less that lies within the node.
#[derive(Clone, Copy)]
pub(super) struct Reason<const N: usize> {
    pub nogood: Nogood<N>,
    pub ticket: Ticket,
}

/// Sets of colours are masks.
pub(super) struct Frame<const N: usize> {
    pub flood: Flood<N>,
    /// The colours whose children were made. They lie in this order on the worker's stack of children.
    pub made: u64,
    /// Where they start there.
    pub first_child: usize,
    /// The colour of the child being searched.
    pub current: usize,
    /// The colours that were put off once already, because another thread was in their child.
    pub deferred: u64,
    /// The colours whose child has a reason to fail.
    pub refuted: u64,
    /// Those with more than one.
    refuted_twice: u64,
    /// There are at most 64.
    pub reasons: Vec<Reason<N>>,
    /// Past this many, only a reason for an open colour is taken.
    enough_reasons: usize,
    /// For each colour, a mask of the reasons that refute it.
    refuters: [[u64; LANES]; MAX_COLORS / LANES],
}

impl<const N: usize> Frame<N> {
    pub fn new(flood: Flood<N>, switches: Switches) -> Self {
        Self {
            flood,
            made: 0,
            first_child: 0,
            current: 0,
            deferred: 0,
            refuted: 0,
            refuted_twice: 0,
            reasons: roomy(),
            enough_reasons: match (switches.frugal, switches.meet && N > NARROW_WORDS) {
                (false, _) => ENOUGH_REASONS,
                (true, false) => FEW_REASONS,
                (true, true) => FEWEST_REASONS,
            },
            refuters: Default::default(),
        }
    }

    #[inline(always)]
    pub fn reset(&mut self, graph: &Graph<N>, flood: &Flood<N>, first_child: usize) {
        self.flood = *flood;
        self.first_child = first_child;
        (self.made, self.deferred, self.refuted, self.refuted_twice) = (0, 0, 0, 0);
        self.reasons.clear();
        self.refuters[0] = [0; LANES];
        if graph.start.colors >> LANES != 0 {
            self.refuters = Default::default();
        }
    }

    #[inline(always)]
    pub fn is_refuted(&self, color: usize) -> bool {
        self.refuted >> color & 1 == 1
    }

    /// Where the child after `color` lies on the stack of children.
    #[inline(always)]
    pub fn place_of(&self, color: usize) -> usize {
        self.first_child + (self.made & ((1 << color) - 1)).count_ones() as usize
    }

    /// Where the children of a child may start.
    #[inline(always)]
    pub fn children_end(&self) -> usize {
        self.first_child + self.made.count_ones() as usize
    }

    /// Puts a smaller nogood in the place of a reason.
    pub fn replace(&mut self, graph: &Graph<N>, index: usize, reason: Reason<N>) {
        self.reasons[index] = reason;
        for color in ones(self.survived_by(graph, &reason.nogood)) {
            let refuters = &mut self.refuters[color / LANES][color % LANES];
            *refuters |= 1 << index;
            self.refuted_twice |= u64::from(!refuters.is_power_of_two()) << color;
        }
    }

    /// The colours with no seen region beside `nogood`, so that it is still wholly unseen after them.
    #[inline(always)]
    fn survived_by(&self, graph: &Graph<N>, nogood: &Nogood<N>) -> u64 {
        self.flood.colors ^ graph.colors_in(&(nogood.neighbors - self.flood.unseen), self.flood.colors)
    }

    /// Takes note of a nogood of one slack less that lies within this position, and returns
    /// the colours for which more are wanted. The children that it refutes need never be made.
    #[inline(always)]
    pub fn consider(&mut self, graph: &Graph<N>, nogood: &Nogood<N>, ticket: Ticket) -> u64 {
        let (colors, survives) = (self.flood.colors, self.survived_by(graph, nogood));
        // Each colour may yet add one reason, and all must fit a mask.
        let spare_bits = MAX_COLORS - colors.count_ones() as usize;
        let enough = self.enough_reasons.min(spare_bits);
        let wanted = if self.reasons.len() < enough { colors } else { !self.refuted };
        if survives & wanted != 0 {
            self.note_refuter(graph, survives, self.reasons.len());
            self.reasons.push(Reason { nogood: *nogood, ticket });
            self.refuted_twice |= self.refuted & survives;
            self.refuted |= survives;
        }
        if self.reasons.len() < enough { ANY_COLOR } else { colors ^ self.refuted }
    }

    /// Goes through all the board's colours, since a loop over `colors` alone cannot be predicted.
    #[inline(always)]
    fn note_refuter(&mut self, graph: &Graph<N>, colors: u64, index: usize) {
        for (group, refuters) in self.refuters.iter_mut().enumerate() {
            if group > 0 && graph.start.colors >> (LANES * group) == 0 {
                break;
            }
            let colors = colors >> (LANES * group);
            *refuters = std::array::from_fn(|lane| refuters[lane] | (colors >> lane & 1) << index);
        }
    }

    /// This position's own nogood, once every child has failed, and a mask of the reasons that
    /// it rests on.
    ///
    /// Every colour takes a reason, even one that uncovers nothing here, because it may uncover
    /// something in the smaller set.
    #[inline(always)]
    pub fn conclude(&self, graph: &Graph<N>) -> (Nogood<N>, u64) {
        // Colours with no choice go first, so that the others can reuse what they add.
        let (mut needed, mut chosen) = (Bits::EMPTY, 0u64);
        for group in [self.flood.colors & !self.refuted_twice, self.refuted_twice] {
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
        let choices = self.refuters[color / LANES][color % LANES];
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
