//! The cells of tiles as people write them: in runs such as `23x_145_786`, and with any mark for the blank.

use std::ops::RangeInclusive;

use super::slides::LONGEST_SIDE;
use crate::lab::{Input, List};
use crate::{Error, Result};

pub(super) const SIDES: RangeInclusive<usize> = 2..=LONGEST_SIDE;
/// Beside 0, an empty cell and any one character that is no tile, these stand for the blank.
const BLANKS: [&str; 8] = ["__", "--", "-1", "none", "null", "nil", "blank", "empty"];

pub(super) fn is_blank(cell: &str) -> bool {
    match *cell.as_bytes() {
        [b'1'..=b'9', ..] => false,
        [letter] if letter.is_ascii_hexdigit() => letter == b'0',
        _ => {
            cell.chars().count() <= 1
                || BLANKS.contains(&&*cell.to_lowercase())
                || Input::number(cell).is_ok_and(|tile| tile == 0)
        }
    }
}

/// The cells as tiles, if they hold each once.
pub(super) fn tiles_of(cells: &[String]) -> Result<Vec<usize>> {
    let (count, refuse) = (cells.len(), |cause| Err(Error::Input(cause)));
    if !(1..=LONGEST_SIDE * LONGEST_SIDE).contains(&count) {
        return refuse(format!("a puzzle has from 4 to {} cells", LONGEST_SIDE * LONGEST_SIDE));
    }
    // A letter is a hexadecimal digit only where a tile needs it.
    let is_decimal = cells.iter().any(|cell| cell == "10");
    let tile = |cell: &String| match *cell.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Ok(char::from(letter)
            .to_digit(16)
            .map(|tile| tile as usize)
            .filter(|&tile| tile < count && !is_decimal)
            .unwrap_or(0)),
        _ if is_blank(cell) => Ok(0),
        _ => Input::number(cell),
    };
    let tiles = cells.iter().map(tile).collect::<Result<Vec<_>>>()?;
    if let Some(tile) = tiles.iter().find(|&&tile| tile >= count) {
        return refuse(format!(
            "a puzzle of {count} cells has the tiles 1 to {} and 0 for the blank, but no {tile}",
            count - 1
        ));
    }
    if let Some(cell) = (0..count).find(|&cell| tiles[..cell].contains(&tiles[cell])) {
        let missing = (0..).find(|tile| !tiles.contains(tile)).unwrap_or_default();
        let repeated = if tiles[cell] == 0 {
            format!("the blank is repeated, as `{}`", cells[cell])
        } else {
            format!("tile {} is repeated", tiles[cell])
        };
        return refuse(format!("{repeated}, and {missing} is missing"));
    }
    Ok(tiles)
}

/// The cells of a list on its own.
pub(super) struct Cells {
    pub cells: Vec<String>,
    /// If they are a whole position whose rows are marked, as in `1 4 2; 3 0 5` and `142/305`.
    pub size: Option<(usize, usize)>,
}

impl Cells {
    pub fn of(list: &List) -> Self {
        let rows = runs_in(list).or_else(|| unjoined(list.trimmed()));
        let (cells, widths) = match rows {
            Some(rows) => (rows.concat(), rows.iter().map(Vec::len).collect()),
            None => (padded(list), list.groups().to_vec()),
        };
        let size = widths.first().map(|&cols| (widths.len(), cols)).filter(|&(rows, cols)| {
            SIDES.contains(&rows)
                && SIDES.contains(&cols)
                && widths.iter().all(|&width| width == cols)
                && rows * cols == cells.len()
                && tiles_of(&cells).is_ok()
        });
        Self { cells, size }
    }
}

/// The rows of a position that has one mark between them, such as `_` or `/`.
fn unjoined(cells: &[String]) -> Option<Vec<Vec<String>>> {
    SIDES.filter(|&cols| cells.len() > 2 * cols && (cells.len() + 1).is_multiple_of(cols + 1)).find_map(
        |cols| {
            let is_joined = !cells[cols].contains(char::is_alphanumeric)
                && cells.iter().skip(cols).step_by(cols + 1).all(|mark| *mark == cells[cols]);
            let rows =
                is_joined.then(|| Vec::from_iter(cells.chunks(cols + 1).map(|row| row[..cols].to_vec())))?;
            tiles_of(&rows.concat()).is_ok().then_some(rows)
        },
    )
}

/// The characters of a position that is written without separators: whole, in rows, or as one column among a few.
fn runs_in(list: &List) -> Option<Vec<Vec<String>>> {
    const SHORTEST_BESIDE_COLUMNS: usize = 9;
    let characters = |run: &str| Vec::from_iter(run.chars().map(String::from));
    // A point may be the blank, but `8.0` is a number.
    let is_run = |run: &&String| {
        run.len() > 2
            && ![".0", ".00", "+00", "+01"].iter().any(|end| run.ends_with(end))
            && run.matches(|c: char| !c.is_ascii_hexdigit() && !"/_-".contains(c)).count() <= 1
    };
    let (cells, text) = (list.trimmed(), list.text());
    if cells.len() <= 2
        && text.len() >= SHORTEST_BESIDE_COLUMNS
        && text.contains(' ')
        && tiles_of(&characters(text)).is_ok()
    {
        return Some(vec![characters(text)]);
    }
    let runs = match Vec::from_iter(cells.iter().filter(is_run)) {
        runs if runs.len() == cells.len() && runs.iter().all(|run| run.len() == runs[0].len()) => runs,
        runs if cells.len() <= 4 => {
            Vec::from_iter(runs.into_iter().filter(|run| run.len() >= SHORTEST_BESIDE_COLUMNS))
        }
        _ => return None,
    };
    let rows = |run: &&String| {
        unjoined(&characters(run)).unwrap_or_else(|| run.split('/').map(characters).collect())
    };
    (runs.len() == 1 || runs.len() == cells.len() && !runs.is_empty())
        .then(|| runs.iter().flat_map(rows).collect())
}

/// Where nothing else is the blank, it may be the padding at one end.
fn padded(list: &List) -> Vec<String> {
    let (all, mut cells) = (list.cells(), list.trimmed().to_vec());
    if cells.len() > LONGEST_SIDE && !cells.iter().any(|cell| is_blank(cell)) {
        match (all[0].is_empty(), all[all.len() - 1].is_empty()) {
            (true, false) => cells.insert(0, String::new()),
            (false, true) => cells.push(String::new()),
            _ => {}
        }
    }
    with_empty_blank(cells)
}

/// An empty cell is the blank if it is the only candidate. Otherwise it is only spacing.
fn with_empty_blank(mut cells: Vec<String>) -> Vec<String> {
    if cells.iter().filter(|cell| is_blank(cell)).count() > 1 {
        cells.retain(|cell| !cell.is_empty());
    }
    cells
}

/// Lists as the rows of a grid, without the columns that are empty in all of them.
pub(super) fn grid_rows(window: &[List]) -> Vec<Vec<String>> {
    let is_used = |column: usize| {
        window.iter().any(|list| list.cells().get(column).is_some_and(|cell| !cell.is_empty()))
    };
    let row = |list: &List| match list.trimmed() {
        [run] if run.len() > 2 => Cells::of(list).cells,
        _ if window.len() == 1 => Cells::of(list).cells,
        _ => with_empty_blank(
            list.cells()
                .iter()
                .zip(0..)
                .filter(|&(_, at)| is_used(at))
                .map(|(cell, _)| cell.clone())
                .collect(),
        ),
    };
    let mut rows = Vec::from_iter(window.iter().map(row));
    fill_gaps(window, &mut rows);
    rows
}

/// Where the full rows line up, a space in a shorter one is its blank.
fn fill_gaps(window: &[List], rows: &mut [Vec<String>]) -> Option<()> {
    let cols = rows.iter().map(Vec::len).max()?;
    let ends_in = |(list, row): (&List, &Vec<String>)| {
        let end_of = |end: &mut usize, cell: &String| {
            *end += list.text().get(*end..)?.find(cell)? + cell.len();
            Some(*end)
        };
        Vec::from_iter(row.iter().scan(0, end_of))
    };
    let mut full = window.iter().zip(&*rows).filter(|(_, row)| row.len() == cols).map(ends_in);
    let ends = full.next().filter(|first| full.all(|other| other == *first))?;
    for (list, row) in window.iter().zip(rows).filter(|(_, row)| row.len() < cols) {
        let spans = [0].iter().chain(&ends).zip(&ends);
        let cells = spans
            .map(|(&start, &end)| Some(list.text().get(start..end)?.trim().to_owned()))
            .collect::<Option<Vec<_>>>()?;
        if cells.len() == cols
            && cells.concat() == row.concat()
            && cells.iter().filter(|cell| cell.is_empty()).count() == 1
        {
            *row = cells;
        }
    }
    Some(())
}
