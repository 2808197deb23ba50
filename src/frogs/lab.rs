//! Frogs as a domain of experiments: the search for a shortest solution.

use super::domain::Frogs;
use super::picture::{is_plain_picture, is_whole};
use super::{Notation, Rules};
use crate::Result;
use crate::error::refuse;
use crate::lab::{Input, Lab, Options};
use crate::words::quote;

const USUAL: &str = "usual";

pub(crate) fn lab() -> Lab<Frogs> {
    Lab::new("frogs", "Swap two groups of frogs in the fewest moves")
        .words("puzzle", "pieces")
        .generator("3+3", |size, options, _| with_options(of_size(size)?, options))
        .one_of_each_size()
        .reader(|input| with_options(read(input)?, input.options()))
        .never_a_comment(|line| is_plain_picture(line.split("--").next().unwrap_or(line)))
        .free_option("goal", USUAL, |picture| Ok(picture.trim().into()))
        .free_option("moves", USUAL, |name| {
            Ok(if name == USUAL { name.into() } else { name.parse::<Notation>()?.to_string() })
        })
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
fn of_size(size: &str) -> Result<Rules> {
    let (left, right) = size.split_once('+').unwrap_or((size, size));
    match (left.trim().parse(), right.trim().parse()) {
        (Ok(left), Ok(right)) => Ok(Rules { left: Some(left), right: Some(right), ..Rules::default() }),
        _ => refuse!("a frog puzzle's size is the pieces a side, such as 3 or 3+4, not {}", quote(size)),
    }
}

/// What the puzzle's own line says comes first.
fn with_options(rules: Rules, options: &Options) -> Result<Frogs> {
    let (goal, moves) =
        (options.get("goal").map(String::from), options.get("moves").map(str::parse).transpose()?);
    Rules { goal: rules.goal.or(goal), moves: rules.moves.or(moves), ..rules }.puzzle().map(Frogs::new)
}

/// The words of a line before its first flag, and those of each flag.
fn split_flags(words: &[&str]) -> (String, Vec<String>) {
    let line = words.join(" ").replace('=', " ");
    let mut parts = line.split("--").map(|part| part.trim().to_owned());
    (parts.next().unwrap_or_default(), parts.collect())
}

/// Reads `3 4` or a picture, and then any rules, such as `--gaps 2 --steps 1,2,3`.
fn read(input: &mut Input) -> Result<Rules> {
    let ((start, mut flags), mut rules) = (split_flags(&input.words()), Rules::default());
    if start.starts_with(|it: char| it.is_ascii_digit()) {
        (rules.left, rules.right) = match start.split(' ').map(Input::number).collect::<Result<Vec<_>>>()?[..]
        {
            [both] => (Some(both), None),
            [left, right] => (Some(left), Some(right)),
            _ => refuse!(
                "expected the pieces on the left and the right and then any rules, as in `3 4 --gaps 2`"
            ),
        };
    } else if !start.is_empty() {
        rules.board = Some(read_picture(input, start, &mut flags)?);
    }
    for flag in flags.iter().map(|flag| flag.to_lowercase()) {
        match Vec::from_iter(flag.split(' '))[..] {
            ["gaps", gaps] => rules.gaps = Some(Input::number(gaps)?),
            ["jump", jump] => rules.jump = jump.parse()?,
            ["steps", ref steps @ ..] => {
                rules.steps = Some(steps.iter().map(|step| Input::number(step)).collect::<Result<_>>()?);
            }
            ["backward"] => rules.backward = true,
            ["board", picture] if rules.board.is_none() => rules.board = Some(picture.into()),
            ["goal", picture] => rules.goal = Some(picture.into()),
            ["moves", notation] => rules.moves = Some(notation.parse()?),
            _ => refuse!(
                "{} is none of --gaps N, --jump RULE, --steps N,N, --backward, --goal PICTURE and --moves NAME",
                quote(&format!("--{flag}"))
            ),
        }
    }
    if rules.left.is_none() && rules.board.is_none() {
        refuse!("these rules have no puzzle before them; put them after its last row");
    }
    Ok(rules)
}

/// A picture's rows stand on one line with `/` between them, or on lines that follow each other.
fn read_picture(input: &mut Input, first: String, flags: &mut Vec<String>) -> Result<String> {
    let is_row =
        |row: &str| !row.is_empty() && !row.contains('/') && !row.starts_with(|it: char| it.is_ascii_digit());
    let (mut rows, mut last_flags, top) = (vec![first], flags.clone(), input.line_number());
    for (row, own_flags) in input.following().take(super::MAX_CELLS).map(|words| split_flags(&words)) {
        if !last_flags.is_empty() || !is_row(&rows[0]) || !is_row(&row) {
            break;
        }
        rows.push(row);
        last_flags = own_flags;
    }
    if rows.len() > 1 && rows.iter().all(|row| is_whole(row)) {
        if rows.iter().all(|row| row.len() == rows[0].len()) {
            refuse!(
                "these {} lines could be one picture or as many; join them with `/`, or put empty lines between them",
                rows.len()
            );
        }
        return Ok(rows.swap_remove(0));
    }
    (1..rows.len()).try_for_each(|_| input.advance())?;
    if input.line_number() - top >= rows.len() {
        refuse!("a comment or a row of walls stands among these rows; join them with `/`");
    }
    *flags = last_flags;
    Ok(rows.join("/"))
}
