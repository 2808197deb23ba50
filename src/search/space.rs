//! A puzzle under a heuristic, as an algorithm gets it.

use super::depth_first::compile;
use super::expander::Expander;
use super::heuristic::Unladen;
use super::pass::{Kernel, Manner};
use super::{Afresh, Bulk, Carrying, Domain, Heuristic, NodeOf, Weight, round_up};

/// A heuristic with the depth-first kernel compiled for it, so that no node there pays for a dynamic call.
trait Guide<D: Domain>: Heuristic<D::State> {
    fn kernel<'a>(&'a self, domain: &'a D, manner: Manner<'a, D::State>) -> Box<dyn Kernel<D::Move> + 'a>;
}

impl<D: Domain, H: Heuristic<D::State>> Guide<D> for H {
    fn kernel<'a>(&'a self, domain: &'a D, manner: Manner<'a, D::State>) -> Box<dyn Kernel<D::Move> + 'a> {
        compile(domain, Unladen(self), manner)
    }
}

/// The same for a heuristic that carries a value.
trait CarryingGuide<D: Domain>: Heuristic<D::State> {
    fn kernel<'a>(&'a self, domain: &'a D, manner: Manner<'a, D::State>) -> Box<dyn Kernel<D::Move> + 'a>;
}

impl<D: Domain, C: Carrying<D::State>> CarryingGuide<D> for Afresh<C> {
    fn kernel<'a>(&'a self, domain: &'a D, manner: Manner<'a, D::State>) -> Box<dyn Kernel<D::Move> + 'a> {
        compile(domain, &self.0, manner)
    }
}

enum Guidance<'a, D: Domain> {
    Plain(&'a dyn Guide<D>),
    Carrying(Box<dyn CarryingGuide<D> + 'a>),
}

/// What an [`Algorithm`](super::Algorithm) searches: a puzzle under a heuristic. Its nodes are expanded
/// through a [`Run`](super::Run).
pub struct Space<'a, D: Domain> {
    domain: &'a D,
    guidance: Guidance<'a, D>,
    prefers_batches: bool,
    backward: Option<Box<Self>>,
    pub(crate) bulk: Option<&'a dyn Bulk<D::State>>,
}

impl<'a, D: Domain> Space<'a, D> {
    /// A puzzle under any heuristic, such as a closure.
    pub fn new(domain: &'a D, heuristic: &'a impl Heuristic<D::State>) -> Self {
        Self::with(domain, Guidance::Plain(heuristic))
    }

    /// A puzzle under a heuristic that carries a value from parent to child.
    pub fn carrying(domain: &'a D, heuristic: impl Carrying<D::State> + 'a) -> Self {
        Self::with(domain, Guidance::Carrying(Box::new(Afresh(heuristic))))
    }

    fn with(domain: &'a D, guidance: Guidance<'a, D>) -> Self {
        let space = Self { domain, guidance, prefers_batches: false, backward: None, bulk: None };
        Self { prefers_batches: space.heuristic().prefers_batches(), ..space }
    }

    /// Adds the way back: the same puzzle with its start and its one goal swapped, under a heuristic
    /// that aims at the start. Each move there must undo one here, at the same cost and between the same keys.
    #[must_use]
    pub fn with_backward(self, backward: Self) -> Self {
        Self { backward: Some(Box::new(backward)), ..self }
    }

    /// The way back. A lab gives it to an algorithm that
    /// [searches backward](super::Algorithm::SEARCHES_BACKWARD).
    pub fn backward(&self) -> Option<&Self> {
        self.backward.as_deref()
    }

    /// The puzzle.
    pub fn domain(&self) -> &'a D {
        self.domain
    }

    /// The heuristic. Do not ask it about a goal.
    pub fn heuristic(&self) -> &dyn Heuristic<D::State> {
        match &self.guidance {
            Guidance::Plain(guide) => *guide,
            Guidance::Carrying(guide) => &**guide,
        }
    }

    /// The start.
    pub fn root(&self) -> NodeOf<D> {
        self.under(self.heuristic()).root()
    }

    pub(super) fn kernel<'k>(&'k self, manner: Manner<'k, D::State>) -> Box<dyn Kernel<D::Move> + 'k> {
        match &self.guidance {
            Guidance::Plain(guide) => guide.kernel(self.domain, manner),
            Guidance::Carrying(guide) => CarryingGuide::kernel(&**guide, self.domain, manner),
        }
    }

    fn under<'h>(
        &self,
        heuristic: &'h (dyn Heuristic<D::State> + 'h),
    ) -> Expander<'a, D, Unladen<'h, dyn Heuristic<D::State> + 'h>> {
        Expander { domain: self.domain, heuristic: Unladen(heuristic), weight: Weight::ONE }
    }

    /// One compiled copy serves every algorithm that spends its time elsewhere.
    #[inline(never)]
    fn children_under(
        &self,
        heuristic: &dyn Heuristic<D::State>,
        parent: &NodeOf<D>,
        visit: &mut dyn FnMut(NodeOf<D>),
    ) {
        self.under(heuristic).children(parent, |child, _| visit(child));
    }

    /// The children of a node, one at a time. Whoever calls this counts them.
    #[inline]
    pub(super) fn children(&self, parent: &NodeOf<D>, visit: &mut dyn FnMut(NodeOf<D>)) {
        self.children_under(self.heuristic(), parent, visit);
    }

    /// The children of each parent, with the parent's place, estimated as the heuristic prefers.
    pub(super) fn children_of_all(&self, parents: &[NodeOf<D>], visit: &mut dyn FnMut(usize, NodeOf<D>)) {
        /// Bounds what one call of the heuristic holds.
        const PARENTS_AT_ONCE: usize = 4096;
        if self.prefers_batches || self.bulk.is_some() {
            for (parents, first) in parents.chunks(PARENTS_AT_ONCE).zip((0..).step_by(PARENTS_AT_ONCE)) {
                self.children_together(parents, &mut |parent, child, _| visit(first + parent, child));
            }
        } else {
            for (place, parent) in parents.iter().enumerate() {
                self.children(parent, &mut |child| visit(place, child));
            }
        }
    }

    pub(super) fn prefers_batches(&self) -> bool {
        self.prefers_batches
    }

    /// The children of a node without estimates, and without counting them. This is for finding the
    /// moves of a path again, once the search is over.
    pub fn children_uncounted(&self, parent: &NodeOf<D>) -> Vec<NodeOf<D>> {
        let mut children = Vec::new();
        self.children_under(&Self::blind, parent, &mut |child| children.push(child));
        children
    }

    fn blind(_: &D::State) -> u32 {
        0
    }

    /// Shows `visit` the children of each parent, with the parent's place. They are estimated in one call.
    #[inline(never)]
    pub(super) fn children_together(
        &self,
        parents: &[NodeOf<D>],
        visit: &mut dyn FnMut(usize, NodeOf<D>, Option<f64>),
    ) {
        let (mut children, mut unsolved) = (Vec::new(), Vec::new());
        for (place, parent) in parents.iter().enumerate() {
            self.children_under(&Self::blind, parent, &mut |child| {
                unsolved.extend((!child.is_goal).then(|| child.state.clone()));
                children.push((place, child));
            });
        }
        let mut estimates = vec![0.0; unsolved.len()];
        if !unsolved.is_empty() {
            self.heuristic().estimate_all(&unsolved, &mut estimates);
        }
        let mut estimates = estimates.into_iter();
        for (parent, mut child) in children {
            let real = if child.is_goal { 0.0 } else { estimates.next().unwrap_or_default() };
            child.estimate = round_up(real);
            let is_below_whole = real < f64::from(child.estimate);
            visit(parent, child, is_below_whole.then_some(real));
        }
    }
}
