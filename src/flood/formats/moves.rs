//! One solution as a line of text, in the board's own symbols.

use super::symbol::identity;
use crate::flood::{Board, Color, MAX_CELLS};
use crate::input::{Comments, Line, Lines, Word, characters, number, tidy};
use crate::words::{counted, quote};

/// Whether symbols can be told apart with nothing between them.
fn are_characters(symbols: &[String]) -> bool {
    // Side by side, some characters would merge into one.
    characters(&symbols.concat().repeat(2)).len() == 2 * symbols.len()
}

/// A solution as one line, unspaced when every symbol is one character.
pub(crate) fn write_solution(board: &Board, moves: &[Color]) -> String {
    board.spell(moves, if are_characters(board.symbols()) { "" } else { " " })
}

/// Reads lines as moves on one board.
pub(super) struct MoveReader<'a> {
    board: &'a Board,
    identities: Vec<String>,
}

impl<'a> MoveReader<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, identities: board.symbols().iter().map(|symbol| identity(symbol)).collect() }
    }

    fn color(&self, symbol: &str) -> Option<Color> {
        let wanted = identity(symbol);
        self.identities.iter().position(|known| *known == wanted).map(|color| color as Color)
    }

    /// Whether a mark is part of some colour's symbol.
    pub fn has_mark(&self, mark: char) -> bool {
        self.board.symbols().iter().any(|symbol| symbol.contains(mark))
    }

    /// The line without a label such as `Board 1:`, the brackets and quotes of a list, and the
    /// starting colour that the Pucherts' solver puts first, as in `[0] 4 3 1`.
    fn bare(&self, line: &str) -> Result<String, String> {
        let unlabelled =
            line.rsplit_once(':').filter(|_| !self.has_mark(':')).map_or(line, |(_, moves)| moves);
        let text = unlabelled.trim();
        let bracketed = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let Some((inside, after)) = bracketed.filter(|_| !self.has_mark('[')) else { return Ok(text.into()) };
        let (row, col) = self.board.origin();
        let start = self.board.cells()[row * self.board.cols() + col];
        if self.color(inside) == Some(start) {
            Ok(after.trim().into())
        } else if after.is_empty() {
            Ok(inside.trim().replace('\'', "\""))
        } else {
            let start = quote(&self.board.symbols()[usize::from(start)]);
            Err(format!("it starts from {}, but the origin's colour is {start}", quote(inside)))
        }
    }

    pub fn read(&self, line: &Line) -> Result<Vec<Color>, String> {
        let bare = self.bare(line.quoted)?;
        let line = Line { text: bare.trim_matches('"'), quoted: &bare, ..*line };
        // `413` is three moves even where the board spells its colours `04`, `01` and `03`.
        let is_unspaced = are_characters(self.board.symbols())
            || are_characters(&self.identities) && self.color(line.text).is_none();
        let mut symbols: Vec<Word> = if is_unspaced { line.cells() } else { line.words() };
        if symbols.len() > MAX_CELLS {
            return Err(format!("it is past the limit of {MAX_CELLS} moves"));
        }
        if let [length, moves @ ..] = &symbols[..]
            && line.is_spaced()
            && number(length) == Some(moves.len())
            && self.color(length).is_none()
        {
            symbols.remove(0);
        }
        let color = |(symbol, place): (&Word, usize)| {
            self.color(symbol)
                .ok_or_else(|| format!("move {place}, {}, is not one of its colours", quote(symbol)))
        };
        symbols.iter().zip(1..).map(color).collect()
    }

    /// Whether a line is no attempt at a solution, since most of it is not colours.
    pub fn is_mostly_foreign(&self, line: &Line) -> bool {
        let cells = if are_characters(self.board.symbols()) { line.cells() } else { line.words() };
        let foreign = cells.iter().filter(|cell| self.color(cell).is_none()).count();
        2 * foreign >= cells.len() && self.replay(line).is_err()
    }

    /// The length of the solution on a line, or what is wrong with it.
    pub fn replay(&self, line: &Line) -> Result<usize, String> {
        let moves = self.read(line)?;
        match self.board.cells_left_after(&moves) {
            0 => Ok(moves.len()),
            left => {
                Err(format!("{} not flooded after move {}, the last", counted(left, "cell"), moves.len()))
            }
        }
    }
}

/// The moves of one line, which need not solve the board.
pub(crate) fn read_solution(board: &Board, text: &str) -> Result<Vec<Color>, String> {
    Lines::new(&tidy(text.into()), Comments::None)
        .next()
        .map_or(Ok(Vec::new()), |line| MoveReader::new(board).read(&line))
}
