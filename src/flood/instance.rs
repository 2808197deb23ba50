//! A board as an instance of the lab. Beyond any puzzle's abilities it has beams, certificates and formats.

use std::any::Any;

use super::domain::FloodDomain;
use super::formats::{Entry, Format, read_solution, write_board, write_solution};
use super::graph::Graph;
use super::heuristics::Compiled;
use super::learn::{self, ProofLog};
use super::picture::Painter;
use super::proof::certificate;
use super::solve::{replay, solve_by};
use super::solver::{Method, Solver};
use super::switches::Switches;
use super::{Board, Color, Regions};
use crate::bits::{MOST_SAMPLED_MEMBERS, WidthJob, with_sampling_width};
use crate::lab::{
    Bench, Counted, Explorer, Handout, Instance, OptimalSolutions, Picture, Random, Record, Scene, Shape,
    Solution, Spacing, Stated, Variant,
};
use crate::search::{Crew, Run, Space, Threads};
use crate::words::grouped;
use crate::{Error, Result};

/// A proof needs every nogood, however few the memory limit lets the search use.
const LEAST_PROOF_MEMORY: u64 = 1 << 30;

pub(super) struct BoardInstance {
    pub entry: Entry,
    /// How many colours a random board was drawn from, though some may not occur.
    pub drawn_colors: Option<usize>,
}

impl BoardInstance {
    pub fn of(board: Board) -> Box<dyn Instance> {
        Box::new(Self { entry: Entry::new(board), drawn_colors: None })
    }

    /// Plays moves in the symbols of `written`, which is this board with its colours named otherwise.
    fn replay_as(&self, written: &Board, moves: &str) -> Result<Solution> {
        replay(&self.entry.board, &read_solution(written, moves).map_err(Error::Check)?)
    }

    /// The colours of moves that this board has spelled itself.
    fn colors_of(&self, moves: &str) -> Option<Vec<Color>> {
        let color = |word| self.entry.board.symbols().iter().position(|symbol| symbol == word);
        moves.split_whitespace().map(|word| color(word).map(|color| color as Color)).collect()
    }
}

impl Instance for BoardInstance {
    fn puzzle(&self) -> &dyn Any {
        &self.entry.board
    }

    fn shape(&self) -> Shape {
        let board = &self.entry.board;
        let (rows, cols, colors) =
            (board.rows(), board.cols(), self.drawn_colors.unwrap_or(board.symbols().len()));
        let rules = match board.origin() {
            (0, 0) => String::new(),
            origin if origin == (rows / 2, cols / 2) => "origin center".into(),
            (row, col) => format!("origin {row},{col}"),
        };
        Shape {
            size: format!("{rows}x{cols}"),
            rows: Some(rows),
            cols: Some(cols),
            colors: Some(colors),
            rules,
        }
    }

    fn fingerprint(&self) -> String {
        self.entry.board.fingerprint()
    }

    fn symbols(&self) -> String {
        self.entry.board.symbols().join(" ")
    }

    fn stated(&self) -> Stated {
        Stated { optimum: self.entry.optimum, move_limit: self.entry.move_limit }
    }

    fn prepare(&self, variant: &Variant, bench: Bench) -> Result<()> {
        Compiled::make(variant, &self.entry.board, bench).map(drop)
    }

    fn run(&self, variant: &Variant, bench: Bench) -> Result<Record> {
        Ok(solve_by(Method::USUAL, &self.entry.board, variant, bench)?.record)
    }

    fn answer(
        &self,
        variant: &Variant,
        bench: Bench,
        number: Option<u64>,
    ) -> Result<(Record, Option<String>)> {
        let (board, log) =
            (&self.entry.board, number.map(|_| ProofLog::new(bench.limits.memory.max(LEAST_PROOF_MEMORY))));
        let answer =
            solve_by(Method { has_beams: true, log: log.as_ref(), ..Method::USUAL }, board, variant, bench)?;
        let written = number.zip(log).map(|(number, log)| certificate(number, board, &answer, log));
        Ok((answer.record, written))
    }

    fn check_sampling(&self) -> Result<()> {
        let board = &self.entry.board;
        let count = (board.cells().len() > MOST_SAMPLED_MEMBERS).then(|| Regions::new(board).len());
        count.filter(|&count| count > MOST_SAMPLED_MEMBERS).map_or(Ok(()), |count| Err(too_large(count)))
    }

    fn show_trees(
        &self,
        variants: &[Variant],
        bench: Bench,
        visit: &mut dyn FnMut(&dyn Explorer),
    ) -> Result<()> {
        let (board, regions) = (&self.entry.board, &Regions::new(&self.entry.board));
        let made = &variants.iter().map(|it| Compiled::make(it, board, bench)).collect::<Result<Vec<_>>>()?;
        let trees = Trees { board, regions, variant: &variants[0], made, bench, visit };
        with_sampling_width(regions.len(), trees).ok_or_else(|| too_large(regions.len()))
    }

    /// No guide does as well as the learning search.
    fn optimal_solutions(&self, optimum: u32, _: &Variant, bench: Bench) -> Result<Counted> {
        let (board, best, alone) = (&self.entry.board, &"best".parse()?, Threads::new(1));
        let (regions, heuristic) = (&Regions::new(board), &Compiled::make(best, board, bench)?);
        let (switches, method) = (Switches::of(best), Method::USUAL);
        let solver = Solver { board, regions, variant: best, switches, heuristic, cpu: bench.cpu, method };
        let mapped = learn::optimal_ways(&solver, optimum, Run::new(&Crew::new(bench.limits, &alone)));
        let board = board.clone();
        OptimalSolutions::of(mapped, move |moves, spacing| match spacing {
            Spacing::Always => board.spell(moves, " "),
            Spacing::AsUsual => write_solution(&board, moves),
        })
    }

    fn simpler(&self) -> Result<Vec<Box<dyn Instance>>> {
        Ok(self.entry.board.simpler()?.into_iter().map(Self::of).collect())
    }

    fn nudged(&self, random: &mut Random) -> Option<Box<dyn Instance>> {
        let board = self.entry.board.recolored(self.drawn_colors?, random).ok()?;
        Some(Box::new(Self { entry: Entry::new(board), ..*self }))
    }

    /// The optimum alone is too flat to climb. Boards with many regions tend to be long, and one with few optimal
    /// solutions is soon a move longer.
    fn promise(&self, optimum: u32, floor: f64, bench: Bench) -> Result<f64> {
        const REGIONS_WEIGHT: f64 = 10.0;
        const SOLUTIONS_WEIGHT: f64 = 0.05;
        let board = &self.entry.board;
        let most = REGIONS_WEIGHT * Regions::new(board).len() as f64 / board.cells().len() as f64;
        if most < floor {
            return Ok(most);
        }
        let total = match self.optimal_solutions(optimum, &"best".parse()?, bench) {
            Ok(Ok(solutions)) => u128::try_from(solutions.total).unwrap_or(u128::MAX),
            Ok(Err(_)) | Err(Error::Interrupted) => u128::MAX,
            Err(error) => return Err(error),
        };
        Ok(most - SOLUTIONS_WEIGHT * (total as f64).ln())
    }

    fn text(&self) -> Result<String> {
        let board = &self.entry.board;
        let format = if board.origin() == (0, 0) { Format::Grid } else { Format::Origin };
        // A small board could be taken for another format.
        Ok(format!("# format: {format}\n{}", write_board(board, format)?.0))
    }

    fn moves_line(&self, moves: &str) -> String {
        self.colors_of(moves).map_or_else(|| moves.into(), |moves| write_solution(&self.entry.board, &moves))
    }

    fn overview(&self, moves: &str) -> Option<[Picture; 2]> {
        let (board, moves) = (&self.entry.board, self.colors_of(moves)?);
        let painter = Painter::new(board);
        Some([painter.paint(board.cells(), board.cols()), painter.paint(&moves, moves.len())])
    }

    fn pictures(&self, moves: &str) -> Option<Vec<Picture>> {
        Some(Painter::new(&self.entry.board).steps(&self.colors_of(moves)?))
    }

    fn replay(&self, moves: &str) -> Result<Solution> {
        self.replay_as(&self.entry.board, moves)
    }

    fn for_solver(&self, format: Option<&str>) -> Result<Handout<'_>> {
        let (text, written) = write_board(&self.entry.board, format.map_or(Ok(Format::Grid), str::parse)?)?;
        Ok(Handout { text, replay: Box::new(move |moves| self.replay_as(&written, moves)) })
    }
}

fn too_large(regions: usize) -> Error {
    let (most, count) = (grouped(MOST_SAMPLED_MEMBERS), grouped(regions));
    Error::Input(format!("a board of more than {most} regions cannot be sampled, and this has {count}"))
}

/// Sets the [`Scene`] on sets of some width.
struct Trees<'a> {
    board: &'a Board,
    regions: &'a Regions,
    /// It decides what a move is, under each heuristic that was `made`.
    variant: &'a Variant,
    made: &'a [Compiled],
    bench: Bench<'a>,
    visit: &'a mut dyn FnMut(&dyn Explorer),
}

impl WidthJob for Trees<'_> {
    type Output = ();

    fn run<const N: usize>(self) {
        let Self { board, regions, variant, made, bench, visit } = self;
        let (graph, switches) =
            (&Graph::<N>::new(regions, board.symbols().len(), bench.cpu), Switches::of(variant));
        let domains = Vec::from_iter(made.iter().map(|it| it.domain(graph, switches)));
        // A level of a sample is estimated on lanes, where that pays.
        let space = |domain| {
            let mut space = Space::<FloodDomain<N>>::new(domain, domain);
            space.bulk = (domain.lanes.is_some() && domain.evaluator.is_costly()).then_some(domain);
            space
        };
        let whole =
            |moves: &[Color]| if switches.forced { graph.with_finishing_moves(moves) } else { moves.into() };
        visit(&Scene {
            spaces: &Vec::from_iter(domains.iter().map(space)),
            variant,
            siblings_prune: switches.sleep,
            spell: &|moves| board.spell(&whole(moves), " "),
            starting_at: &|_, moves| board.after(&whole(moves)).map(BoardInstance::of),
        });
    }
}
