//! Turns the symbols of one board into colours.

use super::symbol::{folded, identity, plain_number, spelled};
use crate::Result;
use crate::flood::{Board, MAX_CELLS, MAX_COLORS};
use crate::input::{Line, MOST_CELLS, characters, is_of_frame, number};
use crate::words::quote;

const LONGEST_SYMBOL: usize = 64;
const _: () = assert!(MAX_CELLS < MOST_CELLS, "a row that was cut short is too long for a board");
const UNKNOWN: u8 = u8::MAX;

/// Why a cell cannot be a colour, if it cannot.
fn objection(symbol: &str, line: &Line) -> Option<String> {
    let is_one_value = || symbol.len() == 1 || plain_number(symbol).is_some();
    let fault = if symbol.len() > LONGEST_SYMBOL {
        &format!("is too long for a colour, which has at most {LONGEST_SYMBOL} bytes")
    } else if symbol.contains(char::is_control) {
        "is not a colour, since it holds a control character"
    } else if symbol.contains(is_of_frame) {
        "is part of a frame, which needs lines of its own above and below the board"
    } else if symbol.contains(char::REPLACEMENT_CHARACTER) {
        "has lost a letter in some conversion, and may stand for two colours"
    } else if symbol.contains(['[', ']', '{', '}', '"']) && !is_one_value() {
        "is not a colour; brackets and quotes go in pairs, around whole rows or cells"
    } else if symbol.contains([',', ';']) && !is_one_value()
        || symbol.contains(' ') && !symbol.contains(char::is_alphabetic)
    {
        "is not one colour; use one kind of separator, and put each row on a line of its own"
    } else if symbol == "#" && line.text.contains(" #") {
        "starts a comment, which needs a line of its own; it cannot be a colour between spaces"
    } else {
        return None;
    };
    Some(format!("{} {fault}", quote(symbol)))
}

/// Refuses a row of digits that a spreadsheet has turned into a number such as `1.02E+09`.
fn check_not_rounded(line: &Line) -> Result<()> {
    let is_rounded = line.text.len() < 32
        && line.text.contains('+')
        && ["E+", "e+"].iter().any(|mark| line.text.contains(mark))
        && line.text.replace(',', ".").parse::<f64>().is_ok();
    if is_rounded {
        let shown = quote(line.text);
        return Err(line.error(format!(
            "a spreadsheet has rounded this row to {shown}; put each cell in its own column"
        )));
    }
    Ok(())
}

struct Shade {
    /// As it first occurs or, for a number, at its shortest.
    spelling: String,
    identity: String,
}

/// The cells of a board as they are read.
pub(super) struct Cells {
    /// Each cell's place in `shades`.
    values: Vec<u8>,
    shades: Vec<Shade>,
    /// The values of the symbols of one byte, which nearly all files use.
    by_byte: [u8; 256],
}

impl Cells {
    pub fn new() -> Self {
        Self { values: Vec::new(), shades: Vec::new(), by_byte: [UNKNOWN; 256] }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Adds a line's words if it is spaced, else its characters, and returns how many they are.
    pub fn add_row(&mut self, line: &Line) -> Result<usize> {
        check_not_rounded(line)?;
        let before = self.len();
        if line.is_spaced() {
            self.add(line.words().iter(), line)?;
        } else if line.text.is_ascii() {
            self.add((0..line.text.len()).map(|at| &line.text[at..=at]), line)?;
        } else {
            self.add(characters(line.text).iter(), line)?;
        }
        Ok(self.len() - before)
    }

    pub fn add(&mut self, symbols: impl ExactSizeIterator<Item: AsRef<str>>, line: &Line) -> Result<()> {
        if self.len() + symbols.len() > MAX_CELLS {
            return Err(line.error(format!("the board is past the limit of {MAX_CELLS} cells")));
        }
        self.values.reserve(symbols.len());
        for (index, symbol) in symbols.enumerate() {
            let value = match *symbol.as_ref().as_bytes() {
                [byte] if self.by_byte[usize::from(byte)] != UNKNOWN => self.by_byte[usize::from(byte)],
                [] => {
                    let column = line.indent + index + 1;
                    return Err(line.error(format!(
                        "the cell in column {column} is empty; fill it, or remove any note beside the board"
                    )));
                }
                _ => self.value_of(symbol.as_ref(), line)?,
            };
            self.values.push(value);
        }
        Ok(())
    }

    fn value_of(&mut self, symbol: &str, line: &Line) -> Result<u8> {
        if let Some(known) = self.shades.iter().position(|shade| shade.spelling == symbol) {
            return Ok(known as u8);
        }
        if let Some(objection) = objection(symbol, line) {
            return Err(line.error(objection));
        }
        let identity = if symbol.len() == 1 { symbol.into() } else { identity(symbol) };
        let value =
            self.shades.iter().position(|shade| shade.identity == identity).unwrap_or(self.shades.len());
        // Lists of moves are split at commas, so a decimal comma cannot stay.
        let spelling = if symbol.contains(',') { &identity } else { symbol }.to_owned();
        match self.shades.get_mut(value) {
            Some(shade) if spelling.len() < shade.spelling.len() && plain_number(symbol).is_some() => {
                shade.spelling = spelling;
            }
            Some(_) => {}
            None if value == MAX_COLORS => {
                return Err(line.error(format!("the board is past the limit of {MAX_COLORS} colours")));
            }
            None => self.shades.push(Shade { spelling, identity }),
        }
        if let [byte] = *symbol.as_bytes() {
            self.by_byte[usize::from(byte)] = value as u8;
        }
        Ok(value as u8)
    }

    /// The board, with its colours in ascending order: whole numbers by value, then the rest as text.
    pub fn into_board(mut self, cols: usize) -> Result<Board> {
        let mut order: Vec<usize> = (0..self.shades.len()).collect();
        order.sort_by_cached_key(|&value| {
            let text = folded(&self.shades[value].spelling);
            (number(&text).unwrap_or(usize::MAX), text)
        });
        let mut rank = [0; MAX_COLORS];
        for (place, &value) in order.iter().enumerate() {
            rank[value] = place as u8;
        }
        for value in &mut self.values {
            *value = rank[usize::from(*value)];
        }
        Board::with_symbols(cols, &self.values, |place| {
            spelled(&self.shades[order[usize::from(place)]].spelling)
        })
    }
}
