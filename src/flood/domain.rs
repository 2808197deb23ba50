//! Flood-It as a domain of the generic search, with `+forced` and `+sleep`.

use super::Color;
use super::graph::{Flood, Graph};
use super::heuristics::{Evaluator, GraphView};
use super::lanes::{HIGHEST_BOUND, LaneSearch, Pruning};
use super::switches::Switches;
use crate::bits::{Bits, ones};
use crate::search::{Bulk, Counted, Domain, Forest, Heuristic, Keyed};

/// Fewer positions than this are quicker to estimate one by one.
const WORTH_LANES: usize = 48;
/// A tree of up to this many expansions is quicker to walk than to count on lanes.
const SMALL_TREE: u64 = 1600;

#[derive(Clone, Copy)]
pub(super) struct State<const N: usize> {
    pub flood: Flood<N>,
    /// Under `+sleep`: the regions taken by moves that have failed higher up the path.
    tried: Bits<N>,
}

impl<const N: usize> State<N> {
    /// A word of its set of flooded regions.
    fn flooded(&self, word: usize) -> u64 {
        !(self.flood.unseen.words()[word] | self.flood.border.words()[word])
    }
}

pub(super) struct FloodDomain<'a, const N: usize> {
    pub graph: &'a Graph<'a, N>,
    pub switches: Switches,
    pub evaluator: Evaluator<N>,
    pub lanes: Option<LaneSearch<'a>>,
    pub small_tree: Option<u64>,
}

impl<const N: usize> FloodDomain<'_, N> {
    /// Whether `color` would uncover only what it uncovered where it failed. Playing it there and
    /// then the moves since is at least as good and has been searched, so an optimum is kept.
    #[inline(always)]
    fn is_asleep(&self, state: &State<N>, color: usize) -> bool {
        let taken = state.flood.border & self.graph.by_color[color];
        let tried = taken & state.tried;
        if tried.is_empty() {
            return false;
        }
        let uncovered = self.graph.neighbors(&(taken - tried)) & state.flood.unseen;
        uncovered.is_empty() || uncovered.is_subset(&self.graph.neighbors(&tried))
    }
}

impl<const N: usize> Domain for FloodDomain<'_, N> {
    type State = State<N>;
    type Move = Color;

    fn start(&self) -> State<N> {
        let flood = if self.switches.forced { self.graph.closed_start() } else { self.graph.start };
        State { flood, tried: Bits::EMPTY }
    }

    fn start_cost(&self) -> u32 {
        (self.graph.start.colors ^ self.start().flood.colors).count_ones()
    }

    #[inline(always)]
    fn is_goal(&self, state: &State<N>) -> bool {
        state.flood.colors == 0
    }

    #[inline(always)]
    fn children(&self, state: &State<N>, mut child: impl FnMut(Color, State<N>, u32)) {
        self.graph.cpu.run(
            #[inline(always)]
            || {
                let parent = &state.flood;
                for color in ones(parent.colors) {
                    if self.switches.sleep && self.is_asleep(state, color) {
                        continue;
                    }
                    let played = match self.switches.forced {
                        true => self.graph.play_closed(parent, color, drop),
                        false => self.graph.play(parent, color),
                    };
                    let Some(flood) = played else { continue };
                    let finished = (parent.colors ^ flood.colors).count_ones();
                    let cost = if self.switches.forced { 1 + finished } else { 1 };
                    child(color as Color, State { flood, tried: state.tried }, cost);
                }
            },
        );
    }

    fn tie_break(&self, state: &State<N>) -> u32 {
        state.flood.unseen.len()
    }

    #[inline(always)]
    fn follow_sibling(&self, parent: &State<N>, (color, elder): (Color, &State<N>), younger: &mut State<N>) {
        if self.switches.sleep {
            younger.tried = elder.tried | (parent.flood.border & self.graph.by_color[usize::from(color)]);
        }
    }
}

impl<const N: usize> Keyed for FloodDomain<'_, N> {
    type Key = Bits<N>;

    /// Between closed positions, the rest of the game depends on the unseen set alone.
    fn key(&self, State { flood, .. }: &State<N>) -> Bits<N> {
        if self.switches.forced { flood.unseen } else { flood.unseen | flood.border }
    }
}

impl<const N: usize> Heuristic<State<N>> for FloodDomain<'_, N> {
    #[inline(always)]
    fn estimate(&self, state: &State<N>) -> u32 {
        self.evaluator.estimate(self.graph, &state.flood)
    }

    fn estimate_all(&self, states: &[State<N>], estimates: &mut [f64]) {
        // One that prefers batches may have values that are not whole.
        let is_worthwhile =
            states.len() >= WORTH_LANES && self.evaluator.is_costly() && !self.prefers_batches();
        let lanes = self.lanes.as_ref().filter(|_| is_worthwhile);
        if lanes
            .is_some_and(|lanes| lanes.estimate_all(&|place, word| states[place].flooded(word), estimates))
        {
            return;
        }
        let views =
            Vec::from_iter(states.iter().map(|state| GraphView { graph: self.graph, flood: state.flood }));
        self.evaluator.estimate_all(&views, estimates);
    }

    fn prefers_batches(&self) -> bool {
        self.evaluator.prefers_batches()
    }
}

impl<const N: usize> Bulk<State<N>> for FloodDomain<'_, N> {
    fn highest_bound(&self) -> u32 {
        HIGHEST_BOUND
    }

    fn small_tree(&self) -> u64 {
        self.small_tree.unwrap_or(SMALL_TREE)
    }

    fn count<'s>(
        &self,
        root: &dyn Fn(usize) -> (&'s State<N>, u32),
        forest: &Forest,
        recruit: &mut dyn FnMut(),
    ) -> Counted
    where
        State<N>: 's,
    {
        let Switches { forced, sleep, .. } = self.switches;
        let roots = |place, flooded: &mut [u64], tried: &mut [u64]| {
            let (state, cost) = root(place);
            flooded.iter_mut().enumerate().for_each(|(word, flooded)| *flooded = state.flooded(word));
            tried.copy_from_slice(&state.tried.words()[..tried.len()]);
            cost + if forced { state.flood.colors.count_ones() } else { 0 }
        };
        self.lanes.as_ref().expect("only a domain with lanes is asked").count(
            &roots,
            Pruning { forced, sleep },
            forest,
            recruit,
        )
    }
}
