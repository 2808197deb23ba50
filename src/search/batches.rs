//! A depth-first pass for a heuristic that wants thousands of positions in a call.
//!
//! The waiting nodes keep the order in which the kernel would take them, and the first few thousand are
//! replaced by their children all at once. Each knows the work that the kernel would do between the node
//! before it and itself. So a goal that comes first has the kernel's counts, and the rest was in vain.

use super::pass::{LeastCut, Pass, PassEnd, has_room};
use super::{Counts, Crew, Domain, Heuristic, Node, NodeOf, Status, Weight, round_up};
use crate::sorting::Arrange;

/// Parents are added to a batch until it has this many children, or they take this many bytes.
const POSITIONS: usize = 4096;
const POSITION_BYTES: usize = 1 << 20;
/// Dead links are dropped whenever the links have doubled and grown by this many more, so that it costs little.
const SPARE_LINKS: usize = 1 << 14;

struct Waiting<D: Domain> {
    node: NodeOf<D>,
    /// Its place among the links.
    link: usize,
    before: Counts,
}

/// How a node was reached. It lies after its parent's link, and the root is its own parent.
#[derive(Clone, Copy)]
struct Link<M> {
    step: Option<M>,
    parent: usize,
}

struct Parent<D: Domain> {
    state: D::State,
    link: usize,
    /// The kernel's, from the batch's start until this node has been expanded.
    work: Counts,
}

#[derive(Clone, Copy)]
struct Child<M> {
    step: M,
    cost: u32,
    is_goal: bool,
    /// Its place among the parents.
    parent: u32,
    /// Its place among the batch's goals, or else among its other positions.
    place: u32,
}

/// The nodes that are expanded together, in order. Neither the number of a node's children nor a cut
/// can be predicted, so its loops run over all children and branch on neither.
struct Batch<D: Domain> {
    parents: Vec<Parent<D>>,
    children: Vec<Child<D::Move>>,
    unsolved: Vec<D::State>,
    goals: Vec<D::State>,
    estimates: Vec<f64>,
    /// The places of the children that are within the bound.
    within: Vec<u32>,
}

impl<D: Domain> Batch<D> {
    fn new() -> Self {
        Self {
            parents: Vec::new(),
            children: Vec::new(),
            unsolved: Vec::new(),
            goals: Vec::new(),
            estimates: Vec::new(),
            within: Vec::new(),
        }
    }

    #[inline(always)]
    fn estimate(&self, child: &Child<D::Move>) -> u32 {
        if child.is_goal { 0 } else { round_up(self.estimates[child.place as usize]) }
    }

    #[inline(always)]
    fn state(&self, child: &Child<D::Move>) -> &D::State {
        &(if child.is_goal { &self.goals } else { &self.unsolved })[child.place as usize]
    }
}

pub(super) struct Batches<'a, D: Domain> {
    pub domain: &'a D,
    pub heuristic: &'a dyn Heuristic<D::State>,
    pub weight: Weight,
    pub best_first: bool,
}

impl<D: Domain> Batches<'_, D> {
    /// Does what [`Walker::search`](super::kernel::Walker::search) does without a memory.
    #[inline(never)]
    pub fn search(
        &self,
        root: NodeOf<D>,
        pass: Pass,
        crew: &Crew,
        poll: &dyn Fn(u64) -> Option<Status>,
    ) -> (PassEnd<D::Move>, Counts) {
        let mut links = vec![Link { step: root.step, parent: 0 }];
        let mut most_links = SPARE_LINKS;
        // The next node is the last.
        let mut stack = vec![Waiting::<D> { node: root, link: 0, before: Counts::default() }];
        let mut batch = Batch::new();
        let (mut least_cut, mut after, mut work, mut most_waiting) =
            (LeastCut::under(pass.bound), Counts::default(), 0, 0usize);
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
            if links.len() > most_links {
                drop_dead_links(&mut links, &mut stack);
                most_links = 2 * links.len() + SPARE_LINKS;
            }
            let bytes = size_of_val(&stack[..]) + size_of_val(&links[..]);
            let has_doubled = stack.len().checked_ilog2() > most_waiting.checked_ilog2();
            if !has_room(bytes, pass.stack_bytes, has_doubled) {
                break (PassEnd::Stopped(Status::MemoryLimit), settled);
            }
            most_waiting = most_waiting.max(stack.len());
            // Wide batches would use up what room is left.
            self.fill(&mut batch, &mut stack, 4 * bytes as u64 <= pass.stack_bytes);
            work += batch.parents.len() as u64;
            self.cut(&mut batch, pass.bound, &mut least_cut);
            let first_child = stack.len();
            let left_over = self.push_children(&batch, &mut stack);
            *stack[..first_child].last_mut().map_or(&mut after, |next| &mut next.before) += left_over;
            stack[first_child..].reverse();
            links.extend(stack[first_child..].iter_mut().zip(links.len()..).map(|(child, link)| Link {
                step: child.node.step,
                parent: std::mem::replace(&mut child.link, link),
            }));
        };
        crew.meter.add_uncounted(work - counts.expanded);
        crew.meter.hold((most_waiting * size_of::<Waiting<D>>()) as u64);
        (end, counts)
    }

    /// For each of these unsolved nodes, how many children it has, and those within `bound` in the order of the search.
    pub fn families(
        &self,
        parents: Vec<NodeOf<D>>,
        bound: u32,
        least_cut: &mut LeastCut,
    ) -> Vec<(u64, Vec<NodeOf<D>>)> {
        let waiting = parents.into_iter().enumerate().map(|(link, node)| Waiting::<D> {
            node,
            link,
            before: Counts::default(),
        });
        let (mut stack, mut batch, mut families) = (Vec::from_iter(waiting.rev()), Batch::new(), Vec::new());
        while !stack.is_empty() {
            self.fill(&mut batch, &mut stack, true);
            self.cut(&mut batch, bound, least_cut);
            let (mut children, mut generated) = (Vec::new(), 0);
            for Parent { work, .. } in &batch.parents {
                families
                    .push((work.generated - std::mem::replace(&mut generated, work.generated), Vec::new()));
            }
            self.push_children(&batch, &mut children);
            children.into_iter().for_each(|child| families[child.link].1.push(child.node));
        }
        families
    }

    /// Takes nodes up to the first goal, and makes and estimates their children.
    fn fill(&self, batch: &mut Batch<D>, stack: &mut Vec<Waiting<D>>, may_be_wide: bool) {
        let most =
            if may_be_wide { (POSITION_BYTES / size_of::<D::State>().max(1)).clamp(1, POSITIONS) } else { 1 };
        let Batch { parents, children, unsolved, goals, estimates, .. } = batch;
        parents.clear();
        children.clear();
        unsolved.clear();
        goals.clear();
        let mut work = Counts::default();
        while children.len() < most
            && let Some(waiting) = stack.pop_if(|next| !next.node.is_goal)
        {
            let (first_child, parent) = (children.len(), parents.len() as u32);
            self.domain.children(
                &waiting.node.state,
                #[inline(always)]
                |step, state, cost| {
                    let (cost, is_goal) =
                        (waiting.node.cost.saturating_add(cost), self.domain.is_goal(&state));
                    let place = if is_goal { goals.len() } else { unsolved.len() } as u32;
                    children.push(Child { step, cost, is_goal, parent, place });
                    if is_goal { goals.push(state) } else { unsolved.push(state) }
                },
            );
            work += waiting.before;
            work += Counts { expanded: 1, generated: (children.len() - first_child) as u64 };
            parents.push(Parent { state: waiting.node.state, link: waiting.link, work });
        }
        estimates.resize(unsolved.len(), 0.0);
        if !unsolved.is_empty() {
            self.heuristic.estimate_all(unsolved, estimates);
        }
    }

    #[inline(always)]
    fn value(&self, batch: &Batch<D>, child: &Child<D::Move>) -> u32 {
        if child.is_goal { child.cost } else { self.weight.unsolved_value(child.cost, batch.estimate(child)) }
    }

    /// Lists the children within `bound`, in the order of the search.
    fn cut(&self, batch: &mut Batch<D>, bound: u32, least_cut: &mut LeastCut) {
        let (mut within, mut count) = (std::mem::take(&mut batch.within), 0);
        within.resize(batch.children.len(), 0);
        for (child, place) in batch.children.iter().zip(0..) {
            let value = self.value(batch, child);
            least_cut.consider(value);
            within[count] = place;
            count += usize::from(value <= bound);
        }
        within.truncate(count);
        if self.best_first {
            let child = |&place: &u32| &batch.children[place as usize];
            for family in within.chunk_by_mut(|elder, younger| child(elder).parent == child(younger).parent) {
                family.arrange_few(|place| {
                    (self.value(batch, child(place)), self.domain.tie_break(batch.state(child(place))))
                });
            }
        }
        batch.within = within;
    }

    /// Adds the children within the bound to `stack`, each with its parent's link, and the first one
    /// first. Returns the work that comes after the last of them.
    fn push_children(&self, batch: &Batch<D>, stack: &mut Vec<Waiting<D>>) -> Counts {
        let (mut handed_on, mut elder) = (Counts::default(), None::<&Child<D::Move>>);
        for child in batch.within.iter().map(|&place| &batch.children[place as usize]) {
            let &Child { step, cost, is_goal, parent, .. } = child;
            let &Parent { state: ref from, link, work } = &batch.parents[parent as usize];
            let (mut state, estimate) = (batch.state(child).clone(), batch.estimate(child));
            if let Some((elder, last)) = elder.filter(|elder| elder.parent == parent).zip(stack.last()) {
                self.domain.follow_sibling(from, (elder.step, &last.node.state), &mut state);
            }
            let node = Node { state, step: Some(step), cost, estimate, is_goal, carried: () };
            stack.push(Waiting { node, link, before: work.since(handed_on) });
            (handed_on, elder) = (work, Some(child));
        }
        batch.parents.last().map_or(handed_on, |last| last.work).since(handed_on)
    }
}

/// Keeps the links of the waiting nodes and their ancestors. All links would grow with the tree.
fn drop_dead_links<D: Domain>(links: &mut Vec<Link<D::Move>>, stack: &mut [Waiting<D>]) {
    let mut is_live = vec![false; links.len()];
    stack.iter().for_each(|waiting| is_live[waiting.link] = true);
    for (place, link) in links.iter().enumerate().rev() {
        is_live[link.parent] |= is_live[place];
    }
    let (mut new_places, mut kept) = (vec![0; links.len()], 0);
    for (place, is_live) in is_live.into_iter().enumerate() {
        new_places[place] = kept;
        links[kept] = Link { parent: new_places[links[place].parent], ..links[place] };
        kept += usize::from(is_live);
    }
    links.truncate(kept);
    stack.iter_mut().for_each(|waiting| waiting.link = new_places[waiting.link]);
}

fn moves_to<M: Copy>(link: usize, links: &[Link<M>]) -> Vec<M> {
    let places = std::iter::successors(Some(link), |&place| (place > 0).then(|| links[place].parent));
    let mut moves = Vec::from_iter(places.filter_map(|place| links[place].step));
    moves.reverse();
    moves
}
