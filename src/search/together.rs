//! A depth-first pass for a heuristic that wants thousands of positions in a call.
//!
//! The waiting nodes keep the order in which the kernel would take them, and the first few thousand are
//! replaced by their children all at once. Each knows the work that the kernel would do between the node
//! before it and itself. So a goal that comes first has the kernel's counts, and the rest was in vain.

use super::batch::LeastCut;
use super::kernel::{Pass, PassEnd};
use super::{Counts, Crew, Domain, Heuristic, Node, NodeOf, Status, Weight, round_up};

/// Parents are added to a batch until it has this many children, or they take this many bytes.
const POSITIONS: usize = 4096;
const POSITION_BYTES: usize = 1 << 20;

struct Waiting<D: Domain> {
    node: NodeOf<D>,
    /// Its place among the links.
    link: usize,
    before: Counts,
}

/// How a waiting node, or an ancestor of one, was reached.
struct Link<M> {
    step: Option<M>,
    parent: usize,
}

/// A child whose position is being estimated.
struct Unestimated<M> {
    step: M,
    cost: u32,
    is_goal: bool,
}

/// The nodes that are expanded together, in order.
struct Batch<D: Domain> {
    /// Each with the number of its children.
    parents: Vec<(Waiting<D>, usize)>,
    children: Vec<Unestimated<D::Move>>,
    unsolved: Vec<D::State>,
    goals: Vec<D::State>,
    estimates: Vec<f64>,
    /// Rounding is slow, and would delay each hard-to-predict cut if it were not done beforehand.
    rounded: Vec<u32>,
}

pub(super) struct Together<'a, D: Domain> {
    pub domain: &'a D,
    pub heuristic: &'a dyn Heuristic<D::State>,
    pub weight: Weight,
    pub best_first: bool,
}

impl<D: Domain> Together<'_, D> {
    /// Does what [`Walker::search`](super::kernel::Walker::search) does without a memory.
    #[inline(never)]
    pub fn search(
        &self,
        root: NodeOf<D>,
        pass: Pass,
        crew: &Crew,
        poll: &dyn Fn(u64) -> Option<Status>,
    ) -> (PassEnd<D::Move>, Counts) {
        let mut links = vec![Link { step: root.step, parent: usize::MAX }];
        // The next node is the last.
        let mut stack = vec![Waiting::<D> { node: root, link: 0, before: Counts::default() }];
        let mut batch = Batch {
            parents: Vec::new(),
            children: Vec::new(),
            unsolved: Vec::new(),
            goals: Vec::new(),
            estimates: Vec::new(),
            rounded: Vec::new(),
        };
        let (mut least_cut, mut after, mut work, mut most_waiting) =
            (LeastCut::under(pass.bound), Counts::default(), 0, 0);
        let (end, counts) = loop {
            let settled = stack.last().map_or(after, |next| next.before);
            if settled.expanded > pass.allowance {
                break (PassEnd::Stopped(Status::NodeLimit), Counts { expanded: pass.allowance, ..settled });
            }
            let Some(next) = stack.last() else { break (PassEnd::Failed(least_cut.value()), settled) };
            if next.node.is_goal {
                break (PassEnd::Found { moves: moves_to(next.link, &links), cost: next.node.cost }, settled);
            }
            if let Some(status) = poll(settled.expanded) {
                break (PassEnd::Stopped(status), settled);
            }
            // Links lie in the order of the stack, so later ones lead nowhere now.
            links.truncate(next.link + 1);
            most_waiting = most_waiting.max(stack.len());
            let has_room = 2 * size_of_val(&stack[..]) as u64 <= pass.stack_bytes;
            self.fill(&mut batch, &mut stack, has_room);
            work += batch.parents.len() as u64;
            let first_child = stack.len();
            let left_over = self.keep_children(&mut batch, pass.bound, &mut least_cut, &mut stack);
            *stack[..first_child].last_mut().map_or(&mut after, |next| &mut next.before) += left_over;
            stack[first_child..].reverse();
            for child in &mut stack[first_child..] {
                let parent = std::mem::replace(&mut child.link, links.len());
                links.push(Link { step: child.node.step, parent });
            }
        };
        crew.meter.add_uncounted(work - counts.expanded);
        crew.meter.hold((most_waiting * size_of::<Waiting<D>>()) as u64);
        (end, counts)
    }

    /// Takes nodes up to the first goal, and makes and estimates their children.
    fn fill(&self, batch: &mut Batch<D>, stack: &mut Vec<Waiting<D>>, has_room: bool) {
        let most =
            if has_room { (POSITION_BYTES / size_of::<D::State>().max(1)).clamp(1, POSITIONS) } else { 1 };
        while batch.children.len() < most
            && let Some(parent) = stack.pop_if(|next| !next.node.is_goal)
        {
            let before = batch.children.len();
            self.domain.children(
                &parent.node.state,
                #[inline(always)]
                |step, state, cost| {
                    let is_goal = self.domain.is_goal(&state);
                    batch.children.push(Unestimated {
                        step,
                        cost: parent.node.cost.saturating_add(cost),
                        is_goal,
                    });
                    if is_goal { batch.goals.push(state) } else { batch.unsolved.push(state) }
                },
            );
            batch.parents.push((parent, batch.children.len() - before));
        }
        batch.estimates.resize(batch.unsolved.len(), 0.0);
        if !batch.unsolved.is_empty() {
            self.heuristic.estimate_all(&batch.unsolved, &mut batch.estimates);
        }
        batch.rounded.clear();
        batch.rounded.extend(batch.estimates.iter().copied().map(round_up));
    }

    /// Empties the batch, and adds the children within `bound` to `kept`, each with its parent's link.
    /// Returns the work that comes after the last of them.
    fn keep_children(
        &self,
        batch: &mut Batch<D>,
        bound: u32,
        least_cut: &mut LeastCut,
        kept: &mut Vec<Waiting<D>>,
    ) -> Counts {
        let (mut children, mut goals) = (batch.children.drain(..), batch.goals.drain(..));
        let (mut unsolved, mut work) = (batch.unsolved.drain(..).zip(&batch.rounded), Counts::default());
        for (parent, count) in batch.parents.drain(..) {
            work += parent.before;
            work += Counts { expanded: 1, generated: count as u64 };
            let first = kept.len();
            for Unestimated { step, cost, is_goal } in children.by_ref().take(count) {
                let estimated = if is_goal { goals.next().map(|goal| (goal, &0)) } else { unsolved.next() };
                let (state, &estimate) = estimated.expect("every child has its position");
                let node = Node { state, step: Some(step), cost, estimate, is_goal, carried: () };
                let value = self.weight.value(&node);
                least_cut.consider(value);
                if value <= bound {
                    kept.push(Waiting { node, link: parent.link, before: Counts::default() });
                }
            }
            self.order(&parent.node, &mut kept[first..]);
            if let Some(eldest) = kept.get_mut(first) {
                eldest.before = std::mem::take(&mut work);
            }
        }
        work
    }

    #[inline(always)]
    fn order(&self, parent: &NodeOf<D>, family: &mut [Waiting<D>]) {
        if self.best_first {
            family.sort_by_key(|child| {
                (self.weight.value(&child.node), self.domain.tie_break(&child.node.state))
            });
        }
        for younger in 1..family.len() {
            if let [elder, younger] = &mut family[younger - 1..=younger]
                && let Some(step) = elder.node.step
            {
                self.domain.follow_sibling(&parent.state, (step, &elder.node.state), &mut younger.node.state);
            }
        }
    }
}

fn moves_to<M: Copy>(link: usize, links: &[Link<M>]) -> Vec<M> {
    let path = std::iter::successors(links.get(link), |link| links.get(link.parent));
    let mut moves = Vec::from_iter(path.filter_map(|link| link.step));
    moves.reverse();
    moves
}
