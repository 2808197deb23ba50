//! IDA*'s whole tree for each bound, for drawing.

use super::{Domain, NodeOf, Space};
use crate::sorting::Arrange;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Expanded,
    /// Its value is above the bound.
    Cut,
    /// It leads to the solution, or is its end.
    OnSolution,
    /// The solution was found before its turn.
    Waiting,
}

/// `Path` describes the moves from the start.
pub(crate) struct Traced<Path> {
    pub parent: Option<usize>,
    pub path: Path,
    pub cost: u32,
    /// What the search counts for it, which is at least 1 unless it is a goal.
    pub estimate: u32,
    pub fate: Fate,
}

/// Every node comes after its parent, and after all that lie below its elder siblings.
pub(crate) struct TracedPass<Path> {
    pub bound: u32,
    pub nodes: Vec<Traced<Path>>,
}

pub(crate) struct Tracer<'a, D: Domain, Path> {
    pub space: &'a Space<'a, D>,
    pub best_first: bool,
    pub describe: &'a dyn Fn(&[D::Move]) -> Path,
    /// The nodes that may yet be made.
    pub room: usize,
}

impl<D: Domain, Path> Tracer<'_, D, Path> {
    /// The trees of all bounds, or of `only` one. Nothing, if they need more than the room.
    pub fn trace(mut self, only: Option<u32>) -> Option<Vec<TracedPass<Path>>> {
        let (mut passes, mut bound) = (Vec::new(), only.or(Some(self.space.root().value())));
        while let Some(current) =
            bound.filter(|&bound| bound <= self.space.domain().cost_ceiling() || passes.is_empty())
        {
            let mut pass = TracedPass { bound: current, nodes: Vec::new() };
            let is_solved = self.visit(&self.space.root(), None, &mut Vec::new(), false, &mut pass)?;
            let cuts = pass.nodes.iter().filter(|node| node.fate == Fate::Cut);
            bound = cuts.map(|node| node.cost + node.estimate).min().filter(|_| !is_solved && only.is_none());
            passes.push(pass);
        }
        Some(passes)
    }

    /// Returns whether the solution lies below `node`. The room bounds the depth.
    fn visit(
        &mut self,
        node: &NodeOf<D>,
        parent: Option<usize>,
        moves: &mut Vec<D::Move>,
        is_over: bool,
        pass: &mut TracedPass<Path>,
    ) -> Option<bool> {
        self.room = self.room.checked_sub(1)?;
        let fate = match () {
            () if node.value() > pass.bound => Fate::Cut,
            () if is_over => Fate::Waiting,
            () => Fate::Expanded,
        };
        let place = pass.nodes.len();
        pass.nodes.push(Traced {
            parent,
            path: (self.describe)(moves),
            cost: node.cost,
            estimate: node.value() - node.cost,
            fate,
        });
        let mut is_solved = fate == Fate::Expanded && node.is_goal;
        if fate == Fate::Expanded && !node.is_goal {
            for child in self.children(node, pass.bound) {
                moves.extend(child.step);
                is_solved |= self.visit(&child, Some(place), moves, is_solved, pass)?;
                moves.pop();
            }
        }
        if is_solved {
            pass.nodes[place].fate = Fate::OnSolution;
        }
        Some(is_solved)
    }

    /// In the order of the search.
    fn children(&self, parent: &NodeOf<D>, bound: u32) -> Vec<NodeOf<D>> {
        let (domain, mut children) = (self.space.domain(), Vec::new());
        self.space.children(parent, &mut |child| children.push(child));
        if self.best_first {
            children.arrange_few(|child| (child.value(), domain.tie_break(&child.state)));
        }
        let mut elder: Option<&NodeOf<D>> = None;
        for younger in children.iter_mut().filter(|child| child.value() <= bound) {
            if let Some((step, elder)) = elder.and_then(|elder| elder.step.zip(Some(&elder.state))) {
                domain.follow_sibling(&parent.state, (step, elder), &mut younger.state);
            }
            elder = Some(younger);
        }
        children
    }
}
