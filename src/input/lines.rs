//! The lines of a [tidy](super::tidy) text that hold data, without what people and spreadsheets put around them.

use super::cells::{self, SEPARATORS, Word, characters};
use super::numbers::{counts_up, number};
use super::tidy::is_of_frame;
use crate::{Error, Result};

/// The end-of-file mark of DOS.
const CONTROL_Z: char = '\u{1a}';
/// In place of a frame's left side, it points at a row.
const POINTER: char = '>';

fn is_padding(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c) || c == '"' || c == CONTROL_Z
}

/// What Excel, or a paste from Markdown, puts around the data.
fn is_wrapping(text: &str) -> bool {
    text.eq_ignore_ascii_case("sep=")
        || text.strip_prefix("```").is_some_and(|rest| rest.len() < 10 && !rest.contains('`'))
}

/// Whether a line is the rule of a table or a frame, such as `|---|:-:|`, `+---+---+` or `└───┘`.
fn is_rule(raw: &str) -> bool {
    raw.chars().all(|c| "-=:+| \t".contains(c) || is_of_frame(c))
        && (!raw.is_ascii()
            || raw.contains('|') && raw.contains('-')
            || raw.trim().starts_with("+--") && raw.contains("--+"))
}

/// The value in a comment such as `# goal: snail`.
fn value_stated<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = text.strip_prefix('#')?.split_once(':')?;
    name.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

/// What the comments of a text state for `key`, each with its line.
pub(crate) fn stated<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let lines = Lines::new(if text.contains('#') { text } else { "" }, Comments::None);
    lines.filter_map(move |line| Some((line.number, value_stated(line.text, key)?)))
}

/// A line that holds data.
#[derive(Clone, Copy, Default)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub raw: &'a str,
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
    pub fn new(number: usize, raw: &'a str) -> Self {
        let unpointed = raw.trim_start().strip_prefix(POINTER).filter(|_| raw.trim_end().ends_with('|'));
        let start = raw.len() - unpointed.unwrap_or(raw).trim_start_matches(is_padding).len();
        let text = raw[start..].trim_end_matches(is_padding);
        let (before, after) = (&raw[..start], &raw[start + text.len()..]);
        let quoted = &raw[start - usize::from(before.ends_with('"'))
            ..raw.len() - after.len() + usize::from(after.starts_with('"'))];
        let indent = before.matches(SEPARATORS).count() + usize::from(unpointed.is_some());
        Self { number, raw, text, quoted, indent, ..Self::default() }
    }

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
        self.text.contains([',', ';', '\t'])
    }

    /// Whether it has a run of three letters, as a title has and a row of digits has not.
    pub fn has_word(&self) -> bool {
        self.text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(2).is_some())
    }

    pub fn words(&self) -> Vec<Word<'a>> {
        let words = cells::words(self.quoted);
        // A spreadsheet that took the whole row for one cell has put it in quotes.
        if words.len() == 1 && self.quoted.len() > self.text.len() { cells::words(self.text) } else { words }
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

    /// The columns of labels in `row`, if this is the header of a data frame, which has nothing above its index.
    pub fn index_columns(&self, row: &Self) -> Option<usize> {
        let (names, cells) = (self.words(), row.words());
        let is_printed = self.raw.starts_with(' ') && cells.first().is_some_and(|index| index == "0");
        let columns = if is_printed { 1 } else { self.indent.checked_sub(row.indent)? };
        (columns > 0 && names.len() > 1 && counts_up(&names) && cells.len() == columns + names.len())
            .then_some(columns)
    }
}

/// Which lines that start with `#` are comments. It is a cell too, and starts colours like `#ff0000`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comments {
    None,
    WithSpace,
    All,
}

impl Comments {
    pub fn include(self, text: &str) -> bool {
        text.strip_prefix('#').is_some_and(|remark| match self {
            Self::None => false,
            Self::WithSpace => {
                remark.is_empty()
                    || remark.starts_with([' ', '\u{a0}'])
                    || value_stated(text, "format").is_some()
            }
            Self::All => true,
        })
    }
}

/// The lines of a text that hold data. Comments, blank lines and rules are skipped.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    text: &'a str,
    /// Where the last line began, and where the next does.
    span: (usize, usize),
    comments: Comments,
    /// How many lines of any kind have been read.
    pub read: usize,
    pub has_met_rule: bool,
    keeps_rules: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, comments: Comments) -> Self {
        Self { text, span: (0, 0), comments, read: 0, has_met_rule: false, keeps_rules: false }
    }

    /// With comments and rules, which may be the walls of a maze.
    pub fn verbatim(text: &'a str) -> Self {
        Self { keeps_rules: true, ..Self::new(text, Comments::None) }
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

    /// Lets `read` have the text from the last line on, and passes the lines that it says it has taken bytes of.
    pub fn read_on(&mut self, read: impl FnOnce(&'a str) -> Result<usize>) -> Result<()> {
        let end = self.span.0 + read(&self.text[self.span.0..])?;
        while self.span.1 < end && self.next_raw().is_some() {}
        Ok(())
    }

    fn next_raw(&mut self) -> Option<&'a str> {
        let rest = self.text.get(self.span.1..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
        (self.span, self.read) = ((self.span.1, self.span.1 + length + 1), self.read + 1);
        Some(&rest[..length])
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let (mut after_blank, mut after_rule) = (false, false);
        loop {
            let raw = self.next_raw()?;
            match Line::new(self.read, raw) {
                Line { text: "", .. } => after_blank = true,
                _ if !self.keeps_rules && is_rule(raw) => (after_rule, self.has_met_rule) = (true, true),
                Line { text, .. } if self.comments.include(text) || is_wrapping(text) => {}
                line => return Some(Line { after_blank, after_rule, ..line }),
            }
        }
    }
}
