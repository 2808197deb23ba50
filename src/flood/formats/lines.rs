//! The lines of a text that hold data, without what people and spreadsheets put around them.

use super::split::{self, SEPARATORS, Word, characters};
use super::symbol::{is_invisible, number};
use crate::{Error, Result};

/// The end-of-file mark of DOS.
const CONTROL_Z: char = '\u{1a}';

fn is_padding(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c) || c == '"' || c == CONTROL_Z || is_invisible(c)
}

/// What Excel, or a paste from Markdown, puts around the data.
fn is_wrapping(text: &str) -> bool {
    text.eq_ignore_ascii_case("sep=")
        || text.strip_prefix("```").is_some_and(|rest| rest.len() < 10 && !rest.contains('`'))
}

/// Whether a line is the rule of a table, such as `|---|:-:|` or `+---+---+`.
fn is_rule(raw: &str) -> bool {
    raw.chars().all(|c| matches!(c, '-' | '=' | ':' | '+' | '|' | ' ' | '\t'))
        && (raw.contains('|') && raw.contains('-') || raw.trim().starts_with("+--") && raw.contains("--+"))
}

/// A line that holds data.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    /// Without the spaces, quotes and empty cells at its ends.
    pub text: &'a str,
    /// `text` with the quotes that open its first cell and close its last.
    pub quoted: &'a str,
    /// The empty cells before it.
    pub indent: usize,
    pub after_blank: bool,
    pub after_rule: bool,
}

impl<'a> Line<'a> {
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::Input(format!("line {}: {message}", self.number))
    }

    /// Whether anything separates its cells.
    pub fn is_spaced(&self) -> bool {
        // The first test is the fast one, and settles the long lines of benchmark files.
        !self.text.bytes().fold(true, |plain, byte| plain & byte.is_ascii_alphanumeric())
            && self.text.contains(|c: char| c.is_whitespace() || SEPARATORS.contains(&c))
    }

    /// Whether its cells are separated as a spreadsheet saves them.
    pub fn is_from_sheet(&self) -> bool {
        self.text.contains(SEPARATORS)
    }

    /// Whether it has a run of three letters, as a title has and a row of digits has not.
    pub fn has_word(&self) -> bool {
        self.text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(2).is_some())
    }

    pub fn words(&self) -> Vec<Word<'a>> {
        let words = split::words(self.quoted);
        // A spreadsheet that took the whole row for one cell has put it in quotes.
        if words.len() == 1 && self.quoted.len() > self.text.len() { split::words(self.text) } else { words }
    }

    /// Its words if it is spaced, else its characters.
    pub fn cells(&self) -> Vec<Word<'a>> {
        if self.is_spaced() {
            self.words()
        } else {
            characters(self.text).into_iter().map(Word::from).collect()
        }
    }

    /// Its words, if they are `COUNT` whole numbers.
    pub fn numbers<const COUNT: usize>(&self) -> Option<[usize; COUNT]> {
        self.words().iter().map(|word| number(word)).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}

/// Which lines that start with `#` are comments. It is a colour too, and starts those like `#ff0000`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comments {
    None,
    WithSpace,
    All,
}

impl Comments {
    pub fn include(self, text: &str) -> bool {
        text.strip_prefix('#').is_some_and(|remark| match self {
            Self::None => false,
            Self::WithSpace => remark.is_empty() || remark.starts_with([' ', '\u{a0}']),
            Self::All => true,
        })
    }
}

/// The lines of a text that hold data. Comments, blank lines and the rules of tables are skipped.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    comments: Comments,
    /// How many lines of any kind have been read.
    pub read: usize,
    /// What the last `# format: F` comment said, and its line.
    pub declared: Option<(usize, &'a str)>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, comments: Comments) -> Self {
        Self { rest: text, comments, read: 0, declared: None }
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    /// Takes the next line if there is one and `is_wanted`.
    pub fn next_if(&mut self, is_wanted: impl FnOnce(&Line<'a>) -> bool) -> Option<Line<'a>> {
        let mut ahead = self.clone();
        let line = ahead.next().filter(is_wanted)?;
        *self = ahead;
        Some(line)
    }

    /// The next line, or an error that says what the file lacks.
    pub fn require(&mut self, what: impl FnOnce() -> String) -> Result<Line<'a>> {
        self.next()
            .ok_or_else(|| Error::Input(format!("line {}: the file ends before {}", self.read, what())))
    }

    fn next_raw(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        // Converting line ends twice leaves `\r\r\n`.
        let ending = ["\r\n", "\n", "\r\r\n", "\r"].into_iter().find_map(|ending| rest.strip_prefix(ending));
        self.rest = ending.unwrap_or(rest);
        self.read += 1;
        Some(line)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let (mut after_blank, mut after_rule) = (false, false);
        loop {
            let raw = self.next_raw()?;
            let start = raw.len() - raw.trim_start_matches(is_padding).len();
            let text = raw[start..].trim_end_matches(is_padding);
            if let Some((key, format)) = text.strip_prefix('#').and_then(|remark| remark.split_once(':'))
                && key.trim().eq_ignore_ascii_case("format")
            {
                // Several words are a remark on the format, and not its name.
                if !format.trim().contains(' ') {
                    self.declared = Some((self.read, format.trim()));
                }
            } else if text.is_empty() {
                after_blank = true;
            } else if is_rule(raw) {
                after_rule = true;
            } else if !self.comments.include(text) && !is_wrapping(text) {
                let (before, after) = (&raw[..start], &raw[start + text.len()..]);
                let end = raw.len() - after.len() + usize::from(after.starts_with('"'));
                let quoted = &raw[start - usize::from(before.ends_with('"'))..end];
                let indent = before.matches(SEPARATORS).count();
                return Some(Line { number: self.read, text, quoted, indent, after_blank, after_rule });
            }
        }
    }
}
