//! A file of instances, line by line, as people and spreadsheets write them.

use super::Options;
use super::lists::{is_comment, is_text, without_comment};
use crate::input::{Line, Lines, whole_float};
use crate::words::quote;
use crate::{Error, Result};

const LONGEST_TITLE: usize = 4;
/// No instance needs a longer line, and a reader should not be handed one.
const LONGEST_LINE: usize = 1 << 20;

pub(super) fn check_length(line: &str) -> Result<()> {
    match line.len() {
        ..=LONGEST_LINE => Ok(()),
        _ => Err(Error::Input(format!("the line is past the limit of {} MiB", LONGEST_LINE >> 20))),
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;:|[]()\"\u{feff}\u{200b}".contains(c)
}

pub(super) fn words_of(text: &str) -> Vec<&str> {
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
}

/// The line of a file on which an instance starts.
///
/// Words are split at spaces, commas, semicolons, colons, bars, brackets and quotes, so a list reads
/// the same from a spreadsheet, from Python or as typed.
pub struct Input<'a> {
    line: Line<'a>,
    below: Lines<'a>,
    options: &'a Options,
    is_content: IsContent,
}

/// Whether a line belongs to an instance, though it may look like a comment or a title.
pub(super) type IsContent = fn(&str) -> bool;

impl<'a> Input<'a> {
    /// The whole line.
    pub fn text(&self) -> &'a str {
        self.line.raw.trim()
    }

    /// The line's words.
    pub fn words(&self) -> Vec<&'a str> {
        words_of(self.line.raw)
    }

    /// The line's words as whole numbers, without a comment after them, braces around them or a
    /// `name =` before them.
    ///
    /// # Errors
    /// If one of them is not.
    pub fn numbers(&self) -> Result<Vec<usize>> {
        let text = without_comment(self.text(), false);
        let value = text.split_once('=').filter(|(name, _)| name.starts_with(char::is_alphabetic));
        words_of(&value.map_or(text, |(_, value)| value).replace(['{', '}'], " "))
            .into_iter()
            .map(Self::number)
            .collect()
    }

    /// A word as a whole number, which a spreadsheet may have written `7.0`, and NumPy `7.000e+00`.
    ///
    /// # Errors
    /// If it is anything else.
    pub fn number(word: &str) -> Result<usize> {
        let digits = [".", ".0", ".00"].iter().find_map(|zeros| word.strip_suffix(zeros)).unwrap_or(word);
        digits.parse().or_else(|_| whole_float(word).ok_or(())).map_err(|()| match word {
            "" => Error::Input("a cell is empty".into()),
            _ => Error::Input(format!("{} is not a whole number", quote(word))),
        })
    }

    /// The words of each line below this one, up to the next empty line.
    pub fn following(&self) -> impl Iterator<Item = Vec<&'a str>> + use<'a> {
        let (mut below, is_content) = (self.below.clone(), self.is_content);
        let lines = std::iter::from_fn(move || Self::next_line(&mut below, is_content));
        lines
            .take_while(|line| !line.after_blank && line.raw.len() <= LONGEST_LINE)
            .map(|line| words_of(line.raw))
    }

    /// Moves on to the next line that is not empty, for an instance of several lines.
    ///
    /// # Errors
    /// If the file ends.
    pub fn advance(&mut self) -> Result<()> {
        self.line = Self::next_line(&mut self.below, self.is_content)
            .ok_or_else(|| Error::Input("the file ends in the middle of an instance".into()))?;
        check_length(self.line.raw)
    }

    pub(crate) fn line_number(&self) -> usize {
        self.line.number
    }

    /// What the user chose for this file.
    pub fn options(&self) -> &'a Options {
        self.options
    }

    /// The next line that has words, and is no comment.
    pub(super) fn next_line(lines: &mut Lines<'a>, is_content: IsContent) -> Option<Line<'a>> {
        let mut after_blank = false;
        lines.find_map(|line| {
            let start = line.raw.trim_start_matches(is_separator);
            after_blank |= line.after_blank || start.is_empty();
            let is_remark = start.starts_with('#') && is_comment(start) && !is_content(start);
            (!start.is_empty() && !is_remark).then_some(Line { after_blank, ..line })
        })
    }

    /// Reads the instance that starts on the next of `lines`, and moves past it.
    pub(super) fn read_next<P>(
        lines: &mut Lines<'a>,
        (options, is_content): (&'a Options, IsContent),
        read: &(impl Fn(&mut Input) -> Result<P> + ?Sized),
    ) -> Option<Result<P>> {
        let first = Self::next_line(lines, is_content)?;
        let mut input = Self { line: first, below: lines.clone(), options, is_content };
        let puzzle = check_length(first.raw).and_then(|()| read(&mut input));
        let place = match input.line.number {
            last if last == first.number => format!("line {last}"),
            last => format!("lines {} to {last}", first.number),
        };
        *lines = input.below;
        Some(puzzle.map_err(|error| error.within(place)))
    }

    /// How many lines at the top are a title: text that is no instance, above instances that are no text.
    pub(super) fn title_length<P>(
        mut lines: Lines<'a>,
        (options, is_content): (&'a Options, IsContent),
        read: &(impl Fn(&mut Input) -> Result<P> + ?Sized),
    ) -> usize {
        let is_unreadable = Self::read_next(&mut lines.clone(), (options, is_content), read)
            .is_some_and(|puzzle| puzzle.is_err());
        let top = std::iter::from_fn(|| Self::next_line(&mut lines, is_content)).take(LONGEST_TITLE + 1);
        top.filter(|_| is_unreadable)
            .position(|line| {
                is_content(line.raw) || !is_text(line.raw) || !line.text.starts_with(char::is_alphabetic)
            })
            .unwrap_or(0)
    }
}
