//! Heuristics and algorithms, compiled for a [`Puzzle`].

use std::sync::Arc;

use super::algorithms::{AlgorithmPart, Host};
use super::definition::Maker;
use super::{Bench, Definition, Estimator, Puzzle, Setup, Variant};
use crate::Result;
use crate::search::{Afresh, Algorithm, Carrying, Choices, Found, Heuristic, Largest, Run, Space};

/// A heuristic that has been made for one instance.
pub(super) trait Made<P: Puzzle> {
    fn space<'a>(&'a self, puzzle: &'a P) -> Space<'a, P>;

    /// As a part of `max(…)`.
    fn into_part(self: Box<Self>) -> Box<dyn Heuristic<P::State>>;
}

/// The kind of [`Estimator`] that is a [`Heuristic`].
pub struct Plainly<H>(H);

/// The kind of [`Estimator`] that is [`Carrying`].
pub struct WithCarried<C>(C);

impl<P: Puzzle, H: Heuristic<P::State> + 'static> Made<P> for Plainly<H> {
    fn space<'a>(&'a self, puzzle: &'a P) -> Space<'a, P> {
        Space::new(puzzle, &self.0)
    }

    fn into_part(self: Box<Self>) -> Box<dyn Heuristic<P::State>> {
        Box::new(self.0)
    }
}

impl<P: Puzzle, C: Carrying<P::State> + 'static> Made<P> for WithCarried<C> {
    fn space<'a>(&'a self, puzzle: &'a P) -> Space<'a, P> {
        Space::carrying(puzzle, &self.0)
    }

    fn into_part(self: Box<Self>) -> Box<dyn Heuristic<P::State>> {
        Box::new(Afresh(self.0))
    }
}

fn maker<P: Puzzle, M: Made<P> + 'static>(
    make: impl Fn(&Arc<P>, &Setup) -> Result<M> + Send + Sync + 'static,
) -> Maker {
    Maker::new(move |puzzle, setup| Ok(Box::new(make(puzzle, setup)?) as Box<dyn Made<P>>))
}

impl<P: Puzzle, H: Heuristic<P::State> + 'static> Estimator<P, Plainly<()>> for H {
    fn erase(make: impl Fn(&P, &Setup) -> Result<H> + Send + Sync + 'static) -> Maker {
        maker(move |puzzle: &Arc<P>, setup| make(puzzle, setup).map(Plainly))
    }
}

impl<P: Puzzle, C: Carrying<P::State> + 'static> Estimator<P, WithCarried<()>> for C {
    fn erase(make: impl Fn(&P, &Setup) -> Result<C> + Send + Sync + 'static) -> Maker {
        maker(move |puzzle: &Arc<P>, setup| make(puzzle, setup).map(WithCarried))
    }
}

impl<P: Puzzle> Definition<P> {
    /// One function of the instance and a position.
    pub(crate) fn of_function(
        name: &str,
        description: &str,
        estimate: impl Fn(&P, &P::State) -> u32 + Send + Sync + 'static,
    ) -> Self {
        let estimate = Arc::new(estimate);
        let bind = move |puzzle: &Arc<P>, _: &Setup| {
            let (puzzle, estimate) = (puzzle.clone(), estimate.clone());
            Ok(Plainly(move |state: &P::State| estimate(&puzzle, state)))
        };
        Self::of(name, description, maker(bind)).plain()
    }
}

/// A variant's heuristic for one instance.
pub(super) fn make<P: Puzzle>(variant: &Variant, puzzle: &Arc<P>, bench: Bench) -> Result<Box<dyn Made<P>>> {
    let parts = variant.heuristics.iter().map(|heuristic| heuristic.make(puzzle, bench));
    let mut parts: Vec<Box<dyn Made<P>>> = parts.collect::<Result<_>>()?;
    Ok(match parts.len() {
        1 => parts.remove(0),
        _ => Box::new(Plainly(Largest(parts.into_iter().map(Made::into_part).collect()))),
    })
}

pub(super) type Runner<P> =
    Box<dyn Fn(&Space<P>, &Choices, &mut Run) -> Found<<P as crate::search::Domain>::Move> + Send + Sync>;

impl<P: Puzzle> Host for P {
    fn host<A: Algorithm>(algorithm: A) -> AlgorithmPart {
        let about = algorithm.about();
        let runner: Runner<P> = Box::new(move |space, options, run| algorithm.run(space, options, run));
        AlgorithmPart::new(about, A::SEARCHES_BACKWARD, runner)
    }
}
