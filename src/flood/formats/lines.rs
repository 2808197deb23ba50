//! Lines and cells, as people and spreadsheets write them.

use unicode_segmentation::UnicodeSegmentation;

use crate::flood::MAX_CELLS;
use crate::{Error, Result};

/// By precedence, since a file split by semicolons may hold decimal commas.
const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
/// Enough for a whole board with a header and an optimum. Longer lines are cut here, and are
/// still too long for any board.
const MOST_CELLS: usize = MAX_CELLS + 8;

fn is_padding(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c) || matches!(c, '"' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// What Excel, or a paste from Markdown, puts around the data.
fn is_wrapping(text: &str) -> bool {
    text.eq_ignore_ascii_case("sep=")
        || text.strip_prefix("```").is_some_and(|rest| rest.len() < 10 && !rest.contains('`'))
}

/// A line that holds data.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    /// Without the spaces, quotes and empty cells at its ends.
    pub text: &'a str,
    /// The empty cells before it.
    pub indent: usize,
    pub after_blank: bool,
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

    /// Its words, split at the separator that it uses or else at spaces.
    pub fn words(&self) -> Vec<&'a str> {
        let trim = |word: &'a str| word.trim_matches(|c: char| c.is_whitespace() || c == '"');
        match SEPARATORS.into_iter().find(|&separator| self.text.contains(separator)) {
            Some(separator) => self.text.split(separator).take(MOST_CELLS).map(trim).collect(),
            None => self.text.split_whitespace().take(MOST_CELLS).map(trim).collect(),
        }
    }

    /// Its words if it is spaced, else its characters.
    pub fn cells(&self) -> Vec<&'a str> {
        if self.is_spaced() { self.words() } else { characters(self.text) }
    }

    /// Its words, if they are `COUNT` whole numbers.
    pub fn numbers<const COUNT: usize>(&self) -> Option<[usize; COUNT]> {
        self.words().into_iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}

/// A whole number. One too large to hold becomes one that every limit refuses.
pub(super) fn number(word: &str) -> Option<usize> {
    let is_whole = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    is_whole.then(|| word.parse().unwrap_or(usize::MAX))
}

/// Characters as a reader sees them, so that an emoji of several code points is one.
pub(super) fn characters(text: &str) -> Vec<&str> {
    if text.is_ascii() {
        (0..text.len().min(MOST_CELLS)).map(|at| &text[at..at + 1]).collect()
    } else {
        text.graphemes(true).take(MOST_CELLS).collect()
    }
}

/// The lines of a text that hold data. Comments are skipped, and so are blank lines.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    /// How many lines of any kind have been read.
    pub read: usize,
    /// What the last `# format: F` comment said, and its line.
    pub declared: Option<(usize, &'a str)>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, read: 0, declared: None }
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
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
        let mut after_blank = false;
        loop {
            let raw = self.next_raw()?;
            let start = raw.trim_start_matches(is_padding);
            let text = start.trim_end_matches(is_padding);
            let remark = text.strip_prefix('#');
            if let Some((key, format)) = remark.and_then(|remark| remark.split_once(':'))
                && key.trim().eq_ignore_ascii_case("format")
            {
                // Several words are a remark on the format, and not its name.
                if !format.trim().contains(' ') {
                    self.declared = Some((self.read, format.trim()));
                }
            } else if remark.is_some_and(|remark| remark.is_empty() || remark.starts_with([' ', '\u{a0}'])) {
                continue;
            } else if text.is_empty() {
                after_blank = true;
            } else if !is_wrapping(text) {
                let indent = raw[..raw.len() - start.len()].matches(SEPARATORS).count();
                return Some(Line { number: self.read, text, indent, after_blank });
            }
        }
    }
}
