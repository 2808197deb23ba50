//! What `solve` adds for Flood-It: a solution even after a stop, a picture and a certificate.

use super::answer::{Extras, Output};
use crate::Result;
use crate::cli::pictures::terminal;
use crate::error::refuse;
use crate::flood::formats::write_solution;
use crate::flood::lab::BoardInstance;
use crate::flood::picture::Painter;
use crate::flood::proof::certificate;
use crate::flood::{self, Board, Color, ProofLog, Regions, Solver, solve_bounded};
use crate::lab::{Bench, Record, Stopwatch, Variant};
use crate::search::Run;

/// A proof needs every nogood, however few `--memory` lets the search use.
const LEAST_PROOF_MEMORY: u64 = 1 << 30;

pub(super) fn check_provable(variant: &Variant) -> Result<()> {
    match variant.engine::<flood::Variant>() {
        Some(engine) if engine.learn => Ok(()),
        Some(engine) => {
            refuse!("--proof needs a variant with +learn, such as `best`, and `{engine}` has none")
        }
        None => refuse!("--proof is for Flood-It; other domains have no certificates"),
    }
}

pub(super) struct FloodSolver {
    output: Output,
    wants_proof: bool,
    is_painted: bool,
}

impl FloodSolver {
    pub fn new(output: Output, wants_proof: bool) -> Self {
        Self { output, wants_proof, is_painted: terminal::wants_color() }
    }

    /// `place` counts the boards of all files from 0. `show_bounds` hears the lower and the upper bound.
    pub fn solve(
        &self,
        (instance, place): (&BoardInstance, u64),
        variant: &Variant,
        bench: Bench,
        show_bounds: &dyn Fn(u32, Option<usize>),
    ) -> Result<(Record, Extras)> {
        let (board, engine) = (&instance.entry.board, variant.engine().expect("the domain is Flood-It"));
        let (stopwatch, run) = (Stopwatch::start(), Run::new(bench.limits, bench.threads));
        let regions = Regions::new(board);
        let log = self.wants_proof.then(|| ProofLog::new(bench.limits.memory.max(LEAST_PROOF_MEMORY)));
        let solver = Solver { log: log.as_ref(), ..Solver::new(board, &regions, engine, bench.cpu) };
        let answer = &solve_bounded(solver, &run, show_bounds)?;
        let record = instance.complete(stopwatch.record(&answer.outcome, &run, variant), answer);

        let moves = answer.outcome.moves.as_deref().unwrap_or_default();
        let (picture, moves) = match self.output {
            Output::Text if self.is_painted => painted(board, moves).unzip(),
            Output::Moves => (None, Some(write_solution(board, moves))),
            _ => (None, None),
        };
        let certificate = log.map(|log| certificate(place + 1, board, &regions, answer, log));
        Ok((record, Extras { picture: picture.unwrap_or_default(), moves, certificate }))
    }
}

/// The board and the moves in colour, unless the board is wider than the terminal.
fn painted(board: &Board, moves: &[Color]) -> Option<(String, String)> {
    let painter = Painter::new(board);
    let picture = Some(painter.paint(board.cells(), board.cols())).filter(terminal::fits)?;
    Some((
        terminal::text(&picture, true),
        terminal::text(&painter.paint(moves, moves.len()), true).trim_end().into(),
    ))
}
