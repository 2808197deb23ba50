//! Cuts a proof file into the boards' parts, which any threads can then check.

use std::io::{BufRead, Read};

use super::part::{Part, Proved};
use crate::error::refuse;
use crate::flood::Board;
use crate::words::quote;
use crate::{Error, Result};

/// The first line of a proof file: a name and the format's version.
pub(crate) const HEADER: &str = "idalab-proof 1";
/// Room for the most moves in the longest symbols.
const LONGEST_LINE: u64 = 2 << 20;
/// The lines of a part before its nogoods.
const HEADING_LINES: usize = 3;

/// Checks a proof that `idalab solve --proof` wrote for these boards.
///
/// # Errors
/// [`Error::Input`] if it is no proof of a known version, and [`Error::Check`] if it is for other
/// boards, is cut short, or makes a claim that does not follow.
pub fn verify_proof(boards: &[Board], proof: impl BufRead) -> Result<Vec<Proved>> {
    let mut reader = ProofReader::new(proof)?;
    let proved = boards.iter().map(|board| reader.next_part().verify(board)).collect::<Result<_>>()?;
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

    /// The next board's lines: its heading, its nogoods, and one more, which should be `end`.
    pub fn next_part(&mut self) -> Part {
        self.boards_read += 1;
        let mut part = Part {
            number: self.boards_read,
            lines_before: self.lines_read,
            lines: Vec::new(),
            read_error: None,
        };
        loop {
            match self.next_line() {
                Ok(Some(line)) => {
                    let is_last =
                        part.lines.len() >= HEADING_LINES && line.split_whitespace().next() != Some("nogood");
                    part.lines.push((self.lines_read, line));
                    if is_last {
                        return part;
                    }
                }
                end => return Part { read_error: end.err(), ..part },
            }
        }
    }

    pub fn finish(mut self) -> Result<()> {
        match self.next_line() {
            Ok(None) => Ok(()),
            _ => {
                Err(Error::Check(format!("line {}: the proof goes on after the last board", self.lines_read)))
            }
        }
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
