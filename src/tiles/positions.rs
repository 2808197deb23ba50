//! One position of tiles, from the lists of a file: a line of cells, or a grid with a list for each row.

use std::fmt;

use super::slides::LONGEST_SIDE;
use crate::lab::{Input, List, Lists};
use crate::{Error, Result};

/// The values of the option `list`. Under `places`, a list has the cell of each tile.
pub(super) const LIST_KINDS: [&str; 2] = ["cells", "places"];
const SIDES: std::ops::RangeInclusive<usize> = 2..=LONGEST_SIDE;
/// Each of these stands for the blank, as 0 and an empty cell do.
const BLANKS: [&str; 12] = ["x", "X", "_", "__", "*", ".", "-", "--", "-1", "None", "null", "nil"];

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
        return tiles_of(&line_of(&first)).map(|tiles| spaced(&tiles));
    }
    let position = read(&first, None, lists)?;
    if lists.is_empty() { Ok(position.to_string()) } else { refuse("this is more than one position") }
}

/// A start and its goal on one line, perhaps after a label.
pub(super) fn read_pair(list: &List, lists: &mut Lists) -> Result<Option<[Position; 2]>> {
    let (cells, size) = (line_of(list), known_size(list, None, lists)?);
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
    let (known, line) = (known_size(first, expected, lists)?, line_of(first));
    let window = [
        vec![first.clone()],
        if line.len() <= LONGEST_SIDE { lists.following(LONGEST_SIDE) } else { Vec::new() },
    ]
    .concat();
    let grid = grid_rows(&window);
    let in_line = size_in_line(first, &line);
    let shown = in_line.or_else(|| grid_size(&grid));
    let is_explicit = first.is_nested() || in_line.is_some();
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
            let row = grid.get(place).cloned().unwrap_or_else(|| line_of(&below));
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

/// The size of a whole position whose line marks its rows, as `1 4 2; 3 0 5` and `142/305` do.
fn size_in_line(list: &List, line: &[String]) -> Option<Size> {
    let rows = match list.trimmed() {
        [run] => Vec::from_iter(run.split('/').map(str::len)),
        _ => list.groups().into(),
    };
    let size = (rows.len(), *rows.first()?);
    let is_whole = size.0 * size.1 == line.len() && tiles_of(line).is_ok();
    (is_whole
        && rows.iter().all(|&cells| cells == size.1)
        && SIDES.contains(&size.0)
        && SIDES.contains(&size.1))
    .then_some(size)
}

/// The size that a list's label or a line above it gives.
fn own_size(list: &List, lists: &Lists) -> Result<Option<Size>> {
    let is_shape = |word: &&str| {
        word.starts_with(char::is_numeric)
            && word.contains(['x', 'X', '×'])
            && word.ends_with(char::is_numeric)
    };
    let in_label = list.label().split([' ', ':']).find(is_shape).map(String::from);
    in_label
        .or_else(|| lists.stated_shape().map(|(rows, cols)| format!("{rows}x{cols}")))
        .as_deref()
        .map(read_size)
        .transpose()
}

fn known_size(list: &List, expected: Option<Size>, lists: &Lists) -> Result<Option<Size>> {
    let chosen = lists.options().get("size").map(read_size).transpose()?;
    Ok(own_size(list, lists)?.or(expected).or(chosen))
}

fn is_blank(cell: &str) -> bool {
    BLANKS.contains(&cell) || Input::number(cell).is_ok_and(|tile| tile == 0)
}

/// The cells of a list on its own. A run such as `123x` has a cell in each character.
fn line_of(list: &List) -> Vec<String> {
    let (all, mut cells) = (list.cells(), list.trimmed().to_vec());
    if let Some(run) = run_in(&cells) {
        return run.chars().map(String::from).collect();
    }
    // Where nothing else is the blank, it may be the padding at one end.
    if cells.len() > LONGEST_SIDE && !cells.iter().any(|cell| cell.is_empty() || is_blank(cell)) {
        match (all[0].is_empty(), all[all.len() - 1].is_empty()) {
            (true, false) => cells.insert(0, String::new()),
            (false, true) => cells.push(String::new()),
            _ => {}
        }
    }
    with_empty_blank(cells)
}

/// The characters of a position that is written without separators: whole, in rows as in `413/726/058`,
/// or as one column among a few.
fn run_in(cells: &[String]) -> Option<String> {
    const SHORTEST_BESIDE_COLUMNS: usize = 9;
    // A point may be the blank, but `8.0` is a number.
    let is_run = |run: &str| {
        run.len() > 2
            && !run.ends_with(".0")
            && !run.ends_with(".00")
            && run.chars().all(|c| c.is_ascii_hexdigit() || is_blank(&c.to_string()))
    };
    let runs = Vec::from_iter(cells.iter().flat_map(|cell| cell.split('/')));
    if runs.iter().all(|run| is_run(run) && run.len() == runs[0].len()) {
        return Some(runs.concat()).filter(|run| !run.is_empty());
    }
    let long = Vec::from_iter(runs.iter().filter(|run| is_run(run) && run.len() >= SHORTEST_BESIDE_COLUMNS));
    (long.len() == 1 && runs.len() <= 4).then(|| long[0].to_string())
}

/// An empty cell is the blank if it is the only candidate. Otherwise it is only spacing.
fn with_empty_blank(mut cells: Vec<String>) -> Vec<String> {
    if cells.iter().filter(|cell| cell.is_empty() || is_blank(cell)).count() > 1 {
        cells.retain(|cell| !cell.is_empty());
    }
    cells.into_iter().map(|cell| if cell.is_empty() { "0".into() } else { cell }).collect()
}

/// Lists as the rows of a grid, without the columns that are empty in all of them.
fn grid_rows(window: &[List]) -> Vec<Vec<String>> {
    let is_used = |column: usize| {
        window.iter().any(|list| list.cells().get(column).is_some_and(|cell| !cell.is_empty()))
    };
    let row = |list: &List| match list.trimmed().len() {
        1 if list.trimmed()[0].len() > 2 => line_of(list),
        _ if window.len() == 1 => line_of(list),
        _ => with_empty_blank(
            list.cells()
                .iter()
                .zip(0..)
                .filter(|&(_, at)| is_used(at))
                .map(|(cell, _)| cell.clone())
                .collect(),
        ),
    };
    window.iter().map(row).collect()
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

fn tile(cell: &str) -> Result<usize> {
    match cell.as_bytes() {
        _ if is_blank(cell) => Ok(0),
        &[digit] if digit.is_ascii_hexdigit() => Ok(char::from(digit).to_digit(16).unwrap_or(0) as usize),
        _ => Input::number(cell),
    }
}

/// The cells as tiles, if they hold each once.
fn tiles_of(cells: &[String]) -> Result<Vec<usize>> {
    let tiles = cells
        .iter()
        .take(LONGEST_SIDE * LONGEST_SIDE + 1)
        .map(|cell| tile(cell))
        .collect::<Result<Vec<_>>>()?;
    if tiles.len() < cells.len() || tiles.is_empty() {
        return refuse(format!("a puzzle has from 4 to {} cells", LONGEST_SIDE * LONGEST_SIDE));
    }
    if let Some(tile) = tiles.iter().find(|&&tile| tile >= tiles.len()) {
        let (cells, last) = (tiles.len(), tiles.len() - 1);
        return refuse(format!(
            "a puzzle of {cells} cells has the tiles 1 to {last} and 0 for the blank, but no {tile}"
        ));
    }
    if let Some(cell) = (0..tiles.len()).find(|&cell| tiles[..cell].contains(&tiles[cell])) {
        let missing = (0..).find(|tile| !tiles.contains(tile)).unwrap_or_default();
        return refuse(format!("tile {} is repeated, and {missing} is missing", tiles[cell]));
    }
    Ok(tiles)
}

fn position(size: Size, cells: &[String], lists: &Lists) -> Result<Position> {
    let mut tiles = tiles_of(cells)?;
    if lists.options().get("list") == Some(LIST_KINDS[1]) {
        let places = tiles.clone();
        places.into_iter().enumerate().for_each(|(tile, cell)| tiles[cell] = tile);
    }
    Ok(Position { size, tiles })
}
