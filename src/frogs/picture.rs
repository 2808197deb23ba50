//! A puzzle from its picture.

use super::grid::Grid;
use super::{MAX_CELLS, Position, Puzzle};
use crate::Result;
use crate::error::refuse;
use crate::words::{counted, quote};

const GAPS: [char; 2] = ['.', '_'];
const WALL: char = '#';
const ROW_ENDS: [char; 3] = ['/', '\n', '\r'];

/// The symbols of the left and the right pieces.
type Sides = [char; 2];
const USUAL_SIDES: [Sides; 2] = [['L', 'R'], ['>', '<']];

/// Whether a text could be rows of a picture that has `L` and `R` or arrows, and is not all walls.
pub(super) fn is_plain_picture(text: &str) -> bool {
    let is_cell = |symbol: char| USUAL_SIDES.as_flattened().contains(&symbol) || GAPS.contains(&symbol);
    let symbols = || rows_of(text).into_iter().flatten();
    symbols().any(is_cell) && symbols().all(|symbol| is_cell(symbol) || symbol == WALL)
}

/// Whether a row has a gap and two kinds of piece, and so could be a puzzle of its own.
pub(super) fn is_whole(row: &str) -> bool {
    row.contains(GAPS) && pieces_in(&rows_of(row)).len() > 1
}

fn rows_of(picture: &str) -> Vec<Vec<char>> {
    let is_cell = |symbol: &char| !symbol.is_whitespace() && !",;|\"".contains(*symbol);
    let cells = |row: &str| Vec::from_iter(row.to_uppercase().chars().filter(is_cell));
    picture.split(ROW_ENDS).map(cells).filter(|row| !row.is_empty()).collect()
}

/// The first few kinds, in the order in which they occur.
fn pieces_in(rows: &[Vec<char>]) -> Vec<char> {
    let mut kinds = Vec::new();
    for &symbol in rows.iter().flatten().filter(|it| !GAPS.contains(it) && **it != WALL) {
        if !kinds.contains(&symbol) && kinds.len() < 3 {
            kinds.push(symbol);
        }
    }
    kinds
}

/// Of two other letters, the one that comes first is the left side.
fn sides_of(rows: &[Vec<char>]) -> Result<Sides> {
    let kinds = pieces_in(rows);
    let usual = USUAL_SIDES.into_iter().find(|sides| kinds.iter().all(|kind| sides.contains(kind)));
    match (usual, &kinds[..]) {
        (Some(sides), _) => Ok(sides),
        (_, &[left, right]) if left.is_alphabetic() && right.is_alphabetic() => Ok([left, right]),
        _ => refuse!(
            "a picture has `L` and `R` for the two sides, `.` for a gap and `#` for a wall, and this has {}",
            Vec::from_iter(kinds.iter().map(|kind| quote(&kind.to_string()))).join(", ")
        ),
    }
}

fn read(rows: &[Vec<char>], [left, right]: Sides) -> Result<(Grid, Position)> {
    let Some(cols) = rows.first().map(Vec::len) else { refuse!("the picture is empty") };
    if let Some(place) = rows.iter().position(|row| row.len() != cols) {
        let (number, cells) = (place + 1, counted(rows[place].len(), "cell"));
        refuse!("row {number} of the picture has {cells}, and row 1 has {cols}; fill it up with `#`");
    }
    if rows.len() * cols > MAX_CELLS {
        refuse!("the picture is past the limit of {MAX_CELLS} cells, walls included");
    }
    let cells_with = |symbols: &[char]| {
        rows.iter()
            .flatten()
            .zip(0..)
            .fold(0, |cells, (it, cell)| cells | u64::from(symbols.contains(it)) << cell)
    };
    if let Some(other) = pieces_in(rows).into_iter().find(|kind| ![left, right].contains(kind)) {
        refuse!("{} is neither side's piece", quote(&other.to_string()));
    }
    if cells_with(&GAPS) == 0 {
        refuse!("the picture has no gap, which is written `.`");
    }
    let position = Position { left: cells_with(&[left]), right: cells_with(&[right]) };
    Ok((Grid::new(rows.len(), cols, cells_with(&[WALL])), position))
}

impl Puzzle {
    /// A puzzle such as `LL#/L.R/#RR`, under the classic rules. `.` is a gap, `#` a wall, and `/` ends a row.
    /// Without a `goal`, that is the picture turned half round.
    ///
    /// # Errors
    /// If a picture is not of that form, or the goal has other walls or pieces.
    pub fn of_picture(picture: &str, goal: Option<&str>) -> Result<Self> {
        let rows = rows_of(picture);
        let sides = sides_of(&rows)?;
        let (grid, start) = read(&rows, sides)?;
        if goal.is_none() && !grid.is_symmetric() {
            refuse!("turned half round, the picture has its walls elsewhere, so it needs a goal");
        }
        let puzzle = Self::between(grid, start, grid.turned(start));
        goal.map_or(Ok(puzzle), |goal| puzzle.towards(goal, sides))
    }

    /// With another goal, as a picture.
    ///
    /// # Errors
    /// As for [`of_picture`](Self::of_picture).
    pub fn with_goal(self, picture: &str) -> Result<Self> {
        self.towards(picture, USUAL_SIDES[0])
    }

    fn towards(self, picture: &str, sides: Sides) -> Result<Self> {
        let (grid, goal) = read(&rows_of(picture), sides).map_err(|error| error.within("the goal"))?;
        let pieces = |position: Position| [position.left, position.right].map(u64::count_ones);
        if grid != self.grid {
            refuse!("the goal has other rows or walls than the start");
        }
        if let ([left, right], true) = (pieces(goal), pieces(goal) != pieces(self.start)) {
            let [own_left, own_right] = pieces(self.start);
            refuse!("the goal has {left} and {right} pieces, and the start {own_left} and {own_right}");
        }
        Ok(Self { goal, ..self })
    }
}
