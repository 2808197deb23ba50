//! Turns the symbols of one board into colours.

use unicode_normalization::UnicodeNormalization;

use super::lines::{Line, characters, number};
use crate::Result;
use crate::flood::{Board, MAX_CELLS, MAX_COLORS};
use crate::words::quote;

const LONGEST_SYMBOL: usize = 64;
const UNKNOWN: u8 = u8::MAX;

/// What makes two symbols the same colour. Words match in any letter case, single letters do
/// not, and an accent or an emoji matches however it is encoded.
pub(super) fn identity(symbol: &str) -> String {
    let symbol = spelled(symbol).replace('\u{fe0f}', "");
    if characters(&symbol).len() > 1 {
        symbol.nfkc().collect::<String>().to_lowercase()
    } else {
        symbol.nfc().collect()
    }
}

/// Lists of moves are split at spaces, so `light blue` is written `light_blue`.
fn spelled(symbol: &str) -> String {
    symbol.split_whitespace().collect::<Vec<_>>().join("_")
}

/// Why a cell cannot be a colour, if it cannot.
fn objection(symbol: &str, line: &Line) -> Option<String> {
    let shown = quote(symbol);
    Some(if symbol.len() > LONGEST_SYMBOL {
        format!("{shown} is too long for a colour, which has at most {LONGEST_SYMBOL} bytes")
    } else if symbol.contains(char::is_control)
        || symbol.len() > 1 && symbol.contains(['[', ']', '{', '}', '"', ',', ';'])
    {
        format!("{shown} is not a colour; use one kind of separator, and no brackets")
    } else if symbol.contains(' ') && !symbol.contains(char::is_alphabetic) {
        format!("{shown} is not one colour; use one kind of separator")
    } else if symbol == "#" && line.text.contains(" #") {
        "`#` starts a comment, which needs a line of its own; it cannot be a colour between spaces".into()
    } else {
        return None;
    })
}

/// The cells of a board as they are read.
pub(super) struct Cells<'a> {
    /// Each cell's place in `symbols`.
    values: Vec<u8>,
    /// Each colour's first spelling and its identity.
    symbols: Vec<(&'a str, String)>,
    by_byte: [u8; 128],
}

impl<'a> Cells<'a> {
    pub fn new() -> Self {
        Self { values: Vec::new(), symbols: Vec::new(), by_byte: [UNKNOWN; 128] }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn extend(&mut self, symbols: &[&'a str], line: &Line) -> Result<()> {
        if self.len() + symbols.len() > MAX_CELLS {
            return Err(line.error(format!("the board is past the limit of {MAX_CELLS} cells")));
        }
        self.values.reserve(symbols.len());
        for (index, symbol) in symbols.iter().enumerate() {
            let value = match *symbol.as_bytes() {
                [byte] if self.by_byte[usize::from(byte)] != UNKNOWN => self.by_byte[usize::from(byte)],
                [] => {
                    let column = line.indent + index + 1;
                    return Err(line.error(format!(
                        "the cell in column {column} is empty; fill it, or remove any note beside the board"
                    )));
                }
                _ => self.value_of(symbol, line)?,
            };
            self.values.push(value);
        }
        Ok(())
    }

    fn value_of(&mut self, symbol: &'a str, line: &Line) -> Result<u8> {
        if let Some(known) = self.symbols.iter().position(|(first, _)| *first == symbol) {
            return Ok(known as u8);
        }
        if let Some(objection) = objection(symbol, line) {
            return Err(line.error(objection));
        }
        let identity = if symbol.len() == 1 { symbol.into() } else { identity(symbol) };
        let value = self.symbols.iter().position(|(_, known)| *known == identity).unwrap_or_else(|| {
            self.symbols.push((symbol, identity));
            self.symbols.len() - 1
        });
        if value == MAX_COLORS {
            return Err(line.error(format!("the board is past the limit of {MAX_COLORS} colours")));
        }
        if let [byte] = *symbol.as_bytes() {
            self.by_byte[usize::from(byte)] = value as u8;
        }
        Ok(value as u8)
    }

    /// The board, with its colours in ascending order: numbers by value, then the rest as text.
    pub fn into_board(mut self, cols: usize) -> Result<Board> {
        let mut order: Vec<usize> = (0..self.symbols.len()).collect();
        order.sort_by_key(|&value| {
            let identity = &self.symbols[value].1;
            (number(identity).unwrap_or(usize::MAX), identity)
        });
        let mut rank = [0; MAX_COLORS];
        order.iter().enumerate().for_each(|(place, &value)| rank[value] = place as u8);
        self.values.iter_mut().for_each(|value| *value = rank[usize::from(*value)]);
        Board::with_symbols(cols, &self.values, |place| spelled(self.symbols[order[usize::from(place)]].0))
    }
}

/// Refuses a row of digits that a spreadsheet has turned into a number such as `1.02E+09`.
pub(super) fn check_not_rounded(line: &Line) -> Result<()> {
    let is_rounded = line.text.len() < 32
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
