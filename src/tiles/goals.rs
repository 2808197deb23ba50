//! The goals that tiles can aim at.

use super::positions::{self, Position, Size};
use crate::lab::{Lists, Options};
use crate::{Error, Result};

pub(super) const BLANK_FIRST: &str = "blank-first";
pub(super) const BLANK_LAST: &str = "blank-last";
pub(super) const SNAIL: &str = "snail";
/// Each start in a file is followed by its goal.
pub(super) const NEXT: &str = "next";

/// The one spelling of a value of the option `goal`.
pub(super) fn spell(text: &str) -> Result<String> {
    let name = text.trim().to_lowercase();
    if [BLANK_FIRST, BLANK_LAST, SNAIL, NEXT].contains(&name.as_str()) {
        return Ok(name);
    }
    if !name.contains(char::is_numeric) {
        return Err(Error::Input(format!(
            "expected {BLANK_FIRST}, {BLANK_LAST}, {SNAIL}, {NEXT} or a position such as \"1 2 3 8 0 4 7 6 5\""
        )));
    }
    positions::spell(&mut Lists::of(text, &Options::default()))
}

/// The tiles of a goal that has been [spelled](spell), for a puzzle of this size.
pub(super) fn tiles_of(goal: &str, (rows, cols): Size) -> Result<Vec<usize>> {
    let cells = rows * cols;
    match goal {
        BLANK_FIRST => Ok((0..cells).collect()),
        BLANK_LAST => Ok((1..cells).chain([0]).collect()),
        SNAIL => Ok(snail((rows, cols))),
        NEXT => Err(Error::Input(format!("the goal `{NEXT}` is for files, and random instances have none"))),
        position => {
            let (shape, tiles) = position.split_once(": ").unwrap_or(("", position));
            let tiles = Vec::from_iter(tiles.split(' ').filter_map(|tile| tile.parse().ok()));
            match tiles.len() == cells && ["", &format!("{rows}x{cols}")].contains(&shape) {
                true => Ok(tiles),
                false => {
                    Err(Error::Input(format!("the goal `{position}` does not fit a {rows}x{cols} puzzle")))
                }
            }
        }
    }
}

/// The name of a goal, however it was given. Only the two that hashes have always named have one.
pub(super) fn name_of(Position { size, tiles }: &Position) -> Option<&'static str> {
    [BLANK_FIRST, BLANK_LAST]
        .into_iter()
        .find(|name| tiles_of(name, *size).is_ok_and(|named| named == *tiles))
}

/// The tiles run clockwise from the top left and inwards, and the blank comes last.
fn snail((rows, cols): Size) -> Vec<usize> {
    let (mut tiles, mut cell, mut step) = (vec![0; rows * cols], (0usize, 0usize), (0isize, 1isize));
    for tile in 1..tiles.len() {
        tiles[cell.0 * cols + cell.1] = tile;
        let ahead = |(down, right)| (cell.0.wrapping_add_signed(down), cell.1.wrapping_add_signed(right));
        let (row, col) = ahead(step);
        if row >= rows || col >= cols || tiles[row * cols + col] != 0 {
            step = (step.1, -step.0);
        }
        cell = ahead(step);
    }
    tiles
}
