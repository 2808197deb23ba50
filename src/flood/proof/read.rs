//! Reads a proof file a line at a time, and puts each claim to the checker.

use std::io::{BufRead, Read};

use super::HEADER;
use super::check::{Checker, Set};
use crate::error::refuse;
use crate::flood::{Board, Color};
use crate::words::quote;
use crate::{Error, Result};

/// Room for the most moves in the longest symbols.
const LONGEST_LINE: u64 = 2 << 20;

/// What a proof establishes about one board. Its solution is shortest if the two are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proved {
    /// The length of the solution that it holds.
    pub length: usize,
    /// No solution is shorter than this.
    pub lower_bound: usize,
}

/// Checks a proof that `idalab solve --proof` wrote for these boards.
///
/// # Errors
/// [`Error::Input`] if it is no proof of a known version, and [`Error::Check`] if it is for other
/// boards, is cut short, or makes a claim that does not follow.
pub fn verify_proof(boards: &[Board], proof: impl BufRead) -> Result<Vec<Proved>> {
    let mut reader = ProofReader::new(proof)?;
    let proved = boards.iter().map(|board| reader.verify(board)).collect::<Result<_>>()?;
    reader.finish()?;
    Ok(proved)
}

pub(crate) struct ProofReader<R> {
    source: R,
    lines_read: usize,
    boards_read: usize,
}

impl<R: BufRead> ProofReader<R> {
    pub fn new(source: R) -> Result<Self> {
        let mut reader = Self { source, lines_read: 0, boards_read: 0 };
        let header = reader.next_line().ok().flatten().unwrap_or_default();
        let words: Vec<&str> = header.split_whitespace().collect();
        match words[..] {
            _ if words.join(" ") == HEADER => Ok(reader),
            ["idalab-proof", version] => {
                refuse!("line 1: proof format {} needs a newer idalab", quote(version))
            }
            _ => refuse!(
                "line 1: this is not a proof, which starts with the line `{HEADER}` and has LF or CRLF line ends"
            ),
        }
    }

    /// Checks the next board's part.
    pub fn verify(&mut self, board: &Board) -> Result<Proved> {
        self.boards_read += 1;
        self.check(board).map_err(|fault| self.failure(&fault).within(format!("board {}", self.boards_read)))
    }

    pub fn finish(mut self) -> Result<()> {
        match self.next_line() {
            Ok(None) => Ok(()),
            _ => Err(self.failure("the proof goes on after the last board")),
        }
    }

    fn failure(&self, fault: &str) -> Error {
        Error::Check(format!("line {}: {fault}", self.lines_read))
    }

    fn check(&mut self, board: &Board) -> Result<Proved, String> {
        let (_, heading) = self.expect(&["board"])?;
        if heading != [self.boards_read.to_string(), board.fingerprint()] {
            return Err("the proof is for another board, or another origin".into());
        }
        let color_of = |symbol: &String| {
            board.symbols().iter().position(|known| known == symbol).map(|color| color as Color)
        };
        let moves: Option<Vec<Color>> = self.expect(&["moves"])?.1.iter().map(color_of).collect();
        let length =
            moves.filter(|moves| board.is_solved_by(moves)).ok_or("the moves do not flood the board")?.len();
        let (kind, claim) = self.expect(&["optimum", "at-least"])?;
        let [claim] = numbers(&claim)?[..] else { return Err(format!("`{kind}` takes one number")) };
        if kind == "optimum" && claim != length {
            return Err(format!("it claims an optimum of {claim}, but its solution has {length} moves"));
        }

        let mut checker = Checker::new(board);
        while let ("nogood", words) = self.expect(&["nogood", "end"])? {
            let [slack, digits, premises @ ..] = &words[..] else {
                return Err("a nogood needs a slack and a set".into());
            };
            let set =
                regions(digits, checker.region_count()).ok_or("a nogood's set does not fit the board")?;
            let slack = numbers(std::slice::from_ref(slack))?[0];
            checker
                .accept(set, slack, &numbers(premises)?)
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
    fn expect(&mut self, keywords: &[&'static str]) -> Result<(&'static str, Vec<String>), String> {
        let line = self.next_line()?.ok_or(match keywords {
            ["board"] => "the proof is cut short before this board, as when `solve` is interrupted",
            _ => "the proof is cut short",
        })?;
        let mut words = line.split_whitespace();
        let first = words.next().unwrap_or_default();
        let keyword = keywords.iter().find(|&&keyword| keyword == first);
        let keyword = keyword
            .ok_or_else(|| format!("expected `{}`, found {}", keywords.join("` or `"), quote(first)))?;
        Ok((keyword, words.map(String::from).collect()))
    }

    /// The next line that is neither blank nor a comment.
    fn next_line(&mut self) -> Result<Option<String>, String> {
        loop {
            let mut line = String::new();
            match self.source.by_ref().take(LONGEST_LINE).read_line(&mut line) {
                Ok(0) => return Ok(None),
                Ok(bytes) if (bytes as u64) < LONGEST_LINE => self.lines_read += 1,
                Ok(_) => return Err("the next line is too long".into()),
                Err(error) => return Err(error.to_string()),
            }
            if !line.trim().is_empty() && !line.starts_with("# ") {
                return Ok(Some(line));
            }
        }
    }
}

fn numbers(words: &[String]) -> Result<Vec<usize>, String> {
    let number = |word: &String| word.parse::<u32>().map_err(|_| format!("{} is not a number", quote(word)));
    words.iter().map(|word| Ok(number(word)? as usize)).collect()
}

/// A set from hexadecimal digits of four regions each, the highest bit first.
fn regions(digits: &str, count: usize) -> Option<Set> {
    let mut set = Set::new();
    for (place, digit) in digits.chars().enumerate() {
        let digit = digit.to_digit(16)?;
        set.extend((0..4).filter(|bit| digit & 8 >> bit != 0).map(|bit| (4 * place + bit) as u16));
    }
    (digits.len() == count.div_ceil(4) && set.iter().all(|&region| usize::from(region) < count))
        .then_some(set)
}
