//! The solutions of a frog puzzle. Numbers cross as text, since they have any size.

use std::time::Duration;

use idalab::frogs::{BigUint, Move, Paths, Puzzle};
use idalab::search::{Limits, Threads};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::progress::Progress;

#[derive(FromPyObject)]
pub struct Rules {
    left: Option<usize>,
    right: Option<usize>,
    gaps: Option<usize>,
    board: Option<String>,
    goal: Option<String>,
    jump: String,
    steps: Vec<usize>,
    backward: bool,
    moves: Option<String>,
}

impl Rules {
    fn puzzle(self) -> idalab::Result<Puzzle> {
        let Self { left, right, gaps, board, goal, jump, steps, backward, moves } = self;
        let (jump, moves) = (jump.parse()?, moves.as_deref().map(str::parse).transpose()?);
        idalab::frogs::Rules { left, right, gaps, board, goal, jump, steps: Some(steps), backward, moves }
            .puzzle()
    }
}

#[pyclass(frozen)]
pub struct FrogPaths(Paths);

fn words(moves: Vec<Move>) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

#[pymethods]
impl FrogPaths {
    #[new]
    fn new(
        rules: Rules,
        memory: u64,
        seconds: Option<f64>,
        threads: usize,
        watch: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let (puzzle, mut limits) = (rules.puzzle().map_err(exception)?, Limits::default());
        limits.memory = memory;
        limits.time = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        let progress = Progress::default();
        limits.cancel = progress.cancel.clone();
        let paths = progress.during(watch, || Paths::new(&puzzle, &limits, &Threads::new(threads)))?;
        paths.map(Self).map_err(exception)
    }

    fn total(&self) -> String {
        self.0.total().to_string()
    }

    fn get(&self, index: &str) -> Option<Vec<String>> {
        self.0.get(&index.parse::<BigUint>().ok()?).map(words)
    }

    fn shortest(&self) -> Option<Vec<String>> {
        self.0.shortest().map(words)
    }

    fn sample(&self, count: u64, seed: u64) -> Vec<String> {
        self.0.sample(count, seed).iter().map(BigUint::to_string).collect()
    }
}
