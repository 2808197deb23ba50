//! One way to read a text: its format, and what comes before the first board.

use super::format::{Entry, Format};
use super::grid::{self, Margins};
use super::origin::Origin;
use super::{headed, nested, tatham};
use crate::Result;
use crate::input::{Comments, Line, Lines, Skipped};

/// What the user has decided. The file decides the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub format: Option<Format>,
    pub origin: Option<Origin>,
    /// The rows and columns of every board, where the file does not show them.
    pub shape: Option<(usize, usize)>,
    pub has_header: bool,
    /// The columns before the cells of a grid.
    pub skip: usize,
    /// The key of JSON that holds the cells.
    pub key: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub format: Format,
    pub comments: Comments,
    pub title_lines: usize,
    /// Whether a line with the number of boards follows the title.
    pub has_count: bool,
}

/// One board, without its cells.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub line: u32,
    pub shape: [u16; 2],
    pub origin: [u16; 2],
    pub colors: u16,
}

/// What a file holds under a layout.
pub(super) struct Survey {
    pub boards: Vec<Outline>,
    pub skipped: Skipped,
}

impl Layout {
    /// Whether this is `format` with nothing above the first board.
    pub fn is_plain(self, format: Format) -> bool {
        self.format == format && self.title_lines == 0 && !self.has_count
    }

    /// The lines from the first board on.
    pub fn lines(self, text: &str) -> Lines<'_> {
        let mut lines = Lines::new(text, self.comments);
        lines.by_ref().take(self.title_lines + usize::from(self.has_count)).for_each(drop);
        lines
    }

    pub fn boards<'a>(self, text: &'a str, options: &'a ReadOptions) -> Boards<'a> {
        let lines = self.lines(text);
        let is_nested = self.format == Format::Grid && nested::is_nested(&lines);
        Boards {
            format: self.format,
            options,
            lines,
            skipped: Skipped::default(),
            is_nested,
            waiting: Vec::new().into_iter(),
        }
    }
}

/// Boards, each with the line on which it starts. Stop at the first error.
pub(super) struct Boards<'a> {
    format: Format,
    options: &'a ReadOptions,
    pub lines: Lines<'a>,
    pub skipped: Skipped,
    pub is_nested: bool,
    /// Nested lists are read all at once.
    waiting: std::vec::IntoIter<(Line<'a>, Entry)>,
}

impl<'a> Boards<'a> {
    fn read(&mut self) -> Result<Option<(Line<'a>, Entry)>> {
        let Self { format, options, lines, skipped, .. } = self;
        let Some(first) = lines.peek() else { return Ok(self.waiting.next()) };
        let entry = match (*format, options.shape) {
            _ if self.is_nested => {
                let ReadOptions { shape, origin, key, .. } = options;
                self.waiting =
                    nested::read(lines, *shape, origin.is_some(), key.as_deref(), skipped)?.into_iter();
                return Ok(self.waiting.next());
            }
            (Format::Grid, Some(shape)) => Entry::new(headed::read_of_shape(shape, first, lines)?),
            (Format::Grid, None) => {
                grid::read(lines, Margins { has_header: options.has_header, columns: options.skip }, skipped)?
            }
            (Format::Compact, _) => grid::read_square(lines.next().unwrap_or(first))?,
            (Format::Hdu, _) => return Ok(headed::read_hdu(lines)?.map(|entry| (first, entry))),
            (Format::Sized, _) => headed::read_sized(lines)?,
            (Format::Origin, _) => headed::read_origin(lines)?,
            (Format::Tatham, _) => tatham::read(lines.next().unwrap_or(first), lines)?,
        };
        Ok(Some((first, entry)))
    }
}

impl<'a> Iterator for Boards<'a> {
    type Item = Result<(Line<'a>, Entry)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
