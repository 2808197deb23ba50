//! Moves as the way that the blank goes.

use crate::lab::Input;
use crate::{Error, Result};

/// Each with the rows and the columns that the blank goes. Its first letter stands for it too.
const DIRECTIONS: [(&str, isize, isize); 4] =
    [("Up", -1, 0), ("Left", 0, -1), ("Down", 1, 0), ("Right", 0, 1)];

fn direction(word: &str) -> Option<(&'static str, isize, isize)> {
    DIRECTIONS
        .into_iter()
        .find(|(name, ..)| [*name, &name[..1]].iter().any(|it| it.eq_ignore_ascii_case(word)))
}

pub(super) fn is_direction(word: &str) -> bool {
    direction(word).is_some()
}

fn cell_of(tile: usize, tiles: &[usize]) -> usize {
    tiles.iter().position(|&other| other == tile).unwrap_or(0)
}

/// The tile that lies this way from the blank.
fn beside_blank(tiles: &[usize], cols: usize, down: isize, right: isize) -> Option<usize> {
    let blank = cell_of(0, tiles);
    let col = (blank % cols).checked_add_signed(right).filter(|&col| col < cols)?;
    tiles.get((blank / cols).checked_add_signed(down)? * cols + col).copied()
}

/// The tile that slides, from its number or from the way that the blank goes.
pub(super) fn tile_of_move(word: &str, tiles: &[usize], cols: usize) -> Result<usize> {
    let Some((name, down, right)) = direction(word) else { return Input::number(word) };
    let fault = || Error::Check(format!("the blank is at the edge, and cannot go {}", name.to_lowercase()));
    beside_blank(tiles, cols, down, right).ok_or_else(fault)
}

/// The letters of moves that are given as tiles. One that is not legal keeps its number.
pub(super) fn name_directions(mut tiles: Vec<usize>, cols: usize, moves: &[u8]) -> Vec<String> {
    let mut name = |tile: usize| {
        let way = DIRECTIONS
            .iter()
            .find(|&&(_, down, right)| beside_blank(&tiles, cols, down, right) == Some(tile));
        let (from, to) = (cell_of(tile, &tiles), cell_of(0, &tiles));
        tiles.swap(from, to);
        way.map_or_else(|| tile.to_string(), |(name, ..)| name[..1].into())
    };
    moves.iter().map(|&tile| name(tile.into())).collect()
}
