//! A heuristic compiled for every width of set, so that a solve picks its code once.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::view::{GraphView, LowerBound};
use super::{Colors, Untouched, UntouchedMinusOne, Zero};
use crate::bits::{WidthJob, with_words};
use crate::flood::Position;
use crate::flood::graph::{Flood, Graph};

/// A position of up to this many words is cheap to copy.
const NARROW_WORDS: usize = 12;

type Function<const N: usize> = dyn Fn(&Graph<N>, &Flood<N>) -> u32 + Send + Sync;
type Closure = dyn Fn(&Position) -> u32 + Send + Sync;

/// A heuristic for sets of `N` words. Those that cost about as little as a call are computed in place.
pub(crate) enum Estimator<const N: usize> {
    Zero,
    Colors,
    /// One copy of the code serves `untouched` and `untouched-minus-one`.
    Untouched {
        less: u32,
    },
    Call(Box<Function<N>>),
}

impl<const N: usize> Estimator<N> {
    #[inline(always)]
    pub fn estimate(&self, graph: &Graph<N>, flood: &Flood<N>) -> u32 {
        match self {
            Self::Zero => Zero.estimate(GraphView { graph, flood: *flood }),
            Self::Colors => Colors.estimate(GraphView { graph, flood: *flood }),
            Self::Untouched { less } => {
                Untouched.estimate(GraphView { graph, flood: *flood }).saturating_sub(*less)
            }
            // Lending a copy lets the caller keep a narrow position in registers.
            Self::Call(function) if N <= NARROW_WORDS => function(graph, &{ *flood }),
            Self::Call(function) => function(graph, flood),
        }
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self::Call(Box::new(move |graph, flood| {
            self.estimate(graph, flood).max(other.estimate(graph, flood))
        }))
    }
}

pub(super) enum Compiled {
    /// A [`LowerBound`], whose `for_words` gives the boxed [`Function`] for that many words.
    Bound { kind: TypeId, for_words: Box<dyn Fn(usize) -> Box<dyn Any> + Send + Sync> },
    /// A [`Position`] is the same type at every width.
    Closure(Arc<Closure>),
}

impl Compiled {
    pub fn of<B: LowerBound>(bound: B) -> Self {
        let bound = Arc::new(bound);
        let for_words = Box::new(move |words| with_words(words, Compile(bound.clone())));
        Self::Bound { kind: TypeId::of::<B>(), for_words }
    }

    pub fn is<B: LowerBound>(&self) -> bool {
        matches!(self, Self::Bound { kind, .. } if *kind == TypeId::of::<B>())
    }

    pub fn estimator<const N: usize>(&self) -> Estimator<N> {
        match self {
            _ if self.is::<Zero>() => Estimator::Zero,
            _ if self.is::<Colors>() => Estimator::Colors,
            _ if self.is::<Untouched>() => Estimator::Untouched { less: 0 },
            _ if self.is::<UntouchedMinusOne>() => Estimator::Untouched { less: 1 },
            Self::Bound { for_words, .. } => {
                Estimator::Call(*for_words(N).downcast().expect("every width in use is compiled"))
            }
            Self::Closure(closure) => {
                let closure = closure.clone();
                Estimator::Call(Box::new(move |graph, flood| closure(&Position::new(graph, flood))))
            }
        }
    }
}

struct Compile<B>(Arc<B>);

impl<B: LowerBound> WidthJob for Compile<B> {
    type Output = Box<dyn Any>;

    fn run<const N: usize>(self) -> Box<dyn Any> {
        let bound = self.0;
        let function: Box<Function<N>> = Box::new(move |graph, flood| {
            let bound = &*bound;
            graph.cpu.call(
                #[inline(always)]
                move || bound.estimate(GraphView { graph, flood: *flood }),
            )
        });
        Box::new(function)
    }
}
