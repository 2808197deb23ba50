//! Compiles any algorithm for boards, once for each width of set.

use std::any::Any;
use std::sync::Arc;

use super::domain::FloodDomain;
use super::small::{self, SmallBoard};
use super::solver::{Runner, Solver};
use super::switches::FORCED;
use super::{Board, Color};
use crate::bits::{PerWidth, WidthJob, with_width};
use crate::lab::{AlgorithmPart, Host};
use crate::search::{Algorithm, Choices, Domain, Found, Outcome, Run, Space, plain_ida_star};

/// An algorithm's code for sets of `N` words.
type OnSpace<const N: usize> = Box<dyn Fn(&Space<FloodDomain<N>>, &Choices, &mut Run) -> Found<Color>>;

impl Host for Board {
    fn host<A: Algorithm>(algorithm: A) -> AlgorithmPart {
        let about = algorithm.about().option(FORCED);
        // A variant of such an algorithm is refused, so it need not be compiled.
        if const { A::SEARCHES_BACKWARD } {
            AlgorithmPart::new(about, true, ())
        } else {
            AlgorithmPart::new(about, false, runner(PerWidth::coarse(Compile(Arc::new(algorithm)))))
        }
    }
}

struct Compile<A>(Arc<A>);

impl<A> Clone for Compile<A> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<A: Algorithm> WidthJob for Compile<A> {
    type Output = Box<dyn Any>;

    fn run<const N: usize>(self) -> Box<dyn Any> {
        Box::new(Box::new(move |space: &Space<FloodDomain<N>>, options: &Choices, run: &mut Run| {
            self.0.run(space, options, run)
        }) as OnSpace<N>)
    }
}

/// This is not generic, so that a user's algorithm does not compile the depth-first kernels again.
fn runner(algorithm: PerWidth) -> Runner {
    Box::new(move |solver, run| match SmallBoard::new(solver).filter(|_| solver.width() <= 64) {
        Some(domain) => {
            let mut space = Space::new(&domain, &|state: &small::State| state.estimate);
            space.bulk = solver.method.has_lanes.then_some(&domain);
            (plain_ida_star(&space, run), domain.start().estimate.into())
        }
        None => with_width(solver.width(), Job { solver, algorithm: &algorithm, run }),
    })
}

struct Job<'a, 'run> {
    solver: &'a Solver<'a>,
    algorithm: &'a PerWidth,
    run: Run<'run>,
}

impl WidthJob for Job<'_, '_> {
    type Output = (Outcome<Color>, f64);

    fn run<const N: usize>(self) -> Self::Output {
        let Self { solver, algorithm, run } = self;
        let (graph, algorithm) = (&solver.graph::<N>(), algorithm.get::<OnSpace<N>>(N));
        let domain = &FloodDomain {
            small_tree: solver.method.small_tree,
            ..solver.heuristic.domain(graph, solver.switches)
        };
        let mut space = solver.heuristic.space(domain);
        space.bulk.take_if(|_| !solver.method.has_lanes);
        let mut outcome = run.search(&space, |run| algorithm(&space, &solver.variant.options, run));
        if solver.switches.forced {
            outcome = outcome.map_moves(|moves| graph.with_finishing_moves(&moves));
        }
        (outcome, domain.evaluator.unrounded(graph, &graph.start))
    }
}
