//! Reads one board's part of a proof, and puts each claim to the checker.

use std::str::SplitWhitespace;

use super::check::Checker;
use super::set::Set;
use crate::flood::{Board, Color};
use crate::words::quote;
use crate::{Error, Result};

/// What a proof establishes about one board. Its solution is shortest if the two are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proved {
    /// The length of the solution that it holds.
    pub length: usize,
    /// No solution is shorter than this.
    pub lower_bound: usize,
}

pub(crate) struct Part {
    /// The board's, from 1.
    pub(super) number: usize,
    pub(super) lines_before: usize,
    /// Each with its number in the file.
    pub(super) lines: Vec<(usize, String)>,
    /// Why the line after these could not be read.
    pub(super) read_error: Option<String>,
}

impl Part {
    pub fn verify(&self, board: &Board) -> Result<Proved> {
        let mut cursor = Cursor { part: self, lines_taken: 0, line_number: self.lines_before };
        cursor.check(board).map_err(|fault| {
            Error::Check(format!("line {}: {fault}", cursor.line_number))
                .within(format!("board {}", self.number))
        })
    }
}

struct Cursor<'a> {
    part: &'a Part,
    lines_taken: usize,
    /// Of the last one taken.
    line_number: usize,
}

impl<'a> Cursor<'a> {
    fn check(&mut self, board: &Board) -> Result<Proved, String> {
        let (_, heading) = self.expect(&["board"])?;
        if !heading.eq([self.part.number.to_string(), board.fingerprint()]) {
            return Err("the proof is for another board, or another origin".into());
        }
        let color_of = |symbol: &str| {
            board.symbols().iter().position(|known| known == symbol).map(|color| color as Color)
        };
        let moves: Option<Vec<Color>> = self.expect(&["moves"])?.1.map(color_of).collect();
        let length =
            moves.filter(|moves| board.is_solved_by(moves)).ok_or("the moves do not flood the board")?.len();
        let (kind, claim) = self.expect(&["optimum", "at-least"])?;
        let [claim] = numbers(claim)?[..] else { return Err(format!("`{kind}` takes one number")) };
        if kind == "optimum" && claim != length {
            return Err(format!("it claims an optimum of {claim}, but its solution has {length} moves"));
        }

        let mut checker = Checker::new(board);
        while let ("nogood", mut words) = self.expect(&["nogood", "end"])? {
            let (Some(slack), Some(digits)) = (words.next(), words.next()) else {
                return Err("a nogood needs a slack and a set".into());
            };
            let set =
                Set::parse(digits, checker.region_count()).ok_or("a nogood's set does not fit the board")?;
            checker
                .accept(set, number(slack)?, &numbers(words)?)
                .map_err(|why| format!("a nogood does not hold: {why}"))?;
        }
        match checker.lower_bound() {
            proved if proved < claim => {
                Err(format!("it claims that {claim} moves are needed, but proves only {proved}"))
            }
            _ => Ok(Proved { length, lower_bound: claim }),
        }
    }

    /// The next line's keyword, which must be one of `keywords`, and its other words.
    fn expect(&mut self, keywords: &[&str]) -> Result<(&'a str, SplitWhitespace<'a>), String> {
        let Some((number, line)) = self.part.lines.get(self.lines_taken) else {
            return Err(self.part.read_error.clone().unwrap_or_else(|| match keywords {
                ["board"] => {
                    "the proof is cut short before this board, as when `solve` is interrupted".into()
                }
                _ => "the proof is cut short".into(),
            }));
        };
        (self.lines_taken, self.line_number) = (self.lines_taken + 1, *number);
        let mut words = line.split_whitespace();
        match words.next().unwrap_or_default() {
            keyword if keywords.contains(&keyword) => Ok((keyword, words)),
            other => Err(format!("expected `{}`, found {}", keywords.join("` or `"), quote(other))),
        }
    }
}

fn number(word: &str) -> Result<usize, String> {
    let number: u32 = word.parse().map_err(|_| format!("{} is not a number", quote(word)))?;
    Ok(number as usize)
}

fn numbers(words: SplitWhitespace) -> Result<Vec<usize>, String> {
    words.map(number).collect()
}
