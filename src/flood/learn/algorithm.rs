//! The learning search as an algorithm of the lab, and as a guide to all optimal solutions.

use super::count::{Counter, Place};
use super::driver::Driver;
use super::landmarks::Landmarks;
use super::room;
use super::task::Task;
use crate::bits::{WidthJob, with_fine_width, with_finest_width};
use crate::flood::Color;
use crate::flood::graph::Graph;
use crate::flood::heuristics::Layers;
use crate::flood::solver::{Method, Runner, Solver};
use crate::flood::switches::FORCED;
use crate::lab::AlgorithmPart;
use crate::search::cheapest::map_cheapest;
use crate::search::ways::Ways;
use crate::search::{About, ORDER, Outcome, Parameter, Run, Status};

const LEARN: Parameter =
    Parameter::switch("learn", "Learn why subtrees fail, within --memory").implies("forced").fills_memory();
const OPTIONS: [Parameter; 10] = [
    FORCED,
    ORDER,
    Parameter::switch("lazy", "Use the heuristic for the first bound only, and leave the cutting to nogoods"),
    Parameter::switch(
        "jump",
        "Find a solution with a beam, and refute one move less without the bounds between",
    ),
    Parameter::switch("climb", "Refute the beam's positions before the start, deepest first").implies("jump"),
    Parameter::switch("forget", "Keep only the nogoods that were used last"),
    Parameter::switch("shrink", "Drop needless regions from the nogoods that are used most"),
    Parameter::switch("meet", "Search what a position shares with a nogood that it nearly holds"),
    Parameter::switch("frugal", "Make each nogood from a choice of 8 earlier ones or fewer, not 16"),
    Parameter::switch("tally", "Keep the nogoods that were used most of late, not last").implies("forget"),
];

/// The learning search as an algorithm. It needs a true reason from every child, which `+sleep`,
/// `+table` and `+weight` would not supply.
pub(in crate::flood) fn algorithm() -> AlgorithmPart {
    let about = OPTIONS.into_iter().fold(About::chosen_by(LEARN), About::option);
    let runner: Runner = Box::new(|solver, run| match solver.switches.meet {
        true => with_finest_width(solver.width(), Job { solver, run }),
        // What fits the memory depends on the width, so another would change stored node counts.
        false => with_fine_width(solver.width(), Job { solver, run }),
    });
    let mut part = AlgorithmPart::new(about.exact().with_iterations().splits_iterations(), false, runner);
    part.is_implied_by_options = true;
    part
}

struct Job<'a, 'run> {
    solver: &'a Solver<'a>,
    run: Run<'run>,
}

impl WidthJob for Job<'_, '_> {
    type Output = (Outcome<Color>, f64);

    fn run<const N: usize>(self) -> Self::Output {
        search(&self.solver.graph::<N>(), self.solver, self.run)
    }
}

fn search<const N: usize>(graph: &Graph<N>, solver: &Solver, run: Run) -> (Outcome<Color>, f64) {
    let &Solver { switches, heuristic, method: Method { tuning, log, .. }, .. } = solver;
    let landmarks = (switches.order || switches.jump).then(|| Landmarks::new(graph.regions, graph.cpu));
    let evaluator = (!heuristic.is::<Layers>()).then(|| heuristic.evaluator());
    let task =
        Task { graph, evaluator: evaluator.as_ref(), switches, tuning, log, landmarks: landmarks.as_ref() };
    let root = task.root();
    let mut slack = 0;
    if !root.is_solved() {
        slack = task.estimate(&root.flood, usize::MAX, &mut room::roomy()).min(graph.regions.len());
        if let Some(log) = log {
            log.conclude(log.record(root.flood.unseen.words(), slack - 1, &mut std::iter::empty()));
        }
    }
    let root_estimate = match &evaluator {
        Some(evaluator) => evaluator.unrounded(graph, &graph.start),
        None => f64::from(graph.start.colors.count_ones() + slack as u32),
    };
    (Driver::new(&task, run, &root, slack).solve(), root_estimate)
}

/// Maps every solution of `optimum` moves. `solver` has `best`, and `run` one thread.
pub(in crate::flood) fn optimal_ways(solver: &Solver, optimum: u32, run: Run) -> Result<Ways<Color>, Status> {
    with_finest_width(solver.width(), Counting { job: Job { solver, run }, optimum })
}

struct Counting<'a, 'run> {
    job: Job<'a, 'run>,
    optimum: u32,
}

impl WidthJob for Counting<'_, '_> {
    type Output = Result<Ways<Color>, Status>;

    fn run<const N: usize>(self) -> Self::Output {
        let Self { job: Job { solver, run }, optimum } = self;
        let (graph, clock) = (&solver.graph::<N>(), run.crew.clock);
        let landmarks = Some(&Landmarks::new(graph.regions, graph.cpu));
        let task = &Task {
            graph,
            evaluator: None,
            switches: solver.switches,
            tuning: solver.method.tuning,
            log: None,
            landmarks,
        };
        let root = &task.root();
        // The nogoods that prove the optimum refute most of the moves that the count asks about.
        let worker = Driver::new(task, run, root, usize::from(!root.is_solved())).into_worker()?;
        let mut counter = Counter { task, worker, clock, optimum, solvable: Default::default() };
        map_cheapest(&mut counter, Place { flood: graph.start, moves: 0 }, clock.limits.memory)
    }
}
