//! Frogs as a domain of experiments: the search for a shortest solution.

use super::Puzzle;
use super::domain::Frogs;
use crate::Result;
use crate::error::refuse;
use crate::lab::{Input, Lab};
use crate::words::quote;

pub(crate) fn lab() -> Lab<Frogs> {
    Lab::new("frogs", "Swap two groups of frogs in the fewest moves")
        .words("puzzle", "pieces")
        .generator("3+3", |size, _, _| of_size(size).map(Frogs::new))
        .one_of_each_size()
        .reader(|input| read(input).map(Frogs::new))
        .plan(include_str!("../../data/plans/frogs.toml"))
        .best("max(balance,distance,passes)+astar")
        .heuristic("distance", "The cells left to travel, over the longest step", Frogs::distance)
        .heuristic(
            "passes",
            "The pairs left to pass each other, over the most that one jump passes",
            Frogs::passes,
        )
        .heuristic(
            "balance",
            "Where only opposite pieces are jumped: the cells left to travel, less the passes",
            Frogs::balance,
        )
        .admissible()
}

/// The classic puzzle, from `3` or `3+4`.
fn of_size(size: &str) -> Result<Puzzle> {
    let (left, right) = size.split_once('+').unwrap_or((size, size));
    match (left.trim().parse(), right.trim().parse()) {
        (Ok(left), Ok(right)) => Puzzle::new(left, right, 1),
        _ => refuse!("a frog puzzle's size is the pieces a side, such as 3 or 3+4, not {}", quote(size)),
    }
}

/// Reads a line that holds the arguments of `idalab frogs`, such as `3 4 --gaps 2 --steps 1,2,3`.
fn read(input: &Input) -> Result<Puzzle> {
    let line = input.words().join(" ").to_lowercase().replace('=', " ");
    let mut parts = line.split("--").map(|part| Vec::from_iter(part.split_whitespace()));
    let (left, right) = match parts.next().unwrap_or_default()[..] {
        [both] => (Input::number(both)?, Input::number(both)?),
        [left, right] => (Input::number(left)?, Input::number(right)?),
        _ => {
            refuse!("expected the pieces on the left and the right and then any rules, as in `3 4 --gaps 2`")
        }
    };
    let mut puzzle = Puzzle::new(left, right, 0)?.with_gaps(1)?;
    for rule in parts {
        puzzle = match &rule[..] {
            ["gaps", gaps] => puzzle.with_gaps(Input::number(gaps)?)?,
            ["jump", jump] => puzzle.with_jump(jump.parse()?),
            ["steps", steps @ ..] => puzzle
                .with_steps(&steps.iter().map(|step| Input::number(step)).collect::<Result<Vec<_>>>()?)?,
            ["backward"] => puzzle.with_backward(true),
            _ => refuse!(
                "{} is none of --gaps N, --jump RULE, --steps N,N and --backward",
                quote(&format!("--{}", rule.join(" ")))
            ),
        };
    }
    Ok(puzzle)
}
