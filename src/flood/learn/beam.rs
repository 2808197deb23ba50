//! The beam of `+jump`: a short solution, and the strong positions met on the way to it.

use super::list::{List, Usage};
use super::nogood::Nogood;
use super::task::{Node, Task};
use crate::bits::ones;
use crate::flood::Color;
use crate::search::Run;

/// How a position came from the level before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    parent: u32,
    color: Color,
}

/// The positions at one depth, best first.
struct Level<const N: usize> {
    nodes: Vec<Node<N>>,
    steps: Vec<Step>,
}

/// One position of a beam. `+climb` refutes them as it would climb a ladder: from the bottom.
pub(super) struct Rung<'a, const N: usize> {
    pub node: &'a Node<N>,
    /// The moves from the root.
    pub depth: usize,
    place: usize,
}

pub(super) struct Beam<const N: usize> {
    /// From the root's down. The last one holds only the solved position.
    levels: Vec<Level<N>>,
}

impl<const N: usize> Beam<N> {
    /// What one position takes to keep.
    pub const NODE_BYTES: u64 = (size_of::<Node<N>>() + size_of::<Step>()) as u64;

    /// Keeps the `width` best positions at each depth. Nothing, if the run must stop first.
    pub fn search(task: &Task<N>, root: &Node<N>, width: usize, run: &Run) -> Option<Self> {
        let mut levels = vec![Level { nodes: vec![*root], steps: Vec::new() }];
        while let Some(Level { nodes, .. }) = levels.last().filter(|level| !level.nodes[0].is_solved()) {
            let ranked = rank_children(task, nodes, run)?;
            levels.push(keep_best(task, nodes, &ranked, width, run)?);
        }
        Some(Self { levels })
    }

    pub fn bytes(&self) -> u64 {
        self.levels.iter().map(|level| level.nodes.len() as u64 * Self::NODE_BYTES).sum()
    }

    /// Without its finishing moves.
    pub fn solution(&self) -> Vec<Color> {
        let depth = self.levels.len() - 1;
        self.moves_to(&Rung { node: &self.levels[depth].nodes[0], depth, place: 0 })
    }

    /// The unsolved positions below the root and above `depth`: deepest first, and then best first.
    pub fn rungs(&self, depth: usize) -> Vec<Rung<'_, N>> {
        let levels = self.levels[..depth.min(self.levels.len() - 1)].iter().enumerate().skip(1).rev();
        let rungs = levels.flat_map(|(depth, level)| {
            level.nodes.iter().enumerate().map(move |(place, node)| Rung { node, depth, place })
        });
        rungs.collect()
    }

    pub fn moves_to(&self, rung: &Rung<N>) -> Vec<Color> {
        let (mut moves, mut place) = (Vec::with_capacity(rung.depth), rung.place);
        for level in self.levels[1..=rung.depth].iter().rev() {
            moves.push(level.steps[place].color);
            place = level.steps[place].parent as usize;
        }
        moves.reverse();
        moves
    }
}

/// The beam looks at the clock once in this many positions.
const CLOCK_STRIDE: usize = 64;

/// The steps to all children, best first. Most children are dropped, so they are made again later.
fn rank_children<const N: usize>(task: &Task<N>, parents: &[Node<N>], run: &Run) -> Option<Vec<(u32, Step)>> {
    let mut ranked = Vec::with_capacity(parents.len() * parents[0].flood.colors.count_ones() as usize);
    for (parent, node) in parents.iter().enumerate() {
        if parent % CLOCK_STRIDE == 0 && run.clock.stop().is_some() {
            return None;
        }
        for color in ones(node.flood.colors) {
            if let Some((_, rank)) = child(task, node, color) {
                ranked.push((rank, Step { parent: parent as u32, color: color as Color }));
            }
        }
    }
    run.meter.add_uncounted(parents.len() as u64);
    ranked.sort_unstable();
    Some(ranked)
}

/// Drops a child whose unseen set holds that of a better one, since it cannot be solved sooner.
fn keep_best<const N: usize>(
    task: &Task<N>,
    parents: &[Node<N>],
    ranked: &[(u32, Step)],
    width: usize,
    run: &Run,
) -> Option<Level<N>> {
    let room = width.min(ranked.len());
    let mut level = Level { nodes: Vec::with_capacity(room), steps: Vec::with_capacity(room) };
    let mut kept = List::new();
    for (tried, &(_, step)) in (1..).zip(ranked) {
        if tried % CLOCK_STRIDE == 0 && run.clock.stop().is_some() {
            return None;
        }
        let (node, _) =
            child(task, &parents[step.parent as usize], step.color.into()).expect("it was ranked");
        if kept.find_within(&node.flood, task.graph.cpu).is_none() {
            kept.push(&Nogood { regions: node.flood.unseen, ..Nogood::EMPTY }, Usage::default());
            level.nodes.push(node);
            level.steps.push(step);
            if level.nodes.len() == width || node.is_solved() {
                break;
            }
        }
    }
    Some(level)
}

/// A child and its rank, which is 0 only if it is solved.
#[inline(never)]
fn child<const N: usize>(task: &Task<N>, parent: &Node<N>, color: usize) -> Option<(Node<N>, u32)> {
    task.graph.cpu.run(
        #[inline(always)]
        || {
            let child = task.child(parent, color)?;
            Some((child, if child.is_solved() { 0 } else { child.rank() }))
        },
    )
}
