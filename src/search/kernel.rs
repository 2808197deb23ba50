//! The depth-first kernel. It keeps its own stack, so depth costs no call frames.

use super::{Between, Counts, Domain, Heuristic, Memory, Outcome, Pacer, Pass, PassEnd, Run, Status, split};

/// A puzzle and the way to search it.
pub(crate) struct Search<'a, D: Domain, H> {
    pub domain: &'a D,
    pub heuristic: &'a H,
    /// Try children by least estimate, not in the domain's order.
    pub best_first: bool,
    pub memory: Option<&'a dyn Memory<D::State>>,
}

/// A position within the bound.
#[derive(Clone)]
pub(super) struct Node<S, M> {
    pub state: S,
    /// The move that led here; the root has none.
    pub step: Option<M>,
    cost: u32,
    /// Cost plus estimate.
    value: u32,
}

pub(super) type NodeOf<D> = Node<<D as Domain>::State, <D as Domain>::Move>;

impl<D: Domain, H: Heuristic<D::State>> Search<'_, D, H> {
    pub fn run(&self, run: &Run, between: &mut Between) -> Outcome<D::Move> {
        let root = self.node(None, self.domain.start(), self.domain.start_cost());
        let mut walker = Walker::new();
        run.deepen((root.value, self.domain.cost_ceiling()), between, &mut |pass| {
            if run.threads.should_split(pass.previous) {
                return split::search(self, run, &root, pass);
            }
            let stamp = split::stamp(pass, 0);
            let (end, counts) = walker.search(self, &root, pass, stamp, &|_| run.clock.stop());
            (end, counts, 1)
        })
    }

    #[inline(always)]
    fn node(&self, step: Option<D::Move>, state: D::State, cost: u32) -> NodeOf<D> {
        let estimate = match self.domain.is_goal(&state) {
            true => 0,
            false => self.heuristic.estimate(&state).max(1),
        };
        Node { state, step, cost, value: cost.saturating_add(estimate) }
    }

    /// Appends the children within `bound` to `open`, in search order.
    #[inline(never)]
    pub(super) fn expand(
        &self,
        parent: &NodeOf<D>,
        bound: u32,
        open: &mut Vec<NodeOf<D>>,
        counts: &mut Counts,
        least_cut: &mut u32,
    ) {
        let first = open.len();
        counts.expanded += 1;
        self.domain.children(
            &parent.state,
            #[inline(always)]
            |step, state, cost| {
                counts.generated += 1;
                let child = self.node(Some(step), state, parent.cost.saturating_add(cost));
                if child.value <= bound {
                    open.push(child);
                } else {
                    *least_cut = child.value.min(*least_cut);
                }
            },
        );
        let children = &mut open[first..];
        if self.best_first {
            self.sort(children);
        }
        for younger in 1..children.len() {
            if let [elder, younger] = &mut children[younger - 1..=younger]
                && let Some(step) = elder.step
            {
                self.domain.follow_sibling(&parent.state, (step, &elder.state), &mut younger.state);
            }
        }
    }

    /// An insertion sort: stable like the standard one, which may allocate.
    fn sort(&self, children: &mut [NodeOf<D>]) {
        let rank = |node: &NodeOf<D>| (node.value, self.domain.tie_break(&node.state));
        for sorted in 1..children.len() {
            let mut place = sorted;
            while place > 0 && rank(&children[place]) < rank(&children[place - 1]) {
                children.swap(place, place - 1);
                place -= 1;
            }
        }
    }
}

/// A node on the current path.
struct Frame {
    /// Its place in `Walker::open`.
    node: usize,
    /// Where its children start there.
    children: usize,
}

/// One thread's stack, reused from subtree to subtree.
pub(super) struct Walker<D: Domain> {
    /// The children of every node on the path, one family after another.
    open: Vec<NodeOf<D>>,
    path: Vec<Frame>,
    pacer: Pacer,
}

impl<D: Domain> Walker<D> {
    pub fn new() -> Self {
        Self { open: Vec::new(), path: Vec::new(), pacer: Pacer::new() }
    }

    /// Searches below `root`. `poll` hears the expansions so far, and may stop the search.
    /// The moves found start with the root's own.
    pub fn search<H: Heuristic<D::State>>(
        &mut self,
        search: &Search<D, H>,
        root: &NodeOf<D>,
        Pass { bound, allowance, .. }: Pass,
        stamp: u64,
        poll: &dyn Fn(u64) -> Option<Status>,
    ) -> (PassEnd<D::Move>, Counts) {
        let (mut counts, mut least_cut) = (Counts::default(), u32::MAX);
        self.path.clear();
        self.open.clear();
        self.open.push(root.clone());
        let mut next = 0;
        loop {
            if next == self.open.len() {
                let Some(frame) = self.path.pop() else {
                    return (PassEnd::Failed(least_cut), counts);
                };
                self.open.truncate(frame.children);
                if let Some(memory) = search.memory {
                    let failed = &self.open[frame.node];
                    memory.record(&failed.state, bound - failed.cost, stamp);
                }
                next = frame.node + 1;
                continue;
            }
            let node = self.open[next].clone();
            if search.domain.is_goal(&node.state) {
                let ancestors = self.path.iter().filter_map(|frame| self.open[frame.node].step);
                return (PassEnd::Found(ancestors.chain(node.step).collect()), counts);
            }
            if search.memory.is_some_and(|memory| memory.refutes(&node.state, bound - node.cost, stamp)) {
                least_cut = bound + 1;
                next += 1;
                continue;
            }
            if counts.expanded == allowance {
                return (PassEnd::Stopped(Status::NodeLimit), counts);
            }
            if self.pacer.is_due()
                && let Some(status) = poll(counts.expanded)
            {
                return (PassEnd::Stopped(status), counts);
            }
            self.path.push(Frame { node: next, children: self.open.len() });
            next = self.open.len();
            search.expand(&node, bound, &mut self.open, &mut counts, &mut least_cut);
        }
    }
}
