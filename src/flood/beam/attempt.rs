//! One beam search, from a given position to the end.

use super::compass::{Compass, Distances};
use super::map::{Map, State};
use crate::bits::{Cpu, ones};
use crate::flood::{Color, MAX_COLORS};
use crate::random::Random;

/// What an unseen region adds to a rank that is otherwise in steps. It mostly breaks ties.
const UNSEEN_WEIGHT: f32 = 0.002;
/// New landmarks are taken when the unseen regions have fallen to this percentage.
const REAIM_PERCENT: u32 = 60;
/// Below this many unseen regions, the old landmarks are dense enough.
const FEW_UNSEEN: u32 = 128;
/// An attempt asks whether to hurry once in this many positions.
const CLOCK_STRIDE: usize = 32;

struct Node {
    state: State,
    distances: Distances,
    /// The sum of the keys of the regions uncovered since the attempt's start.
    hash: u64,
}

/// How a position came from the level before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    parent: u32,
    color: Color,
}

/// Sorts best first, with equal positions together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The bits of a float that is not negative, which sort as it does.
    rank: u32,
    hash: u64,
    step: Step,
}

/// What to do when time is up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hurry {
    No,
    /// Narrow to one position, and so still end with a solution.
    Finish,
    GiveUp,
}

pub(super) struct Attempt<'a> {
    pub map: &'a Map<'a>,
    pub cpu: Cpu,
    pub width: usize,
    /// It gives up on needing more moves than this, finishing moves aside.
    pub most_moves: usize,
    pub random: Random,
    pub hurry: &'a dyn Fn() -> Hurry,
    pub expanded: u64,
}

impl Attempt<'_> {
    /// An upper estimate of the bytes for each unit of width: two levels, the candidates and the history.
    pub fn bytes_per_width(map: &Map, colors: usize, depth: usize) -> usize {
        let (seen, border) = (map.regions.len() / 8, map.regions.len() / 2);
        2 * (size_of::<Node>() + seen + border) + colors * size_of::<Candidate>() + depth * size_of::<Step>()
    }

    /// The moves from the closed position `start` to the end, without the finishing ones.
    pub fn solve(&mut self, start: State, compass: &mut Compass) -> Option<Vec<Color>> {
        self.cpu.run(
            #[inline(always)]
            || self.descend(start, compass),
        )
    }

    #[inline(always)]
    fn descend(&mut self, start: State, compass: &mut Compass) -> Option<Vec<Color>> {
        let mut level = vec![Node { distances: compass.locate(&start), state: start, hash: 0 }];
        let (mut history, mut candidates) = (Vec::<Vec<Step>>::new(), Vec::new());
        let (mut ranker, mut next_aim) = (Ranker::new(self.map), u32::MAX);
        let solved = loop {
            if let Some(place) = level.iter().position(|node| node.state.is_solved()) {
                break place;
            }
            if history.len() == self.most_moves {
                return None;
            }
            let unseen = level[0].state.unseen_count;
            if unseen <= next_aim {
                compass.aim(self.map, &level[0].state, &mut self.random);
                for node in &mut level {
                    node.distances = compass.locate(&node.state);
                }
                next_aim = if unseen < FEW_UNSEEN { 0 } else { unseen * REAIM_PERCENT / 100 };
            }
            candidates.clear();
            for (parent, node) in level.iter().enumerate() {
                ranker.rank_children(self.map, compass, node, parent as u32, &mut candidates);
                self.expanded += 1;
                match if parent % CLOCK_STRIDE == 0 { (self.hurry)() } else { Hurry::No } {
                    Hurry::No => {}
                    Hurry::GiveUp => return None,
                    Hurry::Finish => {
                        (self.width, next_aim) = (1, 0);
                        break;
                    }
                }
            }
            candidates.sort_unstable();
            candidates.dedup_by_key(|candidate| candidate.hash);
            candidates.truncate(self.width);
            let mut next = Vec::with_capacity(candidates.len());
            for candidate in &candidates {
                next.push(self.child(compass, &level[candidate.step.parent as usize], candidate));
            }
            level = next;
            history.push(candidates.iter().map(|candidate| candidate.step).collect());
        };
        Some(moves_to(solved, &history))
    }

    #[inline(always)]
    fn child(&self, compass: &Compass, parent: &Node, candidate: &Candidate) -> Node {
        let (mut state, mut distances) = (parent.state.clone(), parent.distances);
        self.map.play(
            &mut state,
            candidate.step.color.into(),
            #[inline(always)]
            |region| distances.shorten(compass.from(region)),
        );
        let mut hash = candidate.hash;
        if state.finishable() != 0 {
            let before = state.clone();
            self.map.close(&mut state, &mut Vec::new(), |region| distances.shorten(compass.from(region)));
            hash = state.seen_since(&before).map(key).fold(hash, u64::wrapping_add);
        }
        Node { state, distances, hash }
    }
}

fn moves_to(mut place: usize, history: &[Vec<Step>]) -> Vec<Color> {
    let mut moves = Vec::with_capacity(history.len());
    for steps in history.iter().rev() {
        moves.push(steps[place].color);
        place = steps[place].parent as usize;
    }
    moves.reverse();
    moves
}

/// A region's share of a position's hash, the same on every platform.
#[inline(always)]
fn key(region: u16) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let spread = (u64::from(region) + 1).wrapping_mul(ODD);
    (spread ^ spread >> 29).wrapping_mul(ODD)
}

/// Ranks all the children of a position in one pass over its border, without making them.
struct Ranker {
    /// For each colour.
    distances: Vec<Distances>,
    /// For each unseen region, the colours that were found to uncover it. All 0 between calls.
    uncovered_by: Vec<u64>,
    /// The regions with an entry there.
    touched: Vec<u16>,
}

impl Ranker {
    fn new(map: &Map) -> Self {
        let count = map.regions.len();
        Self { distances: Vec::new(), uncovered_by: vec![0; count], touched: vec![0; count + 1] }
    }

    #[inline(always)]
    fn rank_children(
        &mut self,
        map: &Map,
        compass: &Compass,
        node: &Node,
        parent: u32,
        candidates: &mut Vec<Candidate>,
    ) {
        let state = &node.state;
        self.distances.clear();
        self.distances.resize(state.colors.ilog2() as usize + 1, node.distances);
        let mut touched = 0;
        for &region in &state.border {
            let color = map.color(region);
            self.distances[color].shorten(compass.from(region));
            // Whether a neighbour is seen cannot be predicted, so nothing here branches on it.
            for &neighbor in map.neighbors(region) {
                let (colors, is_unseen) =
                    (&mut self.uncovered_by[usize::from(neighbor)], !state.is_seen(neighbor));
                self.touched[touched] = neighbor;
                touched += usize::from(is_unseen & (*colors == 0));
                *colors |= u64::from(is_unseen) << color;
            }
        }
        let (mut uncovered, mut hashes) = ([0; MAX_COLORS], [node.hash; MAX_COLORS]);
        for &region in &self.touched[..touched] {
            for color in ones(std::mem::take(&mut self.uncovered_by[usize::from(region)])) {
                uncovered[color] += 1;
                hashes[color] = hashes[color].wrapping_add(key(region));
            }
        }
        for color in ones(state.colors) {
            if uncovered[color] > 0 {
                let rank = self.distances[color].norm()
                    + UNSEEN_WEIGHT * (state.unseen_count - uncovered[color]) as f32;
                let step = Step { parent, color: color as Color };
                candidates.push(Candidate { rank: rank.to_bits(), hash: hashes[color], step });
            }
        }
    }
}
