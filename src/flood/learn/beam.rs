//! The beam of `+jump`: a short solution, and the strong positions met on the way to it.

use std::ops::Range;

use super::list::{List, Usage};
use super::nogood::Nogood;
use super::task::{Node, Task};
use crate::bits::ones;
use crate::flood::Color;
use crate::search::Run;

/// The beam looks at the clock once in this many positions.
const CLOCK_STRIDE: usize = 64;

/// A position of a beam. `+climb` refutes them like the rungs of a ladder, the deepest first.
#[derive(Clone, Copy)]
pub(super) struct Rung<const N: usize> {
    pub node: Node<N>,
    /// The moves from the root.
    pub depth: u16,
    /// The last of them, and the place of the position that it was played in.
    color: Color,
    parent: u32,
}

pub(super) struct Beam<const N: usize> {
    /// Level by level from the root, and in each level the best last. The very last is solved.
    rungs: Vec<Rung<N>>,
}

/// The children of one level, and the room for choosing among them.
struct Children<const N: usize> {
    rungs: Vec<Rung<N>>,
    /// Each child's rank and place, in the high and the low half, which sorts fastest.
    order: Vec<u64>,
    /// The unseen sets of those kept.
    kept: List<N>,
}

impl<const N: usize> Beam<N> {
    /// What a search takes for each unit of width: a position at each depth, one level's children,
    /// and their index.
    pub fn bytes_per_width(root: &Node<N>, depth: usize) -> u64 {
        ((depth + root.flood.colors.count_ones() as usize + 2) * size_of::<Rung<N>>()) as u64
    }

    /// Keeps the `width` best positions at each of about `depth` levels. Nothing, if the run must stop first.
    #[inline(never)]
    pub fn search(task: &Task<N>, root: &Node<N>, width: usize, depth: usize, run: &Run) -> Option<Self> {
        let mut beam = Self { rungs: Vec::with_capacity(width * (depth + 1)) };
        beam.rungs.push(Rung { node: *root, depth: 0, color: 0, parent: 0 });
        let room = width * root.flood.colors.count_ones() as usize;
        let children = &mut Children {
            rungs: Vec::with_capacity(room),
            order: Vec::with_capacity(room),
            kept: List::new(),
        };
        let mut level = 0..1;
        let ended = task.graph.cpu.run(
            #[inline(always)]
            || {
                while !beam.rungs[level.end - 1].node.is_solved() {
                    beam.make_children(task, level.clone(), children, run)?;
                    beam.keep_best(task, children, width, run)?;
                    level = level.end..beam.rungs.len();
                }
                Some(())
            },
        );
        run.meter.add_uncounted(level.start as u64);
        ended.map(|()| beam)
    }

    #[inline(always)]
    fn make_children(
        &self,
        task: &Task<N>,
        level: Range<usize>,
        children: &mut Children<N>,
        run: &Run,
    ) -> Option<()> {
        children.rungs.clear();
        children.order.clear();
        for parent in level.rev() {
            if parent % CLOCK_STRIDE == 0 && run.clock.stop().is_some() {
                return None;
            }
            let rung = &self.rungs[parent];
            for color in ones(rung.node.flood.colors) {
                if let Some(node) = task.child(&rung.node, color) {
                    let rank = if node.is_solved() { 0 } else { node.rank() };
                    children.order.push(u64::from(rank) << u32::BITS | children.rungs.len() as u64);
                    children.rungs.push(Rung {
                        node,
                        depth: rung.depth + 1,
                        color: color as Color,
                        parent: parent as u32,
                    });
                }
            }
        }
        Some(())
    }

    /// Drops a child whose unseen set holds that of a better one, since it cannot be solved sooner.
    #[inline(always)]
    fn keep_best(
        &mut self,
        task: &Task<N>,
        children: &mut Children<N>,
        width: usize,
        run: &Run,
    ) -> Option<()> {
        let (start, Children { rungs, order, kept }) = (self.rungs.len(), children);
        order.sort_unstable();
        kept.clear();
        for (tried, &key) in (1..).zip(&*order) {
            if tried % CLOCK_STRIDE == 0 && run.clock.stop().is_some() {
                return None;
            }
            let rung = &rungs[key as u32 as usize];
            if kept.find_within(&rung.node.flood, task.graph.cpu).is_none() {
                kept.push(&Nogood { regions: rung.node.flood.unseen, ..Nogood::EMPTY }, Usage::default());
                self.rungs.push(*rung);
                if kept.len() == width || rung.node.is_solved() {
                    break;
                }
            }
        }
        self.rungs[start..].reverse();
        Some(())
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.rungs[..]) as u64
    }

    /// Without its finishing moves.
    pub fn solution(&self) -> Vec<Color> {
        self.moves_to(&self.rungs[self.rungs.len() - 1])
    }

    /// The unsolved positions after the root and fewer than `depth` moves from it. The deepest and best is the last.
    pub fn rungs(&self, depth: usize) -> &[Rung<N>] {
        let unsolved = &self.rungs[1..self.rungs.len() - 1];
        &unsolved[..unsolved.partition_point(|rung| usize::from(rung.depth) < depth)]
    }

    pub fn moves_to(&self, rung: &Rung<N>) -> Vec<Color> {
        let path = std::iter::successors(Some(rung), |rung| Some(&self.rungs[rung.parent as usize]));
        let mut moves = Vec::from_iter(path.take(rung.depth.into()).map(|rung| rung.color));
        moves.reverse();
        moves
    }
}
