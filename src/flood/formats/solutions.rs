//! Solutions as solvers write them: one a line, in the board's own symbols.

use super::lines::{Line, Lines, characters};
use super::palette::identity;
use crate::flood::{Board, Color};
use crate::words::{counted, quote};

fn is_unspaced(board: &Board) -> bool {
    // Side by side, some characters would merge into one.
    let joined = board.symbols().concat().repeat(2);
    characters(&joined).len() == 2 * board.symbols().len()
}

/// A solution as one line, unspaced when every symbol is one character.
pub(crate) fn write_solution(board: &Board, moves: &[Color]) -> String {
    board.spell(moves, if is_unspaced(board) { "" } else { " " })
}

/// The solutions of a file, handed out board by board.
pub(crate) struct Solutions<'a> {
    lines: Lines<'a>,
    /// Whether the file has a line, perhaps empty, for each board and no other.
    has_line_per_board: bool,
    asked: usize,
}

impl<'a> Solutions<'a> {
    pub fn new(text: &'a str, boards: u64) -> Self {
        let mut all = Lines::new(text);
        let has_gaps = (all.by_ref().count() as u64) < boards;
        Self { lines: Lines::new(text), has_line_per_board: has_gaps && all.read as u64 == boards, asked: 0 }
    }

    /// Replays the next board's solution, and returns its length or what is wrong with it.
    pub fn replay(&mut self, board: &Board) -> Result<usize, String> {
        self.asked += 1;
        let is_solved = board.is_solved_by(&[]);
        let is_empty = if self.has_line_per_board {
            self.lines.peek().is_none_or(|line| line.number > self.asked)
        } else {
            is_solved
        };
        match if is_empty { None } else { self.lines.next() } {
            Some(line) => replay(board, &line).map_err(|fault| format!("{fault} (line {})", line.number)),
            None if is_solved => Ok(0),
            None => Err("there is no solution for it".into()),
        }
    }

    /// The line of the first solution that no board asked for.
    pub fn spare_line(&self) -> Option<usize> {
        self.lines.peek().map(|line| line.number)
    }
}

fn replay(board: &Board, line: &Line) -> Result<usize, String> {
    let identities: Vec<String> = board.symbols().iter().map(|symbol| identity(symbol)).collect();
    let symbols = if is_unspaced(board) { line.cells() } else { line.words() };
    if symbols.len() > crate::flood::MAX_CELLS {
        return Err(format!("it is past the limit of {} moves", crate::flood::MAX_CELLS));
    }
    let mut moves = Vec::new();
    for (symbol, number) in symbols.into_iter().zip(1..) {
        let wanted = identity(symbol);
        let color = identities.iter().position(|known| *known == wanted);
        moves.push(
            color.ok_or_else(|| format!("move {number}, {}, is not one of its colours", quote(symbol)))?
                as Color,
        );
    }
    match board.cells_left_after(&moves) {
        0 => Ok(moves.len()),
        left => Err(format!("{} not flooded after move {}, the last", counted(left, "cell"), moves.len())),
    }
}
