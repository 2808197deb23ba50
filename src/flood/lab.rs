//! Flood-It as experiments see it. It has a lab of its own, for its formats and its extra options.

use std::sync::Arc;

use super::formats::{BoardFile, Entry, Format, Origin, ReadOptions, read_solution, write_board};
use super::picture::Painter;
use super::variant::options;
use super::{Answer, BEST, Board, Catalog, Color, Regions, Solver, Variant, check_kind};
use crate::error::refuse;
use crate::lab::{
    self, About, AnyLab, Bench, DomainFacts, Handout, Instance, InstanceFile, Options, RandomKind, Record,
    RunStatus, Scope, SetKey, Shape, Solution, Stated, Stopwatch, read_variant,
};
use crate::search::Run;
use crate::values::whole;
use crate::words::{counted, quote};
use crate::{Error, Result};

const PLAN: &str = include_str!("../../data/plans/default.toml");
pub(crate) const DEFAULT_COLORS: usize = 6;

pub(crate) struct FloodLab(pub Catalog);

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

impl FloodLab {
    fn describe(&self, text: &str) -> Result<lab::Variant> {
        let variant = Variant::parse(text, &self.0)?;
        let (fingerprints, remembers) = (variant.heuristic.fingerprints(), !variant.repeats_on_any_threads());
        let mut described = lab::Variant::new(variant.to_string(), variant.strategy, remembers, variant);
        if !fingerprints.is_empty() {
            described.referee = Some(Arc::new(self.describe("best")?));
        }
        described.fingerprints = fingerprints;
        Ok(described)
    }
}

impl AnyLab for FloodLab {
    fn about(&self) -> About {
        let released = DomainFacts::default();
        About {
            former_bests: vec![released.best.clone()],
            facts: DomainFacts { best: BEST.into(), ..released },
            description: "Flood-It: recolour a grid from one cell in the fewest moves".into(),
            plan: PLAN.into(),
            default_size: Some("8x8".into()),
            set_keys: vec![
                SetKey::new("size", Scope::Random, true),
                SetKey::new("colors", Scope::Random, true),
                SetKey::new("format", Scope::Files, false),
                SetKey::new("origin", Scope::Both, false),
            ],
            heuristics: self.0.list(),
            options: options(),
        }
    }

    fn variant(&self, text: &str) -> Result<lab::Variant> {
        read_variant(text, |text| self.describe(text))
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

pub(crate) struct BoardInstance {
    pub entry: Entry,
    /// How many colours a random board was drawn from, though some may not occur.
    pub(super) drawn_colors: Option<usize>,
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

    /// Adds an answer to the record of its search.
    pub fn complete(&self, mut record: Record, answer: &Answer) -> Record {
        if answer.optimal {
            record.status = RunStatus::Optimal;
        }
        let solution = answer.outcome.moves.as_ref().map(|moves| self.solution(moves));
        Record {
            solution,
            regions: Some(answer.regions),
            root_estimate: Some(answer.root_estimate),
            ..record
        }
    }
}

impl Instance for BoardInstance {
    fn shape(&self) -> Shape {
        let board = &self.entry.board;
        let (rows, cols, colors) =
            (board.rows(), board.cols(), self.drawn_colors.unwrap_or(board.symbols().len()));
        Shape { size: format!("{rows}x{cols}"), rows: Some(rows), cols: Some(cols), colors: Some(colors) }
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

    fn run(&self, variant: &lab::Variant, bench: Bench) -> Result<Record> {
        let (board, engine) = (&self.entry.board, variant.engine().expect("a plan has one domain"));
        let (stopwatch, run) = (Stopwatch::start(), Run::new(bench.limits, bench.threads));
        let answer =
            Solver::new(board, &Regions::new(board), engine, bench.cpu).solve(&run, &mut |_, _| false)?;
        Ok(self.complete(stopwatch.record(&answer.outcome, &run, variant), &answer))
    }

    fn pictures(&self, moves: &str) -> Option<Vec<lab::Picture>> {
        let board = &self.entry.board;
        let color =
            |word| board.symbols().iter().position(|symbol| symbol == word).map(|color| color as Color);
        Some(Painter::new(board).steps(&moves.split_whitespace().map(color).collect::<Option<Vec<_>>>()?))
    }

    fn replay(&self, moves: &str) -> Result<Solution> {
        self.replay_as(&self.entry.board, moves)
    }

    fn for_solver(&self, format: Option<&str>) -> Result<Handout<'_>> {
        let (text, written) = write_board(&self.entry.board, format.map_or(Ok(Format::Grid), str::parse)?)?;
        Ok(Handout { text, replay: Box::new(move |moves| self.replay_as(&written, moves)) })
    }
}
