//! Tile positions, drawn at random or read from a file.

use super::costs::{self, Costs};
use super::puzzle::Tiles;
use super::slides::LONGEST_SIDE;
use crate::lab::{Input, Options, Random};
use crate::{Error, Result};

pub(super) const GOALS: [&str; 2] = ["blank-first", "blank-last"];
const SIDES: std::ops::RangeInclusive<usize> = 2..=LONGEST_SIDE;

/// Rows and columns.
type Size = (usize, usize);

fn read_size(text: &str) -> Result<Size> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.trim().parse(), cols.trim().parse()) {
        (Ok(rows), Ok(cols)) if SIDES.contains(&rows) && SIDES.contains(&cols) => Ok((rows, cols)),
        _ => Err(Error::Input(
            "the size of a tile puzzle is a side from 2 to 5, or rows by columns such as 3x4".into(),
        )),
    }
}

fn is_blank_last(options: &Options) -> bool {
    options.get("goal") == Some(GOALS[1])
}

fn towards(is_blank_last: bool, size: Size, tiles: &[usize], costs: Costs) -> Tiles {
    let goal = Vec::from_iter((0..tiles.len()).map(|cell| (cell + usize::from(is_blank_last)) % tiles.len()));
    Tiles::new(size, tiles, &goal, costs)
}

/// Uniform over the solvable positions: a swap of two tiles pairs each unsolvable one with one of them.
pub(super) fn generate(size: &str, options: &Options, random: &mut Random) -> Result<Tiles> {
    let size = read_size(size)?;
    let mut tiles = Vec::from_iter(0..size.0 * size.1);
    let costs = costs::chosen(options, tiles.len())?;
    random.shuffle(&mut tiles);
    if !towards(is_blank_last(options), size, &tiles, costs).is_solvable() {
        let first = if tiles[..2].contains(&0) { 2 } else { 0 };
        tiles.swap(first, first + 1);
    }
    Ok(towards(is_blank_last(options), size, &tiles, costs))
}

/// Reads a line of tiles, perhaps after its size or its number, or a grid of them.
pub(super) fn read(input: &mut Input) -> Result<Tiles> {
    let mut words = input.words();
    let own_size = words[0].contains(['x', 'X', '×']).then(|| words.remove(0));
    let size = own_size.or(input.options().get("size")).map(read_size).transpose()?;
    let mut tiles = words.into_iter().map(Input::number).collect::<Result<Vec<_>>>()?;
    let width = tiles.len();
    let (rows, cols) = size.or_else(|| grid_size(&tiles, input)).map_or_else(|| square_size(width), Ok)?;

    if width == cols {
        for _ in 1..rows {
            input.advance()?;
            let row = input.numbers()?;
            if row.len() != cols {
                return Err(Error::Input(format!("a row has {} tiles, but the first has {cols}", row.len())));
            }
            tiles.extend(row);
        }
    } else if width == rows * cols + 1 {
        // The line's number, as in Korf's list.
        tiles.remove(0);
    } else if width != rows * cols {
        return Err(Error::Input(format!(
            "a {rows}x{cols} puzzle has {} cells, but the line has {width}",
            rows * cols
        )));
    }
    checked((rows, cols), &tiles, input.options())
}

/// The size of the grid whose first row this is, if it is one. Only one row of a grid has the blank,
/// which tells it from a list of 2×2 positions.
fn grid_size(first_row: &[usize], input: &Input) -> Option<Size> {
    let cols = first_row.len();
    let has_blank = |row: &Vec<&str>| row.iter().any(|word| Input::number(word).is_ok_and(|tile| tile == 0));
    let below = Vec::from_iter(input.following().take_while(|row| row.len() == cols).take(*SIDES.end()));
    if !SIDES.contains(&cols) || first_row.contains(&0) && below.first().is_some_and(has_blank) {
        return None;
    }
    let is_one_grid =
        usize::from(first_row.contains(&0)) + below.iter().filter(|row| has_blank(row)).count() <= 1;
    match 1 + below.len() {
        1 => None,
        rows if is_one_grid && SIDES.contains(&rows) => Some((rows, cols)),
        // Grids with no empty line between them are taken to be squares.
        _ => Some((cols, cols)),
    }
}

fn square_size(numbers: usize) -> Result<Size> {
    let side = SIDES.into_iter().find(|side| (side * side..=side * side + 1).contains(&numbers));
    side.map(|side| (side, side)).ok_or_else(|| {
        Error::Input(format!(
            "{numbers} numbers make no square puzzle, which has 4, 9, 16 or 25 with 0 for the blank; the line is short or long, or else needs its size in front, as in `3x4:`"
        ))
    })
}

fn checked(size: Size, tiles: &[usize], options: &Options) -> Result<Tiles> {
    let (is_blank_last, costs) = (is_blank_last(options), costs::chosen(options, tiles.len())?);
    let refuse = |cause| Err(Error::Input(cause));
    let (rows, cols) = size;
    if let Some(tile) = tiles.iter().find(|&&tile| tile >= tiles.len()) {
        return refuse(format!(
            "a {rows}x{cols} puzzle has the tiles 1 to {} and 0 for the blank, but no {tile}",
            tiles.len() - 1
        ));
    }
    if let Some(cell) = (0..tiles.len()).find(|&cell| tiles[..cell].contains(&tiles[cell])) {
        let missing = (0..).find(|tile| !tiles.contains(tile)).unwrap_or_default();
        return refuse(format!("tile {} is repeated, and {missing} is missing", tiles[cell]));
    }
    let puzzle = towards(is_blank_last, size, tiles, costs);
    if puzzle.is_solvable() {
        return Ok(puzzle);
    }
    let [goal, other] = [is_blank_last, !is_blank_last].map(|is_last| GOALS[usize::from(is_last)]);
    let hint = match towards(!is_blank_last, size, tiles, costs).is_solvable() {
        true => format!("; it is solvable for the other goal, so try --goal {other}"),
        false => String::new(),
    };
    refuse(format!(
        "the position is unsolvable for the goal {goal}, since its permutation has the wrong parity{hint}"
    ))
}
