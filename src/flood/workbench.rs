//! Samples and traces the trees of a board, and counts its optimal solutions.

use super::domain::FloodDomain;
use super::formats::write_solution;
use super::formats::{Entry, Format, read_solution, write_board};
use super::graph::Graph;
use super::heuristics::Compiled;
use super::lab::BoardInstance;
use super::{Board, Color, Regions, Solver, Variant, learn};
use crate::bits::{MOST_SAMPLED_MEMBERS, WidthJob, with_sampling_width};
use crate::lab::{self, Bench, Counted, Instance, OptimalSolutions, Workbench};
use crate::search::trace::{TracedPass, Tracer};
use crate::search::{Crew, Run, Sampling, Space, Survey, Surveying, Surveyor, Threads, Tree, TreeSize};
use crate::words::grouped;
use crate::{Error, Result};

fn instance_of(board: Board) -> Box<dyn Instance> {
    Box::new(BoardInstance { entry: Entry::new(board), drawn_colors: None })
}

/// A board, and what to sample it with.
#[derive(Clone, Copy)]
struct Subject<'a> {
    board: &'a Board,
    regions: &'a Regions,
    bench: Bench<'a>,
}

impl<'a> Subject<'a> {
    fn graph<const N: usize>(self) -> Graph<'a, N> {
        Graph::new(self.regions, self.board.symbols().len(), self.bench.cpu)
    }

    fn prepare(self, variant: &lab::Variant) -> Result<(Variant, Compiled)> {
        Ok((Variant::of(variant.recipe().clone()), Compiled::make(variant.recipe(), self.board, self.bench)?))
    }

    fn run<T>(self, job: impl WidthJob<Output = Result<T>>) -> Result<T> {
        with_sampling_width(self.regions.len(), job).unwrap_or_else(|| Err(too_large(self.regions)))
    }
}

fn too_large(regions: &Regions) -> Error {
    let (most, count) = (grouped(MOST_SAMPLED_MEMBERS), grouped(regions.len()));
    Error::Input(format!("a board of more than {most} regions cannot be sampled, and this has {count}"))
}

struct Sizing<'a> {
    subject: Subject<'a>,
    variant: &'a lab::Variant,
    sampling: Sampling,
}

impl WidthJob for Sizing<'_> {
    type Output = Result<TreeSize>;

    fn run<const N: usize>(self) -> Self::Output {
        let Self { subject, variant, sampling } = self;
        let (graph, (variant, heuristic)) = (&subject.graph::<N>(), subject.prepare(variant)?);
        let domain = &FloodDomain::new(graph, &variant, &heuristic);
        Tree { space: &Space::new(domain, domain), best_first: variant.order }.size(
            sampling,
            variant.sleep,
            subject.bench.limits,
        )
    }
}

struct Tracing<'a> {
    subject: Subject<'a>,
    variant: &'a lab::Variant,
    room: usize,
}

impl WidthJob for Tracing<'_> {
    type Output = Result<Option<Vec<TracedPass<String>>>>;

    fn run<const N: usize>(self) -> Self::Output {
        let Self { subject, variant, room } = self;
        let (graph, (variant, heuristic)) = (&subject.graph::<N>(), subject.prepare(variant)?);
        let domain = &FloodDomain::new(graph, &variant, &heuristic);
        let describe = &|moves: &[Color]| {
            subject
                .board
                .spell(&if variant.forced { graph.with_finishing_moves(moves) } else { moves.into() }, " ")
        };
        Ok(Tracer { space: &Space::new(domain, domain), best_first: variant.order, describe, room }.trace())
    }
}

struct Sampler<'a> {
    subject: Subject<'a>,
    heuristics: &'a [lab::Variant],
    solution: &'a [Color],
    surveying: Surveying,
}

impl WidthJob for Sampler<'_> {
    type Output = Result<Survey<Box<dyn Instance>>>;

    fn run<const N: usize>(self) -> Self::Output {
        let Self { subject, heuristics, solution, surveying } = self;
        let (board, graph) = (subject.board, &subject.graph::<N>());
        let prepared =
            heuristics.iter().map(|variant| subject.prepare(variant)).collect::<Result<Vec<_>>>()?;
        let domains =
            Vec::from_iter(prepared.iter().map(|(variant, made)| FloodDomain::new(graph, variant, made)));
        let surveyor = Surveyor {
            // Without options, all have the same moves.
            spaces: &Vec::from_iter(domains.iter().map(|domain| Space::new(domain, domain))),
            follows_solution: &|moves| solution.starts_with(moves),
            describe: &|_, moves| Ok((instance_of(board.after(moves)?), board.spell(moves, " "))),
        };
        surveyor.survey(surveying, subject.bench.limits)
    }
}

impl Workbench for BoardInstance {
    fn check_sampling(&self) -> Result<()> {
        let board = &self.entry.board;
        let regions = (board.cells().len() > MOST_SAMPLED_MEMBERS).then(|| Regions::new(board));
        regions
            .filter(|regions| regions.len() > MOST_SAMPLED_MEMBERS)
            .map_or(Ok(()), |regions| Err(too_large(&regions)))
    }

    fn tree_size(&self, variant: &lab::Variant, sampling: Sampling, bench: Bench) -> Result<TreeSize> {
        let board = &self.entry.board;
        let subject = Subject { board, regions: &Regions::new(board), bench };
        subject.run(Sizing { subject, variant, sampling })
    }

    fn survey(
        &self,
        heuristics: &[lab::Variant],
        solution: Option<&str>,
        surveying: Surveying,
        bench: Bench,
    ) -> Result<Survey<Box<dyn Instance>>> {
        let board = &self.entry.board;
        let solution = solution.filter(|moves| !moves.is_empty()).map(|moves| read_solution(board, moves));
        let solution = &solution.transpose().map_err(Error::Check)?.unwrap_or_default();
        let subject = Subject { board, regions: &Regions::new(board), bench };
        subject.run(Sampler { subject, heuristics, solution, surveying })
    }

    fn trace(
        &self,
        variant: &lab::Variant,
        room: usize,
        bench: Bench,
    ) -> Result<Option<Vec<TracedPass<String>>>> {
        let board = &self.entry.board;
        let subject = Subject { board, regions: &Regions::new(board), bench };
        subject.run(Tracing { subject, variant, room })
    }

    /// No guide does as well as the learning search.
    fn optimal_solutions(&self, optimum: u32, _: &lab::Variant, bench: Bench) -> Result<Counted> {
        let (board, best, alone) = (self.entry.board.clone(), "best".parse::<Variant>()?, Threads::new(1));
        let (regions, heuristic) = (Regions::new(&board), Compiled::make(&best.recipe, &board, bench)?);
        let (solver, crew) =
            (Solver::with(&board, &regions, &best, heuristic, bench.cpu), Crew::new(bench.limits, &alone));
        let mapped = learn::optimal_ways(&solver, optimum, Run::new(&crew, &mut |_, _| false));
        OptimalSolutions::of(mapped, move |moves| write_solution(&board, moves))
    }

    fn simpler(&self) -> Result<Vec<Box<dyn Instance>>> {
        Ok(self.entry.board.simpler()?.into_iter().map(instance_of).collect())
    }

    fn text(&self) -> Result<String> {
        let board = &self.entry.board;
        let format = if board.origin() == (0, 0) { Format::Grid } else { Format::Origin };
        // A small board could be taken for another format.
        Ok(format!("# format: {format}\n{}", write_board(board, format)?.0))
    }
}
