//! Flood-It as experiments see it: its random boards, its files, and what it can do with a board.

use std::any::TypeId;
use std::sync::Arc;

use super::evidence::{Nogoods, replay_all};
use super::formats::{
    BoardFile, Entry, Format, Origin, ReadOptions, read_solution, write_board, write_solution,
};
use super::heuristics::Compiled;
use super::picture::Painter;
use super::proof::certificate;
use super::variant::PARTS;
use super::{Answer, Board, Color, ProofLog, Regions, Solver, Variant, check_kind, solve_bounded};
use crate::error::refuse;
use crate::lab::{
    self, AnyLab, Bench, Certificates, DomainFacts, DomainInfo, Handout, Instance, InstanceFile, Instances,
    Options, Parts, RandomKind, Record, Replays, Scope, SetKey, Shape, Solution, Stated, Stopwatch, Supply,
    Wishes,
};
use crate::search::Crew;
use crate::values::whole;
use crate::words::{counted, quote};
use crate::{Error, Result};

const PLAN: &str = include_str!("../../data/plans/default.toml");
const BEST_OF_FORMAT_2: &str = "layers+forced+order+learn+lazy+jump+climb+forget+shrink+frugal";
pub(crate) const DEFAULT_COLORS: usize = 6;
/// A proof needs every nogood, however few the memory limit lets the search use.
const LEAST_PROOF_MEMORY: u64 = 1 << 30;

pub(crate) fn lab() -> AnyLab {
    AnyLab { parts: PARTS.clone(), supply: Arc::new(Boards), subject: TypeId::of::<Board>() }
}

struct Boards;

/// Rows and columns, written `12x16`, or `8` for a square.
pub(crate) fn read_size(text: &str) -> Result<(usize, usize)> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let (Ok(rows), Ok(cols)) = (rows.trim().parse(), cols.trim().parse()) else {
        refuse!("a size is a side such as 8, or rows by columns such as 12x16, not {}", quote(text));
    };
    check_kind(rows, cols, 1).map(|()| (rows, cols))
}

pub(crate) fn read_colors(text: &str) -> Result<usize> {
    let colors = whole(text)?;
    check_kind(1, 1, colors).map(|()| colors)
}

impl Supply for Boards {
    fn info(&self, _: &Parts) -> DomainInfo {
        let released = DomainFacts::default();
        DomainInfo {
            former_bests: vec![released.best.clone(), BEST_OF_FORMAT_2.into()],
            facts: released,
            description: "Flood-It: recolour a grid from one cell in the fewest moves".into(),
            plan: PLAN.into(),
            first_run: Some(include_str!("../../data/plans/first-run.toml")),
            default_size: Some("8x8".into()),
            set_keys: vec![
                SetKey::new("size", Scope::Random, true),
                SetKey::new("colors", Scope::Random, true),
                SetKey::new("format", Scope::Files, false),
                SetKey::new("origin", Scope::Both, false),
            ],
        }
    }

    fn replay_all(&self, solutions: &str, instances: &Instances) -> Replays {
        replay_all(solutions, instances)
    }

    fn certificates(&self) -> Option<&dyn Certificates> {
        Some(&Nogoods)
    }

    fn setting(&self, key: &str, text: &str) -> Result<String> {
        match key {
            "size" => read_size(text).map(|(rows, cols)| format!("{rows}x{cols}")),
            "colors" => read_colors(text).map(|colors| colors.to_string()),
            "format" => text.parse::<Format>().map(|format| format.to_string()),
            _ => text.parse::<Origin>().map(|origin| origin.to_string()),
        }
    }

    fn random(&self, options: &Options, seed: u64) -> Result<RandomKind> {
        let (rows, cols) = read_size(options.get("size").unwrap_or_default())?;
        let colors = options.get("colors").map_or(Ok(DEFAULT_COLORS), read_colors)?;
        let origin = options.get("origin").map_or(Ok(Origin::Cell(0, 0)), str::parse)?;
        let (row, col) = origin.apply(Board::new(cols, &vec![0; rows * cols])?)?.origin();
        Ok(RandomKind {
            name: format!("{rows}x{cols}c{colors}"),
            identity: format!("random {rows}x{cols}, {colors} colours, seed {seed}, origin {row},{col}"),
            most: None,
            make: Box::new(move |number| {
                let entry = Entry::new(origin.apply(Board::random(rows, cols, colors, seed, number)?)?);
                Ok(Box::new(BoardInstance { entry, drawn_colors: Some(colors) }))
            }),
        })
    }

    fn read(&self, text: String, options: &Options) -> Result<Box<dyn InstanceFile>> {
        let format = options.get("format").map(str::parse).transpose()?;
        let origin = options.get("origin").map(str::parse).transpose()?;
        Ok(Box::new(BoardFile::parse(text, ReadOptions { format, origin })?))
    }
}

impl InstanceFile for BoardFile {
    fn count(&self) -> u64 {
        self.count
    }

    fn instances(&self) -> Box<dyn Iterator<Item = Box<dyn Instance>> + Send + '_> {
        Box::new(
            self.entries()
                .map(|entry| Box::new(BoardInstance { entry, drawn_colors: None }) as Box<dyn Instance>),
        )
    }
}

pub(super) struct BoardInstance {
    pub entry: Entry,
    /// How many colours a random board was drawn from, though some may not occur.
    pub drawn_colors: Option<usize>,
}

impl BoardInstance {
    fn solution(&self, moves: &[Color]) -> Solution {
        Solution { moves: self.entry.board.spell(moves, " "), length: moves.len(), cost: moves.len() as u32 }
    }

    /// Plays moves in the symbols of `written`, which is this board with its colours named otherwise.
    fn replay_as(&self, written: &Board, moves: &str) -> Result<Solution> {
        let moves = read_solution(written, moves).map_err(Error::Check)?;
        match self.entry.board.cells_left_after(&moves) {
            0 => Ok(self.solution(&moves)),
            left => Err(Error::Check(format!(
                "{} not flooded after move {}, the last",
                counted(left, "cell"),
                moves.len()
            ))),
        }
    }

    /// The colours of moves that this board has spelled itself.
    fn colors_of(&self, moves: &str) -> Option<Vec<Color>> {
        let color = |word| self.entry.board.symbols().iter().position(|symbol| symbol == word);
        moves.split_whitespace().map(|word| color(word).map(|color| color as Color)).collect()
    }

    /// Times `solve`, which gets the solver and its crew, and makes a record of its answer.
    fn timed(
        &self,
        variant: &lab::Variant,
        bench: Bench,
        solve: impl FnOnce(Solver, &Crew) -> Result<Answer>,
    ) -> Result<(Record, Option<Answer>, Regions)> {
        let (board, recipe) = (&self.entry.board, variant.recipe());
        let (variant, heuristic) = (Variant::of(recipe.clone()), Compiled::make(recipe, board, bench)?);
        let (stopwatch, crew) = (Stopwatch::start(), Crew::new(bench.limits, bench.threads));
        let regions = Regions::new(board);
        let answer = solve(Solver::with(board, &regions, &variant, heuristic.clone(), bench.cpu), &crew);
        if heuristic.has_given_up() {
            return Ok((
                Record::of_overdue_heuristic(crew.clock.elapsed().as_secs_f64(), bench.limits),
                None,
                regions,
            ));
        }
        let answer = answer?;
        let solution = answer.outcome.moves.as_ref().map(|moves| self.solution(moves));
        let record = Record {
            regions: Some(answer.regions),
            root_estimate: Some(answer.unrounded_root_estimate),
            ..stopwatch.record(&answer.outcome, &crew, recipe).concluded(solution, answer.judgement.clone())
        };
        Ok((record, Some(answer), regions))
    }
}

impl Instance for BoardInstance {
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

    fn prepare(&self, variant: &lab::Variant, bench: Bench) -> Result<()> {
        Compiled::make(variant.recipe(), &self.entry.board, bench).map(drop)
    }

    fn run(&self, variant: &lab::Variant, bench: Bench) -> Result<Record> {
        Ok(self.timed(variant, bench, |solver, crew| solver.solve(crew, &mut |_, _| false))?.0)
    }

    fn answer(
        &self,
        variant: &lab::Variant,
        bench: Bench,
        wishes: Wishes,
    ) -> Result<(Record, Option<String>)> {
        let log = wishes.certificate.map(|_| ProofLog::new(bench.limits.memory.max(LEAST_PROOF_MEMORY)));
        let (record, answer, regions) = self.timed(variant, bench, |solver, crew| {
            solve_bounded(&Solver { log: log.as_ref(), ..solver }, crew, wishes.progress)
        })?;
        let write = |((number, log), answer)| certificate(number, &self.entry.board, &regions, &answer, log);
        Ok((record, wishes.certificate.zip(log).zip(answer).map(write)))
    }

    fn moves_line(&self, moves: &str) -> String {
        self.colors_of(moves).map_or_else(|| moves.into(), |moves| write_solution(&self.entry.board, &moves))
    }

    fn overview(&self, moves: &str) -> Option<[lab::Picture; 2]> {
        let (board, moves) = (&self.entry.board, self.colors_of(moves)?);
        let painter = Painter::new(board);
        Some([painter.paint(board.cells(), board.cols()), painter.paint(&moves, moves.len())])
    }

    fn pictures(&self, moves: &str) -> Option<Vec<lab::Picture>> {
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
