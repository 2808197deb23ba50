//! One position of tiles, from the lists of a file: a line of cells, or a grid with a list for each row.

use std::fmt;

use super::cells::{Cells, SIDES, grid_rows, is_blank, tiles_of};
use super::slides::LONGEST_SIDE;
use crate::lab::{List, Lists};
use crate::{Error, Result};

/// The values of the option `list`. Under `places`, a list has the cell of each tile.
pub(super) const LIST_KINDS: [&str; 2] = ["cells", "places"];

/// Rows and columns.
pub(super) type Size = (usize, usize);

/// It holds each tile once.
pub(super) struct Position {
    pub size: Size,
    pub tiles: Vec<usize>,
}

/// The tiles on one line, after the size unless it is a square.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, cols) = self.size;
        if rows != cols {
            write!(f, "{rows}x{cols}: ")?;
        }
        f.write_str(&spaced(&self.tiles))
    }
}

fn spaced(tiles: &[usize]) -> String {
    Vec::from_iter(tiles.iter().map(usize::to_string)).join(" ")
}

fn refuse<T>(cause: impl Into<String>) -> Result<T> {
    Err(Error::Input(cause.into()))
}

pub(super) fn read_size(text: &str) -> Result<Size> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.trim().parse(), cols.trim().parse()) {
        (Ok(rows), Ok(cols)) if SIDES.contains(&rows) && SIDES.contains(&cols) => Ok((rows, cols)),
        _ => refuse("the size of a tile puzzle is a side from 2 to 5, or rows by columns such as 3x4"),
    }
}

/// The one spelling of a position that stands alone. One line of an oblong puzzle need not give its size.
pub(super) fn spell(lists: &mut Lists) -> Result<String> {
    let first = lists.goal()?;
    if lists.is_empty() && own_size(&first, lists)?.is_none() {
        return tiles_of(&Cells::of(&first).cells).map(|tiles| spaced(&tiles));
    }
    let position = read(&first, None, lists)?;
    if lists.is_empty() { Ok(position.to_string()) } else { refuse("this is more than one position") }
}

/// A start and its goal on one line, perhaps after a label.
pub(super) fn read_pair(list: &List, lists: &mut Lists) -> Result<Option<[Position; 2]>> {
    let (cells, size) = (Cells::of(list).cells, known_size(list, None, lists)?);
    let fits = |&(rows, cols): &Size| {
        cells.len() / 2 == rows * cols && cells.iter().filter(|it| is_blank(it)).count() > 1
    };
    let Some(size) =
        size.map_or_else(|| SIDES.map(|side| (side, side)).find(fits), |size| Some(size).filter(fits))
    else {
        return Ok(None);
    };
    let length = size.0 * size.1;
    let cells = if cells.len() == 2 * length {
        Some(&cells[..])
    } else {
        lists.without_columns(list, &cells, 2 * length)
    };
    let Some((start, goal)) = cells.map(|cells| cells.split_at(length)) else { return Ok(None) };
    Ok(Some([position(size, start, lists)?, position(size, goal, lists)?]))
}

/// Reads the position that begins with `first`. `expected` is the size of the start, if this is its goal.
pub(super) fn read(first: &List, expected: Option<Size>, lists: &mut Lists) -> Result<Position> {
    let (known, Cells { cells: line, size: in_line }) =
        (known_size(first, expected, lists)?, Cells::of(first));
    let grid = match line.len() {
        ..=LONGEST_SIDE => grid_rows(&[vec![first.clone()], lists.following(LONGEST_SIDE)].concat()),
        _ => vec![Vec::new()],
    };
    let (shown, is_explicit) = (in_line.or_else(|| grid_size(&grid)), first.is_nested() || in_line.is_some());
    if let Some((known, shown)) = known.zip(shown).filter(|(known, shown)| is_explicit && known != shown) {
        return refuse(format!(
            "the rows say {}x{}, but the size is given as {}x{}",
            shown.0, shown.1, known.0, known.1
        ));
    }
    let (rows, cols) = known.or(shown).map_or_else(|| square_size(line.len(), lists), Ok)?;

    if grid[0].len() == cols {
        let mut cells = grid[0].clone();
        for place in 1..rows {
            let below = lists.row()?;
            let row = grid.get(place).cloned().unwrap_or_else(|| Cells::of(&below).cells);
            if row.len() != cols {
                return refuse(format!(
                    "a row has {} tiles, but the first has {cols}; write 0 or x for the blank",
                    row.len()
                ));
            }
            cells.extend(row);
        }
        return position((rows, cols), &cells, lists);
    }
    let cells = if line.len() == rows * cols {
        Some(&line[..])
    } else {
        lists.without_columns(first, &line, rows * cols)
    };
    match cells {
        // Such a line has no number too many, but is a whole puzzle of another shape.
        Some(cells)
            if known.is_none()
                && cells.len() < line.len()
                && cells[0] == line[0]
                && tiles_of(&line).is_ok() =>
        {
            refuse(format!("these {} tiles need their size in front, as in `2x5:`", line.len()))
        }
        Some(cells) => position((rows, cols), cells, lists),
        None => refuse(format!(
            "a {rows}x{cols} puzzle has {} cells, but the line has {}; {COLUMNS_HINT}",
            rows * cols,
            line.len()
        )),
    }
}

const COLUMNS_HINT: &str = "if it has further columns, give --option skip=N for the N that come first";

/// The size that a list's label or a line above it gives.
fn own_size(list: &List, lists: &Lists) -> Result<Option<Size>> {
    list.shape().or(lists.stated_shape()).map(|(rows, cols)| read_size(&format!("{rows}x{cols}"))).transpose()
}

fn known_size(list: &List, expected: Option<Size>, lists: &Lists) -> Result<Option<Size>> {
    let chosen = lists.options().get("size").map(read_size).transpose()?;
    Ok(own_size(list, lists)?.or(expected).or(chosen))
}

/// The size of the grid that these rows begin, if they do. Only one row of a grid has the blank,
/// which tells it from a list of 2×2 positions.
fn grid_size(rows: &[Vec<String>]) -> Option<Size> {
    let cols = rows[0].len();
    let rows = rows.iter().take_while(|row| row.len() == cols);
    let has_blank = Vec::from_iter(rows.map(|row| row.iter().any(|cell| is_blank(cell))));
    match has_blank[..] {
        _ if !SIDES.contains(&cols) => None,
        [_] | [true, true, ..] if cols == 4 || has_blank.len() == 1 => None,
        _ if has_blank.iter().filter(|&&has| has).count() <= 1 && SIDES.contains(&has_blank.len()) => {
            Some((has_blank.len(), cols))
        }
        // Grids with no empty line between them are taken to be squares.
        _ => Some((cols, cols)),
    }
}

fn square_size(cells: usize, lists: &Lists) -> Result<Size> {
    let fits = |side: &usize| {
        cells.checked_sub(side * side).is_some_and(|more| more <= 1 || lists.has_chosen_columns())
    };
    SIDES.rev().find(fits).map(|side| (side, side)).ok_or_else(|| {
        if SIDES.contains(&cells) {
            return Error::Input(format!(
                "{cells} cells are only a row, and no row like it follows; if empty lines part the rows, give --size"
            ));
        }
        Error::Input(format!(
            "{cells} cells make no square puzzle, which has 4, 9, 16 or 25 with 0 or x for the blank. The line is short or long, or else needs its size in front, as in `3x4:`; {COLUMNS_HINT}"
        ))
    })
}

fn position(size: Size, cells: &[String], lists: &Lists) -> Result<Position> {
    let mut tiles = tiles_of(cells)?;
    if lists.options().get("list") == Some(LIST_KINDS[1]) {
        let places = tiles.clone();
        places.into_iter().enumerate().for_each(|(tile, cell)| tiles[cell] = tile);
    }
    Ok(Position { size, tiles })
}
