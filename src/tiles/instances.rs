//! Instances of tiles, drawn at random or read from a file.

use super::costs;
use super::goals::{self, BLANK_FIRST, BLANK_LAST, NEXT, SNAIL};
use super::positions::{self, Position, read_size};
use super::puzzle::{Style, Tiles};
use crate::lab::{Lists, Options, Random};
use crate::{Error, Result};

/// The values of the option `moves`: what a move is named by.
pub(super) const MOVE_NAMES: [&str; 2] = ["tile", "blank"];

fn goal_in(options: &Options) -> &str {
    options.get("goal").unwrap_or(BLANK_FIRST)
}

fn towards(goal: &[usize], Position { size, tiles }: &Position, options: &Options) -> Result<Tiles> {
    let style = Style {
        shows_goal: goal_in(options) == NEXT,
        moves_blank: options.get("moves") == Some(MOVE_NAMES[1]),
    };
    Ok(Tiles::new(*size, tiles, goal, costs::chosen(options, tiles.len())?, style))
}

/// Uniform over the solvable positions: a swap of two tiles pairs each unsolvable one with one of them.
pub(super) fn generate(size: &str, options: &Options, random: &mut Random) -> Result<Tiles> {
    let size = read_size(size)?;
    let (mut start, goal) =
        (Position { size, tiles: (0..size.0 * size.1).collect() }, goals::tiles_of(goal_in(options), size)?);
    random.shuffle(&mut start.tiles);
    if !towards(&goal, &start, options)?.is_solvable() {
        let first = if start.tiles[..2].contains(&0) { 2 } else { 0 };
        start.tiles.swap(first, first + 1);
    }
    towards(&goal, &start, options)
}

pub(super) fn read(lists: &mut Lists) -> Result<Tiles> {
    let options = lists.options();
    let (start, goal) = if goal_in(options) == NEXT {
        let [start, goal] = start_and_goal(lists)?;
        (start, goal.tiles)
    } else {
        let start = positions::read(&lists.position()?, None, lists)?;
        let goal = goals::tiles_of(goal_in(options), start.size)?;
        (start, goal)
    };
    let puzzle = towards(&goal, &start, options)?;
    if !puzzle.is_solvable() {
        return Err(unsolvable(&start, options));
    }
    if options.is_open("goal")
        && towards(&goals::tiles_of(BLANK_LAST, start.size)?, &start, options)?.is_solvable()
    {
        return Err(Error::Input(format!(
            "both usual goals can be reached from this position, so choose one: --goal {BLANK_FIRST} for 0 1 2 …, or --goal {BLANK_LAST} for 1 2 … 0"
        )));
    }
    Ok(puzzle)
}

fn start_and_goal(lists: &mut Lists) -> Result<[Position; 2]> {
    let first = lists.goal()?;
    if let Some(pair) = positions::read_pair(&first, lists)? {
        return Ok(pair);
    }
    let [start, goal] = lists.pair(&first, |list, one: Option<&Position>, lists| {
        positions::read(list, one.map(|one| one.size), lists)
    })?;
    if start.size == goal.size {
        Ok([start, goal])
    } else {
        Err(Error::Input("the goal has another size than its start".into()))
    }
}

fn unsolvable(start: &Position, options: &Options) -> Error {
    let chosen = goal_in(options);
    let would_do = |name: &&str| {
        let other = goals::tiles_of(name, start.size).and_then(|goal| towards(&goal, start, options));
        other.is_ok_and(|puzzle| puzzle.is_solvable())
    };
    let hint = match [BLANK_FIRST, BLANK_LAST, SNAIL].into_iter().find(would_do) {
        _ if chosen == NEXT => String::new(),
        Some(other) => {
            format!("; it is solvable with --goal {other}, and --goal {NEXT} takes each goal from the file")
        }
        None => format!("; --goal changes the goal, and --goal {NEXT} takes each from the file"),
    };
    Error::Input(format!(
        "the position is unsolvable for the goal {chosen}, since its permutation has the wrong parity{hint}"
    ))
}
