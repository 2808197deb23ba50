//! A plan's frog puzzles, whose solutions are counted and listed. This is the one place where
//! experiments know a puzzle.

use std::collections::HashMap;

use serde::Serialize;

use super::fields::Fields;
use super::folder::{Appender, FrogDesign, Part, frog_row};
use crate::error::refuse;
use crate::frogs::rows::{count_row, puzzle_fields};
use crate::frogs::{Counts, Jump, Paths, Puzzle, Rules, count_on};
use crate::lab::Bench;
use crate::search::Clock;
use crate::values::{self, Whole, whole};
use crate::words::grouped;
use crate::{Error, Result};

/// In this domain the puzzles are also instances, to be searched.
pub(super) const DOMAIN: &str = "frogs";
pub(super) const KEYS: [&str; 10] =
    ["left", "right", "gaps", "board", "goal", "jump", "steps", "backward", "moves", "paths"];
const DEFAULT_PATHS: u64 = 10_000;
/// This many rows fill tens of gigabytes.
const MOST_PATHS: u64 = 100_000_000;
const MOST_PUZZLES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FrogJob {
    puzzle: Puzzle,
    /// The most solutions to list.
    paths: u64,
}

/// A job as a `[[frogs]]` table.
#[derive(Serialize)]
pub(super) struct FrogTable {
    left: Option<usize>,
    right: Option<usize>,
    gaps: Option<usize>,
    board: Option<String>,
    goal: Option<String>,
    jump: String,
    steps: Vec<usize>,
    backward: bool,
    moves: Option<String>,
    paths: Whole,
}

/// Adds the jobs of one `[[frogs]]` table.
pub(super) fn read_table(fields: &Fields, jobs: &mut Vec<FrogJob>) -> Result<()> {
    if !fields.mentions("left") && !fields.mentions("board") {
        return Err(fields.error("a puzzle needs `left` or `board`"));
    }
    fn or_absent<T>(values: Vec<T>) -> Vec<Option<T>> {
        if values.is_empty() { vec![None] } else { values.into_iter().map(Some).collect() }
    }
    let numbers = |key| fields.list(key, whole).map(|list| or_absent::<usize>(list.unwrap_or_default()));
    let [lefts, rights, gaps] = [numbers("left")?, numbers("right")?, numbers("gaps")?];
    let boards = or_absent(fields.each("board", |picture| Ok(picture.to_owned()))?);
    let jumps = fields.list("jump", str::parse)?.unwrap_or(vec![Jump::Any]);
    let paths = fields.one("paths", whole)?.unwrap_or(DEFAULT_PATHS);
    let shared = Rules {
        goal: fields.one("goal", |picture| Ok(picture.into()))?,
        steps: fields.list("steps", whole)?,
        backward: fields.one("backward", values::boolean)?.unwrap_or(false),
        moves: fields.one("moves", str::parse)?,
        ..Rules::default()
    };
    for (board, &gaps) in boards.iter().flat_map(|board| gaps.iter().map(move |gaps| (board, gaps))) {
        for (&left, &right) in lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right))) {
            let rules = Rules { left, right, gaps, board: board.clone(), ..shared.clone() };
            let puzzle = rules.puzzle().map_err(|error| fields.error(error))?;
            jobs.extend(jumps.iter().map(|&jump| FrogJob { puzzle: puzzle.with_jump(jump), paths }));
            if jobs.len() > MOST_PUZZLES {
                return Err(fields.error(format!("this is past the limit of {MOST_PUZZLES} puzzles")));
            }
        }
    }
    Ok(())
}

/// Each puzzle once, with the most paths that any of its jobs asks for.
pub(super) fn distinct(jobs: &[FrogJob]) -> Vec<FrogJob> {
    let (mut distinct, mut places) = (Vec::new(), HashMap::new());
    for job in jobs {
        let place = *places.entry(job.design().puzzle).or_insert_with(|| {
            distinct.push(*job);
            distinct.len() - 1
        });
        distinct[place].paths = distinct[place].paths.max(job.paths);
    }
    distinct
}

impl FrogJob {
    pub(super) fn design(&self) -> FrogDesign {
        let names =
            [puzzle_fields(&self.puzzle)].into_iter().chain(self.puzzle.pictures().into_iter().flatten());
        let notation = self.puzzle.notation.map(|notation| format!(" named by {notation}"));
        FrogDesign {
            puzzle: Vec::from_iter(names).join(","),
            paths: format!("{}{}", self.paths, notation.unwrap_or_default()),
        }
    }

    pub(super) fn table(&self) -> FrogTable {
        let (Puzzle { jump, backward, notation, .. }, [board, goal]) = (self.puzzle, self.puzzle.pictures());
        let Counts { left, right, gaps } = self.puzzle.counts();
        let [left, right, gaps] = [left, right, gaps].map(|count| board.is_none().then_some(count));
        FrogTable {
            left,
            right,
            gaps,
            board,
            goal,
            moves: notation.map(|notation| notation.to_string()),
            jump: jump.to_string(),
            steps: self.puzzle.steps().collect(),
            backward,
            paths: Whole(self.paths),
        }
    }

    /// The puzzle as its domain reads it.
    pub(super) fn as_instance(&self) -> String {
        self.puzzle.to_string()
    }

    /// Refuses a list that would fill the disk. A puzzle too large to count lists nothing.
    pub(super) fn check_size(&self, bench: Bench) -> Result<()> {
        let count = (self.paths > MOST_PATHS)
            .then(|| count_on(&self.puzzle, Clock::start(bench.limits), bench.threads));
        match count.and_then(Result::ok).map(|count| count.solutions()) {
            Some(solutions) if solutions > MOST_PATHS.into() => refuse!(
                "frogs {} has {} solutions, and a sweep lists at most {}; lower `paths`, or use `idalab frogs --all`",
                self.puzzle,
                grouped(solutions),
                grouped(MOST_PATHS)
            ),
            _ => Ok(()),
        }
    }

    /// Counts and lists the puzzle. If it is too large, its row says so and the sweep goes on.
    pub(super) fn run(
        &self,
        journal: &Appender,
        Bench { limits, threads, watcher, .. }: Bench,
    ) -> Result<()> {
        let (puzzle, clock, mut count, mut listed) = (&self.puzzle, Clock::start(limits), None, 0);
        let mut work = || {
            let solutions = count.insert(count_on(puzzle, clock, threads)?).solutions();
            let wanted = u64::try_from(solutions).map_or(self.paths, |solutions| solutions.min(self.paths));
            if wanted == 0 {
                return Ok(());
            }
            let append = &mut |lines: &[u8], count| {
                listed += count;
                journal.append(&[(Part::Details, lines)])
            };
            Paths::on(puzzle, clock, threads)?.stream(wanted, true, clock, threads, append)
        };
        let status = match work() {
            Ok(()) => "counted",
            Err(error @ (Error::MemoryLimit(_) | Error::TimeLimit(_))) => {
                watcher.note(&format!("frogs {puzzle}: {error}"));
                if matches!(error, Error::MemoryLimit(_)) { "memory_limit" } else { "time_limit" }
            }
            Err(error) => return Err(error),
        };
        journal.append(&[(
            Part::Rows,
            &frog_row(&count_row(puzzle, count.as_ref(), status, listed), limits.into()),
        )])
    }
}
