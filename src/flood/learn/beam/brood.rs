//! A few positions of one level of the beam and their children: the work that a helper can take.

use crate::bits::ones;
use crate::flood::Color;
use crate::flood::learn::task::{Node, Task};

/// The parents of a full brood. Smaller broods cost more to hand over, and larger ones leave the
/// helper idle for longer at the start of a level.
pub(super) const PARENTS: usize = 16;

pub(super) struct Child<const N: usize> {
    pub node: Node<N>,
    pub color: Color,
    /// The place of its parent in the brood.
    pub parent: u8,
}

#[derive(Default)]
pub(super) struct Brood<const N: usize> {
    /// Those whose children are yet to be made.
    parents: Vec<Node<N>>,
    pub children: Vec<Child<N>>,
    /// One for each child. Lower is more promising. They lie apart, since most children are never read.
    pub ranks: Vec<u32>,
}

impl<const N: usize> Brood<N> {
    #[inline(always)]
    pub fn refill<'a>(&mut self, parents: impl Iterator<Item = &'a Node<N>>) {
        self.parents.extend(parents);
        self.children.clear();
        self.ranks.clear();
    }

    /// Makes the children, unless another thread has.
    #[inline(never)]
    pub fn make_children(&mut self, task: &Task<N>) {
        let most_children = self.parents.len() * task.graph.start.colors.count_ones() as usize;
        self.children.reserve(most_children);
        self.ranks.reserve(most_children);
        task.graph.cpu.run(
            #[inline(always)]
            || {
                for (parent, position) in (0..).zip(&self.parents) {
                    for color in ones(position.flood.colors) {
                        if let Some(node) = task.child(position, color) {
                            self.ranks.push(if node.is_solved() { 0 } else { node.rank() });
                            self.children.push(Child { node, color: color as Color, parent });
                        }
                    }
                }
            },
        );
        self.parents.clear();
    }
}

/// A position of a beam. `+climb` refutes them like the rungs of a ladder, the deepest first.
#[derive(Clone, Copy)]
pub(in crate::flood::learn) struct Rung<const N: usize> {
    pub node: Node<N>,
    /// The moves from the root.
    pub depth: u16,
    /// The last of them, and the place of the position that it was played in.
    pub(super) color: Color,
    pub(super) parent: u32,
}
